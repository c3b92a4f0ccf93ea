// Package show puts figures, tables, text and progress bars in the output of a
// notebook cell. It works on GoNB and on Knightbook's own kernel and runner.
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
	"strings"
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
	data := map[string]any{mimeHTML: Must(d.HTML()), mimeText: d.String()}
	if s, ok := d.(interface{ IsSetup() bool }); ok && s.IsSetup() {
		data[mimeSetup] = "1"
	}
	display(data)
}

// Markdown shows text as Markdown, with formulas between dollar signs.
func Markdown(text string) { display(map[string]any{mimeMarkdown: text, mimeText: text}) }

// Must returns v. If err is not nil, it prints err and stops the cell instead.
//
//	route := show.Must(search.Route(target))
func Must[T any](v T, err error) T {
	if err != nil {
		stop(err)
	}
	return v
}

// stop ends the cell. Knightbook's runner, which sets runnerVariable, reads the
// report that it gets as it reads a panic's, and shows the cell's line for the stack.
func stop(err error) {
	if os.Getenv(runnerVariable) != "" {
		fmt.Fprintf(os.Stderr, "knightbook stop: %v\n\n%s", err, debug.Stack())
		os.Exit(2)
	}
	fmt.Fprintln(os.Stderr, "error:", err)
	os.Exit(1)
}

// display sends one output to the notebook, or else prints its plain text.
func display(data map[string]any) {
	if p := Must(notebook()); p != nil {
		if err := p.send(data, ""); err != nil {
			stop(err)
		}
		return
	}
	text, _ := data[mimeText].(string)
	fmt.Println(strings.TrimSuffix(text, "\n"))
}
