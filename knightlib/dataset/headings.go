package dataset

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// headingRows is how many rows are searched for the headings.
const headingRows = 100

// A column is the place of a field in each row.
type column struct {
	field
	index int
}

// A candidate is a row that may be the headings, if cells are split at its separator.
type candidate struct {
	row
	separator rune
	found     int // how many fields it names
}

// findHeadings returns the first row that names the most fields, with the separator that gives it the most cells.
func findHeadings(text string, fields []field) (best candidate, err error) {
	var unparsed error // of the first row that the best separator could not split
	for _, separator := range separators(text) {
		var firstErr error
		reader := newReader(text, separator)
		for range headingRows {
			r, err := readRow(reader)
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil { // a title need not be valid CSV
				if firstErr == nil {
					firstErr = err
				}
				continue
			}
			c := candidate{row: r, separator: separator}
			for _, f := range fields {
				c.found += min(1, len(r.indexesOf(f.name)))
			}
			if c.beats(best) {
				best, unparsed = c, firstErr
			}
		}
		if best.cells == nil {
			unparsed = firstErr
		}
	}
	switch {
	case best.found == 0 && unparsed != nil:
		return best, unparsed
	case best.cells == nil:
		return best, errors.New("the file is empty: it needs a row of headings")
	}
	return best, nil
}

func (c candidate) beats(other candidate) bool {
	switch {
	case other.cells == nil:
		return true
	case c.found != other.found:
		return c.found > other.found
	case c.line != other.line:
		return c.line < other.line
	}
	return len(c.cells) > len(other.cells)
}

// separators returns those that the text may have. The tab comes first, so that
// a file of one column keeps its decimal commas.
func separators(text string) []rune {
	first, _, _ := strings.Cut(text, "\n")
	named, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `"`)), "sep=")
	if runes := []rune(named); ok && len(runes) == 1 {
		return runes
	}
	return []rune{'\t', ',', ';'}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = !unicode.IsSpace(separator) // or it would swallow empty cells
	return reader
}

// indexesOf returns the cells that name a field.
func (r row) indexesOf(name string) (indexes []int) {
	name = fold(name)
	for i, heading := range r.cells {
		if strings.EqualFold(fold(heading), name) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// fold drops what may stand between the words of a heading.
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("-._", r) {
			return -1
		}
		return r
	}, heading)
}

// match finds each field's column among the headings.
func match(headings row, fields []field) (columns []column, err error) {
	for _, f := range fields {
		switch at := headings.indexesOf(f.name); len(at) {
		case 0:
			listed := slices.Clone(headings.cells[:min(headings.width(), 30)])
			for i := range listed {
				listed[i] = quote(headings.cell(i))
			}
			return nil, fmt.Errorf("line %d has no heading %q, only %s: rename the field, or name its column in a tag such as `csv:\"heading\"`",
				headings.line, f.name, strings.Join(listed, ", "))
		case 1:
			columns = append(columns, column{f, at[0]})
		default:
			return nil, fmt.Errorf("line %d: columns %d and %d are both headed %q: rename one", headings.line, at[0]+1, at[1]+1, f.name)
		}
	}
	return columns, nil
}
