package mark

import (
	"context"
	"crypto/sha256"
	_ "embed" // for sandboxCheck
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/teaching/rubric"
	gotool "example.com/knightbook/internal/toolchain"
)

// A toolchain builds programs for the sandbox, against the library of one folder of notebooks.
type toolchain struct {
	*run.Session
	archives *gotool.Archives
	importer types.Importer // of loaded packages
}

type (
	object      = gotool.Object
	unavailable = gotool.Unavailable
)

// sandboxCheck takes the place of the function check in package exercise.
//
//go:embed check.go.txt
var sandboxCheck []byte

func newToolchain(ctx context.Context, dir, root string) (*toolchain, error) {
	s, err := run.New(run.Options{Dir: dir, Root: root})
	if err != nil {
		return nil, err
	}
	t := &toolchain{Session: s}
	if err := t.start(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return t, nil
}

// start compiles the packages that every program needs, with sandboxCheck in package exercise.
func (t *toolchain) start(ctx context.Context) error {
	overlay, found, err := t.ReplaceCheck("knightbook_marking.go", sandboxCheck)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("%s has no function check, through which marking hears the verdicts", t.ChecksDir())
	}
	if t.archives, err = t.Toolchain(gotool.Sandbox).NewArchives(ctx, filepath.Dir(t.BuildDir()), "-overlay", overlay); err != nil {
		return err
	}
	t.importer = importer.ForCompiler(token.NewFileSet(), "gc", t.archives.Open)
	return t.archives.Load(ctx, rubric.MainImports, true)
}

// load compiles packages. Only what a teacher's own code imports may have modules fetched.
func (t *toolchain) load(ctx context.Context, paths []string, fetch bool) error {
	return t.archives.Load(ctx, paths, fetch)
}

// key names a unit together with all else that decides its verdict.
func (t *toolchain) key(u *rubric.Unit, settings string) (string, error) {
	packages, err := t.archives.Identify(slices.Concat(rubric.MainImports, u.Imports()))
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(u.Key()+settings+packages))), err
}

// handInPackages starts the import path of each program.
const handInPackages = "handin"

// compile compiles a program, as a package of its own. Its import path comes
// from its code, so that it does not depend on the class.
func (t *toolchain) compile(ctx context.Context, p rubric.Program) (object, error) {
	teacher, student := p.Sources()
	path := fmt.Sprintf("%s/%.12x", handInPackages, sha256.Sum256([]byte(teacher+student)))
	o, err := t.archives.Compile(ctx, path, map[string]string{"student.go": student, "teacher.go": teacher}, p.Imports())
	return o, blame(err)
}

// link returns WebAssembly that runs any unit of the objects: see [rubric.Main].
func (t *toolchain) link(ctx context.Context, objects []object) ([]byte, error) {
	var paths []string
	for _, o := range objects {
		paths = append(paths, o.Path)
	}
	wasm, err := t.archives.Link(ctx, rubric.Main(paths), rubric.MainImports, objects)
	return wasm, blame(err)
}

// A refusal is a fault of a program that keeps it from being built or started.
type refusal struct{ text string }

func (r refusal) Error() string { return r.text }

// blame turns a tool's complaint into a refusal, unless the disk is at fault.
func blame(err error) error {
	said, ok := errors.AsType[gotool.Refusal](err)
	if !ok {
		return err
	}
	quotesCode := rubric.Plain(said.Text) != said.Text
	if strings.Contains(said.Text, "no space left on device") && !quotesCode {
		return fmt.Errorf("running Go's tools: %s", said.Text)
	}
	return refusal{said.Text}
}
