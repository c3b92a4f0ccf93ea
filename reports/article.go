package reports

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/markdown"
)

// An article is one notebook on its way to a page.
type article struct {
	Page
	Options
	ctx      context.Context
	targets  targets
	formulas formula.Document
	renderer *Renderer
	links    markdown.Links
	citing   bool // whether the front matter names a bibliography

	title       phrase
	titleIDs    []string      // the anchors of the heading that became the title
	titleNote   template.HTML // the mark of its footnote
	description phrase        // from the metadata
	opening     phrase        // the start of the first paragraph
	blocks      []block
	headings    []heading
	unlinked    map[string]bool // the notebooks and pages that it links to and the site lacks

	anchors     map[string]int  // how often each id was asked for
	ownAnchors  map[string]bool // those in the notebook's own HTML
	anchorLinks []anchorLink

	figures, tables, equations int // how many have a number
	notes                      footnotes
	defined                    definitions // so far
	foreseen                   definitions // by the first reading, if this is the second
	looksAhead                 bool        // whether a name was used that may be defined further down

	hasChart   bool              // whether a knight-figure was seen
	hasScript  bool              // whether the notebook brings a script
	hasSnippet bool              // whether such a script draws with ECharts
	absent     []absentLibrary   // those that its scripts would have loaded
	styled     int               // how many outputs have a style sheet
	fonts      formula.Fonts     // of the formulas
	embedded   int               // bytes of pictures and other files
	pictures   map[string]string // see sharePicture

	picture        []byte // for link previews
	pictureCaption string

	cell       *notebook.Cell      // the one being read
	number     int                 // its number, from 1
	folded     bool                // whether it is out of sight at first
	captions   map[string][]string // by kind of label, those in its options
	shown      map[string]int      // by kind of label, how many it has shown
	inPhrase   bool                // whether a title is being set, which holds no link
	sawProse   bool                // whether a Markdown cell has shown anything
	sawHeading bool                // whether one has had a heading

	warnings  []string
	warned    map[string]bool
	warnCount int   // with repeats
	err       error // the first reason that no page can be made
}

// A block is a cell as HTML.
type block struct {
	html     string
	solution bool
	chart    bool // whether it holds the first knight-figure
}

// read turns a page's notebook into an article. One that points to a label or a
// footnote further down is read twice.
func (r *Renderer) read(ctx context.Context, page Page, options Options, targets targets) (*article, error) {
	shown, unclosedNotes := page.Notebook.WithoutNotes()
	unread := shown.UnreadFrontMatter()
	page.Notebook = shown.ApplyFrontMatter()
	links := linksOf(page.Notebook)
	reading := func(foreseen definitions) *article {
		a := &article{
			Page: page, Options: options, ctx: ctx, targets: targets, renderer: r, links: links,
			formulas:   formula.Document{Typesetter: &r.typesetter},
			unlinked:   map[string]bool{},
			anchors:    map[string]int{},
			ownAnchors: map[string]bool{},
			notes:      footnotes{byKey: map[noteKey]*footnote{}},
			defined:    definitions{map[string]label{}, map[string][]int{}},
			foreseen:   foreseen,
			pictures:   map[string]string{},
			warned:     map[string]bool{},
		}
		for _, key := range unread {
			a.citing = a.citing || key.Name == "bibliography" || key.Name == "references"
			a.addWarning(fmt.Sprintf("%s: %q does nothing: the front matter takes title, author, date, description, lang, files and jupyter",
				key.Place, abridge(key.Name, 60)))
		}
		a.readCells()
		return a
	}
	a := reading(definitions{})
	if a.looksAhead && a.err == nil {
		a = reading(a.defined)
	}
	if a.err != nil {
		return nil, fmt.Errorf("%s: %w", page.Notebook.Path, a.err)
	}
	if unclosedNotes != "" {
		a.addWarning(unclosedNotes)
	}
	return a, nil
}

// linksOf returns the link definitions in a notebook's prose.
func linksOf(nb *Notebook) markdown.Links {
	links := markdown.Links{}
	for _, cell := range nb.Cells {
		if cell.Type == notebook.Markdown {
			links.Add(cell.Source)
		}
	}
	return links
}

func (a *article) readCells() {
	a.readMetadata()
	for i := range a.Notebook.Cells {
		a.fail(a.ctx.Err())
		if a.err != nil {
			return
		}
		cell := &a.Notebook.Cells[i]
		if cell.HasTag("remove-cell") {
			continue
		}
		a.enter(i + 1)
		solution, hadChart := cell.HasTag("solution"), a.hasChart
		a.folded = solution || cell.HasTag("hide-cell")
		body := a.cellHTML()
		if body == "" {
			continue
		}
		if cell.HasTag("hide-cell") && !solution {
			body = fold(a.label(), body)
		}
		a.blocks = append(a.blocks, block{body, solution, a.hasChart && !hadChart})
	}
	if notes := a.notesHTML(); notes != "" {
		a.blocks = append(a.blocks, block{html: notes})
	}
	a.cell, a.number = nil, 0
	a.warnUnlinked()
}

// enter makes the cell of this number the current one.
func (a *article) enter(number int) { a.cell, a.number = &a.Notebook.Cells[number-1], number }

