package markdown

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// unread warns of syntax that Quarto or JupyterLab would read, and that a page
// shows as typed. It is an inline parser that consumes no input. Being one, it is
// never shown code, formulas, addresses or anything that another parser has read.
type unread struct{}

const unreadTriggers = ":{[@^$"

func (unread) Trigger() []byte { return []byte(unreadTriggers) }

func (unread) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	r := readingOf(block, context)
	if rest, at := r.rest(parent, block); !r.isVerbatim(at) {
		r.checkRead(rest, at, context)
	}
	return nil
}

var (
	fencedDiv  = regexp.MustCompile(`^:{3,}[ \t]*[{\pL][^\n]*`)
	linePrefix = regexp.MustCompile(`^(?:[\s>]|[-+*]\s|\d+[.)]\s)*$`)
	shortcode  = regexp.MustCompile(`^\{\{<[^\n]{0,200}?(?:>\}\}|\n|$)`)
	inlineNote = regexp.MustCompile(`^\^\[[^\]]{1,80}\]?`)
	// otherBraces matches attributes, also those that are malformed.
	otherBraces = regexp.MustCompile(`^\{\s*(?:[#.=]\pL|\pL[\w-]*=)[^{}]{0,200}\}`)
	// ownLabel matches the labels that package reports takes from the text.
	ownLabel = regexp.MustCompile(`^\{#(?:tbl|eq)-`)

	citation     = regexp.MustCompile(`^(\[(?:[^\[\]@]{0,80}[\s;])?-?(@\w[^\[\]]{0,200})\])(?:[^(\[]|$)`)
	citationKey  = regexp.MustCompile(`@\w(?:[\w:./-]{0,100}\w)?`)
	bareCitation = regexp.MustCompile(`^` + citationKey.String())
	otherLabel   = regexp.MustCompile(`(?i)^@(?:lst|tip|nte|wrn|imp|cau|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg)-\w`)

	// spacedFormula matches two dollar signs that only a space keeps from being a formula.
	spacedFormula = regexp.MustCompile(`^(\$(?: [^$\n]{0,200}[^$\s\\] ?|[^$\n]{0,200}[\\^_=+][^$\n]{0,200} )\$)(?:[^\pL\pN\\]|$)`)
	cellFence     = regexp.MustCompile(`^\{(?:=\w+|r|python|julia|ojs|dot)[\s,}]`)
)

// checkRead warns if rest, at a place in the source, begins with syntax that is not read.
func (r *reading) checkRead(rest string, at int, context parser.Context) {
	if holds(r.lastWarning, at) {
		return
	}
	before, _ := utf8.DecodeLastRuneInString(r.source[:at])
	found := func(what, typed, advice string) bool {
		if typed != "" {
			r.warn(at, typed, fmt.Sprintf("%s %s is shown as typed: %s", what, Quote(typed), advice))
			r.lastWarning = text.NewSegment(at, at+len(typed))
		}
		return typed != ""
	}
	switch rest[0] {
	case ':':
		if before != ':' && strings.HasPrefix(rest, ":::") && r.beginsLine(at) {
			found("the block", fencedDiv.FindString(rest), `Quarto's ::: blocks are not read; for a callout, write "> [!NOTE]"`)
		}
	case '{':
		if found("the shortcode", shortcode.FindString(rest), "Quarto's shortcodes are not read") || ownLabel.MatchString(rest) {
			return
		}
		if strings.HasPrefix(rest, "{#") || strings.HasPrefix(rest, "{.") || strings.ContainsRune("])`", before) {
			found("the text", otherBraces.FindString(rest), `braces are read after a picture or a heading, in the form {#name key="value"}`)
		}
	case '^':
		found("the footnote", inlineNote.FindString(rest), `write [^name] here, and "[^name]: text" below`)
	case '[':
		if m := citation.FindStringSubmatch(rest); m != nil && cites(m[2]) {
			if _, isLink := context.Reference(util.ToLinkReference([]byte(m[1][1 : len(m[1])-1]))); !isLink {
				found("the citation", m[1], noBibliographies)
			}
		}
	case '@':
		switch key := bareCitation.FindString(rest); {
		case !beginsWord(before), reference.MatchString(rest):
		case otherLabel.MatchString(key):
			found("the reference", key, "only fig-, tbl-, eq- and sec- labels are read")
		case found("the citation", key, noBibliographies):
			r.warnings[len(r.warnings)-1].IfCiting = true
		}
	case '$':
		if m := spacedFormula.FindStringSubmatch(rest); m != nil && !unicode.IsLetter(before) && !unicode.IsNumber(before) {
			found("the text", m[1], `for a formula, leave no space inside its dollar signs; for the sign itself, write \$`)
		}
	}
}

const noBibliographies = "there are no bibliographies, so use a footnote"

// cites reports whether a text has an "@key" that is no reference to a label.
func cites(text string) bool {
	for _, key := range citationKey.FindAllString(text, -1) {
		if !reference.MatchString(key) && !otherLabel.MatchString(key) {
			return true
		}
	}
	return false
}

// beginsLine reports whether only the marks of quotations and lists stand before a place.
func (r *reading) beginsLine(at int) bool {
	const reach = 100
	before := r.source[max(0, at-reach):at]
	return linePrefix.MatchString(before[strings.LastIndexByte(before, '\n')+1:])
}

// Transform looks where no inline parser does: at blocks of HTML, and the opening lines of fences.
func (unread) Transform(document *ast.Document, reader text.Reader, context parser.Context) {
	r := readingOf(reader, context)
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := n.(type) {
		case *ast.HTMLBlock:
			if lines := n.Lines(); entering && lines.Len() > 0 {
				r.checkHTML(lines.At(0).Start, lines.At(lines.Len()-1).Stop, context)
			}
		case *ast.FencedCodeBlock:
			if entering && n.Info != nil {
				if info := r.source[n.Info.Segment.Start:n.Info.Segment.Stop]; cellFence.MatchString(info) {
					r.warn(n.Info.Segment.Start, info, fmt.Sprintf("the block %s is shown as code: Quarto's cells and raw blocks are not read", Quote(info)))
				}
			}
		}
		return ast.WalkContinue, nil
	})
}

func (r *reading) checkHTML(from, to int, context parser.Context) {
	for from < to {
		piece := firstPiece(r.source[from:to])
		if !piece.IsFormula() && piece.Typed[0] != '`' && markupLength(piece.Typed) == 0 {
			for i, c := range piece.Typed {
				if strings.ContainsRune(unreadTriggers, c) && (i != 1 || piece.Typed[0] != '\\') {
					r.checkRead(r.source[from+i:to], from+i, context)
				}
			}
		}
		from += len(piece.Typed)
	}
}

// Quote returns a piece of source for a message: on one line, and not too long.
func Quote(typed string) string {
	const limit = 60
	runes := []rune(strings.Join(strings.Fields(typed), " "))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}
