package reports

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

// labelAttribute holds the label of a figure or table until it is set. Its id
// cannot, as an output's style sheet may rely on that.
const labelAttribute = "data-label"

// numberFigure starts the figure's caption with its number, and gives it the
// anchor "figure-N".
func (a *article) numberFigure(figure *html.Node) {
	name := takeLabel(figure, notebook.FigureLabel)
	if name == "" && child(figure, "figcaption") == nil {
		return
	}
	a.figures++
	number := numberCaption(captionOf(figure), "Figure", a.figures)
	if name != "" {
		addID(figure, number, a.define(name, "Figure", strconv.Itoa(a.figures)))
	}
	addID(figure, number, a.anchor(fmt.Sprintf("figure-%d", a.figures)))
}

// numberTable numbers a table that has a label.
func (a *article) numberTable(table *html.Node) {
	if name := takeLabel(table, notebook.TableLabel); name != "" {
		a.tables++
		number := numberCaption(captionOf(table), "Table", a.tables)
		addID(table, number, a.define(name, "Table", strconv.Itoa(a.tables)))
	}
}

// takeLabel removes and returns an element's label, which an author of HTML gives as its id.
func takeLabel(n *html.Node, kind string) string {
	for _, key := range []string{labelAttribute, "id"} {
		if name := attr(n, key); strings.HasPrefix(name, kind+"-") && notebook.IsLabel(name) {
			removeAttr(n, key)
			return name
		}
	}
	return ""
}

// addID gives an element an id, or if it has one, puts an anchor in a part of it.
func addID(n, part *html.Node, id string) {
	if attr(n, "id") == "" {
		setAttr(n, "id", id)
	} else {
		part.InsertBefore(element("span", "id", id), part.FirstChild)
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

func numberCaption(caption *html.Node, word string, n int) *html.Node {
	number := with(element("span", "class", "figure-number"), textNode(fmt.Sprintf("%s %d.", word, n)))
	caption.InsertBefore(textNode(" "), caption.FirstChild)
	caption.InsertBefore(number, caption.FirstChild)
	return number
}

// readOptions keeps the options of the current code cell, and returns the source
// to show: without them, if the page has acted on them all.
func (a *article) readOptions() string {
	options, source := a.cell.Options()
	a.captions, a.shown = map[string][]string{}, map[string]int{}
	for _, o := range options {
		kind, isCaption := strings.CutSuffix(o.Name, "-cap")
		switch {
		case isCaption && (kind == notebook.FigureLabel || kind == notebook.TableLabel):
			a.captions[kind] = append(a.captions[kind], o.Value)
		case o.Name != "label":
			a.warnAt(o.Name+":", "the cell option %q does nothing: there are label, fig-cap and tbl-cap, and tags to hide a cell's parts", o.Name)
			source = a.cell.Source
		case !notebook.IsLabel(o.Value) && (strings.HasPrefix(o.Value, notebook.FigureLabel) || strings.HasPrefix(o.Value, notebook.TableLabel)):
			a.warnAt(o.Value, "%q is not a label: write fig- or tbl-, and then letters, digits and hyphens", o.Value)
		}
	}
	return source
}

// labelOutput gives the figures and tables of an output the labels and captions
// that the cell's options name. A bare picture becomes a figure for that.
func (a *article) labelOutput(tree *html.Node) {
	found := false
	walk(tree, func(n *html.Node) bool {
		switch {
		case is(n, "figure"):
			a.applyOptions(n, notebook.FigureLabel)
		case is(n, "table"):
			a.applyOptions(n, notebook.TableLabel)
		default:
			return true
		}
		found = true
		return false
	})
	wanted := a.cell.Label(notebook.FigureLabel, 0) != "" || len(a.captions[notebook.FigureLabel]) > a.shown[notebook.FigureLabel]
	if !found && wanted && find(tree, isPicture) != nil {
		figure := element("figure")
		moveChildren(figure, tree)
		tree.AppendChild(figure)
		a.applyOptions(figure, notebook.FigureLabel)
	}
}

func isPicture(n *html.Node) bool {
	return is(n, "img") || is(n, "svg") || is(n, "canvas") || is(n, "iframe") || is(n, "video") || isScript(n) && usesECharts.MatchString(rawText(n))
}

func (a *article) applyOptions(n *html.Node, kind string) {
	i := a.shown[kind]
	a.shown[kind]++
	if name := a.cell.Label(kind, i); name != "" {
		setAttr(n, labelAttribute, name)
	}
	if i < len(a.captions[kind]) {
		caption, own := captionOf(n), element("span", "class", "own-caption")
		moveChildren(own, caption)
		setAttr(caption, "data-option", kind+"-cap")
		moveChildren(caption, a.inlineMarkdown(a.captions[kind][i]))
		// A table's own caption stays, as it may say that rows are left out.
		if kind == notebook.TableLabel && own.FirstChild != nil {
			own.InsertBefore(textNode(" "), own.FirstChild)
			caption.AppendChild(own)
		}
	}
}

// warnOfSpareCaptions warns of each caption in the cell's options that no output took.
func (a *article) warnOfSpareCaptions() {
	for _, kind := range []string{notebook.FigureLabel, notebook.TableLabel} {
		captions := a.captions[kind]
		for _, caption := range captions[min(a.shown[kind], len(captions)):] {
			a.warnAt(caption, "the %s-cap %q is left out, as the cell shows nothing that could take it", kind, abridge(caption, 60))
		}
	}
}

// inlineMarkdown returns an element that holds a line of Markdown, not yet set.
func (a *article) inlineMarkdown(source string) *html.Node {
	tree := a.markdownTree(source)
	if p := lastElement(tree); is(p, "p") && p == tree.FirstChild {
		return p
	}
	return tree
}
