package dataset

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/jszwec/csvutil"
)

// A field is one of a row's struct.
type field struct {
	name     string       // from its tag, if it has one
	typ      reflect.Type // without the pointer
	kind     kind
	optional bool // it is a pointer
}

// A kind says how a field's cells are spelled.
type kind int

const (
	unreadable kind = iota
	textual         // a string, or a type that reads its own text
	integer
	float
	boolean
	date
)

func (f field) isNumber() bool { return f.kind == integer || f.kind == float }

// fieldsOf returns the fields that csvutil fills. It fails if another would be left at zero unasked.
func fieldsOf(row reflect.Type) (fields []field, err error) {
	if row.Kind() != reflect.Struct {
		return nil, fmt.Errorf("a row must be a struct with a field for each column, not %s", row)
	}
	filled, err := csvutil.Header(reflect.Zero(row).Interface(), "")
	if err != nil {
		return nil, err
	}
	for _, declared := range reflect.VisibleFields(row) {
		tag, _, _ := strings.Cut(declared.Tag.Get("csv"), ",")
		f := field{name: cmp.Or(tag, declared.Name), typ: declared.Type}
		if f.optional = f.typ.Kind() == reflect.Pointer; f.optional {
			f.typ = f.typ.Elem()
		}
		switch f.kind = kindOf(f.typ); {
		case tag == "-":
		case declared.Anonymous && tag == "" && f.kind == unreadable && f.typ.Kind() == reflect.Struct: // its fields follow
		case !declared.IsExported():
			return nil, fmt.Errorf("the field %s cannot be filled: begin its name with a capital, or tag it `csv:\"-\"`", declared.Name)
		case f.kind == unreadable:
			return nil, fmt.Errorf("the field %s cannot be filled, as a cell holds no %s: make it a string, or tag it `csv:\"-\"`", declared.Name, f.typ)
		case !slices.Contains(filled, f.name) || slices.ContainsFunc(fields, func(other field) bool { return other.name == f.name }):
			return nil, fmt.Errorf("the field %s needs a column of its own: name one in a tag such as `csv:\"heading\"`", declared.Name)
		default:
			fields = append(fields, f)
		}
	}
	if fields == nil {
		return nil, fmt.Errorf("%s has no field to fill", row)
	}
	return fields, nil
}

func kindOf(t reflect.Type) kind {
	switch zero, pointer := reflect.Zero(t), reflect.PointerTo(t); {
	case t == reflect.TypeFor[time.Time]():
		return date
	case t.Kind() == reflect.String, pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()),
		pointer.Implements(reflect.TypeFor[csvutil.Unmarshaler]()):
		return textual
	case zero.CanInt(), zero.CanUint():
		return integer
	case zero.CanFloat():
		return float
	case t.Kind() == reflect.Bool:
		return boolean
	}
	return unreadable
}

// plain returns a cell as csvutil reads it for this field. An error's text follows the cell's.
func (f field) plain(cell string, mark Option) (string, error) {
	switch {
	case f.kind == textual:
		return cell, nil
	case isMissing(cell) && f.optional:
		return "", nil
	case isMissing(cell):
		return "", fmt.Errorf("is a missing value: fill it in, or make the field a *%s, which is then nil", f.typ)
	case f.kind == boolean:
		return plainBool(cell)
	case f.kind == date:
		return plainDate(cell)
	}
	n, ok := parseNumber(cell, mark)
	switch {
	case !ok:
		return "", errors.New("is not a number: write it plainly, with no unit or currency, or make the field a string")
	case f.kind == integer:
		return n.integer()
	}
	return n.float(), nil
}

func isMissing(cell string) bool {
	return slices.ContainsFunc([]string{"", "NA", "N/A", "#N/A", "NaN"}, func(word string) bool { return strings.EqualFold(cell, word) })
}

func plainBool(cell string) (string, error) {
	switch strings.ToLower(cell) {
	case "true", "t", "yes", "1":
		return "true", nil
	case "false", "f", "no", "0":
		return "false", nil
	}
	return "", errors.New("is neither true nor false: write one of those, or make the field a string")
}

var dateLayouts = []string{time.DateOnly, "2006/1/2", "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339}

func plainDate(cell string) (string, error) {
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, strings.Replace(cell, " ", "T", 1)); err == nil {
			return t.Format(time.RFC3339Nano), nil
		}
	}
	return "", errors.New("is not a date such as 2026-01-31: write it so, or make the field a string and use time.Parse")
}
