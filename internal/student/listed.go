package student

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/settings"
	"example.com/knightbook/internal/site"
)

// addListed adds the files that a notebook's front matter and the site's settings list.
func (e *Edition) addListed(s Source, chosen settings.Settings) error {
	own, place, err := s.Files()
	if err != nil {
		return err
	}
	if err := e.addList(s, s.Dir, own); err != nil {
		return fmt.Errorf("%s: files: %w", place, err)
	}
	if len(chosen.Files) == 0 {
		return nil
	}
	dir, err := filepath.Abs(chosen.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		err = e.addList(s, dir, chosen.Files)
	}
	if err != nil {
		return fmt.Errorf("%s: files: %w", filepath.Join(chosen.Dir, settings.FileName), err)
	}
	return nil
}

func (e *Edition) addList(s Source, dir string, patterns []string) error {
	isBuilt := site.Wrote()
	for _, pattern := range patterns {
		slashed := strings.ReplaceAll(pattern, `\`, "/")
		files, err := expand(dir, slashed, false)
		if err != nil {
			return err
		}
		if files[0] == filepath.Join(dir, filepath.FromSlash(slashed)) {
			e.named[files[0]] = true
		}
		for _, file := range files {
			switch {
			case e.isNotebook(file): // which students get in any case, as their edition
			case e.isLikeNotebook(file), isBuilt(file):
				return fmt.Errorf("%s takes in %s, a notebook or a page that may hold solutions; list less", pattern, shortPath(file))
			default:
				if err := e.add(File{Kind: Listed, Path: file, Notebook: s.Notebook, Base: s.Dir}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (e *Edition) isNotebook(file string) bool {
	return slices.ContainsFunc(e.Sources, func(s Source) bool {
		return disk.SameFile(file, s.Path) || disk.SameFile(file, notebook.OutputsPath(s.Path))
	})
}

// isLikeNotebook reports whether a file is named as an .ipynb is, or a backup of any of the notebooks.
func (e *Edition) isLikeNotebook(file string) bool {
	name := filepath.Base(file)
	return strings.Contains(strings.ToLower(name), notebook.Ext) ||
		slices.ContainsFunc(e.Sources, func(s Source) bool { return strings.HasPrefix(strings.TrimLeft(name, ".#"), filepath.Base(s.Path)) })
}

// expand returns the files that a pattern names from dir. A folder stands for the files in
// and below it. As in a shell, a hidden name must be spelled out, unless all are wanted.
func expand(dir, pattern string, all bool) (files []string, err error) {
	if path.IsAbs(pattern) || filepath.IsAbs(pattern) || pattern == "" {
		return nil, fmt.Errorf("%q: want a name that is relative to the notebook", pattern)
	}
	rest := path.Clean(pattern)
	for ; rest == ".." || strings.HasPrefix(rest, "../"); rest = path.Clean("." + rest[2:]) {
		dir = filepath.Dir(dir)
	}
	folder := os.DirFS(dir)
	names := []string{rest}
	if _, err := fs.Stat(folder, rest); err != nil { // a file may have [ in its name
		names, _ = fs.Glob(folder, rest) // the pattern has been checked
	}
	for _, name := range names {
		err := fs.WalkDir(folder, name, func(name string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			file := filepath.Join(dir, filepath.FromSlash(name))
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && (all || hiddenParts(name) <= hiddenParts(rest)) {
				files = append(files, file)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, errors.New("there is no file " + shortPath(filepath.Join(dir, filepath.FromSlash(rest))))
	}
	return files, nil
}

// hiddenParts counts the parts of a path that start with a dot, and a last one that is an editor's backup.
func hiddenParts(name string) int {
	n := strings.Count("/"+strings.TrimSuffix(name, "."), "/.")
	if strings.HasSuffix(name, "~") {
		n++
	}
	return n
}
