package reports

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/markdown"
)

// A phrase is a title or description in its two forms.
type phrase struct {
	Text  string        // see plainText
	HTML  template.HTML // with no link in it, so that it can stand in one
	fonts formula.Fonts
}

func plain(text string) phrase {
	return phrase{Text: text, HTML: template.HTML(html.EscapeString(text))}
}

// phrase keeps only the words, emphasis, code and formulas of an element that
// has not been set.
func (a *article) phrase(n *html.Node) phrase {
	kept := element("span")
	copyPhrase(kept, n)
	a.inPhrase = true
	walk(kept, func(n *html.Node) bool {
		if is(n, markdown.ReferenceElement) {
			a.refer(n)
		}
		return true
	})
	text, before := plainText(kept), a.fonts
	a.fonts = 0
	a.set(kept)
	p := phrase{text, template.HTML(strings.TrimSpace(innerHTML(kept))), a.fonts}
	a.fonts, a.inPhrase = before, false
	return p
}

func copyPhrase(to, from *html.Node) {
	for n := range from.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			to.AppendChild(textNode(n.Data))
		case isFormula(n):
			to.AppendChild(formulaElement(textOf(n), texOf(n), false))
		case is(n, markdown.ReferenceElement):
			to.AppendChild(referenceElement(attr(n, markdown.NameAttribute), textOf(n)))
		case is(n, "code"), is(n, "em"), is(n, "sub"), is(n, "sup"):
			kept := element(n.Data)
			to.AppendChild(kept)
			copyPhrase(kept, n)
		case is(n, "br"):
			to.AppendChild(textNode(" "))
		case n.Type == html.ElementNode && isAuthors(n):
			copyPhrase(to, n)
		}
	}
}

// textPhrase is for metadata, in which formulas count and markup does not.
func (a *article) textPhrase(text string) phrase {
	return a.phrase(with(element("span"), withFormulas(text)...))
}

func (a *article) readMetadata() {
	title, _ := a.Notebook.Metadata["title"].(string)
	description, _ := a.Notebook.Metadata["description"].(string)
	a.title, a.description = a.textPhrase(title), a.textPhrase(description)
}

