package show

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/text/mathtext"
	"example.com/knightbook/internal/text/number"
)

// maxRows is how many rows of a table are shown. A note counts the rest.
const maxRows = 1_000

// Table shows rows as a table. A row is a struct, whose exported fields are the
// columns, or a slice such as []any, or a single value. Headings name the
// columns; a struct's field names serve if there are none.
//
// Columns of numbers are aligned right. Those that reach five digits have
// their thousands marked. Floats are rounded to six significant digits, or to more
// where that would make different values look alike; from 100,000 up they keep
// two decimals. So are the floats within a value, such as a struct or a slice,
// unless it has a String method. Headings and text may hold formulas: see [Math].
// Rows after the first 1,000 are counted and not shown.
func Table[Row any](rows []Row, headings ...string) {
	t := Must(newTable(reflect.ValueOf(rows), headings))
	output(t.text(), map[string]any{display.HTMLMIME: t.html()})
}

type table struct {
	headings []string
	rows     [][]string
	words    []bool // by column: it holds something other than numbers
	omitted  int
}

func newTable(rows reflect.Value, headings []string) (*table, error) {
	t := &table{headings: headings, words: make([]bool, len(headings)), omitted: max(0, rows.Len()-maxRows)}
	var cells [][]any
	for i := range rows.Len() - t.omitted {
		values, names := columns(rows.Index(i))
		if i == 0 && len(headings) == 0 {
			t.headings, t.words = names, make([]bool, len(values))
		}
		if len(values) != len(t.words) {
			return nil, fmt.Errorf("show.Table: row %d has %d values, but the table has %d columns", i+1, len(values), len(t.words))
		}
		cells = append(cells, values)
	}
	digits := columnDigits(cells, len(t.words))
	for _, values := range cells {
		row, inRow := make([]string, len(values)), number.Apart(floatsAmong(values), tableDigits)
		for j, v := range values {
			row[j] = format(v, max(digits[j], inRow))
			t.words[j] = t.words[j] || !numeric(row[j])
		}
		t.rows = append(t.rows, row)
	}
	t.markThousandsAlike()
	return t, nil
}

// tableDigits is the fewest significant digits of a float.
const tableDigits = 6

// columnDigits returns the significant digits that each column needs to tell its values apart.
func columnDigits(rows [][]any, columns int) []int {
	digits, column := make([]int, columns), make([]any, len(rows))
	for j := range digits {
		for i, row := range rows {
			column[i] = row[j]
		}
		floats := floatsAmong(column)
		low, high := number.Extent(floats)
		digits[j] = number.Apart(floats, max(tableDigits, number.Resolving(low, high, 2)))
	}
	return digits
}

// markThousandsAlike gives numbers of four digits a comma too, in a column
// where larger ones have theirs.
func (t *table) markThousandsAlike() {
	for j, words := range t.words {
		if words || !slices.ContainsFunc(t.rows, func(row []string) bool { return strings.Contains(row[j], ",") }) {
			continue
		}
		for _, row := range t.rows {
			whole, _, _ := strings.Cut(row[j], ".")
			if digits := strings.TrimPrefix(whole, "-"); len(digits) == 4 && strings.Trim(digits, "0123456789") == "" {
				row[j] = number.Group(row[j], ",")
			}
		}
	}
}

// columns takes a row apart, and names the parts if they are a struct's fields.
func columns(row reflect.Value) (values []any, names []string) {
	v := row
	for v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	switch v.Kind() {
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			values = append(values, v.Index(i).Interface())
		}
		return values, nil
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); f.IsExported() {
				values, names = append(values, v.Field(i).Interface()), append(names, f.Name)
			}
		}
	}
	if values == nil {
		values = []any{row.Interface()}
	}
	return values, names
}

// numeric reports whether a cell is empty or reads as a number, a fraction or a percentage.
func numeric(cell string) bool { return strings.Trim(cell, "0123456789+-.,/%e") == "" }

func (t *table) note() string {
	if t.omitted == 0 {
		return ""
	}
	return fmt.Sprintf("The first %d of %s rows.", maxRows, number.InText(strconv.Itoa(maxRows+t.omitted)))
}

func (t *table) html() string {
	var b strings.Builder
	row := func(tag, attributes string, cells []string) {
		b.WriteString("<tr>")
		for j, cell := range cells {
			align := "right"
			if t.words[j] {
				align = "left"
			}
			fmt.Fprintf(&b, `<%s%s style="text-align:%s">%s</%[1]s>`, tag, attributes, align, mathtext.HTML(cell))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString(`<table class="tex2jax_ignore mathjax_ignore">` + "\n")
	if note := t.note(); note != "" {
		b.WriteString("<caption>" + note + "</caption>\n")
	}
	if len(t.headings) > 0 {
		b.WriteString("<thead>")
		row("th", ` scope="col"`, t.headings)
		b.WriteString("</thead>")
	}
	b.WriteString("<tbody>\n")
	for _, cells := range t.rows {
		row("td", "", cells)
	}
	b.WriteString("</tbody></table>")
	return b.String()
}

func (t *table) text() string {
	rows := t.rows
	if len(t.headings) > 0 {
		rows = append([][]string{t.headings}, rows...)
	}
	widths := make([]int, len(t.words))
	for _, row := range rows {
		for j, cell := range row {
			widths[j] = max(widths[j], utf8.RuneCountInString(mathtext.Plain(cell)))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cell = mathtext.Plain(cell)
			pad := strings.Repeat(" ", widths[j]-utf8.RuneCountInString(cell))
			if cells[j] = pad + cell; t.words[j] {
				cells[j] = cell + pad
			}
		}
		b.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return strings.TrimSuffix(b.String()+t.note(), "\n")
}
