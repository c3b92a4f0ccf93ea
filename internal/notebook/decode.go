package notebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
)

type object = map[string]any

// fields takes the known fields out of an object one by one, so that what is
// left is the unknown. An absent or null field gives the zero value; the first
// field of the wrong kind is kept in err.
type fields struct {
	rest object
	err  error
}

func fieldsOf(v any) *fields {
	m, ok := v.(object)
	if !ok {
		return &fields{err: fmt.Errorf("it is %s, not an object", kind(v))}
	}
	return &fields{rest: m}
}

func (f *fields) take(key string) any {
	v := f.rest[key]
	delete(f.rest, key)
	return v
}

func (f *fields) wrong(key string, v any, want string) {
	if v != nil && f.err == nil {
		f.err = fmt.Errorf("%q is %s, not %s", key, kind(v), want)
	}
}

func (f *fields) text(key string) string {
	v := f.take(key)
	s, ok := joinLines(v)
	if !ok {
		f.wrong(key, v, "text")
	}
	return s
}

func (f *fields) count(key string) int {
	v := f.take(key)
	n, ok := Number(v)
	if !ok || n < 0 || n > math.MaxInt32 || n != math.Trunc(n) {
		f.wrong(key, v, "a count")
		return 0
	}
	return int(n)
}

func (f *fields) list(key string) []any {
	v := f.take(key)
	list, ok := v.([]any)
	if !ok {
		f.wrong(key, v, "a list")
	}
	return list
}

// object never returns nil, so that callers may add to the result.
func (f *fields) object(key string) object {
	v := f.take(key)
	m, ok := v.(object)
	if !ok {
		f.wrong(key, v, "an object")
		return object{}
	}
	return m
}

func (f *fields) bundle(key string) Bundle {
	b := f.object(key)
	for mime, v := range b {
		if s, ok := joinLines(v); ok && !isJSON(mime) {
			b[mime] = s
		}
	}
	return b
}

func (f *fields) unknown() object {
	if len(f.rest) == 0 {
		return nil
	}
	return f.rest
}

// joinLines reads text, which a file holds as one string or as a list of them.
func joinLines(v any) (string, bool) {
	lines, ok := v.([]any)
	if !ok {
		s, ok := v.(string)
		return s, ok
	}
	var text strings.Builder
	for _, line := range lines {
		s, ok := line.(string)
		if !ok {
			return "", false
		}
		text.WriteString(s)
	}
	return text.String(), true
}

func isJSON(mime string) bool {
	return mime == "application/json" || strings.HasPrefix(mime, "application/") && strings.HasSuffix(mime, "+json")
}

func kind(v any) string {
	switch v := v.(type) {
	case object:
		return "an object"
	case []any:
		return "a list"
	case string:
		return "a string"
	case json.Number:
		return "the number " + string(v)
	case bool:
		return fmt.Sprint(v)
	}
	return "null"
}

func decodeNotebook(top object) (*Notebook, error) {
	f := fieldsOf(top)
	major := f.count("nbformat")
	_, hasCells := top["cells"].([]any)
	_, hasSheets := top["worksheets"].([]any)
	switch {
	case f.err != nil:
		return nil, f.err
	case major != 0 && major != 3 && major != 4:
		return nil, fmt.Errorf("notebook format %d is not supported, only formats 3 and 4", major)
	case !hasCells && (hasSheets || major == 3):
		if err := upgrade(top); err != nil {
			return nil, fmt.Errorf("notebook format 3: %w", err)
		}
	case !hasCells:
		return nil, errors.New(`not a notebook: it has no list of "cells"`)
	}

	nb := &Notebook{Minor: f.count("nbformat_minor"), Metadata: f.object("metadata")}
	for i, v := range f.list("cells") {
		cell, err := decodeCell(v)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		nb.Cells = append(nb.Cells, cell)
	}
	nb.Extra = f.unknown()
	return nb, f.err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func decodeCell(v any) (Cell, error) {
	f := fieldsOf(v)
	c := Cell{Type: f.text("cell_type"), Metadata: f.object("metadata")}
	c.ID, _ = f.take("id").(string) // a bad id is replaced on writing
	switch c.Type {
	case "":
		if f.err == nil {
			return c, errors.New(`it has no "cell_type"`)
		}
	case Markdown, Raw:
		untuckValues(c.Metadata)
		c.Source = f.text("source")
		if f.rest["attachments"] != nil {
			attachments := fieldsOf(f.object("attachments"))
			c.Attachments = make(map[string]Bundle)
			for name := range attachments.rest {
				c.Attachments[name] = attachments.bundle(name)
			}
			if attachments.err != nil {
				return c, fmt.Errorf("attachment %w", attachments.err)
			}
		}
	case Code:
		c.Source, c.Count = f.text("source"), f.count("execution_count")
		for i, v := range f.list("outputs") {
			out, err := decodeOutput(v, c.Count)
			if err != nil {
				return c, fmt.Errorf("output %d: %w", i+1, err)
			}
			c.Outputs = append(c.Outputs, out)
		}
	default:
		c.Source, _ = joinLines(f.rest["source"]) // for showing; Extra keeps it as it came
	}
	c.Source = lineEnds.Replace(c.Source)
	c.Extra = f.unknown()
	return c, f.err
}

func decodeOutput(v any, cellCount int) (Output, error) {
	f := fieldsOf(v)
	o := Output{Type: f.text("output_type")}
	switch o.Type {
	case "":
		if f.err == nil {
			return o, errors.New(`it has no "output_type"`)
		}
	case Stream:
		o.Name, o.Text = f.text("name"), f.text("text")
		if o.Name == "" {
			o.Name = "stdout"
		}
	case Display, Result:
		o.Data, o.Metadata = f.bundle("data"), f.object("metadata")
		// A result is written with its cell's count, unless Extra holds another.
		if n, _ := Number(f.rest["execution_count"]); o.Type == Result && n == float64(cellCount) {
			f.take("execution_count")
		}
	case Error:
		o.ErrName, o.ErrValue = f.text("ename"), f.text("evalue")
		for _, v := range f.list("traceback") {
			line, ok := v.(string)
			if !ok {
				f.wrong("traceback", v, "text")
			}
			o.Traceback = append(o.Traceback, line)
		}
	}
	o.Extra = f.unknown()
	return o, f.err
}
