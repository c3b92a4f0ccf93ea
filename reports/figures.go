package reports

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/reports/internal/markdown"
)

// labelAttribute holds the label of a figure or table until it is set. The label
// cannot replace the element's id, which the output's style sheet may rely on.
// On a span in Markdown it is a stand-in for a label.
const labelAttribute = "data-label"

// numberFigure starts the figure's caption with its number, and gives it the
// anchor "figure-N".
func (ls *labels) numberFigure(figure *html.Node) {
	name := takeLabel(figure, notebook.FigureLabel)
	if name == "" && child(figure, "figcaption") == nil {
		return
	}
	ls.figures++
	number := numberCaption(captionOf(figure), "Figure", ls.figures)
	if name != "" {
		addID(figure, number, ls.define(name, "Figure", strconv.Itoa(ls.figures)))
	}
	addID(figure, number, ls.figureAnchor())
}

// numberTable numbers a table that has a label.
func (ls *labels) numberTable(table *html.Node) {
	if name := takeLabel(table, notebook.TableLabel); name != "" {
		ls.tables++
		number := numberCaption(captionOf(table), "Table", ls.tables)
		addID(table, number, ls.define(name, "Table", strconv.Itoa(ls.tables)))
	}
}

// numberLine replaces a [numberElement] with the next number of a figure or table.
func (ls *labels) numberLine(n *html.Node) {
	name, word, count := attr(n, markdown.NameAttribute), "Table", &ls.tables
	isFigure := strings.HasPrefix(name, notebook.FigureLabel)
	if isFigure {
		word, count = "Figure", &ls.figures
	}
	*count++
	number := numberSpan(word, *count)
	setAttr(number, "id", ls.define(name, word, strconv.Itoa(*count)))
	if isFigure {
		addID(number, number, ls.figureAnchor())
	}
	replace(n, number)
}

// figureAnchor returns the anchor of the figure that was numbered last.
func (ls *labels) figureAnchor() string {
	return ls.anchors.claim(fmt.Sprintf("figure-%d", ls.figures))
}

// takeLabel removes and returns an element's label. It comes from the cell's
// options, or else from the id that the author gave the element.
func takeLabel(n *html.Node, kind string) string {
	for _, key := range []string{labelAttribute, "id"} {
		if name := attr(n, key); strings.HasPrefix(name, kind+"-") && notebook.IsLabel(name) {
			removeAttr(n, key)
			return name
		}
	}
	return ""
}

// addID gives an element an id. If it has one already, an empty span inside part
// takes the new id.
func addID(n, part *html.Node, id string) {
	if attr(n, "id") == "" {
		setAttr(n, "id", id)
	} else {
		prepend(part, element("span", "id", id))
	}
}

// captionOf returns the caption of a figure or table, which it adds if need be.
func captionOf(n *html.Node) *html.Node {
	name, before := "figcaption", (*html.Node)(nil)
	if is(n, "table") {
		name, before = "caption", n.FirstChild
	}
	caption := child(n, name)
	if caption == nil {
		caption = element(name)
		n.InsertBefore(caption, before)
	}
	return caption
}

// numberCaption starts a caption with "Figure 1." or the like, and returns that span.
func numberCaption(caption *html.Node, word string, n int) *html.Node {
	number := numberSpan(word, n)
	prepend(caption, number, textNode(" "))
	return number
}

func numberSpan(word string, n int) *html.Node {
	return with(element("span", "class", "figure-number"), textNode(captionStart(word, n)))
}

func captionStart(word string, n int) string { return fmt.Sprintf("%s %d.", word, n) }
