package notebook

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// valuesKey is where a Markdown cell's metadata holds its computed values. The
// name and the layout are those of the jupyterlab-myst extension.
const valuesKey = "user_expressions"

// In the .ipynb of a pair the values lie one level down, under runKey. Jupytext
// never copies that metadata into the Markdown, nor compares it.
const runKey = "execution"

// tuckValues returns a cell's metadata as the .ipynb of a pair holds it.
func tuckValues(metadata object) object {
	if metadata[valuesKey] == nil {
		return metadata
	}
	run, _ := metadata[runKey].(object)
	tucked := withExtra(metadata, object{runKey: withExtra(run, object{valuesKey: metadata[valuesKey]})})
	delete(tucked, valuesKey)
	return tucked
}

// untuckValues undoes tuckValues, in place.
func untuckValues(metadata object) {
	if run, _ := metadata[runKey].(object); run[valuesKey] != nil {
		metadata[valuesKey] = run[valuesKey]
		if delete(run, valuesKey); len(run) == 0 {
			delete(metadata, runKey)
		}
	}
}

// Expression returns the Go expression in a code span of the form `{go} expr`,
// given the text between the backticks.
func Expression(span string) (expr string, ok bool) {
	rest, ok := strings.CutPrefix(span, "{go}")
	expr = strings.TrimSpace(strings.ReplaceAll(rest, "\n", " "))
	return expr, ok && expr != "" && strings.IndexFunc(rest, unicode.IsSpace) == 0
}

// Values returns the saved text of the expressions in a Markdown cell.
func (c *Cell) Values() map[string]string {
	saved, _ := c.Metadata[valuesKey].([]any)
	values := make(map[string]string, len(saved))
	for _, item := range saved {
		entry, _ := item.(object)
		expr, _ := entry["expression"].(string)
		result, _ := entry["result"].(object)
		data, _ := result["data"].(object)
		if value, ok := joinLines(data["text/plain"]); ok {
			values[expr] = value
		}
	}
	return values
}

// SetValues replaces the saved values of a Markdown cell; nil removes them.
func (c *Cell) SetValues(values map[string]string) {
	delete(c.Metadata, valuesKey)
	if len(values) == 0 {
		return
	}
	var saved []any
	for _, expr := range slices.Sorted(maps.Keys(values)) {
		result := object{"status": "ok", "data": object{"text/plain": values[expr]}, "metadata": object{}}
		saved = append(saved, object{"expression": expr, "result": result})
	}
	if c.Metadata == nil {
		c.Metadata = object{}
	}
	c.Metadata[valuesKey] = saved
}

// A Span is an expression in the prose of a cell.
type Span struct {
	Expr string
	Line int // in the cell, from 1
}

// Expressions returns the `{go} expr` spans of a Markdown cell and its stand-ins for
// values, by line. Those in a code block or a comment do not count.
func (c *Cell) Expressions() []Span {
	if c.Type != Markdown || !strings.Contains(c.Source, "{go}") && !mayHaveStandIns(c.Source) {
		return nil
	}
	source := []byte(c.Source)
	var spans []Span
	var newlines []int
	for i, b := range source {
		if b == '\n' {
			newlines = append(newlines, i)
		}
	}
	document := proseParser.Parse(text.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		first, ok := n.FirstChild().(*ast.Text)
		if !entering || !ok || n.Kind() != ast.KindCodeSpan {
			return ast.WalkContinue, nil
		}
		var code []byte
		for part := n.FirstChild(); part != nil; part = part.NextSibling() {
			code = append(code, part.(*ast.Text).Segment.Value(source)...)
		}
		if expr, ok := Expression(string(code)); ok {
			above, _ := slices.BinarySearch(newlines, first.Segment.Start)
			spans = append(spans, Span{expr, above + 1})
		}
		return ast.WalkSkipChildren, nil
	})
	for _, s := range standIns(document, source) {
		above, _ := slices.BinarySearch(newlines, s.start)
		spans = append(spans, Span{s.expr, above + 1})
	}
	slices.SortStableFunc(spans, func(a, b Span) int { return a.Line - b.Line })
	return spans
}

// proseParser knows the block structures of a page's Markdown. A footnote may be
// referred to from another cell, so every definition stays in the tree.
var proseParser = goldmark.New(
	goldmark.WithExtensions(extension.Table),
	goldmark.WithParserOptions(parser.WithBlockParsers(util.Prioritized(extension.NewFootnoteBlockParser(), 999))),
).Parser()
