package run

import (
	"strings"
	"sync"
	"time"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/protocol/display"
)

const (
	maxReport = 16 << 20 // bytes held back
	maxHeader = 200      // bytes in the line that starts a stack

	// Text is held while the program may be dying: briefly if it only starts
	// like a report, and longer once it has a stack.
	holdStart = time.Second
	holdStack = 5 * time.Second
)

// A crashFilter keeps the runtime's report of a crash, which is full of
// addresses and paths, out of a cell's standard error. It holds text back from
// where such a report could start, until it is clear whether it is one.
type crashFilter struct {
	mu       sync.Mutex
	out      *output
	held     strings.Builder
	seen     strings.Builder // all from where a report could start, held or not
	isReport bool            // held has a stack in it
	timer    *time.Timer
	err      error // from the timer's release
}

func newCrashFilter(out *output) *crashFilter { return &crashFilter{out: out} }

func (f *crashFilter) stream(name, text string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if name != "stderr" {
		// Text written before a crash can be read after its report.
		return f.out.stream(name, text)
	}
	if f.seen.Len() > maxReport {
		f.seen.Reset()
	}
	if f.seen.Len() > 0 || cell.CrashStart.MatchString(text) {
		f.seen.WriteString(text)
	}
	if f.held.Len() == 0 {
		at := cell.CrashStart.FindStringIndex(text)
		if at == nil {
			return f.out.stream(name, text)
		}
		if at[0] > 0 {
			f.err = f.out.stream(name, text[:at[0]])
		}
		text = text[at[0]:]
		f.timer = time.AfterFunc(holdStart, f.expire)
	}
	unseen := max(0, f.held.Len()-maxHeader)
	f.held.WriteString(text)
	if !f.isReport && cell.StackHeader.MatchString(f.held.String()[unseen:]) {
		f.isReport = true
		f.timer.Reset(holdStack)
	}
	if f.held.Len() >= maxReport {
		f.release()
	}
	return f.err
}

func (f *crashFilter) display(m display.Message) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.isReport {
		f.release()
	}
	if f.err != nil {
		return f.err
	}
	return f.out.display(m)
}

func (f *crashFilter) expire() {
	f.mu.Lock()
	defer f.mu.Unlock()
	// The runtime may take any time to walk a full stack, and no program survives one.
	if !strings.Contains(f.held.String(), cell.Overflow) {
		f.release()
	}
}

// release passes on what was held.
func (f *crashFilter) release() {
	if f.held.Len() > 0 && f.err == nil {
		f.err = f.out.stream("stderr", f.held.String())
	}
	f.reset()
}

func (f *crashFilter) reset() {
	if f.timer != nil {
		f.timer.Stop()
	}
	f.held.Reset()
	f.isReport = false
}

// finish returns the report, if the program ended as a crash does and left one.
func (f *crashFilter) finish(crashed bool) (report string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if crashed {
		var text string
		text, report = cell.SplitReport(f.held.String())
		f.held.Reset()
		f.held.WriteString(text)
		if report == "" { // it came so slowly that its start was passed on
			_, report = cell.SplitReport(f.seen.String())
		}
	}
	f.release()
	return report, f.err
}
