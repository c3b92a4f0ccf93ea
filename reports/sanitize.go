package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/reports/internal/markdown"
)

// figureAttribute holds a figure's JSON while the tree is sanitised, as the
// policy would strip the script element that normally holds it.
const figureAttribute = "data-figure"

// policy admits text, tables, links and embedded pictures. It admits no class of
// the page's own and no style that can place or size a box, so nothing can pose
// as the page or cover it.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.UGCPolicy()
	p.AllowURLSchemeWithCustomPolicy("data", isPictureAddress)
	p.AllowElements("kbd", "center", "font", "u")
	p.AllowNoAttrs().OnElements(figureElement, "center", "kbd")
	p.AllowAttrs(figureAttribute).OnElements(figureElement)
	p.AllowAttrs(markdown.TeXAttribute, markdown.ModeAttribute).OnElements(markdown.FormulaElement)
	p.AllowAttrs(markdown.NameAttribute).OnElements(markdown.NoteElement, markdown.NoteMarkElement, markdown.ReferenceElement, numberElement)
	p.AllowAttrs(typedAttribute).OnElements(markdown.ReferenceElement)
	p.AllowAttrs(markdown.TeXAttribute, notebook.ValueAttribute, "data-text", "hidden").OnElements("span")
	p.AllowAttrs("name").OnElements("a")
	p.AllowAttrs("alt", "title").OnElements("img")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^(?: ?(?:border|align-(?:left|center|right)))+$`)).OnElements("img")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("color").Matching(regexp.MustCompile(`^#?\w+$`)).OnElements("font")
	p.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("div", "p")
	p.AllowAttrs("type").Matching(regexp.MustCompile(`^checkbox$`)).OnElements("input")
	p.AllowAttrs("checked", "disabled").OnElements("input")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^language-[\w+#.-]+$`)).OnElements("code")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^(?:missing|kf-math|kf-texts|alert(?: alert-[a-z]+)*)$`)).OnElements("div", "span")
	p.AllowStyles("color", "background-color", "font-style", "font-weight", "text-align", "text-decoration",
		"vertical-align", "white-space").Globally()
	return p
})

var pictureAddress = regexp.MustCompile(`^image/[\w.+-]+;base64,`)

// sanitize returns the tree without anything that could run, fetch or mislead.
// Its pictures must have been embedded.
func (p *parser) sanitize(tree *html.Node) *html.Node {
	walk(tree, func(n *html.Node) bool {
		switch {
		case is(n, figureElement):
			removeAttr(n, figureAttribute)
			data := find(n, func(d *html.Node) bool { return is(d, "script") && attr(d, "type") == "application/json" })
			if data != nil && data.FirstChild != nil {
				setAttr(n, figureAttribute, data.FirstChild.Data)
			}
		case is(n, "svg"):
			p.svgToPicture(n)
			return false
		}
		return true
	})

	tree = p.reparse(policy().Sanitize(innerHTML(tree)))

	walk(tree, func(n *html.Node) bool {
		switch {
		case is(n, figureElement):
			data := []byte(attr(n, figureAttribute))
			removeAttr(n, figureAttribute)
			if json.Valid(data) {
				var inert bytes.Buffer
				json.HTMLEscape(&inert, data)
				n.AppendChild(with(element("script", "type", "application/json"), textNode(inert.String())))
			}
		case is(n, "input") && attr(n, "type") == "checkbox":
			setAttr(n, "disabled", "")
		case is(n, "input"), is(n, "img") && !strings.HasPrefix(attr(n, "src"), "data:"):
			replace(n)
		case !is(n, "img") && schemeOf(strings.TrimSpace(attr(n, "href"))) == "data":
			removeAttr(n, "href")
		}
		return true
	})
	return tree
}

// reparse parses and renders markup until it stops changing. Some trees parse
// differently once they are written out, and one of their end tags could then
// close an element of the page around them.
func (p *parser) reparse(markup string) *html.Node {
	for range 4 {
		tree := p.parse(markup)
		written := innerHTML(tree)
		if written == markup {
			return tree
		}
		markup = written
	}
	return p.asText(markup, errors.New("its tags do not nest"))
}

func isPictureAddress(u *url.URL) bool { return pictureAddress.MatchString(u.Opaque) }

// svgToPicture replaces an inline drawing with a picture of it, in which a browser
// runs and fetches nothing.
func (p *parser) svgToPicture(svg *html.Node) {
	var markup bytes.Buffer
	_ = html.Render(&markup, svg) // a buffer does not fail
	address, err := p.embedder.dataAddress(svgType, markup.Bytes())
	if err != nil {
		p.at.warn("a drawing is left out: %v", err)
		replace(svg)
		return
	}
	replace(svg, element("img", "alt", "A drawing", "src", address))
}
