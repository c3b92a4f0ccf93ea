// Package handout writes a student edition as a course folder, or a zip of one.
// Package student decides what is in the edition.
package handout

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/notebook/settings"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/student/withhold"
)

// folder is where a handout has its notebooks.
const folder = "notebooks"

// A handout is one in the making.
type handout struct {
	publish.Options
	notebooks []*notebook.Notebook
	names     []string          // of the notebooks, in the handout
	files     map[string][]byte // by their paths in the handout
	programs  []string          // those of the files that can be run
	own       []string          // the handout's files that are not the library's
}

// Write writes the handout as a folder, or as a zip if that is what out is named
// as, and returns the paths of the teacher's notebooks and files in it. Of the
// options it heeds Paths, Embedded, Parameters, NoExecute, Timeout and Log.
func Write(ctx context.Context, o publish.Options, out string) ([]string, error) {
	isZip := strings.EqualFold(filepath.Ext(out), ".zip")
	if _, err := os.Lstat(out); err == nil && isZip {
		return nil, fmt.Errorf("%s is in the way: %w", out, course.ErrOccupied)
	}
	h := &handout{Options: o, files: map[string][]byte{}}
	if err := h.readAll(); err != nil {
		return nil, publish.InputError{Err: err}
	}
	made, err := publish.StudentEdition(ctx, o, h.notebooks)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(h.marshal(), h.addFiles(made)); err != nil {
		return nil, publish.InputError{Err: err}
	}
	slices.Sort(h.own)
	if isZip {
		return h.own, h.zip(out)
	}
	err = course.Write(out, h.files)
	for _, name := range h.programs {
		if err == nil {
			err = os.Chmod(filepath.Join(out, filepath.FromSlash(name)), 0o755)
		}
	}
	return h.own, err
}

func (h *handout) readAll() error {
	for _, path := range h.Paths {
		if err := h.read(path); err != nil {
			return err
		}
	}
	if len(h.notebooks) == 0 {
		return fmt.Errorf("%s: there is no notebook to hand out", strings.Join(h.Paths, ", "))
	}
	return nil
}

// read takes a notebook, or those of a folder that its settings do not
// exclude. Of its subfolders, where hand-ins may lie, it takes only the front page.
func (h *handout) read(arg string) error {
	found, err := notebook.Find(arg)
	if err != nil {
		return err
	}
	if found[0] == arg {
		return h.add(arg, asIPYNB(filepath.Base(arg)))
	}
	s, err := h.readSettings(arg)
	if err != nil {
		return err
	}
	warned := map[string]bool{}
	for _, file := range found {
		name, _ := filepath.Rel(arg, file) // Find joined it to arg
		switch sub, _, below := strings.Cut(filepath.ToSlash(name), "/"); {
		case name == s.Front: // the settings name it, so it keeps its name
			err = h.add(file, name)
		case name == course.Starter || !below && !s.Excludes(file):
			err = h.add(file, asIPYNB(name))
		case !s.Excludes(file) && !warned[sub]:
			warned[sub] = true
			h.Log.Warn(fmt.Sprintf("the notebooks in %s are left out; name that folder with --from to hand them out", filepath.Join(arg, sub)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readSettings returns those of a folder, and puts their file in the handout.
func (h *handout) readSettings(dir string) (settings.Settings, error) {
	s, err := settings.Read(dir)
	if errors.Is(err, os.ErrNotExist) {
		s, _ = course.ReleasedSettings(dir)
		return s, nil
	}
	if err != nil {
		return s, err
	}
	file := filepath.Join(dir, settings.FileName)
	content, err := os.ReadFile(file)
	if err == nil {
		h.files[path.Join(folder, settings.FileName)], _, err = withhold.StripFile(file, content)
	}
	return s, err
}

// asIPYNB renames a notebook in Markdown, as students open it in Jupyter.
func asIPYNB(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) + notebook.Ext }

func (h *handout) add(file, name string) error {
	name = path.Join(folder, filepath.ToSlash(name))
	if i := slices.Index(h.names, name); i >= 0 {
		if filepath.Clean(h.notebooks[i].Path) == filepath.Clean(file) {
			return nil
		}
		return fmt.Errorf("%s and %s would both be %s in the handout; rename one", h.notebooks[i].Path, file, name)
	}
	nb, err := notebook.Read(file)
	if err != nil {
		return err
	}
	delete(nb.Metadata, "jupytext") // the student has no Markdown file to pair it with
	h.notebooks, h.names, h.own = append(h.notebooks, nb), append(h.names, name), append(h.own, name)
	return nil
}

func (h *handout) marshal() (err error) {
	for i, nb := range h.notebooks {
		write := notebook.Marshal
		if notebook.IsMarkdown(h.names[i]) {
			write = notebook.MarshalMarkdown
		} else {
			question.NoteWordings(nb)
		}
		if h.files[h.names[i]], err = write(nb); err != nil {
			return err
		}
	}
	return nil
}

// zip writes the files in one folder that is named after the zip.
func (h *handout) zip(out string) error {
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return err
	}
	top, now := strings.TrimSuffix(filepath.Base(out), filepath.Ext(out)), time.Now()
	return disk.Write(out, 0o644, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, name := range slices.Sorted(maps.Keys(h.files)) {
			header := &zip.FileHeader{Name: path.Join(top, name), Method: zip.Deflate, Modified: now}
			if header.SetMode(0o644); slices.Contains(h.programs, name) {
				header.SetMode(0o755)
			}
			member, err := archive.CreateHeader(header)
			if err != nil {
				return err
			}
			if _, err := member.Write(h.files[name]); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
