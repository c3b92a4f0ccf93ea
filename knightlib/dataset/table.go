package dataset

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/text/number"
)

// A table is a file's cells as text. Each row has a cell for each of the columns.
type table struct {
	separator rune
	headings  row
	columns   []column // those that are read
	rows      []row
}

type row struct {
	line  int // on which it begins
	cells []string
}

func (r row) cell(i int) string { return strings.TrimSpace(r.cells[i]) }

// lineOf returns the line on which a cell begins.
func (r row) lineOf(i int) int { return r.line + strings.Count(strings.Join(r.cells[:i], ""), "\n") }

// width counts the cells up to the last that is not empty.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cell(n-1) == "" {
		n--
	}
	return n
}

func readTable(text string, fields []field) (*table, error) {
	headings, err := findHeadings(text, fields)
	if err != nil {
		return nil, err
	}
	t := &table{separator: headings.separator, headings: headings.row}
	if t.columns, err = match(t.headings, fields); err != nil {
		return nil, err
	}
	// The reader skips empty lines but counts them, so a title is replaced by as many.
	above := t.headings.line - 1
	reader := newReader(strings.Repeat("\n", above)+strings.SplitN(text, "\n", above+1)[above], t.separator)
	for {
		r, err := readRow(reader)
		switch {
		case errors.Is(err, io.EOF):
			return t, t.checkWidths()
		case err != nil:
			return nil, err
		case r.line > t.headings.line:
			t.rows = append(append(t.rows, t.missingAbove(r)...), r)
		}
	}
}

// missingAbove returns the empty rows before the next one, where those are missing values: in a file of one column, unless that is text.
func (t *table) missingAbove(next row) (missing []row) {
	if len(t.headings.cells) > 1 || t.columns[0].kind == textual {
		return nil
	}
	last := t.headings
	if len(t.rows) > 0 {
		last = t.rows[len(t.rows)-1]
	}
	for line := last.lineOf(len(last.cells)) + 1; line < next.line; line++ {
		missing = append(missing, row{line, []string{""}})
	}
	return missing
}

// readRow returns the next row that is not empty.
func readRow(reader *csv.Reader) (r row, err error) {
	for r.width() == 0 {
		r.cells, err = reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return r, fmt.Errorf(`line %d, column %d has a stray or unclosed quote: put the whole cell in quotes, and write "" for each one inside it`,
				row{bad.StartLine, r.cells}.lineOf(len(r.cells)), len(r.cells)+1)
		} else if err != nil {
			return r, err
		}
		r.line, _ = reader.FieldPos(0)
	}
	return r, nil
}

// checkWidths finds a row whose cells may have slipped into other columns.
func (t *table) checkWidths() error {
	named, want := t.headings.width(), len(t.headings.cells)
	// Some programs end every row with a separator, or the headings alone.
	if len(t.rows) > 1 && !slices.ContainsFunc(t.rows, func(r row) bool { return len(r.cells) != len(t.rows[0].cells) }) {
		want = max(named, len(t.rows[0].cells))
	}
	for _, r := range t.rows {
		switch last := r.width() - 1; {
		case last >= named:
			return fmt.Errorf("line %d, column %d: %s has no heading: give it one, or put quotes around a cell that holds %q",
				r.lineOf(last), last+1, quote(r.cell(last)), t.separator)
		case len(r.cells) != want:
			return fmt.Errorf("line %d has %s, but the headings have %d: give it one for each column, or delete it",
				r.line, number.Of(len(r.cells), "cell"), len(t.headings.cells))
		}
	}
	return nil
}

// cellError puts a cell's place and text before a complaint about it.
func (t *table) cellError(r row, c column, complaint error) error {
	heading := strings.Join(strings.Fields(t.headings.cell(c.index)), " ")
	return fmt.Errorf("line %d, column %d (%s): %s %w", r.lineOf(c.index), c.index+1, heading, quote(r.cell(c.index)), complaint)
}

// quote returns a cell's text for a message, cut short if it is long.
func quote(cell string) string {
	const most = 40
	if runes := []rune(cell); len(runes) > most {
		cell = string(runes[:most]) + "…"
	}
	return strconv.Quote(cell)
}
