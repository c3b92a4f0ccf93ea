// Package show puts figures, tables, text and progress bars in the output of a
// notebook cell, and gives the reader inputs to change. It
// works on GoNB, on Knightbook's own kernel and runner, and in a live page.
// Outside a notebook the same calls print plain text.
//
// The package is for cells: where a library would return an error, it prints
// the error and ends the program, which fails the cell.
package show

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"example.com/knightbook/internal/protocol/display"
)

// A Drawing is what [Figure] shows. Package plot makes them.
type Drawing interface {
	// HTML returns the drawing, or the first mistake that was made in building it.
	HTML() (string, error)
	// String describes the drawing where HTML cannot be shown.
	String() string
}

// Figure shows a drawing. If the drawing holds an error, the cell stops with it.
func Figure(d Drawing) {
	if d == nil {
		stop(errors.New("show.Figure: there is no figure to show"))
	}
	forms := map[string]any{display.HTMLMIME: Must(d.HTML())}
	if s, ok := d.(interface{ IsSetup() bool }); ok && s.IsSetup() {
		forms[display.SetupMIME] = "1"
	}
	output(d.String(), forms)
}

// Markdown shows text as Markdown, with formulas between dollar signs.
func Markdown(text string) { output(text, map[string]any{display.MarkdownMIME: text}) }

// Must returns v. If err is not nil, it prints err and stops the cell instead.
//
//	route := show.Must(search.Route(target))
func Must[T any](v T, err error) T {
	if err != nil {
		stop(err)
	}
	return v
}

// stop ends the cell. Knightbook's runners get a report with a stack, in which
// they find the cell's line as they do for a panic.
func stop(err error) {
	if os.Getenv(display.CellVariable) != "" {
		fmt.Fprintf(os.Stderr, "%s%v\n\n%s", display.StopMark, err, debug.Stack())
		os.Exit(2)
	}
	fmt.Fprintln(os.Stderr, "error:", err)
	os.Exit(1)
}
