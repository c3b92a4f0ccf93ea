package dataset

import (
	"fmt"
	"slices"
	"strings"
)

var totalLabels = []string{"total", "totals", "grandtotal", "sum", "average", "mean"}

// checkNoTotal fails if the last row is labelled as one that sums up the others, and no other row is.
func (t *table) checkNoTotal() error {
	if len(t.rows) < 2 {
		return nil
	}
	above, last := t.rows[:len(t.rows)-1], t.rows[len(t.rows)-1]
	first := slices.IndexFunc(last.cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
	label := last.cell(first)
	if !slices.Contains(totalLabels, strings.TrimSuffix(strings.ToLower(fold(label)), ":")) ||
		slices.ContainsFunc(above, func(r row) bool { return r.cell(first) == label }) {
		return nil
	}
	return fmt.Errorf("line %d, column %d: %s seems to sum up the rows above: delete its row, or if it is data, move it up",
		last.line, first+1, quote(label))
}
