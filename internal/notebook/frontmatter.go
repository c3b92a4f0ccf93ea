package notebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/knightbook/internal/notebook/internal/yamldoc"
)

// Front matter is the YAML between two lines of --- at the top of a Markdown file.
// As in Jupytext, its section "jupyter" is the notebook's metadata, and the rest
// becomes a first raw cell, which keeps the author's order and comments.

const frontMatterRule = "---"

// articleKeys are the keys of front matter that describe the page.
var articleKeys = []string{"title", "author", "authors", "date", "description", "lang"}

func isRule(line string) bool { return strings.TrimRight(line, " \t") == frontMatterRule }

// findHeader returns the lines that open and close the front matter, and the line
// after it. Closing is -1 if it is never closed. Jupytext can put it in a comment.
func findHeader(lines []string) (opening, closing, body int, found bool) {
	next := func(i int) (int, string) {
		for ; i < len(lines); i++ {
			if !blank(lines[i]) {
				return i, strings.TrimSpace(lines[i])
			}
		}
		return i, ""
	}
	opening, first := next(0)
	hidden := first == "<!--"
	if hidden {
		opening, first = next(opening + 1)
	}
	if _, second := next(opening + 1); first != frontMatterRule || !startsYAML.MatchString(second) {
		return 0, 0, 0, false
	}
	length := slices.IndexFunc(lines[opening+1:], func(line string) bool { return isRule(line) || line == "..." })
	if length < 0 {
		return opening, -1, 0, true
	}
	closing = opening + 1 + length
	if end, last := next(closing + 1); hidden {
		return opening, closing, end + 1, last == "-->"
	}
	return opening, closing, closing + 1, true
}

// startsYAML tells front matter from prose that opens with a horizontal rule.
var startsYAML = regexp.MustCompile(`^(#|---$|["']?[\pL\pN_-]+["']?\s*[:=])`)

// readHeader reads the front matter, if there is any, and returns the line after it.
func (r *markdownReader) readHeader() (body int, err error) {
	opening, closing, body, found := findHeader(r.lines)
	if !found {
		return 0, nil
	}
	if closing < 0 {
		return 0, r.fault(opening, errors.New("the front matter is never closed; end it with a line of ---"))
	}
	lines := r.lines[opening+1 : closing]
	text := strings.Join(lines, "\n")
	top, line, err := yamldoc.Parse(text)
	if err != nil {
		return 0, r.fault(opening+line, err)
	}
	var entries []*yaml.Node
	if top != nil {
		if top.Kind != yaml.MappingNode || top.Style == yaml.FlowStyle {
			return 0, r.fault(opening+min(top.Line, len(lines)), errors.New(`invalid front matter: want lines such as "title: My puzzle"`))
		}
		entries = top.Content
	}
	// YAML counts lines at more characters than \n, so its numbers may lie past the end.
	lineOf := func(n *yaml.Node) int { return min(n.Line-1, len(lines)) }

	own := lines
	r.nb.KeyLines = make(map[string]int)
	for i := 0; i < len(entries); i += 2 {
		key, value := entries[i], entries[i+1]
		at := opening + 1 + lineOf(key)
		switch {
		case r.nb.KeyLines[key.Value] > 0:
			return 0, r.fault(at, fmt.Errorf("%s is set twice", key.Value))
		case key.Value == "jupyter":
			if r.nb.Metadata, err = jupyterSection(value, len(text)); err != nil {
				return 0, r.fault(at, err)
			}
			end := len(lines)
			if i+2 < len(entries) {
				end = lineOf(entries[i+2])
			}
			own, r.jupyterLines = slices.Concat(lines[:lineOf(key)], lines[end:]), lines[min(lineOf(key), end):end]
		case slices.Contains(articleKeys, key.Value) && value.Style == 0 && numberSign.MatchString(value.LineComment):
			r.warn(at, fmt.Sprintf("YAML takes %q for a comment; put the %s in quotes", value.LineComment, key.Value))
		}
		r.nb.KeyLines[key.Value] = at + 1
	}
	if !blank(strings.Join(own, "")) {
		source := strings.Join(slices.Concat([]string{frontMatterRule}, own, []string{frontMatterRule}), "\n")
		r.nb.Cells = append(r.nb.Cells, Cell{Type: Raw, Metadata: object{}, Line: opening + 1, Source: source})
	}
	return body, nil
}

var numberSign = regexp.MustCompile(`^#\S`)

func jupyterSection(n *yaml.Node, size int) (object, error) {
	value, err := fromYAML(n, size)
	switch value := value.(type) {
	case object:
		return value, err
	case nil:
		return object{}, err
	case string: // the name of a kernel, as Quarto has it
		if value == "gonb" {
			return object{"kernelspec": GoKernel()}, err
		}
		return object{"kernelspec": object{"name": value, "display_name": value}}, err
	}
	return nil, errors.New("jupyter: want a kernelspec, indented below this line")
}

var kernelKey = regexp.MustCompile(`^\s+kernelspec\s*:|^jupyter\s*:\s*[^\s#]`)

