package kernel

import (
	"crypto/rand"
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/text/number"
)

const (
	// maxLines is how many lines of a cell's text are shown. A browser needs
	// seconds for ten times as many.
	maxLines = 10_000

	// maxDisplays is how many of a cell's displays are shown. JupyterLab takes longer for each further one.
	maxDisplays = 1000

	// A fold shows so many lines from each end of the text, each of at most so many bytes.
	endLines, endWidth = 8, 200
)

// tooManyDisplays takes the place of all those past the limit.
var tooManyDisplays = run.Display{Metadata: object{}, Data: object{
	"text/plain": "\x1b[1mOnly the first " + number.Commas(maxDisplays) + " of this cell's displays are shown.\x1b[0m",
}}

// A fold follows a cell's text, so that it can stand for it once there is too much.
type fold struct {
	id           string // of its display; empty until the text is folded
	lines, bytes int
	first, last  []string // whole lines
	open         string   // the start of the line that has not ended yet
}

func (f *fold) add(text string) {
	f.bytes += len(text)
	for line := range strings.Lines(text) {
		line, ends := strings.CutSuffix(line, "\n")
		line = strings.TrimSuffix(line, "\r")
		if at := strings.LastIndexByte(line, '\r'); at >= 0 { // a counter that overwrites itself
			f.open, line = "", line[at+1:]
		}
		if f.open += line[:min(len(line), max(0, endWidth+1-len(f.open)))]; !ends {
			continue
		}
		if f.lines++; len(f.first) < endLines {
			f.first = append(f.first, f.open)
		} else {
			f.last = append(f.last[max(0, len(f.last)+1-endLines):], f.open)
		}
		f.open = ""
	}
}

// isNeeded reports whether the text has passed the limit on lines, or reached
// the one at which the cell is stopped, with an error that would lie out of sight.
func (f *fold) isNeeded() bool {
	return f.lines > maxLines || f.bytes > run.MaxLiveText-utf8.UTFMax
}

// display returns the note and the two ends of the text, as they stand.
func (f *fold) display() run.Display {
	d := run.Display{Update: f.id != "", Metadata: object{}}
	if !d.Update {
		f.id = rand.Text()
	}
	lines := append([]string{}, f.first...)
	if f.lines > len(f.first)+len(f.last) {
		lines = append(lines, "⋮")
	}
	lines, count := append(lines, f.last...), f.lines
	if f.open != "" {
		lines, count = append(lines, f.open), count+1
	}
	for i, line := range lines {
		if len(line) > endWidth {
			lines[i] = strings.ToValidUTF8(line[:endWidth], "") + "…"
		}
	}
	const note = "\x1b[1mThis cell printed too much to show (lines: %s). To keep it all, write it to a file.\x1b[0m\n%s"
	d.ID, d.Data = f.id, object{"text/plain": fmt.Sprintf(note, number.Commas(count), strings.Join(lines, "\n"))}
	return d
}
