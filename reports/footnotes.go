package reports

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/reports/internal/markdown"
)

// A noteKey identifies a footnote. Several cells may each have one of the same name.
type noteKey struct {
	name string
	cell int
}

type footnote struct {
	key    noteKey
	text   *html.Node // not yet set; nil until its cell is read
	number int        // 0 until it has a mark
	id     string
	marks  []string // the anchors of its marks
	folded bool     // whether it was written in a solution
}

// footnotes collects and numbers the footnotes of one page.
type footnotes struct {
	at      *cursor
	anchors anchors

	byKey   map[noteKey]*footnote
	written []*footnote // in the order of their texts
	marked  []*footnote // in the order of their numbers

	cells   map[string][]int // by name, the numbers of the cells so far that have such a footnote
	earlier map[string][]int // the same for all cells, if this is the second pass
	missed  bool             // whether a mark named a footnote that its own cell lacks
}

func newFootnotes(at *cursor, anchors anchors, earlier map[string][]int) *footnotes {
	return &footnotes{at: at, anchors: anchors, byKey: map[noteKey]*footnote{}, cells: map[string][]int{}, earlier: earlier}
}

func (f *footnotes) get(key noteKey) *footnote {
	if f.byKey[key] == nil {
		f.byKey[key] = &footnote{key: key}
	}
	return f.byKey[key]
}

func noteName(n *html.Node) string { return strings.ToLower(attr(n, markdown.NameAttribute)) }

// take takes the texts of footnotes out of a tree, to stand at the page's end.
func (f *footnotes) take(tree *html.Node) {
	walk(tree, func(n *html.Node) bool {
		if !is(n, markdown.NoteElement) {
			return true
		}
		note := f.get(noteKey{noteName(n), f.at.number})
		if note.text != nil {
			f.at.warn("the footnote [^%s] is written twice; the second is shown where it stands", note.key.name)
			rename(n, "div")
			return true
		}
		replace(n)
		note.text = n
		f.written = append(f.written, note)
		f.cells[note.key.name] = append(f.cells[note.key.name], f.at.number)
		return true
	})
}

// noteFor returns the footnote that a mark in the current cell means: that of
// this cell, else the next below, else the last above.
func (f *footnotes) noteFor(name string) *footnote {
	if own := f.byKey[noteKey{name, f.at.number}]; own != nil {
		return own
	}
	f.missed = true
	cells := f.earlier[name]
	if len(cells) == 0 {
		return nil
	}
	i, _ := slices.BinarySearch(cells, f.at.number)
	return f.get(noteKey{name, cells[min(i, len(cells)-1)]})
}

// mark replaces "[^name]" with the footnote's number, as a link.
func (f *footnotes) mark(n *html.Node) {
	note := f.noteFor(noteName(n))
	if note == nil {
		f.at.warnAt(textOf(n), "the footnote %s has no text: add a line that starts %[1]s:", textOf(n))
		replace(n, textNode(textOf(n)))
		return
	}
	if note.number == 0 {
		f.marked = append(f.marked, note)
		note.number = len(f.marked)
		note.id = f.anchors.claim(fmt.Sprintf("footnote-%d", note.number))
	}
	id, number := f.anchors.claim(note.id+"-mark"), strconv.Itoa(note.number)
	note.marks = append(note.marks, id)
	mark := textNode(number)
	if !within(n, "a") {
		mark = with(element("a", "href", fragment(note.id), "role", "doc-noteref", "aria-label", "Footnote "+number), mark)
	}
	replace(n, with(element("sup", "class", "note-mark", "id", id), mark))
}

// list returns the footnotes that have marks, and warns of the others. It calls
// set for the text of each, with the cursor at the cell where that was written.
func (f *footnotes) list(set func(*html.Node)) []footnoteItem {
	for i := 0; i < len(f.marked); i++ { // the list grows if one footnote marks another
		note := f.marked[i]
		f.at.enter(note.key.cell)
		note.folded = f.at.cell.HasTag("solution")
		f.at.folded = note.folded
		set(note.text)
	}
	for _, note := range f.written {
		if note.number == 0 {
			f.at.enter(note.key.cell)
			f.at.warnAt("[^"+note.key.name+"]:", "the footnote [^%s] is left out, as no text refers to it", note.key.name)
		}
	}
	var items []footnoteItem
	for _, note := range f.marked {
		note.addBackLinks()
		items = append(items, footnoteItem{ID: note.id, HTML: template.HTML(innerHTML(note.text)), Solution: note.folded})
	}
	return items
}

// addBackLinks ends the footnote's text with a link to each of its marks.
func (note *footnote) addBackLinks() {
	end := note.text
	if last := lastElement(end); is(last, "p") {
		end = last
	}
	for _, id := range note.marks {
		back := element("a", "class", "note-back", "href", fragment(id), "role", "doc-backlink", "aria-label", "Back to the text")
		with(end, textNode("\u00a0"), with(back, textNode("↑")))
	}
}
