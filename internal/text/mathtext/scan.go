package mathtext

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file holds the one rule for where a formula begins and ends. For dollar
// signs it is Pandoc's:
//
//   - $...$ is a formula if no space follows the first sign, and the next sign
//     has no space before it and no digit after it. So "$5 or $6" is text.
//   - $$...$$ is a formula, and so are \(...\), \[...\] and \begin{name}...\end{name}.
//   - A delimiter that is escaped, or inside braces, does not end a formula.
//   - No formula holds a blank line.
//
// Pages that run cells need the rule in JavaScript. That copy is formulas.js in
// package live, and a test holds it to this one.

// A Syntax is a kind of text that may hold formulas.
type Syntax int

const (
	// Text has no markup but its formulas.
	Text Syntax = iota

	// Markdown doubles the backslash of \( and \[. A dollar sign in code
	// is text, and no formula reaches past the end of an HTML element.
	Markdown
)

// A Kind says what a [Piece] is.
type Kind int

// The kinds of piece.
const (
	Words   Kind = iota // anything else
	Dollar              // an escaped dollar sign, shown as "$"
	Inline              // a formula within the line
	Display             // a formula on a line of its own
)

// A Piece is a part of a text.
type Piece struct {
	Kind      Kind
	Typed     string
	Delimiter int // the length of each of a formula's two; 0 for \begin and \end, which are TeX
}

// IsFormula reports whether the piece is a formula.
func (p Piece) IsFormula() bool { return p.Kind == Inline || p.Kind == Display }

// TeX returns a formula without its delimiters.
func (p Piece) TeX() string { return p.Typed[p.Delimiter : len(p.Typed)-p.Delimiter] }

// Pieces yields the pieces that make up a text.
func (s Syntax) Pieces(text string) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for rest := text; rest != ""; {
			piece := s.First(rest)
			if !yield(piece) {
				return
			}
			rest = rest[len(piece.Typed):]
		}
	}
}

// First returns the piece that a text begins with. The text must not be empty.
// Words end before each "<" and line break, where a caller may have rules of its own.
func (s Syntax) First(text string) Piece {
	slash := `\`
	if s == Markdown {
		slash = `\\`
	}
	var f Piece
	switch {
	case strings.HasPrefix(text, `\$`), strings.HasPrefix(text, slash+"$"):
		return Piece{Kind: Dollar, Typed: text[:strings.IndexByte(text, '$')+1]}
	case strings.HasPrefix(text, "$$"):
		f = s.between(text, "$$", "$$", Display)
	case text[0] == '$':
		f = s.betweenDollars(text)
	case strings.HasPrefix(text, slash+"("):
		f = s.between(text, slash+"(", slash+")", Inline)
	case strings.HasPrefix(text, slash+"["):
		f = s.between(text, slash+"[", slash+"]", Display)
	case strings.HasPrefix(text, begin):
		f = s.environment(text)
	}
	if f.IsFormula() {
		return f
	}
	n := s.skip(text)
	for n < len(text) && strings.IndexByte("$\\`<\n", text[n]) < 0 {
		n++
	}
	return Piece{Typed: text[:n]}
}

func (s Syntax) betweenDollars(text string) Piece {
	if first, _ := utf8.DecodeRuneInString(text[1:]); unicode.IsSpace(first) {
		return Piece{}
	}
	f := s.between(text, "$", "$", Inline)
	if !f.IsFormula() {
		return f
	}
	if after := text[len(f.Typed):]; endsInSpace(f.TeX()) || after != "" && '0' <= after[0] && after[0] <= '9' {
		return Piece{}
	}
	return f
}

// endsInSpace reports whether TeX ends in white space other than the command "\ ".
func endsInSpace(tex string) bool {
	rest := tex[:len(tex)-1]
	escaped := (len(rest)-len(strings.TrimRight(rest, `\`)))%2 == 1
	return strings.IndexByte(" \t\r\n", tex[len(rest)]) >= 0 && !escaped
}

const begin = `\begin{`

func (s Syntax) environment(text string) Piece {
	rest := strings.TrimLeftFunc(text[len(begin):], func(c rune) bool { return c == '*' || c < utf8.RuneSelf && unicode.IsLetter(c) })
	name := text[len(begin) : len(text)-len(rest)]
	if name == "" || !strings.HasPrefix(rest, "}") {
		return Piece{}
	}
	f := s.between(text, begin+name+"}", `\end{`+name+"}", Display)
	f.Delimiter = 0
	return f
}

// maxPassed is how many delimiters the search for a formula's end may pass. It
// keeps the time linear where many are opened and none is closed.
const maxPassed = 250

// between returns the formula from the opener that text begins with to its closer,
// or a zero Piece. Where braces hide every closer, the first one counts: that is a
// formula with a fault, which the typesetter will name.
func (s Syntax) between(text, opener, closer string, kind Kind) Piece {
	if strings.HasPrefix(text[len(opener):], closer) {
		return Piece{}
	}
	var hidden Piece
	braces, nested, passed := 0, 0, 0
	for i := len(opener); i < len(text) && passed < maxPassed; {
		rest, step := text[i:], 1
		switch {
		case strings.HasPrefix(rest, closer):
			f := Piece{kind, text[:i+len(closer)], len(opener)}
			switch {
			case nested > 0:
				nested--
			case braces == 0:
				return f
			case !hidden.IsFormula():
				hidden = f
			}
			passed++
		case strings.HasPrefix(rest, begin), strings.HasPrefix(rest, opener):
			if strings.HasPrefix(opener, begin) && strings.HasPrefix(rest, opener) {
				nested++
			}
			passed, step = passed+1, s.skip(rest)
		case atBlankLine(rest), s == Markdown && braces == 0 && (strings.HasPrefix(rest, "</") || strings.HasPrefix(rest, "<code>")):
			return hidden
		case rest[0] == '{':
			braces++
		case rest[0] == '}':
			braces = max(0, braces-1)
		case rest[0] == '\\', braces == 0:
			step = s.skip(rest)
		}
		i += step
	}
	return hidden
}

// skip returns the length of the escape or code span that text begins with, or else 1.
func (s Syntax) skip(text string) int {
	if text[0] == '\\' && len(text) > 1 && text[1] != '\n' {
		return 2
	}
	if s != Markdown || text[0] != '`' {
		return 1
	}
	opening := backticks(text)
	for i := opening; i < len(text) && !atBlankLine(text[i:]); {
		run := backticks(text[i:])
		if run == opening {
			return i + run
		}
		i += max(run, 1)
	}
	return opening
}

func backticks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }

// atBlankLine reports whether text begins with the line break before a blank line.
func atBlankLine(text string) bool {
	return text[0] == '\n' && strings.HasPrefix(strings.TrimLeft(text[1:], " \t\r"), "\n")
}
