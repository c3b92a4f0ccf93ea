package plot_test

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"math/big"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

type square = knightlib.Square

func sq(x, y int) square { return square{X: x, Y: y} }

var chessboard = knightlib.Rect(8, 8)

// saved is a figure's JSON, read as browser/types.d.ts describes it.
type saved struct {
	Slider struct {
		Name  string
		Steps []int
		Start int
	}
	Panels []savedPanel
}

type savedPanel struct {
	Window struct{ Left, Bottom, Right, Top int }
	Layers []savedLayer
	Frames [][]int
}

type savedLayer struct {
	Kind, Name      string
	Squares, Masked []int
	X, Low, High    []float64
	Values          []*float64
	Texts           []string
	Total           int
}

type fataler interface{ Fatal(...any) }

func htmlOf(t fataler, d show.Drawing) string {
	text, err := d.HTML()
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func decode(t fataler, d show.Drawing) (s saved) {
	_, text, _ := strings.Cut(htmlOf(t, d), `<script type="application/json">`)
	text, _, _ = strings.Cut(text, "</script>")
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

func (p savedPanel) layer(frame int, kind string) savedLayer {
	for _, i := range p.Frames[frame] {
		if p.Layers[i].Kind == kind {
			return p.Layers[i]
		}
	}
	return savedLayer{}
}

func unpack(runs []int) (squares []square) {
	for run := range slices.Chunk(runs, 4) {
		for k := range run[3] {
			squares = append(squares, sq(run[0], run[1]+k*run[2]))
		}
	}
	return squares
}

func (l savedLayer) heat() map[square]float64 {
	values := map[square]float64{}
	for i, s := range unpack(l.Squares) {
		values[s] = *l.Values[i]
	}
	return values
}

func simulate(t testing.TB, w knightlib.Walk) (*knightlib.Counts, *knightlib.Exact) {
	t.Helper()
	counts, err := w.Run(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	exact, err := w.Exact()
	if err != nil {
		t.Fatal(err)
	}
	return counts, exact
}

var riddle = knightlib.Walk{Turns: 20, Trials: 100_000, Seed: 1}

// A notebook that was saved with this figure must go on drawing: see figure.Version.
func TestSavedForm(t *testing.T) {
	got := htmlOf(t, plot.Heat(knightlib.Rect(2, 3), map[square]float64{sq(1, 1): 1.0 / 3, sq(1, 3): 2e-7}).Caption("a < b"))
	want := `<knight-figure><figure class="tex2jax_ignore mathjax_ignore">
<p><em>A heat map of the 2 x 3 board. To see it in Jupyter, run <code>show.Figure(plot.Setup())</code> and then this cell.</em></p>
<figcaption>a &lt; b</figcaption>
</figure><script type="application/json">{"version":3,"description":"A heat map of the 2 x 3 board.","panels":[{"kind":"diagram",` +
		`"window":{"left":1,"bottom":1,"right":2,"top":3},"layers":[{"kind":"board","size":[2,3]},` +
		`{"kind":"heat","squares":[1,1,2,2],"values":[0.33333,2e-7]}],"frames":[[0,1]]}]}</script></knight-figure>`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSquaresAndValuesSurvive(t *testing.T) {
	near := rapid.Custom(func(t *rapid.T) square {
		return sq(rapid.IntRange(-3, 3).Draw(t, "x"), rapid.IntRange(-6, 6).Draw(t, "y"))
	})
	rapid.Check(t, func(t *rapid.T) {
		trail := rapid.SliceOf(near).Draw(t, "trail")
		values := rapid.MapOf(near, rapid.Float64Range(-1e300, 1e300)).Draw(t, "values")
		figure := plot.Heat(knightlib.Infinite, values).Trail(trail)
		p := decode(t, figure).Panels[0]
		if got := unpack(p.layer(0, "trail").Squares); !slices.Equal(got, trail) {
			t.Fatalf("the trail came back as %v", got)
		}
		got := p.layer(0, "heat").heat()
		if !maps.EqualFunc(got, values, func(a, b float64) bool { return math.Abs(a-b) <= 5.1e-5*math.Abs(b) }) {
			t.Fatalf("the values came back as %v", got)
		}
		for _, s := range slices.AppendSeq(trail, maps.Keys(values)) {
			if w := p.Window; s.X <= w.Left || s.X >= w.Right || s.Y <= w.Bottom || s.Y >= w.Top {
				t.Fatalf("%v is not inside %+v", s, w)
			}
		}
	})
}

func TestLastBitsAndMapOrderDoNotShow(t *testing.T) {
	figure := func(nudge float64) string {
		values := map[square]float64{}
		for i := range 64 {
			values[sq(i/8+1, i%8+1)] = math.Sqrt(float64(i)+0.5) * nudge
		}
		return htmlOf(t, plot.Heat(chessboard, values).Labels(values)) + htmlOf(t, plot.Curve("", 0, nudge/3, math.Exp))
	}
	if figure(1) != figure(1+1e-15) {
		t.Error("values that differ in their last bits give different figures")
	}
}

func TestSpreadKeepsEveryCount(t *testing.T) {
	w := knightlib.Walk{Turns: 8, Trials: 1e15, Seed: 3, Method: knightlib.Split}
	counts, _ := simulate(t, w)
	p := decode(t, plot.Spread(counts)).Panels[0]
	for turn := range w.Turns + 1 {
		l := p.layer(turn, "heat")
		if l.Total != w.Trials || !maps.EqualFunc(l.heat(), maps.Collect(counts.Squares(turn)), func(f float64, n int) bool { return int(f) == n }) {
			t.Errorf("turn %d differs from the counts", turn)
		}
	}
}

func TestFinalSpreadHasNoSlider(t *testing.T) {
	_, exact := simulate(t, knightlib.Walk{Turns: 2, Trials: 1, Final: true})
	for _, d := range []plot.Diagram{plot.Spread(exact), plot.Spread(exact).At(2)} {
		if got := decode(t, d); got.Slider.Steps != nil || got.Panels[0].layer(0, "heat").heat()[sq(0, 0)] != 0.125 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestFinalSpreadsCombineAsStillPictures(t *testing.T) {
	_, two := simulate(t, knightlib.Walk{Turns: 2, Trials: 1, Final: true})
	_, four := simulate(t, knightlib.Walk{Turns: 4, Trials: 1, Final: true})
	early, late := plot.Spread(two), plot.Spread(four)
	animated := plot.Animate("Turn", early, late).Steps(2, 4)
	if got := decode(t, plot.Beside(early, late)); len(got.Panels) != 2 || got.Slider.Steps != nil {
		t.Errorf("side by side: %d panels and the slider %v", len(got.Panels), got.Slider)
	}
	got := decode(t, plot.Beside(late, animated, early))
	if home := got.Panels[1].layer(1, "heat").heat()[sq(0, 0)]; !slices.Equal(got.Slider.Steps, []int{2, 4}) || home != 0.041016 { // 168 / 8^4
		t.Errorf("under the slider %v, the last chance of home is %v", got.Slider, home)
	}
}

func TestLabels(t *testing.T) {
	type chance float64
	for _, c := range []struct {
		value any
		want  string
	}{
		{12345, "12345"}, {"a", "a"}, {sq(1, 2), "(1,2)"}, {big.NewRat(4, 2), "2"}, {big.NewInt(12345), "12345"},
		{1.0 / 3, "0.333"}, {chance(1.0 / 3), "0.333"}, {1234.5678, "1235"}, {1e300, "1e+300"},
		{nil, ""}, {math.NaN(), ""}, {(*big.Int)(nil), ""}, {(*big.Rat)(nil), ""},
	} {
		d := plot.Board(chessboard).Labels(map[square]any{sq(1, 1): c.value})
		if got := decode(t, d).Panels[0].layer(0, "labels").Texts[0]; got != c.want {
			t.Errorf("%T %[1]v is written as %q, want %q", c.value, got, c.want)
		}
	}
}

func TestDifference(t *testing.T) {
	// After two turns, 1/8 of all walks are home and 1/64 are on (2,4): 4 expected of 256.
	counts, exact := simulate(t, knightlib.Walk{Turns: 2, Trials: 256, Seed: 1})
	p := decode(t, plot.Difference(counts, exact)).Panels[0]
	l := p.layer(2, "heat")
	want := (float64(counts.Home(2).Hits) - 32) / math.Sqrt(28)
	if got := l.heat()[sq(0, 0)]; math.Abs(got-want) > 0.005 {
		t.Errorf("home is %v standard errors off, want %v", got, want)
	}
	if masked := unpack(l.Masked); len(masked) != 8 || !slices.Contains(masked, sq(2, 4)) {
		t.Errorf("masked %v, want the 8 squares that one walk of 64 reaches", masked)
	}
	if got := p.layer(0, "heat").heat(); !maps.Equal(got, map[square]float64{{}: 0}) {
		t.Errorf("turn 0 is %v", got)
	}
}

func TestSpreadsAreSmall(t *testing.T) {
	counts, exact := simulate(t, riddle)
	for limit, d := range map[int]plot.Diagram{60_000: plot.Spread(counts), 250_000: plot.Spread(exact), 370_000: plot.Compare(counts, exact)} {
		if size := len(htmlOf(t, d)); size > limit {
			t.Errorf("%v takes %d bytes, want at most %d", d, size, limit)
		}
	}
	if w := decode(t, plot.Spread(exact)).Panels[0].Window; w.Right > 30 || w.Left != -w.Right {
		t.Errorf("the window %+v is not cropped to the visible cloud", w)
	}
	if w := decode(t, plot.Spread(exact).Log()).Panels[0].Window; w.Right != 41 {
		t.Errorf("the log scale's window %+v does not hold all 20 turns", w)
	}
}

func TestGraphHasEachMoveOnce(t *testing.T) {
	for edges, b := range map[int]knightlib.Board{168: chessboard, 160: chessboard.Block(sq(4, 4)), 8: knightlib.Rect(3, 3)} {
		if got := len(unpack(decode(t, plot.Board(b).Graph(knightlib.Knight)).Panels[0].layer(0, "graph").Squares)); got != 2*edges {
			t.Errorf("the %v has %d ends of edges, want %d edges", b, got, edges)
		}
	}
}

func TestIntervalsMarkTheMisses(t *testing.T) {
	p := decode(t, plot.Intervals([]knightlib.Estimate{{Hits: 0, Trials: 1000}, {Hits: 5, Trials: 1000}}, big.NewRat(1, 200))).Panels[0]
	miss := p.layer(0, "misses")
	if !slices.Equal(miss.X, []float64{1}) || math.Abs(miss.High[0]-0.00382676) > 1e-8 || !slices.Equal(p.layer(0, "intervals").X, []float64{2}) {
		t.Errorf("got %+v", p.Layers)
	}
}

func TestMeasuresHaveTheirIntervals(t *testing.T) {
	means := map[bool]knightlib.Measure{true: {Value: 5, StdErr: 1, Trials: 1e9}, false: {Value: 2, Trials: 1e9}}
	bars := decode(t, plot.Distribution("mean", means)).Panels[0].layer(0, "bars")
	if !slices.Equal(bars.Texts, []string{"false", "true"}) || *bars.Values[1] != 5 || !slices.Equal(bars.High, []float64{2, 6.959964}) {
		t.Errorf("got %+v", bars)
	}
}

func TestFiguresAreValues(t *testing.T) {
	route := []square{sq(1, 1), sq(2, 3)}
	base := plot.Board(chessboard).Route(route).Knight(sq(1, 1)).Target(sq(2, 3))
	one := base.Mark("one", sq(1, 2))
	before := htmlOf(t, base) + htmlOf(t, one)
	route[0] = sq(5, 5)
	htmlOf(t, plot.Animate("Step", base.Mark("two", sq(2, 2)).Letters().Caption("two"), one).Title("both").At(1))
	if htmlOf(t, base)+htmlOf(t, one) != before {
		t.Error("building on a figure changed it")
	}
}

// These packages would add to the link time of every cell that plots.
func TestImportsStayLight(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".", "../show", "../chance").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(out)) {
		if name == "net" || name == "regexp" || name == "text/template" || strings.HasPrefix(name, "github.com/") {
			t.Errorf("plot, show or chance imports %s", name)
		}
	}
}
