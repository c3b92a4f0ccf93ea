package plot_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

// savedFigures is HTML that an earlier Knightbook wrote.
type savedFigures string

func (s savedFigures) HTML() (string, error) { return string(s), nil }
func (s savedFigures) String() string        { return "" }

func TestSavedFormatsDraw(t *testing.T) {
	for version := 1; version <= figure.Version; version++ {
		name := fmt.Sprintf("format-%d.html", version)
		saved, err := os.ReadFile("../../internal/protocol/figure/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) {
			p := open(t, savedFigures(saved))
			if testenv.Eval[bool](p, `[...document.querySelectorAll(".kf-picture")].some((p) => !p.querySelector("svg, canvas") || /NaN|undefined/.test(p.innerHTML))`) {
				t.Error("a picture is missing or damaged")
			}
		})
	}
}

func TestStatisticalChartsCanBeRead(t *testing.T) {
	seconds := []float64{1700000000, 1700000000.1, 1700000000.2}
	cases := []struct {
		figure   show.Drawing
		tip, csv string
	}{
		{
			plot.Histogram("wait", []int{0, 7, 9, 9}).Bins(5).Axes("turns", "share"),
			"turns: 5 to 9\nwait: 0.15 (3 of 4)", "series,turns,share,from,to,hits,trials wait,2,0.05,0,4,1,4 wait,7,0.15,5,9,3,4",
		},
		{
			plot.Histogram("wait", []float64{0.5, 2, 3, 7}).LogX(),
			"1 to 3.16\nwait: 0.231481 (2 of 4)", "series,x,density,from,to,hits,trials wait,0.56213877,0.36549708,0.316,1,1,4 wait,1.7776389,0.23148148,1,3.16,2,4 wait,5.6213877,0.036549708,3.16,10,1,4",
		},
		{plot.ECDF("F", []int{3, 1, 3, 8}).XLimits(0, 4), "3\nF: 0.75 (3 of 4)", "series,x,y,hits,trials F,1,0.25,1,4 F,3,0.75,3,4 F,8,1,4,4"},
		{
			plot.Paths("w", [][]int{{0, 1}, {0, 4}, {0}}).Axes("series", "series"),
			"series: 1\nw: 1 to 4 (mean 2.5)", "series,path,series,series w,1,0,0 w,1,1,1 w,2,0,0 w,2,1,4 w,3,0,0",
		},
		{
			plot.Line("t", seconds, []float64{12345678.9, 12345650.25, 12345678}),
			"1,700,000,000.1\nt: 12,345,650.25", "series,x,y t,1700000000,12345678.9 t,1700000000.1,12345650.25 t,1700000000.2,12345678",
		},
		{
			plot.Sweep("Coin", []string{"fair", "bent"}, func(coin string) plot.Chart { return plot.Bars(coin, []int{1, 2}, []int{3, 4}) }),
			"2\nbent: 4", "coin,series,x,y fair,fair,1,3 fair,fair,2,4 bent,bent,1,3 bent,bent,2,4",
		},
		{ownHeatMap(0), "", "series,file,rank,value share,a,1,0 share,b,1,0.06666666666666667 share,c,1,0.13333333333333333 share,a,2,0.2 share,b,2,0.26666666666666666 share,c,2,0.3333333333333333"},
	}
	var figures []show.Drawing
	for _, c := range cases {
		figures = append(figures, c.figure)
	}
	p := open(t, figures...)
	for i, c := range cases {
		if _, content := download(p, i, "CSV"); strings.Join(strings.Fields(string(content)), " ") != c.csv {
			t.Errorf("%v has the CSV\n%s", c.figure, content)
		}
		if c.tip == "" {
			continue
		}
		p.Run(fmt.Sprintf(`document.querySelectorAll(".kf-picture")[%d].focus()`, i))
		p.Keys(kb.ArrowRight)
		if got := textOf(p, ".kf-tip:not(:empty)"); got != c.tip {
			t.Errorf("%v has the tooltip %q, want %q", c.figure, got, c.tip)
		}
	}
	if ticks := textsIn(p, 4, "text"); len(ticks) < 6 || len(slices.Compact(slices.Sorted(slices.Values(ticks)))) != len(ticks) {
		t.Errorf("close values have the ticks %q", ticks)
	}
}

func TestALargeHeatMapIsWholeOnPaper(t *testing.T) {
	const side = 101
	heat, axis := charts.NewHeatMap(), plot.Range(1, side)
	heat.SetGlobalOptions(charts.WithXAxisOpts(opts.XAxis{Type: "category", Data: axis}), charts.WithYAxisOpts(opts.YAxis{Type: "category", Data: axis}))
	heat.AddSeries("n", plot.Each(plot.Range(0, side*side-1), func(i int) opts.HeatMapData {
		return opts.HeatMapData{Value: [3]int{i % side, i / side, i}}
	}))
	p := open(t, plot.ECharts(heat))
	const printed = `dispatchEvent(new Event("beforeprint")), document.querySelectorAll(".kf-echarts path").length`
	if cells := testenv.Eval[int](p, printed); cells < side*side {
		t.Errorf("%d shapes are drawn when printing starts, want %d cells", cells, side*side)
	}
}

func TestLayouts(t *testing.T) {
	line := func(name string, size int) plot.Chart { return plot.Line(name, []int{0, size}, []int{0, size}) }
	_, exact := simulate(t, knightlib.Walk{Turns: 20, Trials: 1})
	own := plot.Sweep("Turn", []int{1, 2}, ownHeatMap)
	p := open(t,
		plot.Grid(2, line("a", 10), line("b", 100), line("a", 50)),
		plot.Spread(exact).Home(square{}).Title("Title").Note("Note").Caption(strings.Repeat("A caption of three lines. ", 12)),
		plot.Sweep("Turn", []int{1, 2}, func(n int) plot.Diagram { return plot.List("Queue", plot.Range(1, n)) }).Beside(own),
		line("a", 1).Title(show.Math(`$n^2$`)).Caption("$5 or $6"))

	axes := textsIn(p, 0, ".kf-echarts")
	const rows = `new Set([...document.querySelector("knight-figure").querySelectorAll(".kf-panel")].map((p) => p.offsetTop)).size`
	if key := textsIn(p, 0, ".kf-entry"); axes[0] != axes[1] || axes[0] != axes[2] || !slices.Equal(key, []string{"a", "b", "a"}) || testenv.Eval[int](p, rows) != 2 {
		t.Errorf("the grid has the axes %q and the key %q", axes, key)
	}
	if height := testenv.Eval[int](p, `document.querySelectorAll("knight-figure")[1].offsetHeight`); height > 720 {
		t.Errorf("a figure with its slider and caption is %d pixels high", height)
	}

	const heat = `[...document.querySelectorAll("knight-figure")[2].querySelectorAll(".kf-echarts path")].map((cell) => cell.getAttribute("fill")).join()`
	p.Run("before = " + heat)
	p.Run(`document.querySelectorAll("knight-figure")[2].querySelector("input").focus()`)
	p.Keys(kb.Home)
	p.Wait(heat + " !== before")
	if got := textsIn(p, 2, ".kf-panel:first-child text"); !slices.Equal(got, []string{"Queue", "1"}) {
		t.Errorf("at the first step the list reads %q", got)
	}
	if got := textsIn(p, 3, ".kf-title .kf-math, figcaption"); !slices.Equal(got, []string{"n²", "$5 or $6"}) {
		t.Errorf("the title and the caption read %q", got)
	}
}
