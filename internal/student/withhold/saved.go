package withhold

import (
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// DropSaved removes all that a notebook has saved from a run.
func DropSaved(nb *notebook.Notebook) { dropSavedFrom(nb, 0) }

// dropSavedFrom removes the outputs and computed values of Cells[first:], and the
// state of the widgets, which belongs to no one cell.
func dropSavedFrom(nb *notebook.Notebook, first int) {
	delete(nb.Metadata, "widgets")
	for i := range nb.Cells {
		c := &nb.Cells[i]
		if i >= first || c.Count == 0 { // without a count, nothing says when it ran
			c.Outputs, c.Count = nil, 0
			delete(c.Extra, "outputs") // of a cell of an unknown type
		}
		if i >= first {
			c.DropValues()
		}
	}
}

// DropSavedFromFiles removes what the cells that may handle files have saved. Wherever they stand,
// they may have read what a secret wrote in an earlier run.
func DropSavedFromFiles(nb *notebook.Notebook, local Local) {
	for _, p := range slices.Concat(programsOf(nb, local, false), programsOf(nb, local, true)) {
		if c := &nb.Cells[p.Number-1]; p.usesFiles() {
			c.Outputs, c.Count = nil, 0
			c.DropValues()
		}
	}
}

// ranBefore returns how many cells at the top of a notebook stand above its secrets and ran
// before them. Their counts must go 1, 2, 3: a gap is a run of some other cell, which may have been a secret.
func ranBefore(nb *notebook.Notebook, secret []int) int {
	next := 1
	for i, c := range nb.Cells[:secret[0]] {
		if c.Type != notebook.Code || c.Count == 0 && (c.HasTag("skip-execution") || strings.TrimSpace(c.Source) == "") {
			continue
		}
		if c.Count != next || slices.ContainsFunc(secret, func(s int) bool { return nb.Cells[s].Count == next }) {
			return i
		}
		next++
	}
	return secret[0]
}
