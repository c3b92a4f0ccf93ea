package written

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/teaching/spreadsheet"
)

// FileName is the sheet's.
const FileName = "written.csv"

// clearedName is that of the file with the rows whose points or comment were taken out, perhaps by saving an older copy.
const clearedName = "written-cleared.csv"

var headings = []string{"student", "notebook", "question", "answer", "out_of", "points", "comment"}

// A table is the content of the sheet.
type table struct {
	rows      []row
	separator rune
	hasMore   bool // it has text outside the rows and columns that are read
}

type row struct {
	Topic
	answer, points, comment string
	outOf                   float64
	line                    int
}

// readTable reads the sheet as any spreadsheet may have saved it. An empty file has no rows.
func readTable(path string, data []byte) (table, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return table{}, fmt.Errorf(`%s: it is not a CSV file in UTF-8: save it as "CSV UTF-8"`, path)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return table{}, nil
	}
	data = lineEnd.ReplaceAll(data, []byte("\n"))
	above := 0
	for rest := data; len(rest) > 0; above++ {
		line, below, _ := bytes.Cut(rest, []byte("\n"))
		for _, separator := range ",;\t" {
			if names, _ := newReader(line, separator).Read(); columnsOf(names) != nil {
				t := table{separator: separator, hasMore: len(bytes.Trim(data[:len(data)-len(rest)], ",;\t\n ")) > 0}
				err := t.readRows(path, below, names, above+1)
				return t, err
			}
		}
		rest = below
	}
	return table{}, fmt.Errorf("%s:1: no line has the headings %s, each once and in a column of its own; put them back", path, strings.Join(headings, ","))
}

var lineEnd = regexp.MustCompile(`\r+\n?`)

func newReader(data []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

// columnsOf returns the column of each heading, or nil unless each is there once.
func columnsOf(names []string) (columns []int) {
	plain := make([]string, len(names))
	for i, name := range names {
		plain[i] = strings.ReplaceAll(strings.ToLower(oneLine(name)), " ", "_")
	}
	for _, heading := range headings {
		i := slices.Index(plain, heading)
		if i < 0 || slices.Contains(plain[i+1:], heading) {
			return nil
		}
		columns = append(columns, i)
	}
	return columns
}

// readRows reads what follows the headings, which stand on the given line.
func (t *table) readRows(path string, data []byte, names []string, headingLine int) error {
	reader, columns := newReader(data, t.separator), columnsOf(names)
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf(`%s:%d: %w; put a cell that has a " in quotes, and write that one twice`, path, headingLine+bad.StartLine, bad.Err)
		}
		line, _ := reader.FieldPos(0)
		if err := t.addRow(record, columns, len(names), headingLine+line); err != nil {
			return fmt.Errorf("%s:%d: %w", path, headingLine+line, err)
		}
	}
}

func (t *table) addRow(record []string, columns []int, width, line int) error {
	cells := make([]string, len(headings))
	for i, text := range record {
		if at := slices.Index(columns, i); at >= 0 {
			cells[at] = spreadsheet.FromText(strings.TrimSpace(text))
		} else if strings.TrimSpace(text) != "" {
			t.hasMore = true
		}
	}
	r := row{Topic: Topic{oneLine(cells[0]), oneLine(cells[1]), oneLine(cells[2])}, answer: oneLine(cells[3]), points: cells[5], comment: cells[6], line: line}
	r.outOf, _ = readPoints(cells[4])
	_, isNumber := readPoints(r.points)
	switch {
	case r.Notebook == "" && r.Question == "" || columnsOf(record) != nil: // such as a sum, or the headings again
		t.hasMore = t.hasMore || strings.Join(cells, "") != ""
		return nil
	case len(record) > width:
		return fmt.Errorf("this row has %d cells, and the headings %d; put a cell that has a %q in quotes", len(record), width, t.separator)
	case r.points != "" && !isNumber:
		return fmt.Errorf("the points of %s are %q; write a number such as 2 or 1.5, or leave the cell empty", r.Student, r.points)
	}
	t.rows = append(t.rows, r)
	return nil
}

// readPoints takes a decimal with a point or a comma. It takes no fraction, as 1/2 may mean one point of two.
func readPoints(text string) (float64, bool) {
	n, err := question.ReadNumber(text)
	if err != nil || n.Sign() < 0 || strings.ContainsAny(text, "/%") {
		return 0, false
	}
	points, _ := n.Float64()
	return points, true
}

// has reports whether the table has just these rows, in any order.
func (t table) has(rows []row) bool {
	count := map[row]int{}
	for _, r := range t.rows {
		r.line = 0
		count[r]++
	}
	for _, r := range rows {
		if count[r]--; count[r] < 0 {
			return false
		}
	}
	return len(rows) == len(t.rows)
}

func encode(rows []row, separator rune) []byte {
	records, text := [][]string{headings}, spreadsheet.AsText
	for _, r := range rows {
		outOf := ""
		if r.outOf > 0 {
			outOf = strconv.FormatFloat(r.outOf, 'f', -1, 64)
		}
		records = append(records, []string{text(r.Student), text(r.Notebook), text(r.Question), text(r.answer), outOf, r.points, text(r.comment)})
	}
	return spreadsheet.Encode(records, cmp.Or(separator, ','))
}
