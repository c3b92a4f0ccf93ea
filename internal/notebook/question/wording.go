package question

import (
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// NoteWordings records in a reader's copy the text around each answer, and the cell of prose
// that follows. So what the reader typed can be told from the author's words, however those change later.
func NoteWordings(copied *notebook.Notebook) {
	for i := range copied.Cells {
		if c := &copied.Cells[i]; Is(c) {
			q, _ := Of(c) // only its text is needed, which is found before any error
			c.Metadata[notebook.CellNotes] = map[string]any{"wording": map[string]any{"before": q.Before, "after": q.After}, "next": nextProse(copied.Cells[i+1:])}
		}
	}
}

// nextProse returns the text of the first cell that is no model answer, or "" if that is not prose.
func nextProse(below []notebook.Cell) string {
	i := slices.IndexFunc(below, func(c notebook.Cell) bool { return !c.HasTag("solution") })
	if i < 0 || below[i].Type != notebook.Markdown {
		return ""
	}
	return strings.TrimSpace(below[i].Source)
}

// NotedWording returns what [NoteWordings], or a page's download, has recorded of a cell.
func NotedWording(c notebook.Cell) (before, after string, ok bool) {
	notes, _ := c.Metadata[notebook.CellNotes].(map[string]any)
	wording, _ := notes["wording"].(map[string]any)
	before, hasBefore := wording["before"].(string)
	after, hasAfter := wording["after"].(string)
	return before, after, hasBefore && hasAfter
}
