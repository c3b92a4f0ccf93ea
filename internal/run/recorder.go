package run

import (
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/toolchain"
)

// A recorder is the Sink that stores outputs in a notebook's cells, in a form
// that does not depend on timing. Two pipes do not tell which was written
// first, so the text between two displays becomes at most two outputs:
// standard output, then standard error.
type recorder struct {
	cell           *notebook.Cell
	tidy           func(string) string
	stdout, stderr strings.Builder
	slots          map[string]slot // by display ID
}

// A slot is where a display is recorded.
type slot struct {
	cell  *notebook.Cell
	index int
}

func newRecorder(tidy func(string) string) *recorder {
	return &recorder{tidy: tidy, slots: map[string]slot{}}
}

func (r *recorder) Stream(name, text string) {
	if name == "stdout" {
		r.stdout.WriteString(text)
	} else {
		r.stderr.WriteString(text)
	}
}

func (r *recorder) Display(d Display) {
	out := notebook.Output{Type: notebook.Display, Data: d.Data, Metadata: d.Metadata}
	if out.Transient() {
		return
	}
	if at, ok := r.slots[d.ID]; ok {
		at.cell.Outputs[at.index] = out
		return
	}
	r.flush()
	if d.ID != "" {
		r.slots[d.ID] = slot{r.cell, len(r.cell.Outputs)}
	}
	r.cell.Outputs = append(r.cell.Outputs, out)
}

// flush records the text since the last display.
func (r *recorder) flush() {
	add := func(name, text string) {
		if text != "" {
			r.cell.Outputs = append(r.cell.Outputs, notebook.Output{Type: notebook.Stream, Name: name, Text: r.tidy(text)})
		}
	}
	add("stdout", r.stdout.String())
	add("stderr", toolchain.WithoutDownloads(r.stderr.String()))
	r.stdout.Reset()
	r.stderr.Reset()
}

// discard drops all of the cell's outputs. No display may follow.
func (r *recorder) discard() {
	r.cell.Outputs = nil
	r.stdout.Reset()
	r.stderr.Reset()
}
