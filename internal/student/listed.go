package student

import (
	"slices"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
	"example.com/knightbook/internal/notebook/settings"
)

// addListed adds the files that a notebook's front matter and the site's settings list.
func (e *Edition) addListed(s Source, chosen settings.Settings, all []*notebook.Notebook) error {
	return listed.For(s.Notebook, s.Dir, chosen, all).Walk(func(f listed.File) error {
		if f.Named {
			e.named[f.Path] = true
		}
		return e.add(File{Kind: Listed, Path: f.Path, Notebook: s.Notebook, Base: s.Dir})
	})
}

func (e *Edition) isNotebook(file string) bool {
	return slices.ContainsFunc(e.Sources, func(s Source) bool {
		return disk.SameFile(file, s.Path) || disk.SameFile(file, notebook.OutputsPath(s.Path))
	})
}
