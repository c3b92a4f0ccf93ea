package question

import "example.com/knightbook/internal/notebook"

// NoteWordings records in a reader's copy the text around each answer. So what the reader typed
// can be told from the question, however the author rewords it later.
func NoteWordings(copied *notebook.Notebook) {
	for i := range copied.Cells {
		if c := &copied.Cells[i]; Is(c) {
			q, _ := Of(c) // only its text is needed, which is found before any error
			c.Metadata[notebook.CellNotes] = map[string]any{"wording": map[string]any{"before": q.Before, "after": q.After}}
		}
	}
}

// NotedWording returns what [NoteWordings], or a page's download, has recorded of a cell.
func NotedWording(c notebook.Cell) (before, after string, ok bool) {
	notes, _ := c.Metadata[notebook.CellNotes].(map[string]any)
	wording, _ := notes["wording"].(map[string]any)
	before, hasBefore := wording["before"].(string)
	after, hasAfter := wording["after"].(string)
	return before, after, hasBefore && hasAfter
}
