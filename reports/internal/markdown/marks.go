package markdown

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A footnote or a reference can point into another cell, so the HTML only marks
// them, with these elements. Each has a [NameAttribute].
const (
	NoteElement      = "knightbook-note"      // holds the text of "[^name]: text"
	NoteMarkElement  = "knightbook-note-mark" // holds "[^name]"
	ReferenceElement = "knightbook-reference" // holds "@fig-name", "-@fig-name", "Fig. @fig-name", "\eqref{name}" or the like

	NameAttribute = "data-name"
)

// marks is the goldmark extension that writes those elements.
type marks struct{}

var kindMark = ast.NewNodeKind("Mark")

type markNode struct {
	ast.BaseInline
	element, typed, name string
}

func (n *markNode) Kind() ast.NodeKind { return kindMark }

func (n *markNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// noteParser leaves a footnote where it stands. Goldmark's own gathers the notes
// of one cell, and drops those that the cell does not use.
type noteParser struct{ parser.BlockParser }

func (noteParser) Close(ast.Node, text.Reader, parser.Context) {}

func (m marks) Extend(md goldmark.Markdown) {
	md.Parser().AddOptions(
		parser.WithBlockParsers(util.Prioritized(noteParser{extension.NewFootnoteBlockParser()}, 999)),
		parser.WithInlineParsers(util.Prioritized(m, 101)),
	)
	md.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(m, 50)))
}

func (marks) Trigger() []byte { return []byte{'[', '!', '@', '\\', ']'} }

// label matches what follows the "@" of a reference, which Quarto lets begin with a capital.
const label = `((?:[Ff]ig|[Tt]bl|[Ee]q|[Ss]ec)-[\pL\pN_-]*[\pL\pN])`

// bracketedItem matches a reference in brackets: it may follow a minus, or the words to put before its number.
const bracketedItem = `(?:-|\pL[\pL. ]{0,30} )?@` + label

var (
	noteMark     = regexp.MustCompile(`^\[\^([^\s\[\]]{1,100})\]`)
	reference    = regexp.MustCompile(`^@` + label)
	bracketed    = regexp.MustCompile(`^\[(` + bracketedItem + `(?:; *` + bracketedItem + `)*)\](?:[^(\[]|$)`)
	texReference = regexp.MustCompile(`^\\(?:eq)?ref\{([^{}\n]{1,100})\}`)
)

func (marks) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	r := readingOf(block, context)
	line, segment := block.PeekLine()
	var n ast.Node
	var references []Reference
	length := 0
	switch line[0] {
	case ']': // goldmark does not keep where a picture's caption ends
		r.lastBracket = segment.Start
	case '!': // "Yes![^1]" does not begin a picture
		if noteMarkAt(line[1:]) != nil {
			n, length = ast.NewTextSegment(segment.WithStop(segment.Start+1)), 1
		}
	case '[':
		if m := noteMarkAt(line); m != nil {
			n, length = newMark(NoteMarkElement, string(line[:m[1]]), string(line[m[2]:m[3]])), m[1]
		} else if m := bracketed.FindSubmatch(line); m != nil {
			for item := range strings.SplitSeq(string(m[1]), ";") {
				references = append(references, quartoReference(strings.TrimSpace(item)))
			}
			length = len(m[1]) + len("[]")
		}
	case '@':
		if m := reference.Find(line); m != nil && beginsWord(block.PrecendingCharacter()) {
			references, length = []Reference{quartoReference(string(m))}, len(m)
		}
	default:
		if m := texReference.FindSubmatch(line); m != nil {
			references, length = []Reference{{Name: string(m[1]), Typed: string(m[0])}}, len(m[0])
		}
	}
	for _, reference := range references {
		if n != nil {
			parent.AppendChild(parent, n)
			parent.AppendChild(parent, plainText(", "))
		}
		n = newMark(ReferenceElement, reference.Typed, reference.Name)
	}
	if references != nil {
		r.sites = append(r.sites, ReferenceSite{Range{segment.Start, segment.Start + length}, references})
	}
	if n != nil {
		block.Advance(length)
	}
	return n
}

// beginsWord reports whether an "@" after this character is not part of an email or web address.
func beginsWord(before rune) bool {
	return !unicode.IsLetter(before) && !unicode.IsNumber(before) && before != '/'
}

func quartoReference(typed string) Reference {
	_, name, _ := strings.Cut(typed, "@")
	return Reference{Name: strings.ToLower(name[:1]) + name[1:], Typed: typed}
}

func newMark(element, typed, name string) ast.Node {
	n := &markNode{element: element, typed: typed, name: name}
	n.AppendChild(n, plainText(typed)) // for a picture's alt text
	return n
}

// plainText returns a node whose text is shown as it is.
func plainText(words string) ast.Node {
	n := ast.NewString([]byte(words))
	n.SetRaw(true)
	return n
}

// noteMarkAt matches a footnote's mark, but not the link "[^1](address)".
func noteMarkAt(line []byte) []int {
	m := noteMark.FindSubmatchIndex(line)
	if m == nil || m[1] < len(line) && line[m[1]] == '(' {
		return nil
	}
	return m
}

func (marks) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindMark, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if n := node.(*markNode); entering {
			fmt.Fprintf(w, `<%s %s="%s">%s</%[1]s>`, n.element, NameAttribute, html.EscapeString(n.name), html.EscapeString(n.typed))
		}
		return ast.WalkSkipChildren, nil
	})
	r.Register(extensionast.KindFootnote, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			fmt.Fprintf(w, `<%s %s="%s">`, NoteElement, NameAttribute, html.EscapeString(string(node.(*extensionast.Footnote).Ref)))
		} else {
			fmt.Fprintf(w, "</%s>", NoteElement)
		}
		return ast.WalkContinue, nil
	})
}
