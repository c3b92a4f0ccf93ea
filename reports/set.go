package reports

import (
	"html/template"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/highlight"
	"example.com/knightbook/reports/internal/markdown"
	"example.com/knightbook/templates"
)

// figureElement is the custom element that package plot writes and defines.
const figureElement = figure.Tag

// A setter gives admitted trees their final form, as a printer sets type: it
// typesets formulas, highlights code, numbers figures and footnotes, and turns
// references into links. It must be given the trees in the order of the page.
type setter struct {
	at          *cursor
	typeset     func(tex string, display bool) (formula.Formula, error)
	highlighter *highlight.Cache
	hasECharts  bool // whether the page can carry that library

	anchors anchors
	labels  *labels
	notes   *footnotes

	// What it has found in the trees so far.
	needs    needs
	pictures pictureSet
	preview  previewPicture
	err      error // the first reason that no page can be made
}

func (s *setter) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// finish sets a tree and returns its HTML, or "" if that is only white space.
func (s *setter) finish(tree *html.Node) template.HTML {
	s.notes.take(tree)
	s.set(tree)
	markup := innerHTML(tree)
	if strings.TrimSpace(markup) == "" {
		return ""
	}
	return template.HTML(markup)
}

func (s *setter) set(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		if n.Type != html.ElementNode {
			return false
		}
		keepLegible(n)
		s.anchors.record(n)
		switch n.Data {
		case markdown.FormulaElement:
			s.setFormula(n)
			return false
		case markdown.ReferenceElement:
			s.set(s.labels.resolve(n))
			return false
		case numberElement:
			s.labels.numberLine(n)
			return false
		case markdown.NoteMarkElement:
			s.notes.mark(n)
			return false
		case "span":
			expandMath(n)
		case "script":
			s.setScript(n)
			return false
		case "pre":
			if code := n.FirstChild; is(code, "code") && code.NextSibling == nil && onlyText(code) {
				s.setFence(n)
				return false
			}
			addClass(n, "scrolls")
		case "table":
			frame := element("div", "class", "table scrolls")
			replace(n, frame)
			frame.AppendChild(n)
			s.labels.numberTable(n)
		case "input":
			labelTask(n)
		case "img":
			if _, ok := lookupAttr(n, "alt"); !ok {
				setAttr(n, "alt", "")
			}
			s.pictures.add(n)
		case figureElement:
			s.needs.chart = true
		case "figure":
			if !s.at.folded {
				s.preview.offerFigure(n)
			}
			s.labels.numberFigure(n)
		}
		return true
	})
}

func onlyText(n *html.Node) bool {
	return find(n, func(d *html.Node) bool { return d.Type != html.TextNode }) == nil
}

// shortLine is the length of a line that ends before the copy button on any phone.
const shortLine = 28

func (s *setter) listing(source, language string) *listing {
	first, _, _ := strings.Cut(source, "\n")
	return &listing{
		HTML:      template.HTML(s.highlighter.HTML(source, language)),
		WideStart: len(first)+3*strings.Count(first, "\t") > shortLine, // a tab is four columns
	}
}

// fenceElement returns what Markdown makes of fenced code.
func fenceElement(source, language string) *html.Node {
	return with(element("pre"), with(element("code", "class", "language-"+language), textNode(source+"\n")))
}

// setFence replaces fenced code with a listing, like that of a code cell.
func (s *setter) setFence(pre *html.Node) {
	source := strings.TrimSuffix(textOf(pre.FirstChild), "\n")
	language := strings.TrimPrefix(attr(pre.FirstChild, "class"), "language-")
	var markup strings.Builder
	s.fail(templates.Page.ExecuteTemplate(&markup, "listing", s.listing(source, language)))
	nodes := []*html.Node{rawNode(markup.String())}
	if strings.Trim(strings.ToLower(language), "{}") == "mermaid" {
		s.at.warnAt(source, "a Mermaid diagram is shown as its source")
		nodes = append(nodes, noteElement("This Mermaid diagram is shown as its source."))
	}
	replace(pre, nodes...)
}

// noteElement returns a remark to the reader, to stand in a tree.
func noteElement(text string) *html.Node {
	return with(element("p", "class", "note"), textNode(text))
}

// labelTask names the box of a task list's item, for screen readers.
func labelTask(box *html.Node) {
	if _, disabled := lookupAttr(box, "disabled"); !disabled || attr(box, "type") != "checkbox" {
		return
	}
	state := "to do"
	if _, checked := lookupAttr(box, "checked"); checked {
		state = "done"
	}
	setAttr(box, "aria-label", state)
}
