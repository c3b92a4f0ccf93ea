// Package markdown turns a notebook's Markdown into HTML: GitHub's dialect, with
// the formulas and the picture names that JupyterLab adds to it, and Quarto's
// references and attributes.
//
// A line break in a script and a space in a picture's name would mislead the
// parser, so it reads a source in which they are masked. The syntax tree holds
// only places in the source, and is rendered once the true bytes are back.
package markdown

import (
	"bufio"
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var dialect = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(outsideFormulas(parser.DefaultBlockParsers())...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Linkify, extension.Strikethrough, extension.TaskList, tables{}, formulas{}, marks{}),
	goldmark.WithParserOptions(
		parser.WithInlineParsers(util.Prioritized(attributes{}, 110), util.Prioritized(unread{}, 120)),
		parser.WithASTTransformers(util.Prioritized(attributes{}, 100), util.Prioritized(unread{}, 110)),
	),
	goldmark.WithRendererOptions(html.WithUnsafe()),
)

// A Warning tells of something that is not shown as its author meant it.
type Warning struct {
	Line  int    // from 1
	Typed string // what stands there
	Text  string

	// IfCiting says that the warning applies only to a notebook with a bibliography.
	// In any other, "@name" more likely mentions a person than cites a work.
	IfCiting bool

	at int // its place in the source
}

// HTML converts the source. HTML in it passes through unchecked, and each formula
// becomes a [FormulaElement]. A link that the source does not define is looked up elsewhere.
func HTML(source string, elsewhere Links) (string, []Warning) {
	tree, state, buffer := parse(source, elsewhere)

	// Left to itself, goldmark would allocate a 4 KB buffer for every cell.
	var out strings.Builder
	_ = dialect.Renderer().Render(bufio.NewWriterSize(&out, 256), buffer, tree) // only the writer can fail
	return out.String(), state.placedWarnings()
}

// parse returns the syntax tree, what our parsers noted, and the bytes to render the tree from.
func parse(source string, elsewhere Links) (ast.Node, *reading, []byte) {
	buffer := []byte(source)
	if strings.Contains(source, "</script>") {
		maskScripts(buffer)
	}
	maskPictureNames(buffer)
	context := linkContext{parser.NewContext(), elsewhere}
	state := &reading{source: source}
	context.Set(readingKey, state)
	tree := dialect.Parser().Parse(text.NewReader(buffer), parser.WithContext(context))
	copy(buffer, source)
	return tree, state, buffer
}

// A reading is what our parsers share while they read one source.
type reading struct {
	source   string
	warnings []Warning
	sites    []Site

	paragraph   paragraphScan
	verbatims   []text.Segment           // the tags met within lines, each with its content if it is <code> or the like
	lastBracket int                      // the place of the last "]"
	pictures    map[ast.Node]PictureSite // those with braces
	lastWarning text.Segment             // the unread syntax last warned of; its parts get no further warnings
}

var readingKey = parser.NewContextKey()

func readingOf(reader text.Reader, context parser.Context) *reading {
	return context.ComputeIfAbsent(readingKey, func() any { return &reading{source: string(reader.Source())} }).(*reading)
}

// rest returns the source from an inline parser's place to the end of its block, and that place.
func (r *reading) rest(parent ast.Node, block text.Reader) (string, int) {
	_, here := block.Position()
	return r.source[here.Start:parent.Lines().At(parent.Lines().Len()-1).Stop], here.Start
}

// advanceTo moves an inline parser to a place in the source, and returns the text
// that it passed, without the marks of any quotation or list around it.
func advanceTo(block text.Reader, source string, end int) string {
	var passed strings.Builder
	for {
		_, line := block.Position()
		passed.WriteString(source[line.Start:max(line.Start, min(line.Stop, end))])
		if end <= line.Stop {
			block.Advance(line.Padding + max(0, end-line.Start))
			return passed.String()
		}
		block.AdvanceLine()
	}
}

func (r *reading) warn(at int, typed, text string) {
	r.warnings = append(r.warnings, Warning{Typed: typed, Text: text, at: at})
}

// placedWarnings returns the warnings in the order of the source, with their lines.
func (r *reading) placedWarnings() []Warning {
	slices.SortStableFunc(r.warnings, func(a, b Warning) int { return a.at - b.at })
	at, line := 0, 1
	for i, w := range r.warnings {
		at, line = w.at, line+strings.Count(r.source[at:w.at], "\n")
		r.warnings[i].Line = line
	}
	return r.warnings
}

// maskScripts puts each script that starts in a block of HTML on one line. A blank
// line in the script would end the block, and the rest would be read as Markdown.
func maskScripts(source []byte) {
	var lines []text.Segment
	_ = ast.Walk(dialect.Parser().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if block, ok := n.(*ast.HTMLBlock); ok && entering && block.HTMLBlockType >= ast.HTMLBlockType6 {
			lines = append(lines, n.Lines().Sliced(0, n.Lines().Len())...)
		}
		return ast.WalkContinue, nil
	})
	masked := 0
	for _, line := range lines {
		for from := max(line.Start, masked); from < line.Stop; from = masked {
			start := bytes.Index(source[from:line.Stop], []byte("<script"))
			if start < 0 {
				break
			}
			start += from
			length := bytes.Index(source[start:], []byte("</script>"))
			if length < 0 {
				return
			}
			masked = start + length
			copy(source[start:masked], bytes.ReplaceAll(source[start:masked], []byte("\n"), []byte(" ")))
		}
	}
}

// filler is the byte that masks another from the parser.
const filler = 'x'

// pictureName matches the address of a picture. JupyterLab writes the name of a
// pasted or dropped file as it is, spaces and all.
var pictureName = regexp.MustCompile(`(?i)!\[[^\]\n]*\]\(([^\s<>"\[\]][^\n<>"\[\]]*?\.(?:png|jpe?g|gif|svg|webp|bmp|avif))(?:\)| +")`)

func maskPictureNames(source []byte) {
	for _, m := range pictureName.FindAllSubmatchIndex(source, -1) {
		name := source[m[2]:m[3]]
		if bytes.Count(name, []byte("(")) != bytes.Count(name, []byte(")")) {
			continue
		}
		for i, c := range name {
			if c == ' ' {
				name[i] = filler
			}
		}
	}
}
