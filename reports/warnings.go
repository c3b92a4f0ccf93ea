package reports

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// note returns a remark for the reader, and gives it to the author as a warning.
func (a *article) note(format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	a.warn("%s", strings.ToLower(text[:1])+strings.TrimSuffix(text[1:], "."))
	return `<p class="note">` + html.EscapeString(text) + "</p>"
}

func (a *article) warn(format string, args ...any) { a.warnAt("", format, args...) }

// maxPlaced is how many warnings may search their cell for a line, which keeps
// the time in step with the text.
const maxPlaced = 1000

// warnAt warns of something that is typed in the current cell. In a text file it
// names that line.
func (a *article) warnAt(typed, format string, args ...any) {
	place := a.Notebook.Path
	switch {
	case a.cell == nil:
	case a.cell.Line == 0:
		place += fmt.Sprintf(", cell %d", a.number)
	case a.warnCount < maxPlaced:
		at := max(0, strings.Index(a.cell.Source, typed))
		place = a.Notebook.Place(a.number, 1+strings.Count(a.cell.Source[:at], "\n"))
	default:
		place = a.Notebook.Place(a.number, 0)
	}
	a.warnCount++
	a.addWarning(place + ": " + fmt.Sprintf(format, args...))
}

// warnLine warns of a line of the current cell, counted from 1.
func (a *article) warnLine(line int, text string) {
	a.addWarning(a.Notebook.Place(a.number, line) + ": " + text)
}

func (a *article) addWarning(text string) {
	// A warning quotes the notebook, and goes to a terminal.
	warning := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	if !a.warned[warning] {
		a.warned[warning] = true
		a.warnings = append(a.warnings, warning)
	}
}

func (a *article) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}
