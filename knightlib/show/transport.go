package show

import (
	"fmt"
	"strings"
	"sync"

	"example.com/knightbook/internal/protocol/display"
)

// A transport takes one display to the notebook.
type transport func(display.Message) error

// notebook returns the program's transport, or nil outside a notebook.
var notebook = sync.OnceValues(connect)

// send passes a display on, and reports whether there was a notebook to take it.
func send(m display.Message) bool {
	deliver := Must(notebook())
	if deliver == nil {
		return false
	}
	if err := deliver(m); err != nil {
		stop(err)
	}
	return true
}

// output shows text in a notebook together with a richer form of it, and
// elsewhere prints the text.
func output(text string, forms map[string]any) {
	forms[display.TextMIME] = text
	if !send(display.Message{Data: forms}) {
		fmt.Println(strings.TrimSuffix(text, "\n"))
	}
}
