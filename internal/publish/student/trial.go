package student

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/knightbook/internal/format/notebook"
)

// The most that a trial copies.
const (
	maxTrialFiles = 100_000
	maxTrialBytes = 2_000_000_000
)

// A Trial is a temporary copy of the teacher's folders, secrets and all. Running the teacher's
// notebooks in it shows which of the edition's files they write. It must be removed.
type Trial struct {
	Sources []Source // as the teacher has them, but with their Dir in the copy

	scratch Scratch
	files   map[string]fs.FileInfo // to copy, by the teacher's path
	folders map[string]bool
	size    int64
	watches []watch
}

// TempDir returns the run's own folder for temporary files.
func (t *Trial) TempDir() string { return t.scratch.TempDir() }

// A watch is one place at which a run could write a file of the edition.
type watch struct {
	suspect, path string
	before        fs.FileInfo
}

// NewTrial copies the notebooks' folders, their modules, the edition's files, and what else the
// cells name: mentions returns that, as paths or patterns from the notebook's folder.
func (e *Edition) NewTrial(mentions func(notebook.Cell) []string) (*Trial, error) {
	t := &Trial{files: map[string]fs.FileInfo{}, folders: map[string]bool{}}
	paths := slices.Clone(e.modules)
	for n, s := range e.Sources {
		paths = append(paths, s.Dir)
		for _, c := range e.whole[n].Cells {
			for _, name := range mentions(c) {
				if !filepath.IsAbs(name) && strings.Trim(name, "./*? ") != "" {
					matches, _ := filepath.Glob(filepath.Join(s.Dir, name)) // most texts name no file
					paths = append(paths, matches...)
				}
			}
		}
	}
	for _, f := range e.Files {
		paths = append(paths, f.Path)
	}
	for _, path := range paths {
		if !t.gather(path, nil) {
			return nil, fmt.Errorf("%s is too large to copy: the limit is %d files and %d GB in all", path, maxTrialFiles, maxTrialBytes/1_000_000_000)
		}
	}
	if err := t.fill(e.suspects()); err != nil {
		t.Remove()
		return nil, err
	}
	for n, s := range e.Sources {
		t.Sources = append(t.Sources, Source{Notebook: e.whole[n].Clone(), Dir: t.scratch.Path(s.Dir)})
	}
	return t, nil
}

// gather notes a file, or a folder with all in it, and reports whether the limits hold. It follows
// links, since one in the copy would let a cell write to the teacher's folder. Above are the folders that led here.
func (t *Trial) gather(path string, above []fs.FileInfo) bool {
	info, err := os.Stat(path)
	switch {
	case err != nil || t.folders[path] || t.files[path] != nil:
	case info.Mode().IsRegular():
		t.files[path], t.size = info, t.size+info.Size()
	case info.IsDir() && !slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
		t.folders[path] = true
		entries, _ := os.ReadDir(path) // a cell could not read it either
		for _, entry := range entries {
			if !belongsToTool(entry) && !t.gather(filepath.Join(path, entry.Name()), append(above, info)) {
				return false
			}
		}
	}
	return len(t.files)+len(t.folders) <= maxTrialFiles && t.size <= maxTrialBytes
}

// belongsToTool reports whether an entry is a folder such as .git, which is large and of no use to a cell.
func belongsToTool(entry fs.DirEntry) bool {
	name := entry.Name()
	return !entry.Type().IsRegular() &&
		(strings.HasPrefix(name, ".") || strings.HasPrefix(name, scratchPrefix) || name == "node_modules" || name == "site-packages")
}

// fill makes the copy, and watches each of the suspects under all of its names.
func (t *Trial) fill(suspects []string) error {
	if err := t.scratch.create(); err != nil {
		return err
	}
	for folder := range t.folders {
		if err := os.MkdirAll(t.scratch.Path(folder), 0o777); err != nil {
			return err
		}
	}
	byTarget := map[string][]string{}
	for _, suspect := range suspects {
		target, _ := filepath.EvalSymlinks(suspect) // it has just been read
		byTarget[target] = append(byTarget[target], suspect)
		t.watches = append(t.watches, watch{suspect, suspect, t.files[suspect]}) // a cell may have its absolute path
	}
	for path, info := range t.files {
		if err := t.copy(path, info.Mode().Perm()); err != nil {
			return err
		}
		target, _ := filepath.EvalSymlinks(path)
		for _, suspect := range byTarget[target] {
			// A time of its own, long ago, shows any writing, also of the same bytes or by cp -p.
			copied, then := t.scratch.Path(path), time.Date(2000, 1, 1, 0, 0, 2*len(t.watches), 0, time.UTC)
			if err := os.Chtimes(copied, then, then); err != nil {
				return err
			}
			t.watches = append(t.watches, watch{suspect: suspect, path: copied})
		}
	}
	for i, w := range t.watches {
		if w.before == nil {
			t.watches[i].before, _ = os.Stat(w.path) // without it, the file counts as written
		}
	}
	return nil
}

func (t *Trial) copy(path string, mode fs.FileMode) error {
	from, err := os.Open(path)
	if err != nil {
		return nil //nolint:nilerr // a cell could not read it either
	}
	defer from.Close()
	if isModuleFile(path) {
		content, err := io.ReadAll(from)
		if err != nil {
			return err
		}
		return t.scratch.write(File{Path: path, Content: content, Mode: mode})
	}
	if err := os.MkdirAll(filepath.Dir(t.scratch.Path(path)), 0o777); err != nil {
		return err
	}
	to, err := os.OpenFile(t.scratch.Path(path), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// Written returns, sorted, the teacher's paths of the edition's files that have been written, replaced or removed.
func (t *Trial) Written() (paths []string) {
	for _, w := range t.watches {
		if now, err := os.Stat(w.path); err != nil || w.before == nil || !os.SameFile(now, w.before) || !now.ModTime().Equal(w.before.ModTime()) {
			paths = append(paths, w.suspect)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Omit takes one of the edition's files out of the copy.
func (t *Trial) Omit(path string) error { return os.Remove(t.scratch.Path(path)) }

// Has reports whether the copy has one of the edition's files.
func (t *Trial) Has(path string) bool {
	_, err := os.Stat(t.scratch.Path(path))
	return err == nil
}

// Remove deletes the copy.
func (t *Trial) Remove() { t.scratch.Remove() }
