package pictures

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

// These tests read the SVG of a still picture. The same code draws a page's figures.

const ink = "#123456"

// outlines returns the paths whose fill or stroke is ink.
func outlines(svg, paint string) (found []string) {
	for _, m := range regexp.MustCompile(`<path d="([^"]*)"[^>]* `+paint+`="`+ink+`"`).FindAllStringSubmatch(svg, -1) {
		found = append(found, m[1])
	}
	return found
}

func TestALineBreaksAtWhatALogAxisLeavesOut(t *testing.T) {
	withECharts(t)
	var p Painter
	xs, ys := plot.Range(1, 8), []float64{1, 2, 0, 3, 4, -1, 5, 6}
	long := plot.Range(1, 2*thinFrom)
	longYs := plot.Each(long, func(x int) int { return x % 4000 })
	own := charts.NewLine().SetXAxis(xs).AddSeries("", plot.Each(ys, func(y float64) opts.LineData { return opts.LineData{Value: y} }),
		charts.WithLineStyleOpts(opts.LineStyle{Color: ink}))
	own.SetGlobalOptions(charts.WithYAxisOpts(opts.YAxis{Type: "log"}))
	for name, d := range map[string]show.Drawing{
		"line":       plot.Line("", xs, ys).Colour(ink).LogY(),
		"along x":    plot.Line("", ys, xs).Colour(ink).LogX(),
		"stairs":     plot.Stairs("", xs, ys).Colour(ink).LogY(),
		"curve":      plot.Curve("", 0, 15, math.Sin).Colour(ink).LogY(),
		"thinned":    plot.Line("", long, longYs).Colour(ink).LogY(),
		"dense path": plot.Paths("", [][]int{longYs}).Colour(ink).LogY(),
		"go-echarts": plot.ECharts(own),
	} {
		lines := outlines(string(must(p.SVG(t.Context(), jsonOf(d)))), "stroke")
		if n := strings.Count(strings.Join(lines, ""), "M"); n != 3 {
			t.Errorf("%s has %d stretches, want 3: %.200q", name, n, lines)
		}
	}

	turns := plot.Range(1, 200) // too close for a dot each
	even := plot.Line("", turns, plot.Each(turns, func(turn int) int { return turn * (1 - turn%2) })).Colour(ink).LogY()
	if dots := outlines(string(must(p.SVG(t.Context(), jsonOf(even)))), "fill"); len(dots) != 100 {
		t.Errorf("%d of 100 points between gaps are drawn", len(dots))
	}
}

func TestALogAxisCoversEveryBin(t *testing.T) {
	withECharts(t)
	var p Painter
	waits := plot.Histogram("", []float64{0.5, 1.5, 1.7, 2.2, 3.1, 8.5, 20.5, 70.1, 300.3}).Colour(ink).LogX()
	for bins, chart := range map[int]plot.Chart{6: waits, 4: waits.Bins(20)} {
		svg := string(must(p.SVG(t.Context(), jsonOf(chart))))
		if n := strings.Count(strings.Join(outlines(svg, "fill"), ""), "M"); n != bins {
			t.Errorf("%d of %d bars are drawn", n, bins)
		}
		for _, tick := range []string{"0.5", "200"} {
			if !strings.Contains(svg, ">"+tick+"</text>") {
				t.Errorf("with %d bins, the axis does not reach %s", bins, tick)
			}
		}
	}
}

func TestAKeyStandsUnderItsPanel(t *testing.T) {
	withECharts(t)
	hit, miss := knightlib.Estimate{Hits: 50, Trials: 100}, knightlib.Estimate{Hits: 5, Trials: 100}
	grid := plot.Grid(1,
		plot.Intervals([]knightlib.Estimate{hit, miss}, 0.5).Title("Plain"),
		plot.Intervals([]knightlib.Estimate{hit, hit}, 0.5).Title("Wilson"))
	var words []string
	for _, m := range regexp.MustCompile(`>([^<]+)</text>`).FindAllStringSubmatch(string(must(new(Painter).SVG(t.Context(), jsonOf(grid)))), -1) {
		if _, err := strconv.ParseFloat(m[1], 64); err != nil {
			words = append(words, m[1])
		}
	}
	if want := []string{"Plain", "cover it (1)", "miss it (1)", "Wilson", "cover it (2)", "miss it (0)", "exact value"}; !slices.Equal(words, want) {
		t.Errorf("from the top, the picture reads %q, want %q", words, want)
	}
}
