package notebook

import "fmt"

// Place names a line of a cell for a message: "a.md:17" in a Markdown file,
// where an editor can jump to it, and else "a.ipynb: cell 3, line 2". Both count
// from 1. Line 0 means the whole cell, and cell 0 the whole notebook.
func (nb *Notebook) Place(cell, line int) string {
	switch {
	case cell < 1 || cell > len(nb.Cells):
		return nb.Path
	case nb.Cells[cell-1].Line > 0:
		return fmt.Sprintf("%s:%d", nb.Path, nb.Cells[cell-1].Line+max(line-1, 0))
	case line > 0:
		return fmt.Sprintf("%s: cell %d, line %d", nb.Path, cell, line)
	}
	return fmt.Sprintf("%s: cell %d", nb.Path, cell)
}

// PlaceOfOptions names where a cell's tags and other metadata are set. In a Markdown
// file that is the line above its source.
func (nb *Notebook) PlaceOfOptions(cell int) string {
	if line := nb.Cells[cell-1].Line; line > 1 {
		return fmt.Sprintf("%s:%d", nb.Path, line-1)
	}
	return nb.Place(cell, 0)
}
