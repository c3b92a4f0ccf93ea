package publish

import (
	"maps"
	"slices"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
)

// setModelsApart makes the questions of a practice edition's copy ready to be answered, and to be
// marked: each gets the prompt, and its model moves to a folded solution in a cell below. Typed
// is the notebook from which the copy was resolved, with its cells in the same places.
func setModelsApart(copied, typed *notebook.Notebook) {
	for i := range slices.Backward(copied.Cells) {
		if !question.Is(&typed.Cells[i]) {
			continue
		}
		q, err := question.Of(&typed.Cells[i])
		if err != nil || q.Model == "" {
			continue
		}
		c := &copied.Cells[i]
		worded, _ := question.Of(c) // only its text is needed, which is found before any error
		model := notebook.Cell{Type: notebook.Markdown, Metadata: map[string]any{"tags": []any{"solution"}}, Attachments: maps.Clone(c.Attachments)}
		if worded.Unfolded() == worded.Model {
			worded.Model = "<details><summary>Answer</summary>\n\n" + worded.Model + "\n\n</details>"
		}
		model.SetSource(worded.Model)
		c.SetSource(worded.With(""))
		if q.IsNumber {
			c.AddTag(question.NumberTag)
		}
		copied.Cells = slices.Insert(copied.Cells, i+1, model)
	}
}
