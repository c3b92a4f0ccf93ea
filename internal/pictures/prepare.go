package pictures

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
)

// Prepare is called before a notebook runs, and returns at once. It warms the
// painter if there is likely to be something to draw. Either way of guessing
// wrong costs only time.
func (p *Painter) Prepare(nb *notebook.Notebook) {
	if likelyToDraw(nb) {
		p.Warm()
	}
}

// likelyToDraw is false if the cells that show figures are as they were at an
// earlier build, or if their saved figures are all remembered.
func likelyToDraw(nb *notebook.Notebook) bool {
	if disk.Exists(markerPath(nb)) {
		return false
	}
	return slices.ContainsFunc(figureCells(nb), func(c notebook.Cell) bool {
		for _, o := range c.Outputs {
			for _, e := range Figures(o.Data) {
				if _, ok := recall(e.JSON); !ok {
					return true
				}
			}
		}
		return c.Count == 0
	})
}

func figureCells(nb *notebook.Notebook) []notebook.Cell {
	return slices.DeleteFunc(slices.Clone(nb.Cells), func(c notebook.Cell) bool {
		return c.Type != notebook.Code || strings.Count(c.Source, "show.Figure(") <= strings.Count(c.Source, "plot.Setup(")
	})
}

// markerPath names an empty file in the cache after the cells that show figures.
// It returns "" if there are none, or no cache.
func markerPath(nb *notebook.Notebook) string {
	var code strings.Builder
	for _, c := range figureCells(nb) {
		code.WriteString(c.Source)
	}
	path, err := cachePath(code.String())
	if err != nil || code.Len() == 0 {
		return ""
	}
	return strings.TrimSuffix(path, ".png") + ".seen"
}

// noteFigureCode records, if it can, that the notebook's figures have been drawn.
func noteFigureCode(nb *notebook.Notebook) {
	if path := markerPath(nb); path != "" && os.MkdirAll(filepath.Dir(path), 0o777) == nil {
		_ = os.WriteFile(path, nil, 0o644)
	}
}
