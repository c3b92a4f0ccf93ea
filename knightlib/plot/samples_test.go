package plot_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

func documentOf(t fataler, d show.Drawing) *figure.Document {
	doc, err := figure.Decode([]byte(figure.Find(htmlOf(t, d))[0].JSON))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func layersOf(t fataler, d show.Drawing) []figure.Layer { return documentOf(t, d).Panels[0].Layers }

func TestHistogramCountsEverySampleOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Thousandths are counted below in whole numbers, where no edge is in doubt.
		offset := rapid.SampledFrom([]int{0, -5_000, 1_700_000_000_000}).Draw(t, "offset")
		unit := rapid.SampledFrom([]int{1, 100, 1000}).Draw(t, "unit")
		thousandths := plot.Each(rapid.SliceOfN(rapid.IntRange(-3000, 3000), 1, 200).Draw(t, "samples"), func(k int) int { return offset + k*unit })
		l := layersOf(t, plot.Histogram("", plot.Each(thousandths, func(k int) float64 { return float64(k) / 1000 })))[0]
		total, area := 0, 0.0
		for i, middle := range l.X {
			left := middle - l.Width/2
			if l.Whole {
				left += 0.5
			}
			bin, want := math.Round(left/l.Width), 0
			width := new(big.Rat).SetFrac64(int64(math.Round(l.Width*1e9)), 1e6)
			for _, k := range thousandths {
				q := new(big.Rat).Quo(big.NewRat(int64(k), 1), width)
				if new(big.Int).Div(q.Num(), q.Denom()).Int64() == int64(bin) {
					want++
				}
			}
			if l.Hits[i] != want {
				t.Fatalf("the bin of width %v at %v holds %d samples, want %d", l.Width, middle, l.Hits[i], want)
			}
			total, area = total+want, area+l.Values[i]*l.Width
		}
		if total != len(thousandths) || math.Abs(area-1) > 1e-6 || len(l.X) > 200 {
			t.Fatalf("%d bars hold %d samples and have the area %v", len(l.X), total, area)
		}
	})
}