// declaresKernel reports whether the front matter names a kernel. It matches lines and parses no
// YAML, so that a notebook with broken front matter is found and reported.
func declaresKernel(data []byte) bool {
	lines := strings.Split(lineEnds.Replace(string(toUTF8(data))), "\n")
	opening, closing, _, found := findHeader(lines)
	if closing < 0 {
		closing = len(lines)
	}
	return found && slices.ContainsFunc(lines[opening:closing], kernelKey.MatchString)
}

// frontMatter returns the YAML of a first raw cell that holds front matter.
func (nb *Notebook) frontMatter() (text string, entries []*yaml.Node, ok bool) {
	if len(nb.Cells) == 0 || nb.Cells[0].Type != Raw {
		return "", nil, false
	}
	lines := strings.Split(strings.TrimSpace(nb.Cells[0].Source), "\n")
	opening, closing, _, found := findHeader(lines)
	if !found || opening != 0 || closing != len(lines)-1 {
		return "", nil, false
	}
	text = strings.Join(lines[1:closing], "\n")
	top, _, err := yamldoc.Parse(text)
	if top == nil {
		return text, nil, err == nil
	}
	return text, top.Content, top.Kind == yaml.MappingNode
}

// ApplyFrontMatter returns the notebook as a page should show it. Where the first
// cell is front matter, that is a shallow copy whose metadata has the title,
// authors, date, description and language from there, and whose first cell is empty.
func (nb *Notebook) ApplyFrontMatter() *Notebook {
	text, entries, ok := nb.frontMatter()
	if !ok {
		return nb
	}
	applied := *nb
	applied.Metadata, applied.Cells = object{}, slices.Clone(nb.Cells)
	maps.Copy(applied.Metadata, nb.Metadata)
	applied.Cells[0] = Cell{Type: Markdown, Line: nb.Cells[0].Line}
	for entry := range slices.Chunk(entries, 2) {
		key, node := strings.ToLower(entry[0].Value), entry[1]
		if !slices.Contains(articleKeys, key) {
			continue
		}
		value, _ := fromYAML(node, len(text))
		if node.Kind == yaml.ScalarNode && value != nil {
			value = strings.TrimSpace(node.Value) // as text, even if it looks like a number
		}
		if key == "author" {
			delete(applied.Metadata, "authors")
		}
		applied.Metadata[key] = value
	}
	return &applied
}

// A Key is a key of the front matter, with its [Notebook.Place].
type Key struct{ Name, Place string }

// UnreadFrontMatter returns the keys of the front matter that mean nothing to Knightbook.
func (nb *Notebook) UnreadFrontMatter() (keys []Key) {
	_, entries, ok := nb.frontMatter()
	if !ok {
		return nil
	}
	above, _, _ := strings.Cut(nb.Cells[0].Source, frontMatterRule)
	for entry := range slices.Chunk(entries, 2) {
		name, line := entry[0].Value, strings.Count(above, "\n")+1+entry[0].Line
		if inFile, ok := nb.KeyLines[name]; ok { // the cell lacks the lines of "jupyter"
			line = inFile - nb.Cells[0].Line + 1
		}
		if name != "jupyter" && name != "files" && !slices.Contains(articleKeys, strings.ToLower(name)) {
			keys = append(keys, Key{name, nb.Place(1, line)})
		}
	}
	return keys
}

// fromYAML converts a node to the types that decoding JSON gives. Size is the length of the YAML
// text, and limits how far aliases may expand.
func fromYAML(n *yaml.Node, size int) (any, error) {
	const maxDepth = 100
	budget := 10*size + 100
	var convert func(n *yaml.Node, depth int) any
	convert = func(n *yaml.Node, depth int) any {
		if budget -= 1 + len(n.Value); depth > maxDepth {
			budget = -1
		}
		switch {
		case budget < 0:
			return nil
		case n.Kind == yaml.AliasNode:
			return convert(n.Alias, depth+1)
		case n.Kind == yaml.SequenceNode:
			list := make([]any, len(n.Content))
			for i, item := range n.Content {
				list[i] = convert(item, depth+1)
			}
			return list
		case n.Kind == yaml.MappingNode:
			m := object{}
			for entry := range slices.Chunk(n.Content, 2) {
				budget -= len(entry[0].Value)
				m[entry[0].Value] = convert(entry[1], depth+1)
			}
			return m
		case n.Tag == "!!null":
			return nil
		case n.Tag == "!!bool":
			return strings.EqualFold(n.Value, "true")
		case (n.Tag == "!!int" || n.Tag == "!!float") && jsonNumber.MatchString(n.Value):
			return json.Number(n.Value)
		}
		return n.Value
	}
	if value := convert(n, 0); budget >= 0 {
		return value, nil
	}
	return nil, errors.New("the YAML is nested too deeply, or its aliases repeat too much")
}

var jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)

// toYAML prepares decoded JSON for the YAML encoder, which would quote its numbers.
func toYAML(v any) any {
	switch v := v.(type) {
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(v)}
	case string:
		if strings.ContainsAny(v, "\n\r\u0085\u2028\u2029") { // on one line, where no --- can end the front matter
			return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: v}
		}
	case []any:
		return cloneEach(v, toYAML)
	case object:
		m := make(object, len(v))
		for key, item := range v {
			m[key] = toYAML(item)
		}
		return m
	}
	return v
}
