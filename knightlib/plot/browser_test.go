package plot_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

const allDrawn = `[...document.querySelectorAll("knight-figure")].every((f) => f.dataset.state === "drawn")`

func document(t testing.TB, head string, figures ...show.Drawing) string {
	page := `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Figures</title>` +
		`<link rel="icon" href="data:,"><style>:root { color-scheme: light dark; background: Canvas } main { max-width: 736px }</style>` + head + `<main>`
	for _, f := range figures {
		page += htmlOf(t, f)
	}
	return page + "</main>"
}

func scriptElement(t testing.TB) string {
	testenv.Assets(t)
	echarts, err := pin.ECharts.Cached()
	if err != nil {
		t.Fatal(err)
	}
	return "<script>" + plot.Script(echarts) + "</script>"
}

// open shows figures in a page that must stay free of requests and errors.
func open(t testing.TB, figures ...show.Drawing) *testenv.Page {
	t.Helper()
	p := testenv.NewPage(t)
	p.OpenHTML([]byte(document(t, scriptElement(t), figures...)))
	p.Wait(allDrawn)
	t.Cleanup(p.CheckClean)
	return p
}

func textOf(p *testenv.Page, selector string) string {
	return testenv.Eval[string](p, fmt.Sprintf(`document.querySelector(%q).innerText`, selector))
}

