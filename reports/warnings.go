package reports

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/knightbook/internal/notebook"
)

// warnings are those of one notebook, in order and without repeats.
type warnings struct {
	notebook *Notebook
	list     []string
	seen     map[string]bool
	count    int // calls of addAt
}

// maxPlaced is how many warnings may search their cell for a line. Without a
// limit, a long cell that is full of faults would take quadratic time.
const maxPlaced = 1000

// addAt warns of something that is typed in the cell of this number, or of the
// whole notebook if the number is 0. In a text file, the warning names the line.
func (w *warnings) addAt(number int, typed, text string) {
	nb := w.notebook
	place := nb.Path
	switch {
	case number == 0:
	case nb.Cells[number-1].Line == 0:
		place += fmt.Sprintf(", cell %d", number)
	case w.count < maxPlaced:
		source := nb.Cells[number-1].Source
		before := source[:max(0, strings.Index(source, typed))]
		place = nb.Place(number, 1+strings.Count(before, "\n"))
	default:
		place = nb.Place(number, 0)
	}
	w.count++
	w.add(place, text)
}

func (w *warnings) add(place, text string) { w.addPlaced(place + ": " + text) }

// addPlaced adds a warning that already begins with its place.
func (w *warnings) addPlaced(warning string) {
	// A warning quotes the notebook and goes to a terminal, so it must hold no control codes.
	warning = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, warning)
	if !w.seen[warning] {
		w.seen[warning] = true
		w.list = append(w.list, warning)
	}
}

// A cursor is the cell that is being read. All the parts of a [reader] share
// one, and warn through it.
type cursor struct {
	notebook *Notebook
	cell     *notebook.Cell // nil before the first cell and after the last
	number   int            // the cell's, from 1
	folded   bool           // whether what is being read starts inside a closed fold
	warnings *warnings
}

func newCursor(nb *Notebook) *cursor {
	return &cursor{notebook: nb, warnings: &warnings{notebook: nb, seen: map[string]bool{}}}
}

func (c *cursor) enter(number int) { c.cell, c.number = &c.notebook.Cells[number-1], number }

func (c *cursor) leave() { c.cell, c.number = nil, 0 }

// warn warns of the cell as a whole.
func (c *cursor) warn(format string, args ...any) { c.warnAt("", format, args...) }

// warnAt warns of something that is typed in the cell.
func (c *cursor) warnAt(typed, format string, args ...any) {
	c.warnings.addAt(c.number, typed, fmt.Sprintf(format, args...))
}

// warnLine warns of a line of the cell, counted from 1.
func (c *cursor) warnLine(line int, text string) {
	c.warnings.add(c.notebook.Place(c.number, line), text)
}

// note returns a sentence for the reader, and also gives it to the author as a warning.
func (c *cursor) note(format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	c.warn("%s", strings.ToLower(text[:1])+strings.TrimSuffix(text[1:], "."))
	return text
}
