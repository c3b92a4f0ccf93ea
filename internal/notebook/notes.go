package notebook

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

var (
	// colonFence matches a line that opens or closes one of Pandoc's fenced divs,
	// also in a list or a quotation. Only a line that opens one has attributes.
	colonFence = regexp.MustCompile(`^(?:[\s>]|[-+*]\s|\d+[.)]\s)*:{3,}\s*(.*?)[\s:]*$`)
	// otherAttribute matches a pair such as title="Some notes", and notesClass the
	// class "notes" in what is left.
	otherAttribute = regexp.MustCompile(`([\w-]+)=("(?:\\.|[^"\\])*"|'[^']*'|[^\s}]*)`)
	notesClass     = regexp.MustCompile(`(?i)(?:^|[\s{."'])notes(?:$|[\s}."'])`)
	// notesTag matches the start of the same in HTML, as reveal.js and Pandoc have it.
	notesTag = regexp.MustCompile(`(?i)<(?:aside|div)\s[^<>]*class=["']?(?:[^"'<>]*\s)?notes[\s"'>]`)
)

// WithoutNotes returns a shallow copy of the notebook that has no speaker notes to
// publish. Those are the cells whose slide type is "notes", and all that stands
// between "::: notes" or "::: {.notes}" and the ":::" that closes it, in whichever cell.
// An aside or a div of the class notes counts too, within its cell.
//
// Cells and lines keep their numbers. In a Markdown or raw cell the lines of the notes are
// left empty, and the values and attachments that only they used are dropped. A code
// cell in the notes keeps its source, as it may have to run, and gets the tag remove-cell.
//
// Notes that are never closed reach to the end of the notebook, and the warning says so.
func (nb *Notebook) WithoutNotes() (shown *Notebook, warning string) {
	copied := *nb
	copied.Cells = slices.Clone(nb.Cells)
	depth, opened := 0, "" // how many divs of the notes are open, and where the first began
	for i := range copied.Cells {
		c := &copied.Cells[i]
		slideshow, _ := c.Metadata["slideshow"].(object)
		wholeCell := slideshow["slide_type"] == "notes"
		if c.Type == Code {
			if wholeCell || depth > 0 {
				c.tagRemoved()
			}
			continue
		}
		code := codeLines(c.Source)
		lines := strings.Split(withoutNotesTags(c.Source, code), "\n")
		for n, line := range lines {
			if wholeCell || depth > 0 {
				lines[n] = ""
			}
			switch m := colonFence.FindStringSubmatch(plainSpaces(line)); {
			case m == nil || code[n]:
			case depth > 0 && m[1] == "":
				depth--
			case depth > 0:
				depth++
			case namesNotes(m[1]):
				depth, opened, lines[n] = 1, nb.Place(i+1, n+1), ""
			}
		}
		if source := strings.Join(lines, "\n"); source != c.Source {
			c.SetSource(strings.TrimRight(source, "\n"))
			if blank(source) {
				c.tagRemoved()
			}
		}
	}
	if depth > 0 {
		warning = opened + ": these speaker notes are never closed, so all below them is left out; end them with a line of :::"
	}
	return &copied, warning
}

// withoutNotesTags removes the HTML elements that are speaker notes, and keeps their line ends so
// that lines keep their numbers. Elements shown as code stay.
func withoutNotesTags(source string, code map[int]bool) string {
	for _, at := range slices.Backward(notesTag.FindAllStringIndex(source, -1)) {
		above, rest := source[:at[0]], source[at[0]:]
		inCodeSpan := strings.Count(above[strings.LastIndex(above, "\n")+1:], "`")%2 == 1
		if !inCodeSpan && !code[strings.Count(above, "\n")] {
			length := elementLength(rest)
			source = above + strings.Repeat("\n", strings.Count(rest[:length], "\n")) + rest[length:]
		}
	}
	return source
}

// elementLength returns how much of a text the HTML element at its start takes: all, if it is not closed.
func elementLength(text string) (length int) {
	tokens, name, depth := html.NewTokenizer(strings.NewReader(text)), "", 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		length += len(tokens.Raw())
		tag, _ := tokens.TagName()
		if name = cmp.Or(name, string(tag)); string(tag) == name && kind == html.EndTagToken {
			depth--
		} else if string(tag) == name {
			depth++
		}
		if depth == 0 {
			return length
		}
	}
	return len(text)
}

// namesNotes reports whether what follows the colons of a fenced div has the class
// "notes": as its first word, or in its braces. Any words after those are a title.
func namesNotes(opening string) bool {
	classes := otherAttribute.ReplaceAllStringFunc(opening, func(pair string) string {
		if classes, ok := strings.CutPrefix(pair, "class="); ok {
			return classes
		}
		return ""
	})
	word, _ := cutWord(classes)
	_, braced, _ := strings.Cut(classes, "{")
	braced, _, _ = strings.Cut(braced, "}")
	return notesClass.MatchString(word) || notesClass.MatchString(braced)
}

// codeLines returns the lines, counted from 0, that are in a block of code. It looks
// for them only where notes could be among them.
func codeLines(markdown string) map[int]bool {
	if !strings.Contains(markdown, ":::") && !notesTag.MatchString(markdown) {
		return nil
	}
	source, code := []byte(markdown), map[int]bool{}
	at, line := 0, 0
	_ = ast.Walk(proseParser.Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && (n.Kind() == ast.KindFencedCodeBlock || n.Kind() == ast.KindCodeBlock) {
			for _, segment := range n.Lines().Sliced(0, n.Lines().Len()) {
				if segment.Start < at { // the parser moves footnotes
					at, line = 0, 0
				}
				at, line = segment.Start, line+bytes.Count(source[at:segment.Start], []byte("\n"))
				code[line] = true
			}
		}
		return ast.WalkContinue, nil
	})
	return code
}

// tagRemoved gives the cell the tag remove-cell, in metadata of its own.
func (c *Cell) tagRemoved() {
	if c.HasTag("remove-cell") {
		return
	}
	tags, _ := c.Metadata["tags"].([]any)
	metadata := object{}
	maps.Copy(metadata, c.Metadata)
	metadata["tags"] = append(slices.Clone(tags), "remove-cell")
	c.Metadata = metadata
}
