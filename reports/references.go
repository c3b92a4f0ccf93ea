package reports

import (
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/markdown"
)

// A label names a figure, table, equation or section.
type label struct {
	id     string // its anchor
	word   string // such as "Figure"; "" for a section
	number string // for a section, its title as plain text

	heading *html.Node // a section's title, not yet set
}

// hasCaption reports whether the label is that of a figure or table.
func (l label) hasCaption() bool { return l.word == "Figure" || l.word == "Table" }

// A labelUse is a name that a cell gives to something.
type labelUse struct {
	name string
	cell int
}

// labels numbers a page's figures, tables and equations, and resolves references
// to them and to its sections.
type labels struct {
	at      *cursor
	anchors anchors

	figures, tables, equations int // how many have a number so far

	defined map[string]label // so far
	earlier map[string]label // all that the first pass defined, if this is the second
	missed  bool             // whether a reference named a label that was not known

	numbers map[labelUse][]string // more than one if a cell uses a name twice
}

func newLabels(at *cursor, anchors anchors, earlier map[string]label) *labels {
	return &labels{at: at, anchors: anchors, defined: map[string]label{}, earlier: earlier, numbers: map[labelUse][]string{}}
}

// define gives a name to what is numbered, and returns the anchor for it.
func (ls *labels) define(name, word, number string) string {
	use := labelUse{name, ls.at.number}
	ls.numbers[use] = append(ls.numbers[use], number)
	return ls.add(name, label{word: word, number: number})
}

// takeNumber returns the number that the next use of a name in the current cell was
// given, or "" if the page does not show it.
func (ls *labels) takeNumber(name string) string {
	use := labelUse{name, ls.at.number}
	numbers := ls.numbers[use]
	if len(numbers) == 0 {
		return ""
	}
	ls.numbers[use] = numbers[1:]
	return numbers[0]
}

// defineSection is like define, for a heading that is not yet set.
func (ls *labels) defineSection(name string, heading *html.Node) string {
	title := newTree(phraseNodes(heading)...)
	return ls.add(name, label{number: plainText(title), heading: title})
}

func (ls *labels) add(name string, l label) string {
	l.id = ls.anchors.claim(name)
	if _, taken := ls.defined[name]; taken {
		ls.at.warn("the label %q is used twice; references lead to the first", name)
	} else {
		ls.defined[name] = l
	}
	return l.id
}

// lookUp returns what a name labels. A label further down is known only in the
// second pass.
func (ls *labels) lookUp(name, typed string) (label, bool) {
	l, ok := ls.defined[name]
	if !ok {
		l, ok = ls.earlier[name]
	}
	if !ok {
		ls.missed = true
		ls.at.warnAt(typed, "the reference %s leads nowhere: nothing in the page has the label %q", typed, name)
	}
	return l, ok
}

// text returns what a reference shows, which depends on how it was typed.
func (l label) text(typed string) string {
	number := strings.ReplaceAll(l.number, "$", "") // as in \tag{$*$}
	prefix, _, _ := strings.Cut(typed, "@")
	standsIn := strings.HasPrefix(typed, refAttribute+"=")
	switch {
	case l.word == "":
		return l.number
	case strings.HasPrefix(typed, `\eqref`), standsIn && !l.hasCaption():
		return "(" + number + ")"
	case strings.HasPrefix(typed, `\ref`), prefix == "-":
		return number
	case prefix != "" && !standsIn:
		return strings.TrimSpace(prefix) + "\u00a0" + number
	}
	return l.word + "\u00a0" + number
}

func referenceElement(name, typed string) *html.Node {
	return with(element(markdown.ReferenceElement, markdown.NameAttribute, name), textNode(typed))
}

// resolve replaces a reference element with a link, or within a link with a
// span. It returns the new element, which is not yet set.
func (ls *labels) resolve(n *html.Node) *html.Node {
	typed := typedOf(n)
	l, ok := ls.lookUp(attr(n, markdown.NameAttribute), typed)
	shown := element("span")
	switch {
	case !ok:
		shown = with(element("span", "class", "bad-reference", "title", "Nothing has this label"), textNode(textOf(n)))
	case l.heading != nil:
		ls.quoteHeading(shown, l.heading, typed)
	default:
		shown.AppendChild(textNode(l.text(typed)))
	}
	if ok && !within(n, "a") {
		rename(shown, "a")
		setAttr(shown, "class", "reference")
		setAttr(shown, "href", fragment(l.id))
	}
	replace(n, shown)
	return shown
}

// quoteHeading copies a section's title into a reference, after any words that
// were typed before it. References in the title become plain text, as one that
// led back to this section would be quoted without end.
func (ls *labels) quoteHeading(to, heading *html.Node, typed string) {
	if prefix, _, ok := strings.Cut(typed, " @"); ok {
		to.AppendChild(textNode(prefix + " "))
	}
	with(to, phraseNodes(heading)...)
	walk(to, func(n *html.Node) bool {
		if is(n, markdown.ReferenceElement) {
			shown := textOf(n)
			if l, ok := ls.lookUp(attr(n, markdown.NameAttribute), typedOf(n)); ok {
				shown = l.text(typedOf(n))
			}
			replace(n, textNode(shown))
		}
		return true
	})
}
