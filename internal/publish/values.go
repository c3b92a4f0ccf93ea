package publish

import (
	"fmt"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
)

// maxValueSize is the most bytes that a computed value may put into a sentence.
const maxValueSize = 10_000

// expressions returns the expressions in a cell's prose that a run evaluates, each once.
func expressions(c *notebook.Cell) []notebook.Span {
	if c.HasTag("skip-execution") {
		return nil
	}
	var spans []notebook.Span
	seen := make(map[string]bool)
	for _, span := range c.Expressions() {
		if !seen[span.Expr] {
			spans, seen[span.Expr] = append(spans, span), true
		}
	}
	return spans
}

func inlineOf(nb *notebook.Notebook) []*run.Inline {
	var inline []*run.Inline
	for i := range nb.Cells {
		for _, span := range expressions(&nb.Cells[i]) {
			inline = append(inline, &run.Inline{Cell: i + 1, Line: span.Line, Expr: span.Expr})
		}
	}
	return inline
}

// keepValues puts the values of a run into the cells, in place of the saved ones.
func keepValues(nb *notebook.Notebook, inline []*run.Inline) error {
	values := make([]map[string]string, len(nb.Cells))
	for _, in := range inline {
		if len(in.Value) > maxValueSize {
			return InputError{fmt.Errorf("%s: the value of %s is over the limit of %d bytes; print it in a cell", nb.Place(in.Cell, in.Line), in.Expr, maxValueSize)}
		}
		if values[in.Cell-1] == nil {
			values[in.Cell-1] = make(map[string]string)
		}
		values[in.Cell-1][in.Expr] = in.Value
	}
	for i := range nb.Cells {
		if c := &nb.Cells[i]; c.Type == notebook.Markdown && !c.HasTag("skip-execution") {
			c.SetValues(values[i])
		}
	}
	return nil
}

// staleStandIns warns of the numbers that Jupyter and GitHub would show in place of other values.
func staleStandIns(nb *notebook.Notebook) (warnings []cell.Place) {
	for i, c := range nb.Cells {
		for _, span := range c.StaleStandIns() {
			text := fmt.Sprintf("the stand-in for %s has another number than its value, %s", span.Expr, c.Values()[span.Expr])
			warnings = append(warnings, cell.Place{Cell: i + 1, Line: span.Line, Text: text})
		}
	}
	return warnings
}
