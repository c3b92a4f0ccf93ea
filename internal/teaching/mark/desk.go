package mark

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/types"
	"path/filepath"
	"strings"
	"testing/fstest"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/run/workspace"
	"example.com/knightbook/internal/student"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/sandbox"
)

// A desk has what it takes to mark one of the teacher's notebooks. It is that notebook's
// [rubric.Tools], whose methods keep the first error for the caller of package rubric.
type desk struct {
	*toolchain
	files    sandbox.Files
	filesSum string

	ctx      context.Context
	verdicts *verdicts
	edition  *student.Edition
	local    *workspace.Local
	err      error
}

func (m *marker) newDesk(ctx context.Context, l *rubric.Lesson) (*desk, error) {
	dir := publish.Folder(l.Notebook.Path)
	root, err := course.Root(m.Embedded, dir)
	if err != nil {
		return nil, err
	}
	if m.toolchains[dir] == nil {
		t, err := newToolchain(ctx, dir, root)
		if err != nil {
			return nil, err
		}
		m.toolchains[dir] = t
	}
	d := &desk{toolchain: m.toolchains[dir], ctx: ctx, verdicts: m.out.verdicts}
	if d.local, err = workspace.FindLocal(dir, root); err != nil {
		return nil, err
	}
	if d.edition, err = publish.StudentFiles(publish.Options{Paths: m.Against, Embedded: m.Embedded, Log: m.Log}, l.Notebook); err != nil {
		return nil, err
	}
	if err := d.edition.CheckListed(); err != nil {
		return nil, publish.InputError{Err: err}
	}
	d.holdListedFiles(dir)
	return d, nil
}

// holdListedFiles gives the sandbox the listed files, as they lie around the notebook's folder.
func (d *desk) holdListedFiles(dir string) {
	root, files, sum := dir, fstest.MapFS{}, sha256.New()
	for _, f := range d.edition.Files {
		if f.Kind == student.Listed {
			root = disk.Around(root, f.Path)
		}
	}
	name := func(path string) string {
		return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, root)), "/")
	}
	for _, f := range d.edition.Files {
		if f.Kind == student.Listed && f.Content != nil { // else it is a solution's result
			files[name(f.Path)] = &fstest.MapFile{Data: f.Content, Mode: 0o444}
			fmt.Fprintf(sum, "%q %x\n", name(f.Path), sha256.Sum256(f.Content))
		}
	}
	d.files, d.filesSum = sandbox.Files{FS: files, Dir: name(dir)}, fmt.Sprintf("%s %x", name(dir), sum.Sum(nil))
}

// Import implements [rubric.Tools].
func (d *desk) Import(path string) (*types.Package, error) {
	d.err = cmp.Or(d.err, d.load(d.ctx, []string{path}, true))
	if _, err := d.archives.Identify([]string{path}); err != nil {
		return nil, err
	}
	return d.importer.Import(path)
}

// Compiles implements [rubric.Tools]. The answer is kept among the verdicts.
func (d *desk) Compiles(p rubric.Program) bool {
	d.err = cmp.Or(d.err, d.load(d.ctx, p.Imports(), false))
	key, err := d.key(p[0], "compiles")
	if err != nil || d.err != nil {
		return true
	}
	known, isMine := d.verdicts.claim(key) // only this goroutine claims such a key, so it never waits
	if isMine {
		_, err := d.compile(d.ctx, p)
		refused, isRefusal := errors.AsType[refusal](err)
		if !isRefusal {
			d.err = err
		}
		d.err = cmp.Or(d.err, d.verdicts.set(key, verdict{Correct: !isRefusal, provisional: d.err != nil || isRefusal && refused.verdict(p[0]).provisional}))
	}
	return known.Correct
}

// Withholds implements [rubric.Tools].
func (d *desk) Withholds(path string) bool {
	dir, _ := d.local.Folder(path)
	return dir != "" && d.edition.Withholds(dir, d.Catalog().IsFixed(path))
}
