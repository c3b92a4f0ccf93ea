package reports

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/knightbook/reports/internal/markdown"
)

// This file writes text into Markdown so that every viewer shows it as text.

var (
	// simpleText matches words and numbers in which Markdown finds no syntax.
	simpleText = regexp.MustCompile(`^(?:\(|[-+]\d|[\pL\pN])(?:[\pL\pN ,.%()/+'?-]*[\pL\pN%)])?$`)

	// These match what would join with simple text to make syntax: an escape, an entity, a
	// formula, a reference, a link or a tag before it, and emphasis that begins or ends within a word.
	joinsAfter  = regexp.MustCompile(`(?:[\\&$@\]<]|[\pL\pN][*_~]+)$`)
	joinsBefore = regexp.MustCompile(`^(?:[@_]|[*~]+[\pL\pN])`)

	// listMarker matches the start of a line that is an item of a numbered list.
	listMarker = regexp.MustCompile(`^(?:[\s>]|[-+*]\s|\d+[.)]\s|\[\^\S+\]:)*\d+[.)]\s`)
)

// asProse returns the Markdown that shows a text in place of a part of the source.
// That is the text itself where it is safe, and else a span.
func asProse(text, source string, place markdown.Range) string {
	const near = 80 // bytes of context
	before, after := lineBefore(source[max(0, place.Start-near):], min(near, place.Start)), source[place.End:min(len(source), place.End+near)]
	startsList := len(listMarker.FindString(before+text+after+"\n")) > len(before)
	if simpleText.MatchString(text) && !strings.Contains(text, "www.") && !startsList && !joinsAfter.MatchString(before) && !joinsBefore.MatchString(after) {
		return text
	}
	return "<span>" + asMarkup(text) + "</span>"
}

// asMarkup escapes a text for the inside of an HTML element, whether or not Markdown is read there.
func asMarkup(text string) string {
	var out strings.Builder
	for _, c := range text {
		switch {
		case c == '$' || c == '\\':
			// MathJax looks for formulas once entities are read, but none reaches out of an element.
			fmt.Fprintf(&out, "<span>&#%d;</span>", c)
		case strings.ContainsRune("`*_~[]<>&|@{}:\n\r", c), c == '.' && strings.HasSuffix(out.String(), "www"):
			fmt.Fprintf(&out, "&#%d;", c)
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

var (
	noLineBreaks = strings.NewReplacer("\n", " ", "\r", " ")

	// outsideText steps out of \text for the symbols that MathJax refuses there. So it does for
	// a dollar sign: JupyterLab drops its backslash, and two in one \text would enclose a formula.
	outsideText = strings.NewReplacer(
		`\$`, `}{\$}\text{`,
		`\textbackslash{}`, `}{\backslash}\text{`, `\textasciicircum{}`, `}\hat{}\text{`, `\textasciitilde{}`, `}{\sim}\text{`)
)

// asPortableTeX is like [asTeX], for a formula in Markdown that KaTeX or MathJax may typeset.
func asPortableTeX(value string) string {
	tex := asTeX(noLineBreaks.Replace(value))
	if portable := outsideText.Replace(tex); portable != tex {
		return "{" + portable + "}"
	}
	return tex
}

// lineBefore returns the text between a place and the start of its line.
func lineBefore(source string, place int) string {
	return source[strings.LastIndexByte(source[:place], '\n')+1 : place]
}

// indentOf returns the spaces and the marks of quotations that begin the line of a place.
func indentOf(source string, place int) string {
	line := lineBefore(source, place)
	return line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
}
