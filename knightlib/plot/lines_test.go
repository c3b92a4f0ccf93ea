package plot_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib/plot"
)

// reads has the mouse, and then a finger, go to two places of a chart that are far from its dots.
// The text of what the selector finds must then hold what is wanted there.
func reads(t *testing.T, p *testenv.Page, selector, atLeft, atRight string) {
	t.Helper()
	expect := func(want string) {
		t.Helper()
		p.Wait(fmt.Sprintf(`document.querySelector(%q).textContent.includes(%q)`, selector, want))
	}
	at := func(across float64) (x, y float64) { return pointIn(p, ".kf-echarts", across, 0.15) }
	for _, c := range []struct {
		across float64
		want   string
	}{{0.25, atLeft}, {0.85, atRight}} {
		x, y := at(c.across)
		p.Do(chromedp.MouseEvent("mouseMoved", x, y))
		expect(c.want)
	}

	p.Do(chromedp.EmulateViewport(390, 700, chromedp.EmulateTouch, chromedp.EmulateMobile))
	p.Open(testenv.Eval[string](p, `location.href`)) // ECharts looks for a touch screen when it loads
	p.Wait(allDrawn)
	touch := func(kind input.DispatchTouchEventType, across float64) {
		x, y := at(across)
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}}
		if _, err := chromedp.Call(p.Context(), input.DispatchTouchEvent, event); err != nil {
			t.Fatal(err)
		}
	}
	touch("touchStart", 0.25)
	expect(atLeft)
	for _, across := range []float64{0.4, 0.6, 0.8, 0.85} {
		touch("touchMove", across)
	}
	expect(atRight)
}

func TestALineIsReadAnywhereAlongTheAxis(t *testing.T) {
	t.Run("go-echarts", func(t *testing.T) {
		line := charts.NewLine().SetXAxis([]string{"a", "b", "c"}).AddSeries("n", []opts.LineData{{Value: 111}, {Value: 999}, {Value: 333}})
		reads(t, open(t, plot.ECharts(line)), ".kf-echarts", "111", "333")
	})
	t.Run("lines with other xs", func(t *testing.T) {
		chart := plot.Line("a", []int{0, 2, 10}, []int{1, 2, 3}).And(plot.Line("b", []int{1, 7, 9}, []int{4, 5, 6})).Limits(0, 100)
		reads(t, open(t, chart), ".kf-tip", "a: 2b at 1: 4", "a at 10: 3b: 6")
	})
	t.Run("a curve beyond the data", func(t *testing.T) {
		chart := plot.Points("dot", []int{0, 80}, []int{1, 1}).And(plot.Curve("level", 0, 160, func(x float64) float64 { return math.Floor(x / 120) })).Limits(0, 100)
		reads(t, open(t, chart), ".kf-tip", "dot: 1level: 0", "level: 1")
	})
}
