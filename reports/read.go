package reports

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/reports/internal/markdown"
)

// A source is what one article is read from.
type source struct {
	page      Page // its notebook has no speaker notes, and its front matter is applied
	options   Options
	targets   targets
	siteTitle string // only for the front article

	links         markdown.Links // the definitions in all of the prose
	unreadKeys    []notebook.Key
	unclosedNotes string // a warning, or ""
}

func newSource(page Page, options Options, targets targets) source {
	shown, unclosedNotes := page.Notebook.WithoutNotes()
	s := source{
		page: page, options: options, targets: targets,
		links: markdown.Links{}, unreadKeys: shown.UnreadFrontMatter(), unclosedNotes: unclosedNotes,
	}
	s.page.Notebook = shown.ApplyFrontMatter()
	for _, cell := range s.page.Notebook.Cells {
		if cell.Type == notebook.Markdown {
			s.links.Add(cell.Source)
		}
	}
	return s
}

// hasBibliography reports whether the front matter names one.
func (s source) hasBibliography() bool {
	return slices.ContainsFunc(s.unreadKeys, func(key notebook.Key) bool {
		return key.Name == "bibliography" || key.Name == "references"
	})
}

// read makes an article. As in LaTeX, a notebook that refers to a label or a
// footnote further down takes a second pass, which knows all that the first found.
func (r *Renderer) read(ctx context.Context, s source) (*article, error) {
	first := r.newReader(ctx, s, definitions{})
	a, err := first.article(ctx)
	if err == nil && (first.setter.labels.missed || first.setter.notes.missed) {
		found := definitions{first.setter.labels.defined, first.setter.notes.cells}
		a, err = r.newReader(ctx, s, found).article(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.page.Notebook.Path, err)
	}
	return a, nil
}

// definitions are what references and footnote marks can point to.
type definitions struct {
	labels    map[string]label
	noteCells map[string][]int // see footnotes.cells
}

// A reader makes one pass over a notebook. It decides what each cell shows, and
// leaves the HTML in it to a [parser] and then a [setter].
type reader struct {
	source
	at      *cursor
	parser  *parser
	setter  *setter
	outputs *outputReader
	head    *headReader

	headings []heading
}

func (r *Renderer) newReader(ctx context.Context, s source, earlier definitions) *reader {
	at := newCursor(s.page.Notebook)
	sanitizing, hasECharts := s.options.Sanitize, s.options.FigureScript != nil
	parser := &parser{
		at: at, sanitizing: sanitizing, links: s.links, hasBibliography: s.hasBibliography(),
		embedder: &embedder{at: at, sanitizing: sanitizing, siteFiles: s.targets.files},
		linker:   &linker{at: at, targets: s.targets, file: s.page.Name + ".html", absent: map[string]bool{}},
		scripts:  &scriptChecker{sanitizing: sanitizing, hasECharts: hasECharts},
	}
	formulas := formula.Document{Typesetter: &r.typesetter}
	anchors := newAnchors()
	setter := &setter{
		at: at, hasECharts: hasECharts, highlighter: &r.highlighter, anchors: anchors,
		typeset:  func(tex string, display bool) (formula.Formula, error) { return formulas.Typeset(ctx, tex, display) },
		labels:   newLabels(at, anchors, earlier.labels),
		notes:    newFootnotes(at, anchors, earlier.noteCells),
		pictures: pictureSet{},
	}
	return &reader{
		source: s, at: at, parser: parser, setter: setter,
		outputs: &outputReader{at: at, parser: parser, setter: setter, noCode: s.options.NoCode},
		head:    &headReader{setter: setter},
	}
}

func (r *reader) article(ctx context.Context) (*article, error) {
	warnings := r.at.warnings
	for _, key := range r.unreadKeys {
		warnings.add(key.Place, fmt.Sprintf(
			"%q does nothing: the front matter takes title, author, date, description, lang, files and jupyter", abridge(key.Name, 60)))
	}
	r.head.readMetadata(r.page.Notebook.Metadata)
	blocks, err := r.blocks(ctx)
	if err != nil {
		return nil, err
	}
	r.at.leave()
	r.parser.linker.warnOfAbsent()
	if r.unclosedNotes != "" {
		warnings.addPlaced(r.unclosedNotes)
	}
	siteTitle := r.setter.textPhrase(r.siteTitle)
	return &article{
		Page: r.page, head: r.head.head, siteTitle: siteTitle, blocks: blocks, headings: r.headings,
		needs: r.setter.needs, preview: r.setter.preview, pictures: r.setter.pictures,
		anchors: r.setter.anchors, anchorLinks: r.parser.linker.anchorLinks, warnings: warnings,
	}, r.setter.err
}

