package kernel

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// givenCells returns the code that the reader is taken not to have written: that which the
// notebook's file holds now. A cell that was saved with a hint is known to be the reader's.
// If Jupyter has not said which file it is, the lessons of the library at root stand in for it.
func givenCells(path, root string) (sources []string) {
	paths := []string{path}
	if !filepath.IsAbs(path) {
		paths, _ = filepath.Glob(filepath.Join(root, "notebooks", "*.ipynb")) // no match, no lessons
	}
	hasHint := func(o notebook.Output) bool { return strings.Contains("\n"+o.Text, "\nhint: ") }
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			continue // a console has no file
		}
		for _, c := range nb.Cells {
			if c.Type == notebook.Code && !slices.ContainsFunc(c.Outputs, hasHint) {
				sources = append(sources, c.Source)
			}
		}
	}
	return sources
}
