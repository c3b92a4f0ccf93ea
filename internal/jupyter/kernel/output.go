package kernel

import (
	"slices"
	"sync"
	"time"

	"example.com/knightbook/internal/run"
)

const (
	// Printed text is gathered into one message for this long, or to this size.
	gatherTime = 50 * time.Millisecond
	gatherSize = 64 << 10

	// Jupyter's server drops output beyond 3,000 messages or 3 MB of text in
	// three seconds. A cell may get ahead of these rates by burst, which keeps
	// it within five sixths of that.
	perMessage = time.Second / 500
	perByte    = time.Second / 500_000
	burst      = 2 * time.Second
)

// An output publishes what one cell prints and displays, in order, and holds
// the cell back rather than let Jupyter drop any of it.
type output struct {
	publish   func(kind string, content object)
	cancelled <-chan struct{}

	mu    sync.Mutex
	name  string // of the stream that text belongs to
	text  []byte
	timer *time.Timer // runs while there is text
	due   time.Time   // when all that was sent has been paid for

	fold    fold
	folding bool          // the fold has news
	shown   []run.Display // to be sent again when the text is folded
}

// Stream implements [run.Sink].
func (o *output) Stream(name, text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.fold.add(text); o.fold.isNeeded() {
		o.text, o.folding = nil, true
	} else {
		if name != o.name {
			o.sendText()
		}
		o.name, o.text = name, append(o.text, text...)
	}
	if len(o.text) >= gatherSize {
		o.sendText()
	} else if o.timer == nil {
		o.timer = time.AfterFunc(gatherTime, o.flush)
	}
}

// Display implements [run.Sink].
func (o *output) Display(d run.Display) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendText()
	if !d.Update {
		if len(o.shown) > maxDisplays {
			return
		} else if len(o.shown) == maxDisplays {
			d = tooManyDisplays
		}
		o.shown = append(o.shown, d)
	} else if i := slices.IndexFunc(o.shown, func(old run.Display) bool { return old.ID == d.ID }); i >= 0 {
		o.shown[i].Data, o.shown[i].Metadata = d.Data, d.Metadata
	}
	o.sendDisplay(d)
}

func (o *output) sendDisplay(d run.Display) {
	kind, transient := "display_data", object{}
	if d.ID != "" {
		transient["display_id"] = d.ID
	}
	if d.Update {
		kind = "update_display_data"
	}
	o.pay(0)
	o.publish(kind, object{"data": d.Data, "metadata": d.Metadata, "transient": transient})
}

// flush sends the text that has been gathered.
func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendText()
}

func (o *output) sendText() {
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	if o.folding {
		o.sendFold()
	}
	if len(o.text) == 0 {
		return
	}
	text := string(o.text)
	o.text = o.text[:0]
	encoded, _ := marshal(text) // Jupyter counts the escapes too
	o.pay(len(encoded))
	o.publish("stream", object{"name": o.name, "text": text})
}

// sendFold puts the fold at the top of the cell's output, where its note is
// seen, in place of all the text. The displays stay.
func (o *output) sendFold() {
	o.folding = false
	d := o.fold.display()
	if d.Update {
		o.sendDisplay(d)
		return
	}
	o.publish("clear_output", object{"wait": true})
	for _, d := range append([]run.Display{d}, o.shown...) {
		o.sendDisplay(d)
	}
}

// pay waits until a message with so many bytes of text may be sent.
func (o *output) pay(bytes int) {
	if now := time.Now(); o.due.Before(now) {
		o.due = now
	}
	o.due = o.due.Add(perMessage + time.Duration(bytes)*perByte)
	if wait := time.Until(o.due) - burst; wait > 0 {
		select {
		case <-time.After(wait):
		case <-o.cancelled:
		}
	}
}
