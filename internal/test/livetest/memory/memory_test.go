package memory

import (
	"fmt"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

// TestMemoryAfterFiftyRuns builds another program for each run.
func TestMemoryAfterFiftyRuns(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewOptimisingReader(t, livetest.OnDisk(site))
	r.Visit("sheet.html")
	for run := 1; run <= 50; run++ {
		testenv.Contains(t, "a run", r.RunCell(livetest.Scaled, fmt.Sprintf("%%%%\nshow.Markdown(fmt.Sprint(scale(%d)))", run)), fmt.Sprint(2*run))
		if run == 1 || run%10 == 0 {
			used := r.Memory()
			t.Logf("after %d runs: %d MB", run, used/1e6)
			if used > 1500e6 {
				t.Fatal("that is too much for a laptop with other tabs open")
			}
		}
	}
}
