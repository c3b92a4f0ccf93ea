// Package process runs the programs of a notebook session: it streams their
// output, serves GoNB's two display pipes, and sees to it that neither they
// nor their children outlive the session, even if the session is killed.
package process

import (
	"errors"
	"time"

	"example.com/knightbook/internal/protocol/display"
)

// A Command is a program to run.
type Command struct {
	Path  string
	Args  []string
	Dir   string
	Env   []string
	Stdin string

	// Stream receives the output as valid UTF-8; name is "stdout" or "stderr".
	// Display, if set, gives the program display pipes, and receives each
	// display after all the text that was written before it. No two calls
	// overlap, and none follows Run's return. An error kills the program and
	// is what Run returns.
	Stream  func(name, text string) error
	Display func(display.Message) error

	// MaxMessage is the most bytes that one display may take on the pipe.
	MaxMessage int

	// Grace is how long the program has to end by itself after it was
	// interrupted, or asked for its stacks when the context's deadline passed.
	// Without any it is killed at once.
	Grace time.Duration
}

// Reasons for which Run stops a program.
var (
	ErrTooLarge    = errors.New("a display is too large")
	ErrInteractive = errors.New("the program asked for a widget or an input box")
)
