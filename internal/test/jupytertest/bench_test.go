//go:build unix

package jupytertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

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
		var lab *Tab
		if kernel == "gonb" { // as it is without Knightbook in front of it
			u.RegisterGoNB()
			lab = u.PlainLab().OpenTab("/lab/tree/notebooks/00.ipynb")
		} else {
			lab = u.Lab("--kernel", kernel).OpenTab("/lab/tree/00.ipynb")
		}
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

// BenchmarkMove moves the slider of a plotting cell in JupyterLab, and edits the cell and presses
// Shift-Enter, in turn. It reports the median times from the key to the drawn figure.
//
//	go test ./internal/test/jupytertest -run '^$' -bench Move -benchtime 20x
func BenchmarkMove(b *testing.B) {
	const plotting = 2
	source := strings.Replace(plottingCell, `"Edit 0"`, `fmt.Sprint("Edit 0, move ", show.Slider("n", 1, 1000, 1))`, 1)
	for _, kernel := range []string{"knightbook", "gonb"} {
		b.Run(kernel, func(b *testing.B) {
			if testenv.Chromium(b); kernel == "gonb" {
				testenv.GoNB(b)
			}
			u := NewUser(b)
			u.EnterCourse()
			u.Scratch("notebooks/00.ipynb", source, "")
			lab := u.Lab("--kernel", kernel).OpenTab("/lab/tree/00.ipynb")
			lab.RunAll()
			timed := func(text string, act func()) float64 {
				defer time.Sleep(time.Second) // so that drawing the still picture does not slow the next turn
				return timeFigure(lab.Page, Cell(plotting)+".node", text, act)
			}
			var edits, moves []float64
			for b.Loop() {
				edit := fmt.Sprint(time.Now().UnixNano())
				lab.Edit(plotting, `(?<=Edit )\d+`)
				lab.Keys(edit)
				edits = append(edits, timed(edit, lab.ShiftEnter))
				lab.Press(plotting, Control(plotting, "n"), "")
				moves = append(moves, timed("move 2", func() { lab.Keys(kb.ArrowRight) }))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(edits), "shift-enter-ms")
			b.ReportMetric(median(moves), "move-ms")
			b.ReportMetric(median(moves)/median(edits), "ratio")
		})
	}
}

func median(xs []float64) float64 {
	sorted := slices.Sorted(slices.Values(xs))
	return (sorted[(len(xs)-1)/2] + sorted[len(xs)/2]) / 2
}
