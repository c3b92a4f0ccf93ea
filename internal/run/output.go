package run

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
)

// Limits on one cell's output.
const (
	maxOutput   = notebook.MaxOutputSize // bytes of text and displays
	maxDisplays = 10_000

	// MaxLiveText is the bytes of text at which a Session stops a cell. It keeps
	// below the rate at which Jupyter's server stops passing text on, which is 3 MB in three seconds.
	MaxLiveText = 2_000_000
)

// ErrTooMuchOutput is matched by the error of a cell that was stopped for the
// amount that it printed or displayed, or tried to put in one figure.
var ErrTooMuchOutput = errors.New("too much output")

func tooMuch(format string, args ...any) error {
	return fmt.Errorf("%w: the cell was stopped at the limit of %s", ErrTooMuchOutput, fmt.Sprintf(format, args...))
}

// An output passes one cell's output to a sink, within the limits.
type output struct {
	sink     Sink
	shown    map[string]bool // the session's display IDs
	textLeft int
	total    int
	displays int
	sizes    map[string]int // by ID, the size of a display's latest version
	stderr   string         // the end of what was written there

	printed map[string]*strings.Builder // in a live session, the text of each stream
}

func (s *Session) newOutput(sink Sink) *output {
	o := &output{sink: sink, shown: s.displays, textLeft: maxOutput, sizes: map[string]int{}}
	if s.whole == nil {
		o.textLeft, o.printed = MaxLiveText, map[string]*strings.Builder{"stdout": {}, "stderr": {}}
	}
	return o
}

func (o *output) stream(name, text string) error {
	if len(text) > o.textLeft && o.total+len(text) <= maxOutput {
		o.sink.Stream(name, strings.ToValidUTF8(text[:o.textLeft], ""))
		return tooMuch("%d MB of text", MaxLiveText/1_000_000)
	}
	if err := o.grow(len(text)); err != nil {
		return err
	}
	o.textLeft -= len(text)
	if printed := o.printed[name]; printed != nil {
		printed.WriteString(text)
	}
	if name == "stderr" {
		o.stderr += text[max(0, len(text)-cell.StderrKept):]
		o.stderr = o.stderr[max(0, len(o.stderr)-cell.StderrKept):]
	}
	o.sink.Stream(name, text)
	return nil
}

func (o *output) grow(bytes int) error {
	if o.total += bytes; o.total > maxOutput {
		return tooMuch("%d MB", maxOutput/1_000_000)
	}
	return nil
}

// printf writes one of the runner's own messages.
func (o *output) printf(name, format string, args ...any) {
	if text := fmt.Sprintf(format, args...); text != "" {
		o.sink.Stream(name, text)
	}
}

// display passes on a program's display, in the form that a notebook holds.
func (o *output) display(m display.Message) error {
	d := Display{ID: m.DisplayID, Data: notebook.Bundle{}}
	size := 0
	for mime, value := range m.Data {
		n, err := setForm(d.Data, mime, value)
		if err != nil {
			return fmt.Errorf("a display's %s cannot be saved: %w", mime, err)
		}
		size += n
	}
	n, err := asJSON(m.Metadata, &d.Metadata)
	if err != nil {
		return fmt.Errorf("a display's metadata cannot be saved: %w", err)
	}
	size += n

	if !o.shown[d.ID] {
		if o.displays++; o.displays > maxDisplays {
			return tooMuch("%d displays", maxDisplays)
		}
	}
	if err := o.grow(size - o.sizes[d.ID]); err != nil {
		return err
	}
	if d.ID != "" {
		o.sizes[d.ID] = size
	}
	o.show(d)
	return nil
}

func (o *output) show(d Display) {
	if d.ID != "" {
		d.Update, o.shown[d.ID] = o.shown[d.ID], true
	}
	if d.Metadata == nil {
		d.Metadata = map[string]any{}
	}
	o.sink.Display(d)
}

// setForm adds one form of a display to a bundle, and returns its size.
func setForm(b notebook.Bundle, mime string, value any) (int, error) {
	switch v := value.(type) {
	case string:
		b[mime] = strings.ToValidUTF8(v, "\ufffd")
		return len(v), nil
	case []byte:
		b[mime] = base64.StdEncoding.EncodeToString(v)
		return base64.StdEncoding.EncodedLen(len(v)), nil
	}
	var decoded any
	n, err := asJSON(value, &decoded)
	b[mime] = decoded
	return n, err
}

// asJSON stores in to what reading value back from a notebook would give.
func asJSON(value, to any) (size int, err error) {
	text, err := json.Marshal(value)
	if err != nil {
		return 0, err
	}
	dec := json.NewDecoder(strings.NewReader(string(text)))
	dec.UseNumber()
	return len(text), dec.Decode(to)
}
