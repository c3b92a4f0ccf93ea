package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/knightbook/internal/text/mathtext"
)

// Goldmark divides a source into blocks and table cells before any inline parser
// runs. This file keeps it from cutting through a formula when it does.

// outsideFormulas keeps block parsers from starting a block at a line inside a
// formula, such as "- b" or "=". A code fence still starts one.
func outsideFormulas(parsers []util.PrioritizedValue) []util.PrioritizedValue {
	for i, p := range parsers {
		if inner := p.Value.(parser.BlockParser); !bytes.ContainsRune(inner.Trigger(), '`') {
			parsers[i].Value = outsideFormula{inner}
		}
	}
	return parsers
}

type outsideFormula struct{ parser.BlockParser }

func (p outsideFormula) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if paragraph, ok := context.LastOpenedBlock().Node.(*ast.Paragraph); ok && paragraph.Lines().Len() > 0 {
		r := readingOf(reader, context)
		_, line := reader.Position()
		// The next item of a list ends a formula, unless that began at the margin, outside any item.
		if start, inside := r.formulaAround(paragraph, line.Start); inside &&
			(parent.Kind() != ast.KindList || strings.HasSuffix(r.source[:start], "\n")) {
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, context)
}

// A paragraphScan is how far the open paragraph has been searched for formulas.
type paragraphScan struct {
	node  ast.Node
	start int // of the last piece
	last  mathtext.Piece
}

// formulaAround reports whether a formula that begins in the paragraph extends
// over a later place in the source, and where that formula starts.
func (r *reading) formulaAround(paragraph ast.Node, place int) (start int, inside bool) {
	scan := &r.paragraph
	if scan.node != paragraph {
		*scan = paragraphScan{node: paragraph, start: paragraph.Lines().At(0).Start}
	}
	for scan.start+len(scan.last.Typed) <= place && place < len(r.source) {
		scan.start += len(scan.last.Typed)
		scan.last = firstPiece(r.source[scan.start:])
	}
	return scan.start, scan.last.IsFormula() && scan.start < place
}

// tables is goldmark's extension of that name, with one rule more: in a row that
// would have too many cells, a bar inside a formula does not end a cell.
type tables struct{}

func (t tables) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(
		parser.WithParagraphTransformers(util.Prioritized(t, 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)
	m.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(extension.NewTableHTMLRenderer(), 500)))
}

var delimiterRow = regexp.MustCompile(`^\s*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?\s*$`)

func (tables) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	source, lines := readingOf(reader, context).source, paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	for i := 1; i < len(lines); i++ {
		if row := source[lines[i].Start:lines[i].Stop]; delimiterRow.MatchString(row) {
			for _, line := range lines[i-1:] {
				if typed := source[line.Start:line.Stop]; cellsOf(typed) > cellsOf(row) {
					maskBars(reader.Source()[line.Start:line.Stop], typed)
				}
			}
			break
		}
	}
	extension.NewTableParagraphTransformer().Transform(paragraph, reader, context)
}

func cellsOf(row string) int {
	row = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(row), "|"), "|")
	return 1 + strings.Count(row, "|") - strings.Count(row, `\|`)
}

// maskBars overwrites the bars in a row's formulas in masked, the parser's copy of that row.
func maskBars(masked []byte, row string) {
	for at := 0; at < len(row); {
		piece := firstPiece(row[at:])
		if piece.IsFormula() {
			copy(masked[at:], strings.ReplaceAll(piece.Typed, "|", string(filler)))
		}
		at += len(piece.Typed)
	}
}
