package show

import (
	"fmt"
	"html"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/knightbook/internal/protocol/display"
)

// updateInterval is the least time between two updates of a progress bar.
const updateInterval = 100 * time.Millisecond

// Progress returns a function that draws one progress bar and updates it in
// place, at most ten times a second. It fits the Progress field of a
// knightlib.Walk, and goroutines may share it.
//
// The finished bar is the same on every run, and published pages leave it out.
// Outside a notebook nothing is shown.
func Progress(label string) func(done, total int) {
	id := fmt.Sprintf("knightbook-%016x", rand.Uint64()) // the kernel remembers ids from earlier runs
	b := &bar{draw: func(percent int) {
		send(display.Message{Data: barData(label, percent), DisplayID: id})
	}}
	return b.update
}

// A bar decides which reports of progress are worth drawing.
type bar struct {
	mu      sync.Mutex
	draw    func(percent int)
	percent int       // as last drawn
	since   time.Time // of the last drawing or the last finished job; zero at first
}

func (b *bar) update(done, total int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	percent := 100
	if done < total {
		percent = min(99, max(0, int(100*float64(done)/float64(max(total, 1)))))
	}
	wait := updateInterval - time.Since(b.since)
	switch {
	case b.since.IsZero():
	case percent == 100 && b.percent == 100:
		b.since = time.Now() // a run of short jobs leaves the bar full
		return
	case percent == 100:
		time.Sleep(wait) // the program may end next, so this update cannot be dropped
	case wait > 0 || percent == b.percent:
		return
	}
	b.draw(percent)
	b.percent, b.since = percent, time.Now()
}

func barData(label string, percent int) map[string]any {
	return map[string]any{
		display.ProgressMIME: fmt.Sprint(percent),
		display.TextMIME:     fmt.Sprintf("%s: %d%%", label, percent),
		display.HTMLMIME: fmt.Sprintf(`<label>%s <progress max="100" value="%d" style="width:16em;max-width:50%%;vertical-align:middle"></progress> %[2]d%%</label>`,
			html.EscapeString(label), percent),
	}
}
