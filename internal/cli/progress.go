package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A jobLog reports the publishing commands' work on standard error: a line for
// each job and each warning, and below them, on a terminal, a bar.
type jobLog struct {
	mu       sync.Mutex
	w        io.Writer
	terminal bool
	bar      *progressbar.ProgressBar // nil when there is none to draw
}

func newJobLog() *jobLog {
	return &jobLog{w: os.Stderr, terminal: term.IsTerminal(int(os.Stderr.Fd()))}
}

func (l *jobLog) Begin(jobs int) {
	l.end()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.terminal && jobs > 0 {
		l.bar = progressbar.NewOptions(jobs,
			progressbar.OptionSetWriter(l.w),
			progressbar.OptionSetDescription("running"),
			progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionClearOnFinish())
	}
}

func (l *jobLog) Done(job string, took time.Duration) {
	l.print(1, "%s (%.1fs)", job, took.Seconds())
}

func (l *jobLog) Warn(message string) { l.print(0, "warning: %s", message) }

// print writes a line above the bar, and moves the bar on by steps.
func (l *jobLog) print(steps int, format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bar != nil {
		_ = l.bar.Clear()
	}
	fmt.Fprintf(l.w, format+"\n", args...)
	if l.bar != nil {
		_ = l.bar.Add(steps)
	}
}

// end takes the bar away.
func (l *jobLog) end() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bar != nil {
		_ = l.bar.Clear()
		l.bar = nil
	}
}
