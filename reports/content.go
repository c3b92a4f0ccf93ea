package reports

import (
	"errors"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/mathtext"
	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/markdown"
)

// figureElement is the custom element that package plot writes and defines.
const figureElement = figure.Tag

// mathClass marks a formula of show.Math: a span with its TeX as an attribute,
// and a reading in plain text as its content.
const mathClass = mathtext.Class

// finish sets an admitted tree, and returns its HTML.
func (a *article) finish(tree *html.Node) string {
	a.takeNotes(tree)
	a.set(tree)
	return innerHTML(tree)
}

// htmlTree parses HTML that may hold formulas. It is not yet admitted.
func (a *article) htmlTree(markup string) *html.Node {
	tree := a.parse(markup)
	markFormulas(tree)
	return tree
}

// markdownTree parses and admits Markdown.
func (a *article) markdownTree(source string) *html.Node {
	return a.admitMarkdown(a.parseMarkdown(source, a.links))
}

// parseMarkdown warns of what it does not read. The tree is not yet admitted.
func (a *article) parseMarkdown(source string, links markdown.Links) *html.Node {
	markup, warnings := markdown.HTML(source, links)
	for _, w := range warnings {
		switch {
		case w.IfCiting && !a.citing:
		case source == a.cell.Source:
			a.warnLine(w.Line, w.Text)
		default: // a caption or an output
			a.warnAt(w.Typed, "%s", w.Text)
		}
	}
	return a.parse(markup)
}

func (a *article) admitMarkdown(tree *html.Node) *html.Node {
	readLabels(tree)
	tree = a.admit(tree)
	makeAlerts(tree)
	return tree
}

func (a *article) parse(markup string) *html.Node {
	tree, err := parse(markup)
	if err != nil {
		return a.asText(markup, err)
	}
	return tree
}

func (a *article) asText(markup string, cause error) *html.Node {
	a.warn("HTML is shown as text: %v", cause)
	return with(element("div"), with(element("pre"), textNode(markup)))
}

// admit makes a notebook's HTML fit to stand in a page: it brings in the files
// that the HTML names, and sanitises it if that was asked for.
func (a *article) admit(tree *html.Node) *html.Node {
	walk(tree, func(n *html.Node) bool {
		if n.Type != html.ElementNode {
			return false
		}
		switch n.Data {
		case "plaintext": // has no end tag, so it would swallow the rest of the page
			rename(n, "pre")
		case "base", "meta", "title":
			if n.Namespace == "" { // these speak for a whole document
				replace(n)
			}
		case "img", "video", "audio", "source":
			a.embed(n)
		case "iframe":
			a.embedFrame(n)
		case "script":
			if a.FigureScript != nil && echartsAddress.MatchString(attr(n, "src")) {
				replace(n) // the page has its own
			} else {
				a.warnOutside(attr(n, "src"))
			}
		case "embed":
			a.warnOutside(attr(n, "src"))
		case "link":
			a.warnOutside(attr(n, "href"))
		case "a":
			a.link(n)
		}
		return true
	})
	if a.Sanitize {
		return a.sanitize(tree)
	}
	return tree
}