// authors reads the format's list of objects with names, and the simpler forms
// that people write.
func authors(metadata map[string]any) string {
	var names []string
	var add func(any)
	add = func(v any) {
		switch v := v.(type) {
		case string:
			if name := oneLine(v); name != "" {
				names = append(names, name)
			}
		case map[string]any:
			add(v["name"])
		case []any:
			for _, item := range v {
				add(item)
			}
		}
	}
	if add(metadata["authors"]); names == nil {
		add(metadata["author"])
	}
	if n := len(names); n > 1 {
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
	return strings.Join(names, "")
}

// level returns the N of an hN element, and 0 for other nodes.
func level(n *html.Node) int {
	if n.Type == html.ElementNode && len(n.Data) == 2 && n.Data[0] == 'h' && '1' <= n.Data[1] && n.Data[1] <= '6' {
		return int(n.Data[1] - '0')
	}
	return 0
}

// takeTitle makes the notebook's first heading its title, unless the metadata
// has another. The heading moves to the head of the page if it is of the first
// level, or opens the prose.
func (a *article) takeTitle(tree *html.Node) {
	opens := !a.sawProse
	a.sawProse = a.sawProse || tree.FirstChild != nil
	if a.sawHeading {
		return
	}
	first := find(tree, func(n *html.Node) bool { return level(n) > 0 && oneLine(textOf(n)) != "" })
	if first == nil {
		return
	}
	a.sawHeading = true
	if a.title.Text != "" && a.title.Text != plainText(first) {
		return
	}
	a.title = a.phrase(first)
	if level(first) == 1 || opens && first == tree.FirstChild {
		a.titleIDs = a.headingIDs(first)
		// Pictures and anchors in the heading are not part of the title, and stay.
		var kept []*html.Node
		walk(first, func(n *html.Node) bool {
			if is(n, "img") || hasClass(n, "missing") || is(n, markdown.NoteMarkElement) || is(n, "a") && textOf(n) == "" {
				replace(n)
				kept = append(kept, n)
				return false
			}
			return true
		})
		if i := slices.IndexFunc(kept, func(n *html.Node) bool { return is(n, markdown.NoteMarkElement) }); i >= 0 {
			mark := with(element("span"), kept[i])
			a.set(mark)
			a.titleNote, kept = template.HTML(innerHTML(mark)), slices.Delete(kept, i, i+1)
		}
		replace(first, kept...)
	}
}

// summaryLength is about three lines of the index.
const summaryLength = 240

// takeOpening keeps the start of the first paragraph, to stand in for a description.
func (a *article) takeOpening(tree *html.Node) {
	if a.opening.Text != "" || a.description.Text != "" {
		return
	}
	for p := range tree.ChildNodes() {
		if !is(p, "p") || !hasWords(p) {
			continue
		}
		kept := element("span")
		copyPhrase(kept, p)
		shorten(kept, summaryLength)
		a.opening = a.phrase(kept)
		return
	}
}

// hasWords reports whether an element has text outside its formulas. One that only
// defines macros has none.
func hasWords(n *html.Node) bool {
	found := false
	walk(n, func(d *html.Node) bool {
		found = found || isText(d) && strings.TrimSpace(d.Data) != ""
		return !found && isAuthors(d) && !isFormula(d)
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

// summary returns what the index says of the notebook.
func (a *article) summary() phrase {
	if a.description.Text != "" {
		return a.description
	}
	return a.opening
}

// A heading is an entry of the table of contents.
type heading struct {
	Href     string
	HTML     template.HTML
	Children []heading
	level    int
}

// addHeadings gives the headings of a tree, not yet set, their anchors, and
// lists those that are in sight.
func (a *article) addHeadings(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		if level(n) == 0 || oneLine(textOf(n)) == "" {
			return true
		}
		ids := a.headingIDs(n)
		link := fragment(ids[0])
		if !a.folded {
			a.headings = append(a.headings, heading{Href: link, HTML: a.phrase(n).HTML, level: level(n)})
		}
		setAttr(n, "id", ids[0])
		for _, id := range ids[1:] {
			n.InsertBefore(element("span", "id", id), n.FirstChild)
		}
		n.AppendChild(element("a", "class", "anchor", "href", link, "aria-label", "Link to this section"))
		return false
	})
}

// headingIDs returns a heading's anchors. Authors link to "A first Step!" as
// JupyterLab names it, #A-first-Step!, or as GitHub does, #a-first-step.
func (a *article) headingIDs(n *html.Node) []string {
	jupyter := strings.Join(strings.Fields(textOf(n)), "-")
	github := strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, jupyter)

	var ids []string
	for _, id := range []string{attr(n, "id"), github, jupyter} {
		if id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for i, id := range ids {
		if id == attr(n, "id") && strings.HasPrefix(id, "sec-") {
			ids[i] = a.defineSection(id, n)
		} else {
			ids[i] = a.anchor(id)
		}
	}
	return ids
}

// anchor returns the id, or if the page has that already, the first free one of
// id-1, id-2 and so on.
func (a *article) anchor(id string) string {
	free := id
	for a.anchors[free] > 0 {
		free = fmt.Sprintf("%s-%d", id, a.anchors[id])
		a.anchors[id]++
	}
	a.anchors[free]++
	return free
}

// contents returns the headings of the two highest levels, nested. A single
// heading makes no table.
func (a *article) contents() []heading {
	top := 6
	for _, h := range a.headings {
		top = min(top, h.level)
	}
	var list []heading
	for _, h := range a.headings {
		switch n := len(list); {
		case h.level > top+1:
		case h.level > top && n > 0 && list[n-1].level == top:
			list[n-1].Children = append(list[n-1].Children, h)
		default:
			list = append(list, h)
		}
	}
	if len(list) == 1 && list[0].Children == nil {
		return nil
	}
	return list
}