func TestWholeNumbersGetTheirOwnBarsAndChances(t *testing.T) {
	got := layersOf(t, plot.Histogram("rolls", []int{2, 4, 4, 4}).Law("exact", twoDiceLaw))
	want := []figure.Layer{
		{Kind: figure.Histogram, Name: "rolls", X: []float64{2, 4}, Values: []float64{0.25, 0.75}, Hits: []int{1, 3}, Total: 4, Width: 1, Whole: true},
		{Kind: figure.Points, Name: "exact", X: []float64{2, 3, 4}, Values: []float64{0.027777778, 0.055555556, 0.083333333}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGroupedWholeNumbersMatchTheirLaw(t *testing.T) {
	evens := plot.Each(plot.Range(0, 999), func(i int) int { return 2 * i })
	law := func(k int) float64 { return float64(1-k%2) / 1000 }
	for _, c := range []plot.Chart{plot.Histogram("", evens).Law("", law), plot.Histogram("", evens).Law("", law).Bins(5)} {
		layers := layersOf(t, c)
		if bars, dots := layers[0], layers[1]; bars.Width == 1 || !slices.Equal(bars.X, dots.X) || !slices.Equal(bars.Values, dots.Values) {
			t.Errorf("in bins of %v, the bars are %v and the law is %v", bars.Width, bars.Values, dots.Values)
		}
	}
}

func TestWaitsAreSharesOfAllTrials(t *testing.T) {
	l := layersOf(t, plot.Waits("", knightlib.Times{Trials: 10, ByTurn: []int{0, 0, 4, 0, 1}, CutOff: 5}))[0]
	if !slices.Equal(l.X, []float64{2, 4}) || !slices.Equal(l.Values, []float64{0.4, 0.1}) {
		t.Errorf("got %+v", l)
	}
}

func TestManySamplesMakeASmallRightFigure(t *testing.T) {
	n := 1_000_000
	if testing.Short() {
		n = 50_000
	}
	samples := draws(n, (*rand.Rand).NormFloat64)
	bars := layersOf(t, plot.Histogram("", samples))[0]
	for i, x := range bars.X {
		if math.Abs(bars.Values[i]-bellCurve(x)) > 5*math.Sqrt(0.4/(float64(n)*bars.Width)) || len(bars.X) > 160 {
			t.Fatalf("bar %d of %d, at %v, has the height %v", i, len(bars.X), x, bars.Values[i])
		}
	}
	steps := layersOf(t, plot.ECDF("", samples))[0]
	slices.Sort(samples)
	below := 0
	for i, hits := range steps.Hits {
		if math.Abs(samples[hits-1]-steps.X[i]) > 1e-7 || hits-below > n/2000 {
			t.Fatalf("step %d rises from %d to %d at %v", i, below, hits, steps.X[i])
		}
		below = hits
	}
	if below != n || len(steps.X) > 3000 {
		t.Errorf("%d steps end at %d", len(steps.X), below)
	}
}

func TestCloseValuesStayApart(t *testing.T) {
	seconds := plot.Each(plot.Range(0, 599), func(i int) float64 { return 1700000000 + float64(i)/10 })
	if got := layersOf(t, plot.Line("", seconds, seconds))[0]; !slices.Equal(got.X, seconds) || !slices.Equal(got.Values, seconds) {
		t.Errorf("the readings came back as %v", got.X[:5])
	}
	withOrigin := append([]float64{0}, seconds...)
	if got := layersOf(t, plot.Points("", withOrigin, withOrigin))[0]; !slices.Equal(got.X, withOrigin) {
		t.Errorf("beside 0, the readings came back as %v", got.X[:5])
	}
	if got := layersOf(t, plot.HLine("a", 1e7+1.0/300).And(plot.HLine("b", 1e7+2.0/300))); got[0].Values[0] >= got[1].Values[0] {
		t.Errorf("two levels came back as %v and %v", got[0].Values, got[1].Values)
	}
	if got := layersOf(t, plot.Curve("", seconds[0], seconds[10], math.Sqrt))[0]; len(slices.Compact(got.X)) != 161 || len(slices.Compact(got.Values)) < 50 {
		t.Errorf("the curve has the places %v", got.X[:5])
	}
	values := map[square]float64{sq(1, 1): 12345678.9, sq(1, 2): 12345650.25}
	if got := layersOf(t, plot.Heat(chessboard, values))[1].Values; !slices.Equal(got, []float64{12345678.9, 12345650.2}) {
		t.Errorf("the heat map holds %v", got)
	}
	values[sq(1, 3)] = 1
	if got := layersOf(t, plot.Heat(chessboard, values))[1].Values; !slices.Equal(got, []float64{12345679, 12345650, 1}) {
		t.Errorf("beside 1, the heat map holds %v", got)
	}
	if got := layersOf(t, plot.Board(chessboard).Labels(map[square]float64{sq(1, 1): 1.0001, sq(1, 2): 1.0002}))[1].Texts; got[0] != "1.0001" || got[1] != "1.0002" {
		t.Errorf("the labels are %q", got)
	}
}

func TestNoiseIsNotTakenForADifference(t *testing.T) {
	third := 1.0 / 3
	if got := layersOf(t, plot.Line("", []int{1, 2}, []float64{third, math.Nextafter(third, 1)}))[0].Values; got[0] != 0.33333333 || got[1] != got[0] {
		t.Errorf("got %v", got)
	}
}

func TestChartGrowsFromItsZeroValue(t *testing.T) {
	lines := plot.Each([]string{"a", "b", "c"}, func(name string) plot.Chart { return plot.Line(name, []int{1}, []int{2}) })
	var late plot.Chart
	early := late.Axes("x", "y").Caption("c")
	for _, line := range lines {
		late, early = late.And(line), early.And(line)
	}
	want := htmlOf(t, lines[0].And(lines[1:]...).Axes("x", "y").Caption("c"))
	if htmlOf(t, late.Axes("x", "y").Caption("c")) != want || htmlOf(t, early) != want {
		t.Errorf("got\n%s\nwant\n%s", htmlOf(t, early), want)
	}
}

func TestSweepShowsItsValues(t *testing.T) {
	board := plot.Board(chessboard)
	for _, c := range []struct {
		sweep plot.Diagram
		want  figure.Slider
	}{
		{plot.Sweep("n", []int{10, 100}, func(int) plot.Diagram { return board }).StartAt(10), figure.Slider{Name: "n", Steps: []int{10, 100}}},
		{plot.Sweep("p", []float64{0.1 * 3, 0.25}, func(float64) plot.Diagram { return board }), figure.Slider{Name: "p", Steps: []int{0, 1}, Labels: []string{"0.3", "0.25"}, Start: 1}},
		{plot.Sweep("as", []string{"king", "rook"}, func(s string) plot.Diagram { return board.Pieces(s, sq(1, 1)) }).StartAt(0), figure.Slider{Name: "as", Steps: []int{0, 1}, Labels: []string{"king", "rook"}}},
	} {
		if diff := cmp.Diff(&c.want, documentOf(t, c.sweep).Slider); diff != "" {
			t.Error(diff)
		}
	}
}

func TestDistributionIsInOrder(t *testing.T) {
	type chances map[int]*big.Rat
	l := layersOf(t, plot.Distribution("", chances{10: big.NewRat(1, 4), 9: big.NewRat(1, 2), -1: big.NewRat(1, 4)}))[0]
	if !slices.Equal(l.X, []float64{-1, 9, 10}) || !slices.Equal(l.Values, []float64{0.25, 0.5, 0.25}) {
		t.Errorf("got %+v", l)
	}
}

func TestMethodsReachOnlyPanelsOfTheirKind(t *testing.T) {
	mixed := plot.Heat(chessboard, map[square]int{}).Beside(plot.Line("", []int{1}, []int{1}), plot.List("Queue", []int{1}))
	panels := documentOf(t, mixed.Percent().Knight(sq(1, 1))).Panels
	if !panels[0].Percent || panels[1].Percent || len(panels[0].Layers) != 3 || len(panels[1].Layers) != 1 || len(panels[2].Layers) != 1 {
		t.Errorf("got %+v", panels)
	}
}

func TestFiguresAreSavedInTodaysFormat(t *testing.T) {
	board, line := plot.Board(chessboard), plot.Line("", []int{1}, []int{1})
	for _, f := range slices.Concat(boards(t), ownCharts(), []show.Drawing{
		board.Trail(nil), plot.Beside(line, line.Title(show.Math("$x$"))), plot.ECharts(barChart()).Title("Bars"),
		line.XLimits(0, 1), line.Colour("red"), board.Beside(line), plot.Histogram("", spreadWaits).LogX(),
	}) {
		if d := documentOf(t, f); d.Version != figure.Version || d.Upgrade() {
			t.Errorf("%v is saved in an earlier format", f)
		}
	}
}

func TestPiecesOnNoSquaresLeaveTheKnightAlone(t *testing.T) {
	var visited []square
	layers := layersOf(t, plot.Board(chessboard).Knight(sq(1, 1)).Pieces("counter", visited...))
	if knight := layers[1]; knight.Piece != "" {
		t.Errorf("the knight became a %s", knight.Piece)
	}
}
