package student

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/site"
)

// projectFolders returns the folders in which the teacher works: those that hold
// a notebook with one of its files, and the Git repositories and Go modules around them.
func (e *Edition) projectFolders() []string {
	var dirs []string
	for _, s := range e.Sources {
		dirs = append(dirs, s.Dir)
		for _, sign := range []string{".git", "go.mod"} {
			if path := disk.FindUp(s.Dir, sign); path != "" {
				dirs = append(dirs, filepath.Dir(path))
			}
		}
	}
	for _, f := range e.Files {
		if f.Kind != Code {
			dirs = append(dirs, disk.Around(f.Base, f.Path))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// toolsFolders hold installed packages and old copies, and nothing that the teacher runs.
var toolsFolders = []string{".git", ".ipynb_checkpoints", "node_modules", "site-packages"}

// notebooksOfProject returns the .ipynb and Markdown files in and below the project's folders.
// A Markdown file counts even if it declares no kernel, as it can be run all the same.
func (e *Edition) notebooksOfProject() (paths []string) {
	seen := map[string]bool{}
	for _, root := range e.projectFolders() {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil: // what cannot be read cannot be run
			case entry.IsDir():
				if seen[path] || slices.Contains(toolsFolders, entry.Name()) && path != root {
					return filepath.SkipDir
				}
				seen[path] = true
			case notebook.IsMarkdown(path) || strings.EqualFold(filepath.Ext(path), notebook.Ext):
				paths = append(paths, path)
			}
			return nil
		})
	}
	return slices.DeleteFunc(paths, site.Wrote()) // a site has copies, which may be out of date
}
