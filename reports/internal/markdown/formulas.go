package markdown

import (
	"fmt"
	"html"
	"sort"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/knightbook/reports/internal/formula"
)

// A formula in the HTML is this element, with these attributes. Its text is the
// formula as it was typed.
const (
	FormulaElement = "knightbook-formula"
	TeXAttribute   = "data-tex"
	ModeAttribute  = "data-mode" // "inline" or "display"
)

const filler = 'x'

// maskFormula leaves a word between dollar signs. Like a formula, that begins
// and ends in punctuation, which matters to emphasis around it.
func maskFormula(b []byte) {
	for i := range b {
		b[i] = filler
	}
	b[0], b[len(b)-1] = '$', '$'
}

// formulas is the goldmark extension. It takes the places of the formulas from
// the parser's context.
type formulas struct{}

var (
	spansKey    = parser.NewContextKey()
	kindFormula = ast.NewNodeKind("Formula")
)

const spansAttribute = "formulas" // of the document, for the renderer of HTML blocks

type formulaNode struct {
	ast.BaseInline
	span formula.Span
}

func (n *formulaNode) Kind() ast.NodeKind { return kindFormula }

func (n *formulaNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (f formulas) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(
		parser.WithInlineParsers(util.Prioritized(f, 50)),
		parser.WithASTTransformers(util.Prioritized(f, 50)),
	)
	m.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(f, 50)))
}

func (formulas) Trigger() []byte { return []byte{'$'} }

func (formulas) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	all, _ := context.Get(spansKey).([]formula.Span)
	_, line := block.PeekLine()
	spans := startingFrom(all, line.Start)
	if len(spans) == 0 || spans[0].Start != line.Start || spans[0].End > line.Stop {
		return nil
	}
	n := &formulaNode{span: spans[0]}
	n.AppendChild(n, ast.NewTextSegment(text.NewSegment(n.span.Start, n.span.End))) // for a picture's alt text
	block.Advance(n.span.End - n.span.Start)
	return n
}

func (formulas) Transform(document *ast.Document, _ text.Reader, context parser.Context) {
	document.SetAttributeString(spansAttribute, context.Get(spansKey))
}

func (formulas) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindFormula, func(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			writeFormula(w, source, n.(*formulaNode).span)
		}
		return ast.WalkSkipChildren, nil
	})
	r.Register(ast.KindHTMLBlock, renderHTMLBlock)
}

// renderHTMLBlock copies a block of HTML, which has no inline nodes but may
// hold formulas.
func renderHTMLBlock(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	n := node.(*ast.HTMLBlock)
	attribute, _ := n.OwnerDocument().AttributeString(spansAttribute)
	all, _ := attribute.([]formula.Span)
	write := func(line text.Segment) {
		at := line.Start
		for _, span := range startingFrom(all, line.Start) {
			if span.End > line.Stop {
				break
			}
			_, _ = w.Write(source[at:span.Start])
			writeFormula(w, source, span)
			at = span.End
		}
		_, _ = w.Write(source[at:line.Stop])
	}
	for i := range n.Lines().Len() {
		write(n.Lines().At(i))
	}
	if n.HasClosure() {
		write(n.ClosureLine)
	}
	return ast.WalkContinue, nil
}

func startingFrom(spans []formula.Span, place int) []formula.Span {
	return spans[sort.Search(len(spans), func(i int) bool { return spans[i].Start >= place }):]
}

func writeFormula(w util.BufWriter, source []byte, span formula.Span) {
	mode := "inline"
	switch span.Kind {
	case formula.Dollar:
		_ = w.WriteByte('$')
		return
	case formula.Display:
		mode = "display"
	}
	fmt.Fprintf(w, `<%s %s="%s" %s="%s">%s</%[1]s>`, FormulaElement, ModeAttribute, mode,
		TeXAttribute, html.EscapeString(span.TeX), html.EscapeString(string(source[span.Start:span.End])))
}
