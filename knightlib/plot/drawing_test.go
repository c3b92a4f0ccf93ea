package plot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
)

// textsIn returns the text of all that matches a selector in the i'th figure.
func textsIn(p *testenv.Page, i int, selector string) []string {
	return testenv.Eval[[]string](p, fmt.Sprintf(`[...document.querySelectorAll("knight-figure")[%d].querySelectorAll(%q)].map((e) => e.textContent)`, i, selector))
}

func TestNoSquaresAreDrawnOffTheBoard(t *testing.T) {
	small := plot.Board(knightlib.Rect(3, 2))
	p := open(t, plot.Animate("Side", small, plot.Board(knightlib.Rect(5, 5))).StartAt(0), small.Window(sq(-2, -2), sq(6, 6)))
	for i := range 2 {
		if got := strings.Join(textsIn(p, i, "text"), " "); got != "1 2 3 1 2" {
			t.Errorf("figure %d has the coordinates %s", i, got)
		}
		p.Run(fmt.Sprintf(`picture = document.querySelectorAll(".kf-picture")[%d]; picture.focus()`, i))
		if got := testenv.Eval[[]int](p, `(({ width, height }) => [width, height])(picture.querySelector("rect").getBBox())`); !slices.Equal(got, []int{3, 2}) {
			t.Errorf("figure %d has a board of %v squares", i, got)
		}
		p.Keys(strings.Repeat(kb.ArrowRight+kb.ArrowUp, 5))
		if got := textOf(p, ".kf-tip:not(:empty)"); got != "(3, 2)" {
			t.Errorf("in figure %d the arrow keys lead to %s", i, got)
		}
	}
}

func TestTrailNumbersEveryVisit(t *testing.T) {
	a, b, c, d := sq(1, 1), sq(2, 3), sq(4, 4), sq(5, 6)
	board := plot.Board(chessboard)
	p := open(t, board.Trail([]square{a, b, c, b, c, d, c}), board.Trail(slices.Repeat([]square{a, b}, 6)), board.Route([]square{a, b, a}))
	for i, want := range []string{"0 1,3 2,4 5", "0…10 1…9", "2 1"} {
		if got := strings.Join(textsIn(p, i, ".kf-numbers text"), " "); got != want {
			t.Errorf("trail %d is numbered %s, want %s", i, got, want)
		}
	}
}

func TestColourBarHasRoundTicks(t *testing.T) {
	heat := func(low, high float64) plot.Diagram {
		return plot.Heat(chessboard, map[square]float64{sq(1, 1): low, sq(2, 2): high})
	}
	p := open(t, heat(0.001, 0.01032).Percent(), heat(107, 168), heat(3e-5, 0.7).Log(), heat(-1, 3).Diverging().Limits(0, 4))
	for i, want := range []string{"0% 0.5% 1%", "120 140 160", "0.0001 0.01", "−4 −2 0 2 4"} {
		if got := strings.Join(textsIn(p, i, ".kf-scale span"), " "); got != want {
			t.Errorf("bar %d reads %s, want %s", i, got, want)
		}
	}
	const place = `(([bar, tick]) => (tick.x + tick.width / 2 - bar.x) / bar.width)(
		[".kf-scale svg", ".kf-scale span:last-child"].map((s) => document.querySelector(s).getBoundingClientRect()))`
	if got := testenv.Eval[float64](p, place); got < 0.96 || got > 0.98 {
		t.Errorf("on a bar that ends at 1.032%%, 1%% stands at %v of the length", got)
	}
}

func TestTooltipListsEveryPointAtOneX(t *testing.T) {
	p := open(t, plot.Points("seed", []int{1, 1, 2}, []float64{0.25, 1234.5678, 7}))
	p.Run(`document.querySelector(".kf-picture").focus()`)
	p.Keys(kb.ArrowLeft)
	if got, want := textOf(p, ".kf-tip"), "1\nseed: 0.25\nseed: 1,234.57"; got != want {
		t.Errorf("the tooltip is %q, want %q", got, want)
	}
}

func TestLogAxisSpansMoreThanAFloatCan(t *testing.T) {
	p := open(t, plot.Line("", []int{1, 2}, []float64{1e-200, 1e200}).LogY())
	if got := textsIn(p, 0, "text"); !slices.ContainsFunc(got, func(text string) bool { return strings.HasPrefix(text, "10⁻") }) {
		t.Errorf("the axes read %q", got)
	}
}

func TestAKeyStandsUnderThePanelsThatItDescribes(t *testing.T) {
	hit, miss := knightlib.Estimate{Hits: 50, Trials: 100}, knightlib.Estimate{Hits: 5, Trials: 100}
	heat := plot.Heat(chessboard, map[square]int{sq(1, 1): 1}).Legend("walks")
	p := open(t,
		plot.Grid(2, plot.Intervals([]knightlib.Estimate{hit, miss}, 0.5), plot.Intervals([]knightlib.Estimate{hit, hit}, 0.5)),
		plot.Grid(2, heat.Mark("seen", sq(2, 2)), heat.Home(sq(1, 1))))
	for i, want := range []string{"cover it (1), miss it (1) | cover it (2), miss it (0) | exact value", "seen | home | walks"} {
		keys := testenv.Eval[[]string](p, fmt.Sprintf(`[...document.querySelectorAll("knight-figure")[%d].querySelectorAll(".kf-key")]
			.map((key) => [...key.children].map((entry) => entry.lastChild.data).join(", "))`, i))
		if got := strings.Join(keys, " | "); got != want {
			t.Errorf("the keys of the two panels and of the grid read %q, want %q", got, want)
		}
	}
}
