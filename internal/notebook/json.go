package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
)

var errTooLarge = errors.New("the JSON is over the size limit")

// encodeJSON writes v as Jupyter does: sorted keys, one space of indent, and only
// those escapes that JSON demands. It returns errTooLarge above MaxSize.
func encodeJSON(v any) ([]byte, error) {
	var n normaliser
	v = n.value(v, 0)
	if n.indent > MaxSize { // deep nesting can make gigabytes of indent from a small file
		return nil, errTooLarge
	}
	var text strings.Builder
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", " ")
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	data := []byte(needlessEscapes.Replace(text.String()))
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	return data, nil
}

// needlessEscapes undoes the escapes that Go writes and Python does not. They would
// show as a change in every notebook that holds one of these characters. The first
// pair skips an escaped backslash, so that the text after it is not taken for an escape.
var needlessEscapes = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029", `\ufffd`, "\ufffd")

// A normaliser copies a value into the types that decoding gives. So a nil map or
// list is written as an empty one, and the fields of a struct are sorted as keys are.
type normaliser struct {
	indent int // the spaces that will start the value's lines, in all
}

func (n *normaliser) value(v any, depth int) any {
	n.indent += depth
	switch v := v.(type) {
	case nil, bool, int, json.Number, string:
		return v
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = n.value(item, depth+1)
		}
		return list
	case object:
		fields := make(object, len(v))
		for key, item := range v {
			fields[key] = n.value(item, depth+1)
		}
		return fields
	}
	data, _ := json.Marshal(v)
	decoded, err := decodeValue(data)
	if err != nil {
		return v // the encoder will say why it cannot be written
	}
	return n.value(decoded, depth)
}

func decodeValue(data []byte) (any, error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var v any
	err := dec.Decode(&v)
	return v, err
}