// blocks returns a block for each cell that shows anything, and one for the footnotes.
func (r *reader) blocks(ctx context.Context) ([]block, error) {
	var blocks []block
	for i := range r.page.Notebook.Cells {
		if r.setter.fail(ctx.Err()); r.setter.err != nil {
			return nil, r.setter.err
		}
		if r.page.Notebook.Cells[i].HasTag("remove-cell") {
			continue
		}
		r.at.enter(i + 1)
		if b := r.block(r.at.cell); b.Text != nil || b.Code != nil {
			blocks = append(blocks, b)
		}
	}
	if items := r.setter.notes.list(r.setter.set); items != nil {
		blocks = append(blocks, block{Footnotes: items})
	}
	return blocks, nil
}

func (r *reader) block(cell *notebook.Cell) block {
	isCode := cell.Type == notebook.Code
	if !isCode && cell.HasTag("remove-input") {
		return block{}
	}
	b := block{solution: cell.HasTag("solution")}
	hidden := cell.HasTag("hide-cell") || !isCode && inputHidden(cell)
	if hidden && !b.solution { // a solution has its group's fold
		b.Fold = r.foldLabel(cell)
	}
	r.at.folded = hidden || b.solution

	hadChart := r.setter.needs.chart
	if isCode {
		b.Code = r.codeCell(cell)
	} else if text := r.textCell(cell); text != (textCell{}) {
		b.Text = &text
	}
	b.firstChart = r.setter.needs.chart && !hadChart
	return b
}

// foldLabel says what a fold around the whole cell holds.
func (r *reader) foldLabel(cell *notebook.Cell) string {
	switch {
	case cell.Type != notebook.Code:
		return "Text"
	case r.showsSource(cell):
		return "Code"
	}
	return "Output"
}

func (r *reader) showsSource(cell *notebook.Cell) bool {
	return !r.options.NoCode && !cell.HasTag("remove-input")
}

func (r *reader) textCell(cell *notebook.Cell) textCell {
	switch cell.Type {
	case notebook.Markdown:
		return r.markdownCell(cell)
	case notebook.Raw:
		return r.rawCell(cell)
	}
	return textCell{
		Note:  r.at.note("This cell is of a kind that Knightbook does not know (%q).", cell.Type),
		Plain: trimBlankLines(cell.Source),
	}
}

func (r *reader) markdownCell(cell *notebook.Cell) (text textCell) {
	var tree *html.Node
	if question.Is(cell) {
		tree, text.Question = r.questionTree(cell)
	} else {
		tree = r.parser.markdown(cell.Source)
	}
	fillValues(tree, r.at, r.options.NoCode)
	r.setter.notes.take(tree) // first, so that no footnote's text is taken for the title or the opening
	if !r.at.folded {
		r.head.takeTitle(tree)
		r.head.takeOpening(tree)
	}
	r.headings = append(r.headings, r.setter.anchorHeadings(tree)...)
	text.HTML = r.setter.finish(tree)
	return text
}

// rawCell shows a raw cell as JupyterLab does, as plain text, unless it is
// marked as meant for a web page.
func (r *reader) rawCell(cell *notebook.Cell) textCell {
	format, _ := cell.Metadata["raw_mimetype"].(string)
	if format == "" {
		format, _ = cell.Metadata["format"].(string)
	}
	switch format {
	case "text/html":
		return textCell{HTML: r.setter.finish(r.parser.html(cell.Source))}
	case "text/markdown":
		return textCell{HTML: r.setter.finish(r.parser.markdown(cell.Source))}
	}
	return textCell{Plain: trimBlankLines(cell.Source)}
}

// codeCell returns nil if the cell shows nothing.
func (r *reader) codeCell(cell *notebook.Cell) *codeCell {
	c := &codeCell{
		Number:        r.at.number,
		SourceFolded:  inputHidden(cell),
		OutputsFolded: cell.HasTag("hide-output") || jupyterFlag(cell, "outputs_hidden"),
	}
	captions, source := readOptions(r.at, r.parser)
	if source = trimBlankLines(source); source != "" && r.showsSource(cell) {
		c.Source = r.setter.listing(source, r.page.Notebook.Language())
	}
	r.at.folded = r.at.folded || c.OutputsFolded
	if len(cell.Outputs) > 0 && !cell.HasTag("remove-output") {
		c.Outputs = r.outputs.read(captions)
		captions.warnOfUnused()
	}
	if c.Source == nil && len(c.Outputs) == 0 {
		return nil
	}
	return c
}

func inputHidden(cell *notebook.Cell) bool {
	return cell.HasTag("hide-input") || jupyterFlag(cell, "source_hidden")
}

// jupyterFlag reports whether JupyterLab has set a flag in the cell's metadata.
func jupyterFlag(cell *notebook.Cell, name string) bool {
	jupyter, _ := cell.Metadata["jupyter"].(map[string]any)
	return jupyter[name] == true
}
