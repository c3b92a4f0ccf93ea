package lms

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// A table is a CSV file whose cells can be replaced without a change to any other byte.
type table struct {
	data      []byte
	separator byte
	rows      [][]field
}

// A field is a cell, and where in the file it stands with its quotes.
type field struct {
	text       string
	start, end int
}

// readTable takes the separator that spreadsheets in any country use: the first comma, semicolon or tab.
func readTable(data []byte) (*table, error) {
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New(`it is not a CSV file in UTF-8: use the file as it was downloaded, or save it as "CSV UTF-8"`)
	}
	t := &table{data: data, separator: ','}
	if i := bytes.IndexAny(data, ",;\t"); i >= 0 {
		t.separator = data[i]
	}
	text := bytes.TrimPrefix(data, []byte("\ufeff"))
	if bytes.HasPrefix(text, []byte("sep=")) {
		return nil, errors.New(`its first line, "sep=", is for Excel alone, and the upload would take it for the headings: delete that line`)
	}
	skipped := len(data) - len(text)
	lineStarts := []int{skipped}
	for line := range bytes.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma = rune(t.separator)
	for {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return nil, fmt.Errorf("it is not a table, as the download was: %w", err)
		}
		row := make([]field, len(record))
		end := len(bytes.TrimRight(data[:skipped+int(r.InputOffset())], "\r\n"))
		for i := range slices.Backward(record) {
			line, column := r.FieldPos(i)
			row[i] = field{record[i], lineStarts[line-1] + column - 1, end}
			end = row[i].start - 1
		}
		t.rows = append(t.rows, row)
	}
}

// replace returns the file with new texts in some fields.
func (t *table) replace(changed []field) []byte {
	slices.SortFunc(changed, func(a, b field) int { return cmp.Compare(a.start, b.start) })
	var out []byte
	copied := 0
	for _, f := range changed {
		if strings.ContainsAny(f.text, "\"\r\n"+string(t.separator)) {
			f.text = `"` + strings.ReplaceAll(f.text, `"`, `""`) + `"`
		}
		out, copied = append(append(out, t.data[copied:f.start]...), f.text...), f.end
	}
	return append(out, t.data[copied:]...)
}
