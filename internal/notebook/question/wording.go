package question

import (
	"maps"

	"example.com/knightbook/internal/notebook"
)

// The wording is kept in a cell's metadata, as {"knightbook": {"wording": {"before": …, "after": …}}}.
const notesKey, wordingKey = "knightbook", "wording"

// NoteWordings records in a reader's copy the text around each answer. So what the reader typed
// can be told from the question, however the author rewords it later.
func NoteWordings(copied *notebook.Notebook) {
	for i := range copied.Cells {
		c := &copied.Cells[i]
		if !Is(c) {
			continue
		}
		q, _ := Of(c) // only its text is needed, which is found before any error
		earlier, _ := c.Metadata[notesKey].(map[string]any)
		notes := map[string]any{}
		maps.Copy(notes, earlier)
		notes[wordingKey] = map[string]any{"before": q.Before, "after": q.After}
		c.Metadata[notesKey] = notes
	}
}

// NotedWording returns what [NoteWordings], or a page's download, has recorded of a cell.
func NotedWording(c notebook.Cell) (before, after string, ok bool) {
	notes, _ := c.Metadata[notesKey].(map[string]any)
	wording, _ := notes[wordingKey].(map[string]any)
	before, hasBefore := wording["before"].(string)
	after, hasAfter := wording["after"].(string)
	return before, after, hasBefore && hasAfter
}