// markFormulas makes the formulas in the text of an HTML tree into elements, like
// those that package markdown writes. It spares what JupyterLab spares.
func markFormulas(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		if n.Type == html.TextNode && strings.ContainsAny(n.Data, `$\`) {
			replace(n, withFormulas(n.Data)...)
		}
		return n.Type == html.ElementNode && !markdown.Verbatim(n.Data) && !isRawText(n) &&
			!hasClass(n, "tex2jax_ignore") && !hasClass(n, "mathjax_ignore") && !hasClass(n, mathClass)
	})
}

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

func formulaElement(typed, tex string, display bool) *html.Node {
	mode := "inline"
	if display {
		mode = "display"
	}
	return with(element(markdown.FormulaElement, markdown.TeXAttribute, tex, markdown.ModeAttribute, mode), textNode(typed))
}

func isFormula(n *html.Node) bool { return is(n, markdown.FormulaElement) }

// plainText returns the author's text in n on one line, for a place where nothing
// can be typeset. A formula is there as it reads without TeX: n²/(n+1).
func plainText(n *html.Node) string {
	kept := element("span")
	copyPhrase(kept, n)
	walk(kept, func(n *html.Node) bool {
		if isFormula(n) {
			replace(n, textNode(mathtext.Reading(texOf(n))))
		}
		return true
	})
	return oneLine(textOf(kept))
}

func texOf(n *html.Node) string { return attr(n, markdown.TeXAttribute) }

// set gives an admitted tree its final form.
func (a *article) set(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		if n.Type != html.ElementNode {
			return false
		}
		keepLegible(n)
		a.keepAnchors(n)
		switch n.Data {
		case markdown.FormulaElement:
			a.typeset(n)
			return false
		case markdown.ReferenceElement:
			a.set(a.refer(n))
			return false
		case markdown.NoteMarkElement:
			a.markNote(n)
			return false
		case "span":
			if hasClass(n, mathClass) && attr(n, markdown.TeXAttribute) != "" {
				typed := textOf(n)
				moveChildren(element("div"), n)
				n.AppendChild(formulaElement(typed, texOf(n), false))
			}
		case "script":
			a.setScript(n)
			return false
		case "pre":
			if code := n.FirstChild; is(code, "code") && code.NextSibling == nil && onlyText(code) {
				language := strings.TrimPrefix(attr(code, "class"), "language-")
				replace(n, rawNode(a.fence(strings.TrimSuffix(textOf(code), "\n"), language)))
				return false
			}
			addClass(n, "scrolls")
		case "table":
			frame := element("div", "class", "table scrolls")
			replace(n, frame)
			frame.AppendChild(n)
			a.numberTable(n)
		case "input":
			labelTask(n)
		case "img":
			if _, ok := lookupAttr(n, "alt"); !ok {
				setAttr(n, "alt", "")
			}
			a.sharePicture(n)
		case figureElement:
			a.hasChart = true
		case "figure":
			a.offerFigure(n)
			a.numberFigure(n)
		}
		return true
	})
}

// fence returns the HTML of fenced code.
func (a *article) fence(source, language string) string {
	code := a.codeBlock(source, language)
	if strings.Trim(strings.ToLower(language), "{}") == "mermaid" {
		a.warnAt(source, "a Mermaid diagram is shown as its source")
		return code + `<p class="note">This Mermaid diagram is shown as its source.</p>`
	}
	return code
}

func onlyText(n *html.Node) bool {
	return find(n, func(d *html.Node) bool { return d.Type != html.TextNode }) == nil
}

// maxUnbroken is the length of the longest formula that is tied to the
// punctuation after it. That keeps it on one line, which must fit a phone.
const maxUnbroken = 24

// typeset replaces a formula element with KaTeX's markup.
func (a *article) typeset(n *html.Node) {
	typed, display := textOf(n), attr(n, markdown.ModeAttribute) == "display"
	tex := strings.TrimSpace(texOf(n))
	if m := texReference.FindStringSubmatch(tex); m != nil && m[0] == tex {
		reference := referenceElement(m[1], tex)
		replace(n, reference)
		a.set(a.refer(reference))
		return
	}
	tex = texOf(n)
	if display {
		var ids []string
		tex, ids = a.numberEquations(tex)
		for _, id := range ids {
			n.Parent.InsertBefore(element("span", "class", "equation", "id", id), n)
		}
	}
	f, err := a.formulas.Typeset(a.ctx, a.withNumbers(tex), display)
	if cause, ok := errors.AsType[formula.SyntaxError](err); ok {
		a.warnAt(typed, "the formula %s is shown as typed: %v", abridge(oneLine(typed), 60), cause)
		replace(n, with(element("code", "class", "bad-formula", "title", string(cause)), textNode(typed)))
		return
	}
	a.fail(err)
	a.fonts |= f.Fonts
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
	if n == nil || n.Type != html.TextNode {
		return ""
	}
	rest := strings.TrimLeft(n.Data, ".,;:!?)")
	marks := n.Data[:len(n.Data)-len(rest)]
	n.Data = rest
	return marks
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

// abridge cuts a text to at most limit characters, and marks the cut.
func abridge(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
