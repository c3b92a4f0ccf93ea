package pictures

import (
	"slices"
	"strings"

	"example.com/knightbook/internal/cache"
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
	if _, ok := drawnPictures.Get(figureCodeKey(nb)); ok {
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

// figureCodeKey names an empty entry of the cache after the cells that show figures.
func figureCodeKey(nb *notebook.Notebook) cache.Key {
	var code strings.Builder
	for _, c := range figureCells(nb) {
		code.WriteString(c.Source)
	}
	return cache.KeyOf(painterHash(), "code", code.String())
}

// noteFigureCode records that the notebook's figures have been drawn.
func noteFigureCode(nb *notebook.Notebook) {
	key := figureCodeKey(nb)
	if _, ok := drawnPictures.Get(key); !ok && len(figureCells(nb)) > 0 {
		drawnPictures.Put(key, nil)
	}
}
