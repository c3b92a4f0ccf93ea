// Package notebook reads and writes Jupyter notebooks (.ipynb).
package notebook

import "strings"

// Cell types. A notebook from a later format may hold others.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// Output types. A notebook from a later format may hold others.
const (
	Stream  = "stream"
	Display = "display_data"
	Result  = "execute_result"
	Error   = "error"
)

// A Notebook is a list of cells and what describes them.
type Notebook struct {
	Path     string // where it was read from, as the user named it
	Minor    int    // the x of format 4.x
	Metadata map[string]any
	Cells    []Cell
	Extra    map[string]any // fields that we do not know, kept for writing
}

// A Cell is a piece of prose or code. Messages number cells from 1, counting
// cells of every type.
type Cell struct {
	Type        string
	ID          string
	Source      string // lines end in \n
	Metadata    map[string]any
	Attachments map[string]Bundle
	Count       int // the execution count; 0 if the cell was not run
	Outputs     []Output
	Extra       map[string]any
}

// An Output is one thing that a code cell printed, displayed or failed with.
type Output struct {
	Type string

	Name, Text string // Stream: "stdout" or "stderr", and what was written

	Data     Bundle // Display and Result
	Metadata map[string]any

	ErrName, ErrValue string // Error
	Traceback         []string

	Extra map[string]any
}

// A Bundle holds the forms of one value by MIME type. Text is one string,
// binary data is one base64 string, and the JSON types hold decoded JSON.
type Bundle map[string]any

// Text returns the form of the given MIME type, if it is there as a string.
func (b Bundle) Text(mime string) (string, bool) {
	s, ok := b[mime].(string)
	return s, ok
}

// HasTag reports whether the cell carries the tag, which is given with
// hyphens and may be spelled with underscores in the notebook.
func (c *Cell) HasTag(tag string) bool {
	tags, _ := c.Metadata["tags"].([]any)
	for _, t := range tags {
		if s, ok := t.(string); ok && strings.ReplaceAll(s, "_", "-") == tag {
			return true
		}
	}
	return false
}
