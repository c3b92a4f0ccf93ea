package reports

import (
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/text/mathtext"
	"example.com/knightbook/reports/internal/markdown"
)

// plainPhrase returns the phrase of a text that has no formulas.
func plainPhrase(text string) phrase {
	return phrase{Text: text, HTML: template.HTML(html.EscapeString(text))}
}

// textPhrase returns the phrase of a text from metadata, in which formulas are
// typeset but markup is shown as typed.
func (s *setter) textPhrase(text string) phrase {
	return s.phrase(newTree(withFormulas(text)...))
}

// phrase returns the phrase of an element that is not yet set, and leaves the
// element as it is.
func (s *setter) phrase(n *html.Node) phrase {
	link := with(element("a"), phraseNodes(n)...) // within a link, references become plain text
	walk(link, func(n *html.Node) bool {
		if is(n, markdown.ReferenceElement) {
			s.labels.resolve(n)
		}
		return true
	})
	p := phrase{Text: plainText(link)}

	// A phrase may be shown on other pages, so its fonts are counted apart.
	pageFonts := s.needs.fonts
	s.needs.fonts = 0
	s.set(link)
	p.fonts, s.needs.fonts = s.needs.fonts, pageFonts

	p.HTML = template.HTML(strings.TrimSpace(innerHTML(link)))
	return p
}

// phraseNodes copies the words, emphasis, code, formulas and references of an
// element, and drops the rest of its markup.
func phraseNodes(from *html.Node) []*html.Node {
	var nodes []*html.Node
	for n := range from.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			nodes = append(nodes, textNode(n.Data))
		case isFormula(n):
			nodes = append(nodes, formulaElement(textOf(n), texOf(n), false))
		case is(n, markdown.ReferenceElement):
			reference := with(element(n.Data), textNode(textOf(n)))
			reference.Attr = slices.Clone(n.Attr)
			nodes = append(nodes, reference)
		case is(n, "code"), is(n, "em"), is(n, "sub"), is(n, "sup"):
			nodes = append(nodes, with(element(n.Data), phraseNodes(n)...))
		case is(n, "br"):
			nodes = append(nodes, textNode(" "))
		case n.Type == html.ElementNode && holdsProse(n):
			nodes = append(nodes, phraseNodes(n)...)
		}
	}
	return nodes
}

// plainText returns the author's text in n on one line, for a place where nothing
// can be typeset. A formula is written as it reads without TeX: n²/(n+1).
func plainText(n *html.Node) string {
	kept := newTree(phraseNodes(n)...)
	walk(kept, func(n *html.Node) bool {
		if isFormula(n) {
			replace(n, textNode(mathtext.Reading(texOf(n))))
		}
		return true
	})
	return oneLine(textOf(kept))
}
