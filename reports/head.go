package reports

import (
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/markdown"
)

// A headReader finds a page's title and summary, in the notebook's metadata or
// else in its prose. It is given the Markdown cells that are outside folds.
type headReader struct {
	head
	setter     *setter
	sawProse   bool // whether a cell has shown anything
	sawHeading bool // whether a cell has had a heading
}

func (h *headReader) readMetadata(metadata map[string]any) {
	title, _ := metadata["title"].(string)
	description, _ := metadata["description"].(string)
	h.Title, h.Description = h.setter.textPhrase(title), h.setter.textPhrase(description)
}

// takeTitle makes the notebook's first heading its title, unless the metadata
// has another. The heading moves to the head of the page if it is of the first
// level, or opens the prose.
func (h *headReader) takeTitle(tree *html.Node) {
	firstCell := !h.sawProse
	h.sawProse = h.sawProse || tree.FirstChild != nil
	if h.sawHeading {
		return
	}
	first := find(tree, isHeading)
	if first == nil {
		return
	}
	h.sawHeading = true
	if h.Title.Text != "" && h.Title.Text != plainText(first) {
		return
	}
	h.Title = h.setter.phrase(first)
	if level(first) == 1 || firstCell && first == tree.FirstChild {
		h.moveToHead(first)
	}
}

// moveToHead takes the title's heading out of its tree. The title gets its ids
// and its first footnote mark. Its pictures, anchors and other marks stay behind.
func (h *headReader) moveToHead(heading *html.Node) {
	h.TitleIDs = h.setter.headingIDs(heading)
	isMark := func(n *html.Node) bool { return is(n, markdown.NoteMarkElement) }
	var left []*html.Node
	walk(heading, func(n *html.Node) bool {
		if is(n, "img") || hasClass(n, missingClass) || isMark(n) || is(n, "a") && textOf(n) == "" {
			replace(n)
			left = append(left, n)
			return false
		}
		return true
	})
	if i := slices.IndexFunc(left, isMark); i >= 0 {
		mark := newTree(left[i])
		h.setter.set(mark)
		h.TitleNote, left = template.HTML(innerHTML(mark)), slices.Delete(left, i, i+1)
	}
	replace(heading, left...)
}

// summaryLength is about three lines of the index.
const summaryLength = 240

// takeOpening keeps the start of the first paragraph, to stand in for a description.
func (h *headReader) takeOpening(tree *html.Node) {
	if h.summary().Text != "" {
		return
	}
	for p := range tree.ChildNodes() {
		if is(p, "p") && hasWords(p) {
			kept := newTree(phraseNodes(p)...)
			shorten(kept, summaryLength)
			h.opening = h.setter.phrase(kept)
			return
		}
	}
}

// hasWords reports whether an element has text outside its formulas. A paragraph
// that only defines TeX macros has none.
func hasWords(n *html.Node) bool {
	found := false
	walk(n, func(d *html.Node) bool {
		found = found || isText(d) && strings.TrimSpace(d.Data) != ""
		return !found && holdsProse(d) && !isFormula(d)
	})
	return found
}

// shorten cuts an element's content to about limit bytes of text: after a
// sentence if it can, else after a word.
func shorten(n *html.Node, limit int) {
	if len(textOf(n)) <= limit {
		return
	}
	var last *html.Node // the text node that holds the cut
	var cut, used int
	var mark string
	for child := n.FirstChild; child != nil && used < limit; child = child.NextSibling {
		if child.Type != html.TextNode {
			used += len(textOf(child))
			continue
		}
		room := strings.ReplaceAll(child.Data[:min(len(child.Data), limit-used)], "\n", " ")
		if i := max(strings.LastIndex(room, ". "), strings.LastIndex(room, "? "), strings.LastIndex(room, "! ")); i >= 0 {
			last, cut, mark = child, i+1, ""
		} else if last == nil || mark != "" {
			if i = strings.LastIndexByte(room, ' '); i < 0 {
				i = len(strings.ToValidUTF8(room, ""))
			}
			last, cut, mark = child, i, "…"
		}
		used += len(child.Data)
	}
	if last != nil {
		last.Data = last.Data[:cut] + mark
		for last.NextSibling != nil {
			n.RemoveChild(last.NextSibling)
		}
	}
}
