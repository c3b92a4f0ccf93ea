package dataset

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// checkNoTotal fails if the last row adds up the others, as it would count them twice.
func (t *table) checkNoTotal(mark Option) error {
	if len(t.rows) < 3 {
		return nil
	}
	above, last := t.rows[:len(t.rows)-1], t.rows[len(t.rows)-1]
	if !slices.ContainsFunc(last.cells, isTotalLabel) {
		return nil
	}
	for _, c := range t.columns {
		total, sum := valueOf(last.cell(c.index), mark), 0.0
		for _, r := range above {
			sum += valueOf(r.cell(c.index), mark)
		}
		// A spreadsheet adds up the numbers before it rounds them.
		if c.isNumber() && total != 0 && math.Abs(sum-total) <= math.Abs(total)/100 {
			return t.cellError(last, c, errors.New("is the total of the rows above: delete its row"))
		}
	}
	return nil
}

func isTotalLabel(cell string) bool {
	return slices.Contains([]string{"total", "totals", "grandtotal", "sum"}, strings.TrimSuffix(strings.ToLower(fold(cell)), ":"))
}

// valueOf returns what a cell adds to a spreadsheet's sum, which is 0 unless it is a number.
func valueOf(cell string, mark Option) float64 {
	if n, ok := parseNumber(cell, mark); ok {
		if value, err := strconv.ParseFloat(n.float(), 64); err == nil {
			return value
		}
	}
	return 0
}
