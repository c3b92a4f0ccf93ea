package dataset

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"

	"github.com/jszwec/csvutil"

	"example.com/knightbook/knightlib/internal/limits"
)

// maxBytes is the size of the largest file.
const maxBytes = 100_000_000

// An Option tells [ReadCSV] what a file does not show.
type Option int

// The decimal marks. Most files need neither.
const (
	DecimalPoint Option = iota + 1 // 1,234 is over a thousand
	DecimalComma                   // 1.234 is over a thousand
)

// ReadCSV returns a struct for each row of a file, with each field taken from
// the column of its name. The package's overview has the rules. A missing column
// or a bad cell is an error that names its place. A file may have 100 MB.
func ReadCSV[Row any](path string, options ...Option) ([]Row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, limits.Errorf("%s has more than %d MB: read it row by row with encoding/csv", path, maxBytes/1_000_000)
	}
	rows, err := parse[Row](data, options...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

func parse[Row any](data []byte, options ...Option) ([]Row, error) {
	fields, err := fieldsOf(reflect.TypeFor[Row]())
	if err != nil {
		return nil, err
	}
	text, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	t, err := readTable(text, fields)
	if err != nil {
		return nil, err
	}
	mark, err := t.decimalMark(options)
	if err != nil {
		return nil, err
	}
	if err := t.checkNoTotal(); err != nil {
		return nil, err
	}
	return decode[Row](t, mark)
}

// decode has csvutil fill a struct from each row.
func decode[Row any](t *table, mark Option) ([]Row, error) {
	names, byName := make([]string, len(t.columns)), map[string]column{}
	for i, c := range t.columns {
		names[i], byName[c.name] = c.name, c
	}
	decoder, err := csvutil.NewDecoder(&plainRows{t, t.rows, mark}, names...)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, len(t.rows))
	for i, r := range t.rows {
		err := decoder.Decode(&rows[i])
		if bad, ok := errors.AsType[*csvutil.DecodeError](err); ok {
			c := byName[bad.Field]
			if c.isNumber() {
				return nil, t.cellError(r, c, fmt.Errorf("is out of the range of %s", c.typ))
			}
			return nil, t.cellError(r, c, fmt.Errorf("is no %s: %w", c.typ, bad.Err))
		} else if err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// plainRows gives csvutil a cell for each field, spelled as Go spells it.
type plainRows struct {
	table *table
	rest  []row
	mark  Option
}

// Read implements [csvutil.Reader].
func (p *plainRows) Read() (cells []string, err error) {
	if len(p.rest) == 0 {
		return nil, io.EOF
	}
	r := p.rest[0]
	p.rest, cells = p.rest[1:], make([]string, len(p.table.columns))
	for i, c := range p.table.columns {
		if cells[i], err = c.plain(r.cell(c.index), p.mark); err != nil {
			return nil, p.table.cellError(r, c, err)
		}
	}
	return cells, nil
}
