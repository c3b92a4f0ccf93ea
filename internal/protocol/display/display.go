// Package display is the protocol by which a cell's program shows things. The
// writer is package show. The readers are GoNB, our runner, and a live page.
//
// On a machine, messages travel as gobs through GoNB's two named pipes. In a
// browser, each is passed as JSON to a function of the worker.
//
// A course folder carries its own copy of show, so readers must go on
// understanding what every released version writes.
package display

// A Message is one display. A DisplayID that was used before updates that display.
type Message struct {
	Data      map[string]any `json:"data"` // its forms, by MIME type
	Metadata  map[string]any `json:"metadata,omitempty"`
	DisplayID string         `json:"id"`
}

// MIME types of a display's forms.
const (
	TextMIME     = "text/plain"
	HTMLMIME     = "text/html"
	MarkdownMIME = "text/markdown"
	SetupMIME    = "application/vnd.knightbook.setup"      // marks the output that loads the figures' script
	ProgressMIME = "application/vnd.knightbook.progress"   // marks a progress bar
	InputMIME    = "application/vnd.knightbook.input+json" // holds an [Input]
)

// Environment variables of a cell's program.
const (
	PipeVariable     = "GONB_PIPE"      // the pipe to which it writes messages
	BackPipeVariable = "GONB_PIPE_BACK" // the pipe from which it reads acknowledgements

	// CellVariable tells a program that holds several cells which one to run.
	// Our runners always set it, and GoNB never does.
	CellVariable = "KNIGHTBOOK_CELL"

	// InputsVariable holds the values that a reader chose, as a JSON object from
	// each input's label to a number.
	InputsVariable = "KNIGHTBOOK_INPUTS"
)

// BrowserFunction names the global JavaScript function that receives messages in a browser.
const BrowserFunction = "knightbookDisplay"

// StopMark starts the report with which show stops a cell. Like a panic's, the
// report has a cause, a blank line and a stack, and exit status 2 follows.
const StopMark = "knightbook stop: "
