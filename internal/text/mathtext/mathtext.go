// Package mathtext finds the formulas in a text. It also marks them within plain
// text, such as a caption or a table heading, and writes such text for places with
// and without a typesetter.
//
// A marked formula lies between two Unicode noncharacters, which no real text
// holds, so a dollar sign or a backslash in unmarked text is never taken for TeX.
package mathtext

import (
	"html"
	"strings"
)

const opening, closing = "\ufdd0", "\ufdd1"

// Class is the class of a formula's element in [HTML].
const Class = "kf-math"

// Mark marks the formulas of a [Text]. Outside them, \$ becomes a dollar sign.
func Mark(text string) string {
	var b strings.Builder
	for piece := range Text.Pieces(text) {
		switch piece.Kind {
		case Words:
			b.WriteString(piece.Typed)
		case Dollar:
			b.WriteByte('$')
		default:
			b.WriteString(opening + piece.TeX() + closing)
		}
	}
	return b.String()
}

// Has reports whether text holds a marked formula.
func Has(text string) bool { return strings.Contains(text, opening) }

// Plain returns text with each formula as it would be typed without TeX: n²/(n+1).
func Plain(text string) string {
	return write(text, func(s string) string { return s }, Reading)
}

// HTML returns text as HTML. A formula is an element that holds its plain
// reading, and its TeX for a page to typeset.
func HTML(text string) string {
	return write(text, html.EscapeString, func(tex string) string {
		return `<span class="` + Class + `" data-tex="` + html.EscapeString(tex) + `">` + html.EscapeString(Reading(tex)) + `</span>`
	})
}

func write(text string, words, formula func(string) string) string {
	if !Has(text) {
		return words(text)
	}
	var b strings.Builder
	for Has(text) {
		before, rest, _ := strings.Cut(text, opening)
		tex, after, _ := strings.Cut(rest, closing)
		b.WriteString(words(before) + formula(tex))
		text = after
	}
	return b.String() + words(text)
}
