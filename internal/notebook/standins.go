package notebook

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// ValueAttribute makes a span a stand-in for a computed value, as in
// <span data-go="trials">100,000</span>. A page shows the value of the
// expression, and every other viewer the typed text.
const ValueAttribute = "data-go"

// StandInExpression returns the Go expression in the value of a [ValueAttribute].
func StandInExpression(attribute string) (expr string, ok bool) {
	return Expression("{go} " + attribute)
}

// A standIn is such a span. Its typed text lies between start and end in the source.
type standIn struct {
	expr       string
	start, end int
}

// SetStandIns replaces the typed text of each stand-in for a value with the
// markup that is returned for its expression, if any is.
func (c *Cell) SetStandIns(markup func(expr string) (string, bool)) {
	if c.Type != Markdown || !mayHaveStandIns(c.Source) {
		return
	}
	source := []byte(c.Source)
	var out strings.Builder
	at := 0
	for _, s := range standIns(proseParser.Parse(text.NewReader(source)), source) {
		if typed, ok := markup(s.expr); ok && s.start >= at { // one inside another has gone with it
			out.WriteString(c.Source[at:s.start] + typed)
			at = s.end
		}
	}
	c.Source = out.String() + c.Source[at:]
}

// StaleStandIns returns the stand-ins whose typed text has a digit, and is not the saved value.
func (c *Cell) StaleStandIns() (stale []Span) {
	if c.Type != Markdown || !mayHaveStandIns(c.Source) {
		return nil
	}
	source, values := []byte(c.Source), c.Values()
	for _, s := range standIns(proseParser.Parse(text.NewReader(source)), source) {
		typed := html.UnescapeString(c.Source[s.start:s.end])
		if value, saved := values[s.expr]; saved && typed != value && strings.ContainsAny(typed, "0123456789") {
			stale = append(stale, Span{s.expr, 1 + strings.Count(c.Source[:s.start], "\n")})
		}
	}
	return stale
}

// DropValues removes the cell's computed values: those that are saved, and
// those that are typed in its stand-ins.
func (c *Cell) DropValues() {
	c.SetValues(nil)
	c.SetStandIns(func(string) (string, bool) { return "?", true })
}

func mayHaveStandIns(source string) bool {
	return strings.Contains(strings.ToLower(source), ValueAttribute)
}

// standIns returns those of a parsed source, in order. One that is not closed ends with its block.
func standIns(document ast.Node, source []byte) []standIn {
	var spans []standIn // every span; most have no expression
	var open []int      // indexes in spans
	for _, raw := range rawHTML(document, source) {
		tokens, at := html.NewTokenizer(bytes.NewReader(raw.markup)), raw.start
		for tokens.Next() != html.ErrorToken {
			start := at
			at += len(tokens.Raw())
			switch token := tokens.Token(); {
			case token.Data != "span":
			case token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken: // HTML ignores the slash
				s := standIn{start: at, end: max(at, raw.blockEnd)}
				if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == ValueAttribute }); i >= 0 {
					s.expr, _ = StandInExpression(token.Attr[i].Val)
				}
				open, spans = append(open, len(spans)), append(spans, s)
			case token.Type == html.EndTagToken && len(open) > 0:
				spans[open[len(open)-1]].end, open = start, open[:len(open)-1]
			}
		}
	}
	return slices.DeleteFunc(spans, func(s standIn) bool { return s.expr == "" })
}

// A rawPart is HTML in a source, with the end of the block that holds it.
type rawPart struct {
	start, blockEnd int
	markup          []byte // with spaces for the marks of any quotation around it
}

func newRawPart(source []byte, lines []text.Segment, blockEnd int) rawPart {
	part := rawPart{start: lines[0].Start, blockEnd: blockEnd}
	for _, line := range lines {
		part.markup = append(part.markup, bytes.Repeat([]byte(" "), line.Start-part.start-len(part.markup))...)
		part.markup = append(part.markup, source[line.Start:line.Stop]...)
	}
	return part
}

// rawHTML returns the tags within lines and the blocks of HTML, in order.
func rawHTML(document ast.Node, source []byte) (parts []rawPart) {
	end := func(lines *text.Segments) int { return lines.At(lines.Len() - 1).Stop }
	blockEnd := 0
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		if n.Type() == ast.TypeBlock && n.Lines().Len() > 0 {
			blockEnd = end(n.Lines())
		}
		switch n := n.(type) {
		case *ast.RawHTML:
			parts = append(parts, newRawPart(source, n.Segments.Sliced(0, n.Segments.Len()), blockEnd))
		case *ast.HTMLBlock:
			lines := slices.Clone(n.Lines().Sliced(0, n.Lines().Len()))
			if n.HasClosure() {
				lines, blockEnd = append(lines, n.ClosureLine), n.ClosureLine.Stop
			}
			parts = append(parts, newRawPart(source, lines, blockEnd))
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(parts, func(a, b rawPart) int { return a.start - b.start }) // the parser moves footnotes
	return parts
}
