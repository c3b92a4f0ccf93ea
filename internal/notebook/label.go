package notebook

import (
	"regexp"
	"strconv"
	"strings"
)

// The kinds of label. A label begins with its kind and a hyphen.
const (
	FigureLabel = "fig"
	TableLabel  = "tbl"
)

var (
	optionLine = regexp.MustCompile(`^(?://|#) ?\| *([a-z][a-z-]*):(.*)$`)
	labelName  = regexp.MustCompile(`^(?:fig|tbl)-[\pL\pN_-]*[\pL\pN]$`)
)

// An Option is a line such as "//| label: fig-hill" at the top of a code cell.
// The spelling is Quarto's, and to a kernel the line is a comment.
type Option struct{ Name, Value string }

// Options returns the options of a code cell, and its source without them. They
// stand before any code, though they may follow a line such as "%%".
func (c *Cell) Options() (options []Option, rest string) {
	if c.Type != Code {
		return nil, c.Source
	}
	var kept strings.Builder
	at := 0
	for line := range strings.Lines(c.Source) {
		text := strings.TrimSpace(line)
		if m := optionLine.FindStringSubmatch(text); m != nil {
			options = append(options, Option{m[1], unquote(strings.TrimSpace(m[2]))})
		} else if text == "" || opensMain(text) {
			kept.WriteString(line)
		} else {
			break
		}
		at += len(line)
	}
	if options == nil {
		return nil, c.Source
	}
	return options, kept.String() + c.Source[at:]
}

func opensMain(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return word == "%%" || word == "%main"
}

// unquote reads a value as YAML would, but forgives the backslashes of a formula
// in double quotes.
func unquote(value string) string {
	if n := len(value); n >= 2 && value[0] == value[n-1] {
		switch value[0] {
		case '"':
			return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(value[1 : n-1])
		case '\'':
			return strings.ReplaceAll(value[1:n-1], "''", "'")
		}
	}
	return value
}

// IsLabel reports whether name can label a figure or table. Such a name is safe
// in a file name and in an address.
func IsLabel(name string) bool { return labelName.MatchString(name) }

// Label returns the label of the cell's i-th figure or table, counted from 0, or
// "" if it has none. The cell's labels of that kind go to them in order. Any
// further ones take the last label and their number: fig-hill, fig-hill-2.
func (c *Cell) Label(kind string, i int) string {
	var labels []string
	options, _ := c.Options()
	for _, o := range options {
		if o.Name == "label" && IsLabel(o.Value) && strings.HasPrefix(o.Value, kind+"-") {
			labels = append(labels, o.Value)
		}
	}
	switch last := len(labels) - 1; {
	case last < 0:
		return ""
	case i > last:
		return labels[last] + "-" + strconv.Itoa(i-last+1)
	}
	return labels[i]
}
