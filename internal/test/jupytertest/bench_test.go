//go:build unix

package jupytertest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/knightbook/internal/test/testenv"
)

const plottingCell = `%%
turns := plot.Range(1, 20)
counts := show.Must(knightlib.Walk{Turns: 20, Trials: 1000, Seed: 1}.Run(context.Background()))
show.Figure(plot.Line("simulated", turns, plot.Each(turns, counts.Home)).Caption("Edit 0"))`

// BenchmarkShiftEnter edits a plotting cell in JupyterLab, on the built-in
// kernel and on GoNB in turn, and reports the median time from the key to the
// drawn figure on each, as the browser measures it.
//
//	go test ./internal/test/jupytertest -run '^$' -bench ShiftEnter -benchtime 20x
func BenchmarkShiftEnter(b *testing.B) {
	const plotting = 2
	testenv.GoNB(b)
	testenv.Chromium(b)
	kernels := []string{"knightbook", "gonb"}
	var tabs []*Tab
	for _, kernel := range kernels {
		u := NewUser(b)
		u.EnterCourse()
		u.Scratch("notebooks/00.ipynb", plottingCell, "")
		lab := u.Lab("--kernel", kernel).OpenTab("/lab/tree/00.ipynb")
		lab.RunAll()
		tabs = append(tabs, lab)
	}

	times := make([][]float64, len(tabs))
	for round := 0; b.Loop(); round++ {
		for turn := range tabs {
			i := (round + turn) % len(tabs) // each goes first every other time
			// No earlier run can have left this edit in Go's build cache.
			edit := fmt.Sprint(time.Now().UnixNano())
			tabs[i].Edit(plotting, `(?<=Edit )\d+`)
			tabs[i].Keys(edit)
			times[i] = append(times[i], timeFigure(tabs[i].Page, Cell(plotting)+".node", edit, tabs[i].ShiftEnter))
			tabs[i].Ready()
			time.Sleep(time.Second) // so that drawing our still picture does not slow the next turn
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, kernel := range kernels {
		b.ReportMetric(median(times[i]), kernel+"-ms")
	}
	b.ReportMetric(median(times[0])/median(times[1]), "ratio")
}

func median(xs []float64) float64 {
	sorted := slices.Sorted(slices.Values(xs))
	return (sorted[(len(xs)-1)/2] + sorted[len(xs)/2]) / 2
}