// pointIn returns the point at the given parts of an element's width and height.
func pointIn(p *testenv.Page, selector string, across, down float64) (x, y float64) {
	box := testenv.Eval[struct{ X, Y, Width, Height float64 }](p, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().toJSON()`, selector))
	return box.X + across*box.Width, box.Y + down*box.Height
}

func gallery(t testing.TB) []show.Drawing {
	counts, exact := simulate(t, knightlib.Walk{Turns: 8, Trials: 10_000, Seed: 1})
	search := knightlib.Search{Board: chessboard.Block(sq(4, 4)), From: sq(1, 1)}
	field, turns := show.Must(search.Field()), plot.Range(1, 8)
	home := plot.Each(turns, counts.Home)
	bell := plot.Curve("bell", 0, 8, func(x float64) float64 { return math.Exp(-x) })
	return append([]show.Drawing{
		plot.Board(search.Board).Graph(knightlib.Knight).Arrows(sq(1, 1), sq(2, 3)).Mark("seen", sq(2, 3)).Letters().Caption("A board."),
		plot.Board(knightlib.Infinite).Trail([]square{{}, sq(1, 2), {}}).Labels(map[square]string{sq(1, 1): "x"}),
		plot.Board(knightlib.Rect(1000, 3)).Route(nil),
		plot.Frontiers(field).Route(field.Route(sq(8, 8))),
		plot.Compare(counts, exact),
		plot.Spread(exact).At(8).Log(),
		plot.Heat(chessboard, map[square]int{}),
		plot.Line("simulated", turns, home).And(plot.Points("exact", turns, plot.Each(turns, exact.Home))).Percent().Axes("turn", "home"),
		plot.Animate("Turn", plot.Bars("", turns, turns).And(bell.Dashed()), plot.Bars("", turns, home)).LogY(),
		plot.Beside(plot.Intervals(home, 0.02).Title("Intervals"), plot.Band("band", turns, turns, turns).And(plot.VLine("two", 2)).LogX()),
		plot.Bars("moves", knightlib.Knight.Moves(), home),
		plot.Line("empty", []int{}, []int{}),
		plot.ECharts(barChart()),
	}, slices.Concat(statistics(), boards(t), ownCharts(), extremes())...)
}

func TestEveryFigureDrawsAtEveryWidthAndTheme(t *testing.T) {
	p := open(t, gallery(t)...)
	const faults = `[...document.querySelectorAll(".kf-picture")].flatMap((picture, i) => {
		const drawing = picture.querySelector("svg, canvas");
		const { width, right } = drawing.getBoundingClientRect();
		const empty = drawing.matches("svg") && drawing.querySelectorAll("path, text").length < 5;
		return width < 150 || right > innerWidth || empty || /NaN|undefined/.test(picture.parentNode.parentNode.innerHTML) ? [i] : [];
	})`
	const rowsOfComparison = `new Set([...document.querySelectorAll("knight-figure")[4].querySelectorAll(".kf-panel")].map((p) => p.offsetTop)).size`
	for _, c := range []struct {
		width, rows int
		dark        bool
	}{{1280, 1, false}, {390, 3, true}} {
		p.Viewport(c.width, 900)
		p.Dark(c.dark)
		p.Wait(fmt.Sprintf(`%s === %d && document.querySelectorAll(".kf-dark").length > 0 === %t`, rowsOfComparison, c.rows, c.dark))
		if bad := testenv.Eval[[]int](p, faults); len(bad) > 0 || p.ScrollsSideways() {
			t.Errorf("%+v: pictures %v are not drawn well, or the page scrolls sideways", c, bad)
		}
		if violations := p.Axe(); len(violations) > 0 {
			t.Errorf("%+v: axe-core: %q", c, violations)
		}
	}
	if strings.Contains(textOf(p, "main"), "run the notebook") {
		t.Error("a fallback is still shown")
	}
}

func TestBoardIsTheRightWayUp(t *testing.T) {
	p := open(t, plot.Board(knightlib.Rect(4, 3).Block(sq(4, 3))).Knight(sq(1, 1)).Letters())
	p.Do(chromedp.MouseClickXY(pointIn(p, ".kf-knight", 0.5, 0.5)))
	if got := textOf(p, ".kf-tip"); got != "a1 (1, 1)\nknight" {
		t.Errorf("the knight's tooltip is %q", got)
	}
	p.Do(chromedp.TapXY(pointIn(p, ".kf-picture rect", 0.9, 0.1)))
	p.Wait(`document.querySelector(".kf-tip").innerText === "d3 (4, 3)\nblocked"`)
	const dark = `[[0.5, 2.5], [1.5, 2.5], [1.5, 1.5]].map(([x, y]) => document.querySelector("[fill-rule]").isPointInFill(new DOMPoint(x, y)))`
	if got := fmt.Sprint(testenv.Eval[[]bool](p, dark)); got != "[true false true]" {
		t.Errorf("a1, b1 and b2 are dark: %s", got)
	}
}

func TestTooltipsGiveTheRealValue(t *testing.T) {
	counts, exact := simulate(t, riddle)
	p := open(t, plot.Beside(plot.Spread(counts), plot.Spread(exact)),
		plot.Points("simulated", []int{1, 2}, []knightlib.Estimate{{Hits: 1, Trials: 2}, {Hits: 0, Trials: 1000}}).Percent().Axes("seed", ""))
	hits := counts.Home(20).Hits
	for i, want := range []string{
		fmt.Sprintf("(0, 0)\n%d of 100,000 (%v%%)", hits, float64(hits)/1000),
		"(0, 0)\nshare of walks: 0.62088%",
		"seed: 2\nsimulated: 0% (0% to 0.3827%; 0 of 1,000)",
	} {
		p.Run(fmt.Sprintf(`document.querySelectorAll(".kf-picture")[%d].focus()`, i))
		p.Keys(kb.ArrowLeft + kb.ArrowRight)
		if got := textOf(p, ".kf-tip:not(:empty)"); got != want {
			t.Errorf("picture %d: the tooltip is %q, want %q", i, got, want)
		}
	}
}

func TestSlider(t *testing.T) {
	counts, exact := simulate(t, knightlib.Walk{Turns: 10, Trials: 1000, Seed: 1})
	p := open(t, plot.Compare(counts, exact))
	p.Run(`addEventListener("keydown", (event) => event.preventDefault())`) // as JupyterLab does
	seen := map[string]bool{}
	expect := func(how string, turn int) {
		t.Helper()
		p.Wait(fmt.Sprintf(`document.querySelector(".kf-step").innerText === "Turn %d"`, turn))
		for i, picture := range testenv.Eval[[]string](p, `[...document.querySelectorAll(".kf-picture")].map((p, i) => i + p.innerHTML)`) {
			if seen[picture] {
				t.Errorf("%s: picture %d did not change", how, i)
			}
			seen[picture] = true
		}
	}
	expect("at first", 10)
	p.Do(chromedp.MouseClickXY(pointIn(p, "input", 0.5, 0.5)))
	expect("mouse", 5)
	p.Keys(kb.ArrowRight)
	expect("arrow key", 6)
	p.Keys(kb.Home)
	expect("Home", 0)
	p.Do(chromedp.EmulateViewport(1280, 900, chromedp.EmulateTouch))
	p.Do(chromedp.TapXY(pointIn(p, "input", 0.79, 0.5)))
	expect("touch", 8)

	p.Run(`document.querySelector(".kf-play").focus()`)
	p.Keys(" ")
	p.Wait(`document.querySelector("input").value === "10" && document.querySelector(".kf-play").innerText === "Play"`)
}

func TestPlayBeginsAtTheFirstStepUnlessTheReaderChoseAnother(t *testing.T) {
	_, exact := simulate(t, riddle)
	p := open(t, plot.Spread(exact).StartAt(12))
	p.Run(`setTimeout = () => 1`) // no step follows
	p.Click(".kf-play")
	if got := textOf(p, ".kf-step"); got != "Turn 0" {
		t.Errorf("Play began at %s", got)
	}
	p.Do(chromedp.MouseClickXY(pointIn(p, "input", 0.5, 0.5)))
	p.Click(".kf-play")
	if got := textOf(p, ".kf-step") + ", " + textOf(p, ".kf-play"); got != "Turn 10, Pause" {
		t.Errorf("after a move of the slider, Play led to %s", got)
	}
}

func TestPlayIsSlowerWithReducedMotion(t *testing.T) {
	_, exact := simulate(t, riddle)
	p := open(t, plot.Spread(exact))
	// The test holds the timers, and fires them by hand.
	p.Run(`timers = []; setTimeout = (run, delay) => timers.push({ run, delay }); clearTimeout = () => { timers = [] }`)
	for _, c := range []struct {
		reduce bool
		want   string
	}{{false, "400 ms, Pause, Turn 1"}, {true, "1000 ms, Pause, Turn 2"}} {
		p.ReducedMotion(c.reduce)
		p.Click(".kf-play")
		delay := testenv.Eval[int](p, `timers[0].run(), timers[0].delay`)
		if got := fmt.Sprintf("%d ms, %s, %s", delay, textOf(p, ".kf-play"), textOf(p, ".kf-step")); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
		p.Click(".kf-play")
		if testenv.Eval[int](p, `timers.length`) != 0 || textOf(p, ".kf-play") != "Play" {
			t.Error("Pause did not stop it")
		}
	}
}

func TestThemeFollowsJupyterLabAndPaper(t *testing.T) {
	p := open(t, plot.Board(chessboard))
	const dark = `!!document.querySelector(".kf-dark")`
	for _, c := range []struct {
		change string
		dark   bool
	}{
		{`document.body.dataset.jpThemeLight = "false"`, true},
		{`dispatchEvent(new Event("beforeprint"))`, false},
		{`dispatchEvent(new Event("afterprint"))`, true},
		{`document.body.dataset.jpThemeLight = "true"`, false},
	} {
		p.Run(c.change)
		p.Wait(fmt.Sprintf("%s === %t", dark, c.dark))
	}
}

// BenchmarkSlider times one turn of the slider, from the input to the end of the next paint.
func BenchmarkSlider(b *testing.B) {
	counts, exact := simulate(b, riddle)
	xs := plot.Range(-40, 40)
	bars := plot.Each(plot.Range(0, 20), func(turn int) plot.Chart {
		return plot.Bars("exact", xs, plot.Each(xs, func(x int) int { return (x + 40) * turn % 7 })).And(plot.Curve("curve", -40, 40, math.Sin))
	})
	for _, c := range []struct {
		name   string
		figure show.Drawing
	}{
		{"spread", plot.Spread(counts)},
		{"exact-log", plot.Spread(exact).Log()},
		{"compare", plot.Compare(counts, exact)},
		{"frontiers", plot.Frontiers(show.Must(knightlib.Search{Board: knightlib.Rect(30, 30), From: sq(1, 1)}.Field()))},
		{"bars", plot.Animate("Turn", bars...)},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := open(b, c.figure)
			total := 0.0
			for b.Loop() {
				total += testenv.Eval[float64](p, `new Promise((done) => requestAnimationFrame(() => {
					const [began, input] = [performance.now(), document.querySelector("input")];
					input.value = input.value === "20" ? 19 : 20;
					input.dispatchEvent(new Event("input"));
					setTimeout(() => done(performance.now() - began));
				}))`)
			}
			b.ReportMetric(total/float64(b.N), "ms/redraw")
		})
	}
}
