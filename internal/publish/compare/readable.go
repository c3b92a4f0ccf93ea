package compare

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/figure"
)

// readable turns two values of one MIME type into short lines, which are equal
// only if the values are.
func readable(mime string, old, now any) (before, after string) {
	oldText, oldIsText := old.(string)
	nowText, nowIsText := now.(string)
	if oldIsText && nowIsText && oldText == nowText {
		return "", ""
	}
	before, after = lines(mime, old), lines(mime, now)
	if before == after && isMarkup(mime) { // they differ only in layout
		same := func(text string) string { return text }
		return withFigures(oldText, same, flattenJSON), withFigures(nowText, same, flattenJSON)
	}
	return before, after
}

func isMarkup(mime string) bool { return mime == "text/html" || mime == "image/svg+xml" }

func lines(mime string, v any) string {
	text, isText := v.(string)
	switch {
	case v == nil:
		return ""
	case !isText:
		data, err := json.Marshal(v) // also turns bytes into the base64 that a file holds
		if err != nil {
			return err.Error()
		}
		if json.Unmarshal(data, &text) == nil {
			return lines(mime, text)
		}
		return flattenJSON(string(data))
	case isMarkup(mime):
		return splitMarkup(text)
	case strings.HasPrefix(mime, "image/") || mime == "application/pdf":
		encoded := strings.Join(strings.Fields(text), "")
		size := len(strings.TrimRight(encoded, "=")) * 3 / 4
		return fmt.Sprintf("%d bytes, checksum %.6x\n", size, sha256.Sum256([]byte(encoded)))
	}
	return text
}

// splitMarkup breaks HTML between its tags, and spreads out the JSON in a figure.
func splitMarkup(html string) string {
	split := func(html string) string { return strings.ReplaceAll(html, "><", ">\n<") + "\n" }
	return withFigures(html, split, flattenJSON)
}

// withFigures rewrites the HTML around figures, and each figure as its caption
// and its data. A figure's picture and the words that stand in for it do not count.
func withFigures(html string, around, data func(string) string) string {
	var b strings.Builder
	done := 0
	for _, f := range figure.Find(html) {
		b.WriteString(around(html[done:f.Start]) + "caption: " + f.Caption + "\n" + data(upgraded(f.JSON)))
		done = f.End
	}
	return b.String() + around(html[done:])
}

// upgraded returns a figure's JSON in today's format, so that a notebook which an
// earlier release saved does not differ by its format alone.
func upgraded(text string) string {
	d, err := figure.Decode([]byte(text))
	if err != nil || !d.Upgrade() {
		return text
	}
	data, _ := json.Marshal(d) // what was decoded can be encoded
	return string(data)
}

// flattenJSON gives each value a line that says where it lies, as in
// "series[0].data[3]: 0.25", so that a difference needs no context.
func flattenJSON(text string) string {
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	var v any
	if !json.Valid([]byte(text)) || dec.Decode(&v) != nil {
		return text + "\n"
	}
	var b strings.Builder
	flatten(&b, "", v)
	return b.String()
}

// maxTuple is the length up to which a list of plain values stays on one line.
const maxTuple = 4

func flatten(b *strings.Builder, path string, v any) {
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			flatten(b, path+"."+key, v[key])
		}
		if len(v) > 0 {
			return
		}
	case []any:
		if len(v) > maxTuple || slices.ContainsFunc(v, isNested) {
			for i, item := range v {
				flatten(b, fmt.Sprintf("%s[%d]", path, i), item)
			}
			return
		}
	}
	b.WriteString(strings.TrimPrefix(path, ".") + ": ")
	enc := json.NewEncoder(b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(respell(v)) // what was decoded can be encoded
}

func isNested(v any) bool {
	switch v.(type) {
	case map[string]any, []any:
		return true
	}
	return false
}

// respell gives fractions one spelling: Python saves 0.00001 as 1e-05, and 2 as 2.0.
func respell(v any) any {
	switch v := v.(type) {
	case json.Number:
		if f, err := v.Float64(); err == nil && strings.ContainsAny(string(v), ".eE") {
			return f
		}
	case []any:
		for i := range v {
			v[i] = respell(v[i])
		}
	}
	return v
}
