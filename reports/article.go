package reports

import (
	"html/template"
	"slices"

	"example.com/knightbook/reports/internal/formula"
)

// The types in this file are plain values: a [reader] makes them, and the
// templates write them. A string is text, which a template escapes. Markup has
// the type [template.HTML], and comes only from a rendered tree, KaTeX, the
// highlighter or the terminal.

// An article is a notebook that has been read.
type article struct {
	Page
	head      head
	siteTitle phrase // only in the front article
	blocks    []block
	headings  []heading // those outside folds
	needs     needs

	preview  previewPicture
	pictures pictureSet

	anchors     anchors
	anchorLinks []anchorLink
	warnings    *warnings
}

// fileName returns the name of the article's page.
func (a *article) fileName() string { return a.Name + ".html" }

// A head is what stands at the top of a page.
type head struct {
	Title       phrase
	TitleIDs    []string      // the anchors of the heading that became the title
	TitleNote   template.HTML // the mark of that heading's footnote
	Description phrase        // from the metadata
	opening     phrase        // the start of the first paragraph
}

// summary returns what the index and search engines say of the notebook.
func (h head) summary() phrase {
	if h.Description.Text != "" {
		return h.Description
	}
	return h.opening
}

// A phrase is a title or a description, as plain text and as HTML.
type phrase struct {
	Text  string        // see plainText
	HTML  template.HTML // has no link, so that it can stand inside one
	fonts formula.Fonts // those that its formulas need
}

// A heading is an entry of the table of contents.
type heading struct {
	Href     string
	HTML     template.HTML
	Children []heading
	level    int
}

// needs are the fonts and scripts that a page must carry for its content.
type needs struct {
	fonts   formula.Fonts
	chart   bool // it has a knight-figure
	script  bool // the notebook brings a script
	snippet bool // one of those scripts draws with ECharts
}

// A block is a cell, or the list of footnotes. One of Text, Code and Footnotes is set.
type block struct {
	Text      *textCell
	Code      *codeCell
	Footnotes []footnoteItem

	Fold       string // the label of a fold around the whole block, or ""
	solution   bool
	firstChart bool // whether it holds the page's first knight-figure
}

// A textCell is any cell but code.
type textCell struct {
	Note  string // a remark to the reader, above the content
	HTML  template.HTML
	Plain string // shown as it was typed

	Question int // the cell's number, if it has a place for an answer
}

// A codeCell has a source, outputs, or both.
type codeCell struct {
	Number        int // from 1
	Source        *listing
	Outputs       []output
	SourceFolded  bool
	OutputsFolded bool
}

// A listing is highlighted code.
type listing struct {
	HTML      template.HTML
	WideStart bool // whether the first line could run under the copy button
}

// An output has exactly one of its fields set.
type output struct {
	Text  *textOutput
	Rich  *richOutput
	Input *inputOutput
	Note  string // tells the reader what cannot be shown
}

// A textOutput is printed text, as a terminal would have left it.
type textOutput struct {
	HTML  template.HTML
	Error bool // whether it went to standard error, or is a traceback
	Wraps bool // whether long lines may wrap
}

// A richOutput is a displayed value, such as a table or a picture.
type richOutput struct {
	HTML  template.HTML
	Chart bool // whether it is a knight-figure, which has its own styles
	Scope int  // the number to which its style sheets are confined, or 0
}

// An inputOutput states the value that an input had.
type inputOutput struct {
	Text        string
	Description string // JSON, from which a live page makes a control
}

// A footnoteItem is an entry of the list at the page's end.
type footnoteItem struct {
	ID       string
	HTML     template.HTML
	Solution bool // whether it was written in a solution, and so is folded
}

// A group is a run of blocks that are all solutions, and share one fold, or of
// which none is.
type group struct {
	Solution bool
	Blocks   []block
}

func groupsOf(blocks []block) []group {
	var groups []group
	for i, b := range blocks {
		if i == 0 || b.solution != blocks[i-1].solution {
			groups = append(groups, group{Solution: b.solution})
		}
		last := &groups[len(groups)-1]
		last.Blocks = append(last.Blocks, b)
	}
	return groups
}

// splitAtChart divides blocks at the one that holds the first figure. If there
// is none, or it is part of a solution, all the blocks come before.
func splitAtChart(blocks []block) (before, chart, after []block) {
	i := slices.IndexFunc(blocks, func(b block) bool { return b.firstChart && !b.solution })
	if i < 0 {
		return blocks, nil, nil
	}
	return blocks[:i], blocks[i : i+1], blocks[i+1:]
}
