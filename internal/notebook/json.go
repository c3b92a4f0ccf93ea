package notebook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// A jsonWriter lays JSON out as Jupyter does: sorted keys, one space of indent,
// and only those escapes that JSON demands. The standard encoder always escapes
// U+2028, which would show as a change in every notebook that holds one.
type jsonWriter struct {
	bytes.Buffer
	depth int
	err   error
}

func (w *jsonWriter) value(v any) {
	switch v := v.(type) {
	case nil:
		w.WriteString("null")
	case bool, int, json.Number:
		fmt.Fprint(w, v)
	case string:
		w.quote(v)
	case []any:
		w.group('[', ']', len(v), func(i int) { w.value(v[i]) })
	case object:
		keys := slices.Sorted(maps.Keys(v))
		w.group('{', '}', len(keys), func(i int) {
			w.quote(keys[i])
			w.WriteString(": ")
			w.value(v[keys[i]])
		})
	default: // any other Go value that a cell displayed
		data, err := json.Marshal(v)
		if err == nil {
			v, err = decodeValue(data)
		}
		if err != nil {
			w.err = err
			return
		}
		w.value(v)
	}
}

func (w *jsonWriter) group(opening, closing byte, n int, item func(int)) {
	w.WriteByte(opening)
	w.depth++
	for i := range n {
		if w.Len() > MaxSize { // deep nesting can make gigabytes of indent from a small file
			break
		}
		if i > 0 {
			w.WriteByte(',')
		}
		w.newline()
		item(i)
	}
	w.depth--
	if n > 0 && w.Len() <= MaxSize {
		w.newline()
	}
	w.WriteByte(closing)
}

func (w *jsonWriter) newline() {
	w.WriteByte('\n')
	for range w.depth {
		w.WriteByte(' ')
	}
}

var shortEscapes = [...]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`, '\b': `\b`, '\f': `\f`}

func (w *jsonWriter) quote(s string) {
	w.WriteByte('"')
	for _, r := range s {
		switch {
		case int(r) < len(shortEscapes) && shortEscapes[r] != "":
			w.WriteString(shortEscapes[r])
		case r < ' ':
			fmt.Fprintf(w, `\u%04x`, r)
		default:
			w.WriteRune(r)
		}
	}
	w.WriteByte('"')
}

func decodeValue(data []byte) (any, error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var v any
	err := dec.Decode(&v)
	return v, err
}