// label says what the fold of the whole cell holds.
func (a *article) label() string {
	switch {
	case a.cell.Type != notebook.Code:
		return "Text"
	case a.NoCode || a.cell.HasTag("remove-input"):
		return "Output"
	}
	return "Code"
}

func (a *article) cellHTML() string {
	cell := a.cell
	if cell.Type == notebook.Code {
		return a.codeHTML()
	}
	if cell.HasTag("remove-input") {
		return ""
	}
	hidden := !a.folded && inputHidden(cell)
	a.folded = a.folded || hidden

	var body string
	switch cell.Type {
	case notebook.Markdown:
		body = a.proseHTML()
	case notebook.Raw:
		body = a.rawHTML()
	default:
		body = a.note("This cell is of a kind that Knightbook does not know (%q).", cell.Type) + preformatted(cell.Source)
	}
	if strings.TrimSpace(body) == "" {
		return ""
	}
	body = `<div class="cell prose scrolls">` + body + "</div>\n"
	if hidden {
		return fold(a.label(), body)
	}
	return body
}

func (a *article) proseHTML() string {
	tree := a.markdownTree(a.cell.Source)
	a.fillValues(tree)
	a.takeNotes(tree)
	if !a.folded {
		a.takeTitle(tree)
		a.takeOpening(tree)
	}
	a.addHeadings(tree)
	return a.finish(tree)
}

// rawHTML shows a raw cell as JupyterLab does, as plain text, unless it is
// marked as meant for a web page.
func (a *article) rawHTML() string {
	format, _ := a.cell.Metadata["raw_mimetype"].(string)
	if format == "" {
		format, _ = a.cell.Metadata["format"].(string)
	}
	switch format {
	case "text/html":
		return a.finish(a.admit(a.htmlTree(a.cell.Source)))
	case "text/markdown":
		return a.finish(a.markdownTree(a.cell.Source))
	}
	return preformatted(a.cell.Source)
}

func (a *article) codeHTML() string {
	cell := a.cell
	var input, outputs string
	if source := trimBlankLines(a.readOptions()); source != "" && !a.NoCode && !cell.HasTag("remove-input") {
		input = a.codeBlock(source, a.Notebook.Language())
		if inputHidden(cell) {
			input = fold("Code", input)
		}
	}
	hidden := cell.HasTag("hide-output") || jupyterFlag(cell, "outputs_hidden")
	a.folded = a.folded || hidden
	if len(cell.Outputs) > 0 && !cell.HasTag("remove-output") {
		outputs = a.outputsHTML()
		a.warnOfSpareCaptions()
	}
	if outputs != "" && hidden {
		outputs = fold("Output", outputs)
	}
	if input+outputs == "" {
		return ""
	}
	return fmt.Sprintf(`<div class="cell" data-cell="%d">%s%s</div>`+"\n", a.number, input, outputs)
}

func inputHidden(cell *notebook.Cell) bool {
	return cell.HasTag("hide-input") || jupyterFlag(cell, "source_hidden")
}

func jupyterFlag(cell *notebook.Cell, name string) bool {
	jupyter, _ := cell.Metadata["jupyter"].(map[string]any)
	return jupyter[name] == true
}

// body joins blocks. A run of solution cells shares one fold.
func body(blocks []block) template.HTML {
	var out strings.Builder
	for i, b := range blocks {
		if b.solution && (i == 0 || !blocks[i-1].solution) {
			out.WriteString(`<details class="fold solution"><summary>Solution</summary>` + "\n")
		}
		out.WriteString(b.html)
		if b.solution && (i == len(blocks)-1 || !blocks[i+1].solution) {
			out.WriteString("</details>\n")
		}
	}
	return template.HTML(out.String())
}

// aroundChart divides the blocks at the one that holds the first figure. If that
// is absent or part of a solution, all come before.
func (a *article) aroundChart() (before, chart, after []block) {
	i := slices.IndexFunc(a.blocks, func(b block) bool { return b.chart && !b.solution })
	if i < 0 {
		return a.blocks, nil, nil
	}
	return a.blocks[:i], a.blocks[i : i+1], a.blocks[i+1:]
}

func fold(label, content string) string {
	return `<details class="fold"><summary>` + label + "</summary>\n" + content + "</details>\n"
}

// shortLine is the length of a line that ends before the copy button on any phone.
const shortLine = 28

func (a *article) codeBlock(source, language string) string {
	class := "code"
	if first, _, _ := strings.Cut(source, "\n"); len(first)+3*strings.Count(first, "\t") > shortLine {
		class += " wide-start"
	}
	return `<div class="` + class + `"><pre class="scrolls"><code>` + a.renderer.highlighter.HTML(source, language) + "</code></pre></div>\n"
}

func preformatted(text string) string {
	if text = trimBlankLines(text); text == "" {
		return ""
	}
	return `<pre class="raw">` + html.EscapeString(text) + "</pre>"
}

// trimBlankLines is [strings.TrimSpace], but keeps the first line's indentation.
func trimBlankLines(s string) string {
	s = strings.TrimRight(s, " \t\r\n")
	indent := len(s) - len(strings.TrimLeft(s, " \t\r\n"))
	return s[strings.LastIndexByte(s[:indent], '\n')+1:]
}
