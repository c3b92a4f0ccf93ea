package reports

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/markdown"
)

// A label names a figure, table, equation or section.
type label struct {
	id     string // its anchor
	word   string // such as "Figure"; "" for a section
	number string // a section's title, as plain text, stands in for it

	heading *html.Node // a section's title, not yet set
}

// definitions are what references and footnote marks can point to.
type definitions struct {
	labels map[string]label
	notes  map[string][]int // by name, the numbers of the cells that have such a footnote
}

// define gives a name to what is numbered, and returns the anchor for it.
func (a *article) define(name, word, number string) string {
	return a.addLabel(name, label{word: word, number: number})
}

// defineSection is as define, for a heading that is not yet set.
func (a *article) defineSection(name string, heading *html.Node) string {
	title := element("span")
	copyPhrase(title, heading)
	return a.addLabel(name, label{number: plainText(title), heading: title})
}

func (a *article) addLabel(name string, l label) string {
	l.id = a.anchor(name)
	if _, taken := a.defined.labels[name]; taken {
		a.warn("the label %q is used twice; references lead to the first", name)
	} else {
		a.defined.labels[name] = l
	}
	return l.id
}

// lookUp returns what a name labels. A label further down is known only in the
// second reading, which a miss asks for.
func (a *article) lookUp(name, typed string) (label, bool) {
	l, ok := a.defined.labels[name]
	if !ok {
		l, ok = a.foreseen.labels[name]
	}
	if !ok {
		a.looksAhead = true
		a.warnAt(typed, "the reference %s leads nowhere: nothing in the page has the label %q", typed, name)
	}
	return l, ok
}

// text returns what a reference shows, which depends on how it was typed.
func (l label) text(typed string) string {
	number := strings.ReplaceAll(l.number, "$", "") // as in \tag{$*$}
	prefix, _, _ := strings.Cut(typed, "@")
	switch {
	case l.word == "":
		return l.number
	case strings.HasPrefix(typed, `\eqref`):
		return "(" + number + ")"
	case strings.HasPrefix(typed, `\ref`), prefix == "-":
		return number
	case prefix != "":
		return strings.TrimSpace(prefix) + "\u00a0" + number
	}
	return l.word + "\u00a0" + number
}

func referenceElement(name, typed string) *html.Node {
	return with(element(markdown.ReferenceElement, markdown.NameAttribute, name), textNode(typed))
}

// refer replaces a reference element with a link, and returns that. The title of
// a section in it is not yet set.
func (a *article) refer(n *html.Node) *html.Node {
	typed := textOf(n)
	l, ok := a.lookUp(attr(n, markdown.NameAttribute), typed)
	shown := element("span")
	switch {
	case !ok:
		shown = with(element("span", "class", "bad-reference", "title", "Nothing has this label"), textNode(typed))
	case l.heading != nil:
		a.quoteHeading(shown, l.heading, typed)
	default:
		shown.AppendChild(textNode(l.text(typed)))
	}
	if ok && !within(n, "a") && !a.inPhrase {
		rename(shown, "a")
		setAttr(shown, "class", "reference")
		setAttr(shown, "href", fragment(l.id))
	}
	replace(n, shown)
	return shown
}

// quoteHeading copies a section's title into a reference, after any words that
// were typed before it. References in the title become text, as they may lead back to it.
func (a *article) quoteHeading(to, heading *html.Node, typed string) {
	if prefix, _, ok := strings.Cut(typed, " @"); ok {
		to.AppendChild(textNode(prefix + " "))
	}
	copyPhrase(to, heading)
	walk(to, func(n *html.Node) bool {
		if is(n, markdown.ReferenceElement) {
			shown := textOf(n)
			if l, ok := a.lookUp(attr(n, markdown.NameAttribute), shown); ok {
				shown = l.text(shown)
			}
			replace(n, textNode(shown))
		}
		return true
	})
}

// fragment returns the address of an anchor of this page.
func fragment(id string) string { return "#" + url.PathEscape(id) }
