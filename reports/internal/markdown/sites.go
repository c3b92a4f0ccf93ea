package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"example.com/knightbook/internal/text/mathtext"
)

// These match Quarto's "{#eq-name}" and "{#tbl-name}", which may hold other
// attributes, and the start of a table's caption.
var (
	EquationLabel = regexp.MustCompile(`^\s*\{#(eq-[^\s{}]+)[^{}]*\}`)
	TableLabel    = regexp.MustCompile(`\s*\{#(tbl-[^\s{}]+)[^{}]*\}\s*$`)
	TableCaption  = regexp.MustCompile(`^(?:Table)?: +`)
)

// A Range is a part of a source, in bytes.
type Range struct{ Start, End int }

// Extent returns r. It makes a [Site] of each type that embeds a Range.
func (r Range) Extent() Range { return r }

// In returns that part of the source.
func (r Range) In(source string) string { return source[r.Start:r.End] }

// A Site is syntax that a page may show otherwise than other viewers do. It has one of the types below.
type Site interface{ Extent() Range }

type (
	// A ReferenceSite is one reference, or several in brackets.
	ReferenceSite struct {
		Range
		References []Reference
	}

	// A Reference has the name and the text of a [ReferenceElement].
	Reference struct{ Name, Typed string }

	// A CodeSite is code within a line, with its backticks.
	CodeSite struct {
		Range
		Code string
	}

	// A FormulaSite is a formula and any "{#eq-name}" after it. Where the piece spans
	// lines, it holds the marks of any quotation around it.
	FormulaSite struct {
		Range
		mathtext.Piece
		Label       string
		InParagraph bool // whether text after it may go on a new line
	}

	// A HeadingSite is the braces that end a heading, with the space before them.
	HeadingSite struct {
		Range
		Label string // may be ""
	}

	// A PictureSite is "![caption](file){#fig-name}".
	PictureSite struct {
		Range
		Label            string
		Caption, Address Range // the address has its brackets
	}

	// A TableSite is ": caption {#tbl-name}".
	TableSite struct {
		Range
		Label   string
		Caption Range
		IsRow   bool // whether no blank line parts it from the table
	}
)

// Sites returns those of a source, in order. The sites in a caption follow the one that holds them.
// Nothing in a block of code or in a [Verbatim] element is a site.
func Sites(source string, elsewhere Links) []Site {
	tree, r, _ := parse(source, elsewhere)
	_ = ast.Walk(tree, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.CodeSpan:
			r.addCode(n)
		case *ast.HTMLBlock:
			r.addFormulasIn(n)
			if strings.HasSuffix(strings.TrimSpace(rangeOf(n).In(source)), "</table>") {
				r.addCaptionBelow(n)
			}
		case *extensionast.Table:
			if !r.addCaptionRow(n) {
				r.addCaptionBelow(n)
			}
		}
		return ast.WalkContinue, nil
	})
	slices.SortStableFunc(r.sites, func(a, b Site) int { return a.Extent().Start - b.Extent().Start })
	return slices.DeleteFunc(r.sites, func(s Site) bool { return r.isVerbatim(s.Extent().Start) })
}

func (r *reading) isVerbatim(place int) bool {
	i, _ := slices.BinarySearchFunc(r.verbatims, place+1, func(s text.Segment, place int) int { return s.Start - place })
	return i > 0 && holds(r.verbatims[i-1], place)
}

