package reports

import (
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

// captions hands the labels and captions in a code cell's options to the
// figures and tables of its outputs, in order. Its maps are by kind of label.
type captions struct {
	at     *cursor
	parser *parser
	texts  map[string][]string // in Markdown
	shown  map[string]int      // how many figures, or tables, the cell has shown
}

// readOptions reads the options of the current code cell. It also returns the
// source to show, which keeps the option lines only if one of them is unknown.
func readOptions(at *cursor, p *parser) (c *captions, source string) {
	options, source := at.cell.Options()
	c = &captions{at: at, parser: p, texts: map[string][]string{}, shown: map[string]int{}}
	for _, o := range options {
		kind, isCaption := strings.CutSuffix(o.Name, "-cap")
		switch {
		case isCaption && (kind == notebook.FigureLabel || kind == notebook.TableLabel):
			c.texts[kind] = append(c.texts[kind], o.Value)
		case o.Name != "label":
			at.warnAt(o.Name+":", "the cell option %q does nothing: there are label, fig-cap and tbl-cap, and tags to hide a cell's parts", o.Name)
			source = at.cell.Source
		case !notebook.IsLabel(o.Value) && (strings.HasPrefix(o.Value, notebook.FigureLabel) || strings.HasPrefix(o.Value, notebook.TableLabel)):
			at.warnAt(o.Value, "%q is not a label: write fig- or tbl-, and then letters, digits and hyphens", o.Value)
		}
	}
	return c, source
}

// apply labels the figures and tables of one output. If the output is a bare
// picture, and the options have a label or caption for it, it becomes a figure.
func (c *captions) apply(tree *html.Node) {
	found := false
	walk(tree, func(n *html.Node) bool {
		switch {
		case is(n, "figure"):
			c.applyNext(n, notebook.FigureLabel)
		case is(n, "table"):
			c.applyNext(n, notebook.TableLabel)
		default:
			return true
		}
		found = true
		return false
	})
	if found || find(tree, isPicture) == nil {
		return
	}
	if c.at.cell.Label(notebook.FigureLabel, 0) != "" || len(c.unused(notebook.FigureLabel)) > 0 {
		figure := element("figure")
		moveChildren(figure, tree)
		tree.AppendChild(figure)
		c.applyNext(figure, notebook.FigureLabel)
	}
}

func isPicture(n *html.Node) bool {
	return is(n, "img") || is(n, "svg") || is(n, "canvas") || is(n, "iframe") || is(n, "video") ||
		isScript(n) && usesECharts.MatchString(rawText(n))
}

// applyNext gives a figure or table the next label and caption of its kind.
func (c *captions) applyNext(n *html.Node, kind string) {
	i := c.shown[kind]
	c.shown[kind]++
	if name := c.at.cell.Label(kind, i); name != "" {
		setAttr(n, labelAttribute, name)
	}
	if i >= len(c.texts[kind]) {
		return
	}
	caption, own := captionOf(n), element("span", "class", "own-caption")
	moveChildren(own, caption)
	setAttr(caption, "data-option", kind+"-cap")
	moveChildren(caption, c.parser.inlineMarkdown(c.texts[kind][i]))
	// A table's own caption stays, as it may say that rows are left out.
	if kind == notebook.TableLabel && own.FirstChild != nil {
		prepend(own, textNode(" "))
		caption.AppendChild(own)
	}
}

// unused returns the captions of a kind that no output has taken yet.
func (c *captions) unused(kind string) []string {
	return c.texts[kind][min(c.shown[kind], len(c.texts[kind])):]
}

func (c *captions) warnOfUnused() {
	for _, kind := range []string{notebook.FigureLabel, notebook.TableLabel} {
		for _, text := range c.unused(kind) {
			c.at.warnAt(text, "the %s-cap %q is left out, as the cell shows nothing that could take it", kind, abridge(text, 60))
		}
	}
}
