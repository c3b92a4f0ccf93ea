package kernel

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/text/number"
)

// The clock in this test is synctest's, so it takes no time.
func TestOutputKeepsWithinJupytersRates(t *testing.T) {
	lines := strings.Repeat("y\t", 199) + "\n"
	for name, write := range map[string]func(*output){
		"escapes":      func(o *output) { o.Stream("stdout", lines) },
		"both streams": func(o *output) { o.Stream("stdout", "y"); o.Stream("stderr", "y") },
		"updates":      func(o *output) { o.Stream("stdout", "y"); o.Display(run.Display{ID: "bar", Update: true}) },
	} {
		synctest.Test(t, func(t *testing.T) {
			type sent struct {
				at    time.Time
				bytes int
			}
			var window []sent
			bytes, printed := 0, 0
			o := &output{publish: func(_ string, content object) {
				text, _ := content["text"].(string)
				printed += strings.Count(text, "y")
				window = append(window, sent{time.Now(), len(text) + strings.Count(text, "\t") + strings.Count(text, "\n")})
				bytes += window[len(window)-1].bytes
				for ; time.Since(window[0].at) > 3*time.Second; window = window[1:] {
					bytes -= window[0].bytes
				}
				if len(window) > 3000 || bytes > 3_000_000 {
					t.Fatalf("%s: %d messages and %d bytes in three seconds", name, len(window), bytes)
				}
			}}
			// The timer's goroutine would wait for the lock, which stops synctest's clock.
			for range 5000 {
				write(o)
				o.flush()
			}
			if printed == 0 || printed%5000 != 0 {
				t.Errorf("%s: %d letters came through", name, printed)
			}
		})
	}
}

func TestTooManyLinesAreFolded(t *testing.T) {
	for _, lines := range []int{maxLines, maxLines + 1, 30 * maxLines} {
		synctest.Test(t, func(t *testing.T) {
			var screen []string // as JupyterLab would hold it
			o := &output{publish: func(kind string, content object) {
				switch kind {
				case "clear_output":
					screen = nil
				case "stream":
					screen = append(screen, content["text"].(string))
				case "display_data":
					screen = append(screen, content["data"].(notebook.Bundle)["text/plain"].(string))
				case "update_display_data":
					screen[0] = content["data"].(notebook.Bundle)["text/plain"].(string)
				}
			}}
			o.Display(run.Display{Data: notebook.Bundle{"text/plain": "[figure]"}})
			for i := range lines {
				if o.Stream("stdout", fmt.Sprintln(i%100_000)); i%1000 == 0 {
					o.flush()
				}
			}
			o.flush()
			all := strings.Join(screen, "")
			if lines == maxLines {
				if strings.Count(all, "\n") != lines || strings.Contains(all, "too much") {
					t.Errorf("%d lines did not come through whole", lines)
				}
				return
			}
			note, rest, _ := strings.Cut(all, "\n")
			if !strings.Contains(note, number.Commas(lines)) || strings.Count(rest, "\n") != 2*endLines ||
				!strings.HasPrefix(rest, "0\n1\n") || !strings.HasSuffix(rest, fmt.Sprint("\n", (lines-1)%100_000, "[figure]")) {
				t.Errorf("%d lines are shown as\n%.1000s", lines, all)
			}
		})
	}
}

func TestDisplaysPastTheLimitAreLeftOut(t *testing.T) {
	var texts []any
	cancelled := make(chan struct{})
	close(cancelled) // so that it does not wait
	o := &output{cancelled: cancelled, publish: func(_ string, content object) { texts = append(texts, content["data"].(notebook.Bundle)["text/plain"]) }}
	for i := range 2 * maxDisplays {
		o.Display(run.Display{Data: notebook.Bundle{"text/plain": i}})
	}
	if len(texts) != maxDisplays+1 || texts[maxDisplays-1] != maxDisplays-1 || !strings.Contains(fmt.Sprint(texts[maxDisplays]), "first 1,000") {
		t.Errorf("got %d displays, which end in %v", len(texts), texts[len(texts)-2:])
	}
}
