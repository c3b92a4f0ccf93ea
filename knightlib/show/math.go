package show

import "example.com/knightbook/internal/text/mathtext"

// Math marks the formulas in a text: TeX between dollar signs, with no space
// just inside them, and \$ for the sign itself. The result can be a table's
// heading or cell, or a figure's caption, title, note or name, where any other
// text is plain.
//
// A published page typesets the formulas. Elsewhere they read as n²/(n+1) does.
func Math(text string) string { return mathtext.Mark(text) }
