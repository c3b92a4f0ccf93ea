package reports

import (
	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/markdown"
)

// A parser turns a notebook's Markdown and HTML into admitted trees. A tree is
// admitted once it is fit to stand in a page: the files that it names are
// embedded, its links lead to pages, and it is sanitised if that was asked for.
type parser struct {
	at              *cursor
	sanitizing      bool
	links           markdown.Links // the notebook's link definitions
	hasBibliography bool

	embedder *embedder
	linker   *linker
	scripts  *scriptChecker
}

// markdown returns the admitted tree of Markdown that the author wrote.
func (p *parser) markdown(source string) *html.Node {
	return p.admitMarkdown(p.parseMarkdown(source, p.links))
}

// inlineMarkdown is like markdown, but a lone paragraph is itself the root.
func (p *parser) inlineMarkdown(source string) *html.Node {
	tree := p.markdown(source)
	if only := lastElement(tree); is(only, "p") && only == tree.FirstChild {
		return only
	}
	return tree
}

// html returns the admitted tree of HTML that the author wrote.
func (p *parser) html(markup string) *html.Node { return p.admit(p.parseHTML(markup)) }

// parseMarkdown warns of syntax that is not supported. Its tree is not yet admitted.
func (p *parser) parseMarkdown(source string, links markdown.Links) *html.Node {
	markup, warnings := markdown.HTML(source, links)
	for _, w := range warnings {
		switch {
		case w.IfCiting && !p.hasBibliography:
		case source == p.at.cell.Source:
			p.at.warnLine(w.Line, w.Text)
		default: // a caption or an output, whose lines are not the cell's
			p.at.warnAt(w.Typed, "%s", w.Text)
		}
	}
	return p.parse(markup)
}

// parseHTML also finds the formulas in the text. Its tree is not yet admitted.
func (p *parser) parseHTML(markup string) *html.Node {
	tree := p.parse(markup)
	markFormulas(tree)
	return tree
}

func (p *parser) parse(markup string) *html.Node {
	tree, err := parseFragment(markup)
	if err != nil {
		return p.asText(markup, err)
	}
	return tree
}

// asText returns a tree that shows the source of markup which cannot be parsed.
func (p *parser) asText(markup string, cause error) *html.Node {
	p.at.warn("HTML is shown as text: %v", cause)
	return newTree(with(element("pre"), textNode(markup)))
}

func (p *parser) admitMarkdown(tree *html.Node) *html.Node {
	readLabels(tree)
	readStandIns(tree)
	tree = p.admit(tree)
	makeAlerts(tree) // afterwards, as sanitising would strip their class and role
	return tree
}

func (p *parser) admit(tree *html.Node) *html.Node {
	walk(tree, func(n *html.Node) bool {
		if n.Type != html.ElementNode {
			return false
		}
		switch n.Data {
		case "plaintext": // has no end tag, so it would swallow the rest of the page
			rename(n, "pre")
		case "base", "meta", "title":
			if n.Namespace == "" { // outside SVG, these would affect the whole page
				replace(n)
			}
		case "img", "video", "audio", "source":
			p.embedder.embedMedia(n)
		case "iframe":
			p.embedder.embedFrame(n)
		case "script":
			if p.scripts.pageHas(attr(n, "src")) {
				replace(n)
			} else {
				p.embedder.warnOfFetch(attr(n, "src"))
			}
		case "embed":
			p.embedder.warnOfFetch(attr(n, "src"))
		case "link":
			p.embedder.warnOfFetch(attr(n, "href"))
		case "a":
			p.embedder.embedLinkedAttachment(n)
			p.linker.resolve(n)
		}
		return true
	})
	if p.sanitizing {
		return p.sanitize(tree)
	}
	return tree
}
