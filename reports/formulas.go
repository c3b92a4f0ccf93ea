package reports

import (
	"errors"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/text/mathtext"
	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/markdown"
)

// formulaElement returns a formula that is not yet set, as package markdown writes one.
func formulaElement(typed, tex string, display bool) *html.Node {
	mode := "inline"
	if display {
		mode = "display"
	}
	return with(element(markdown.FormulaElement, markdown.TeXAttribute, tex, markdown.ModeAttribute, mode), textNode(typed))
}

func isFormula(n *html.Node) bool { return is(n, markdown.FormulaElement) }

func isDisplayed(formula *html.Node) bool { return attr(formula, markdown.ModeAttribute) == "display" }

func texOf(formula *html.Node) string { return attr(formula, markdown.TeXAttribute) }

// markFormulas turns the formulas in the text of an HTML tree into formula
// elements. It skips the elements that JupyterLab's MathJax skips.
func markFormulas(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		if n.Type == html.TextNode && strings.ContainsAny(n.Data, `$\`) {
			replace(n, withFormulas(n.Data)...)
		}
		return n.Type == html.ElementNode && !markdown.Verbatim(n.Data) && !isRawText(n) &&
			!hasClass(n, "tex2jax_ignore") && !hasClass(n, "mathjax_ignore") && !hasClass(n, mathtext.Class)
	})
}

// isRawText reports whether an element can hold only text.
func isRawText(n *html.Node) bool {
	switch n.Data {
	case "iframe", "noembed", "noframes", "plaintext", "title", "xmp", "option":
		return true
	}
	return false
}

// withFormulas returns a text as text nodes and formula elements.
func withFormulas(text string) []*html.Node {
	var nodes []*html.Node
	var words strings.Builder
	for piece := range mathtext.Text.Pieces(text) {
		switch piece.Kind {
		case mathtext.Words:
			words.WriteString(piece.Typed)
		case mathtext.Dollar:
			words.WriteByte('$')
		default:
			nodes = append(nodes, textNode(words.String()), formulaElement(piece.Typed, piece.TeX(), piece.Kind == mathtext.Display))
			words.Reset()
		}
	}
	return append(nodes, textNode(words.String()))
}

// expandMath puts a formula element into a span that show.Math wrote. Such a
// span has its TeX as an attribute, and a plain-text reading as its content.
func expandMath(span *html.Node) {
	if hasClass(span, mathtext.Class) && texOf(span) != "" {
		setChildren(span, formulaElement(textOf(span), texOf(span), false))
	}
}

// maxUnbroken is the length of the longest formula that is kept on one line with
// the punctuation after it. A longer one must be free to wrap on a phone.
const maxUnbroken = 24

// setFormula replaces a formula element with KaTeX's markup.
func (s *setter) setFormula(n *html.Node) {
	typed, tex, display := textOf(n), texOf(n), isDisplayed(n)
	if m := loneReference(tex); m != nil { // it becomes a link
		reference := referenceElement(m[1], m[0])
		replace(n, reference)
		s.set(s.labels.resolve(reference))
		return
	}
	if display {
		var ids []string
		tex, ids = s.labels.numberEquations(tex)
		for _, id := range ids {
			n.Parent.InsertBefore(element("span", "class", "equation", "id", id), n)
		}
	}
	f, err := s.typeset(s.labels.withNumbers(tex), display)
	if cause, ok := errors.AsType[formula.SyntaxError](err); ok {
		s.at.warnAt(typed, "the formula %s is shown as typed: %v", markdown.Quote(typed), cause)
		replace(n, with(element("code", "class", "bad-formula", "title", string(cause)), textNode(typed)))
		return
	}
	s.fail(err)
	s.needs.fonts |= f.Fonts
	set := rawNode(f.HTML)
	if display {
		set = with(element("span", "class", "formula scrolls"), set)
	} else if len(typed) <= maxUnbroken {
		if marks := takePunctuation(n.NextSibling); marks != "" {
			set = with(element("span", "class", "punctuated"), set, textNode(marks))
		}
	}
	replace(n, set)
}

// takePunctuation cuts off the marks that a text begins with. Left outside a
// formula, they could wrap onto a line by themselves.
func takePunctuation(n *html.Node) string {
	if !isText(n) {
		return ""
	}
	rest := strings.TrimLeft(n.Data, ".,;:!?)")
	marks := n.Data[:len(n.Data)-len(rest)]
	n.Data = rest
	return marks
}
