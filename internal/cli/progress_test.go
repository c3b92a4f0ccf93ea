package cli

import (
	"strings"
	"testing"
	"time"
)

func TestJobLogDrawsABarOnlyOnATerminal(t *testing.T) {
	for _, terminal := range []bool{false, true} {
		var out strings.Builder
		log := &jobLog{w: &out, terminal: terminal}
		log.Begin(2)
		log.Done("a.ipynb", 1500*time.Millisecond)
		log.Warn("careful")
		log.end()

		// What stays on a screen is the text after each line's last carriage return.
		var screen []string
		for line := range strings.SplitSeq(out.String(), "\n") {
			screen = append(screen, line[strings.LastIndex(line, "\r")+1:])
		}
		if got := strings.Join(screen, "\n"); got != "a.ipynb (1.5s)\nwarning: careful\n" {
			t.Errorf("terminal=%v: the screen holds %q", terminal, got)
		}
		if strings.Contains(out.String(), "1/2") != terminal {
			t.Errorf("terminal=%v: wrote %q", terminal, &out)
		}
	}
}