// rangeOf returns the part of the source from a block's first line to its last.
func rangeOf(block ast.Node) Range {
	lines := block.Lines()
	if lines.Len() == 0 {
		return Range{}
	}
	whole := Range{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
	if html, ok := block.(*ast.HTMLBlock); ok && html.HasClosure() {
		whole.End = html.ClosureLine.Stop
	}
	return whole
}

// addBraces notes the braces of a heading or picture. Whether a picture is a site shows once the tree is whole.
func (r *reading) addBraces(owner ast.Node, braces Range) {
	label, _ := stringAttribute(owner, "id")
	before := len(strings.TrimRight(r.source[:braces.Start], " \t"))
	if owner.Kind() == ast.KindHeading {
		r.sites = append(r.sites, HeadingSite{Range{max(before, rangeOf(owner).Start), braces.End}, label})
		return
	}
	if r.pictures == nil {
		r.pictures = map[ast.Node]PictureSite{}
	}
	start := owner.Pos()
	r.pictures[owner] = PictureSite{Range{start, braces.End}, label, Range{start + len("!["), r.lastBracket}, Range{r.lastBracket + 1, before}}
}

func (r *reading) addCode(n *ast.CodeSpan) {
	first, ok := n.FirstChild().(*ast.Text)
	if !ok {
		return
	}
	var code strings.Builder
	last := first
	for part := n.FirstChild(); part != nil; part = part.NextSibling() {
		last = part.(*ast.Text)
		code.WriteString(r.source[last.Segment.Start:last.Segment.Stop])
	}
	closing := last.Segment.Stop + strings.IndexByte(r.source[last.Segment.Stop:], '`')
	end := len(r.source) - len(strings.TrimLeft(r.source[closing:], "`"))
	start := strings.LastIndexByte(r.source[:first.Segment.Start], '`') + 1 - (end - closing)
	r.sites = append(r.sites, CodeSite{Range{start, end}, code.String()})
}

var nextLine = regexp.MustCompile(`^[ \t]*\n[ \t>]*`)

// addFormula adds the formula that begins at a place in a block.
func (r *reading) addFormula(block ast.Node, at int, piece mathtext.Piece) {
	site := FormulaSite{Range: Range{at, at + len(piece.Typed)}, Piece: piece, InParagraph: ast.IsParagraph(block)}
	if after := r.source[site.End:rangeOf(block).End]; piece.Kind == mathtext.Display {
		gap := len(nextLine.FindString(after))
		if m := EquationLabel.FindStringSubmatch(after[gap:]); m != nil {
			site.Label, site.End = m[1], site.End+gap+len(m[0])
		}
	}
	r.sites = append(r.sites, site)
}

func (r *reading) addFormulasIn(block *ast.HTMLBlock) {
	for rest := rangeOf(block); rest.Start < rest.End; {
		piece := firstPiece(rest.In(r.source))
		if piece.IsFormula() {
			r.addFormula(block, rest.Start, piece)
		}
		rest.Start += len(piece.Typed)
	}
}

// captionIn returns the site of a block that is written as a labelled table's caption.
func (r *reading) captionIn(block ast.Node) (site TableSite, ok bool) {
	whole := rangeOf(block)
	typed := strings.TrimRight(whole.In(r.source), " \t\r\n")
	opening, label := TableCaption.FindString(typed), TableLabel.FindStringSubmatchIndex(typed)
	if opening == "" || label == nil {
		return site, false
	}
	return TableSite{
		Range:   Range{whole.Start, whole.Start + len(typed)},
		Label:   typed[label[2]:label[3]],
		Caption: Range{whole.Start + min(len(opening), label[0]), whole.Start + label[0]},
	}, true
}

func (r *reading) addCaptionBelow(table ast.Node) {
	if below, ok := table.NextSibling().(*ast.Paragraph); ok {
		if site, ok := r.captionIn(below); ok {
			r.sites = append(r.sites, site)
		}
	}
}

// addCaptionRow reports whether the table's last row is its caption. The site is then the whole row.
func (r *reading) addCaptionRow(table ast.Node) bool {
	row, ok := table.LastChild().(*extensionast.TableRow)
	if !ok || !row.HasChildren() {
		return false
	}
	site, ok := r.captionIn(row.FirstChild())
	if !ok {
		return false
	}
	if before := strings.TrimRight(r.source[:site.Start], " \t"); strings.HasSuffix(before, "|") {
		site.Start = len(before) - 1
	}
	rest, _, _ := strings.Cut(r.source[site.End:], "\n")
	site.End, site.IsRow = site.End+len(rest), true
	r.sites = append(r.sites, site)
	return true
}
