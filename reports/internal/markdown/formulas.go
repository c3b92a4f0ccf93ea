package markdown

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/knightbook/internal/text/mathtext"
)

// A formula in the HTML is this element, with these attributes. Its text is the
// formula as it was typed.
const (
	FormulaElement = "knightbook-formula"
	TeXAttribute   = "data-tex"
	ModeAttribute  = "data-mode" // "inline" or "display"
)

// formulas is the goldmark extension. Package mathtext says where a formula ends.
type formulas struct{}

var kindFormula = ast.NewNodeKind("Formula")

type formulaNode struct {
	ast.BaseInline
	piece mathtext.Piece
}

func (n *formulaNode) Kind() ast.NodeKind { return kindFormula }

func (n *formulaNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (f formulas) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(parser.WithInlineParsers(util.Prioritized(f, 50)))
	m.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(f, 50)))
}

func (formulas) Trigger() []byte { return []byte{'$', '\\', '<'} }

func (formulas) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	r := readingOf(block, context)
	rest, at := r.rest(parent, block)
	if r.isVerbatim(at) {
		return nil
	}
	if rest[0] == '<' {
		r.verbatims = append(r.verbatims, text.NewSegment(at, at+markupLength(rest)))
		return nil
	}
	piece := mathtext.Markdown.First(rest)
	if piece.Kind == mathtext.Words {
		return nil
	}
	if piece.IsFormula() {
		r.addFormula(parent, at, piece)
	}
	piece.Typed = advanceTo(block, r.source, at+len(piece.Typed))
	if piece.Kind == mathtext.Dollar {
		return plainText("$")
	}
	n := &formulaNode{piece: piece}
	n.AppendChild(n, plainText(mathtext.Reading(piece.TeX()))) // for a picture's alt text
	return n
}

func holds(s text.Segment, place int) bool { return s.Start <= place && place < s.Stop }

func (formulas) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindFormula, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			writePiece(w, n.(*formulaNode).piece)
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
	markup := n.Lines().Value(source)
	if n.HasClosure() {
		markup = append(markup, n.ClosureLine.Value(source)...)
	}
	for rest := string(markup); rest != ""; {
		piece := firstPiece(rest)
		writePiece(w, piece)
		rest = rest[len(piece.Typed):]
	}
	return ast.WalkContinue, nil
}

func writePiece(w util.BufWriter, piece mathtext.Piece) {
	switch piece.Kind {
	case mathtext.Words:
		_, _ = w.WriteString(piece.Typed)
	case mathtext.Dollar:
		_ = w.WriteByte('$')
	default:
		mode := "inline"
		if piece.Kind == mathtext.Display {
			mode = "display"
		}
		fmt.Fprintf(w, `<%s %s="%s" %s="%s">%s</%[1]s>`, FormulaElement, ModeAttribute, mode,
			TeXAttribute, html.EscapeString(piece.TeX()), html.EscapeString(piece.Typed))
	}
}

// firstPiece is for source that no inline parser reads. It passes over HTML that
// holds no formulas.
func firstPiece(source string) mathtext.Piece {
	if n := markupLength(source); n > 0 {
		return mathtext.Piece{Typed: source[:n]}
	}
	return mathtext.Markdown.First(source)
}

var openingTag = regexp.MustCompile(`^<([a-zA-Z][a-zA-Z0-9-]*)(?:\s+[a-zA-Z_:][-\w:.]*(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*\s*/?>`)

// markupLength returns the length of the comment or opening tag that source begins
// with, or 0. The content of a [Verbatim] element counts as part of its tag.
func markupLength(source string) int {
	upTo := func(end string) int {
		before, _, _ := strings.Cut(source, end)
		return len(before)
	}
	if source[0] != '<' {
		return 0
	}
	if strings.HasPrefix(source, "<!--") {
		return upTo("-->")
	}
	m := openingTag.FindStringSubmatch(source)
	switch {
	case m == nil:
		return 0
	case Verbatim(strings.ToLower(m[1])) && !strings.HasSuffix(m[0], "/>"):
		return upTo("</" + m[1])
	}
	return len(m[0])
}

// Verbatim reports whether the HTML element of this name holds no formulas.
func Verbatim(element string) bool {
	switch element {
	case "code", "pre", "kbd", "samp", "script", "style", "textarea", "noscript", "svg", "math":
		return true
	}
	return false
}
