package playground

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/testenv"
)

const settled = `document.querySelector("main").dataset.state !== "busy"`

// open opens the playground from disk. It must stay free of requests and errors.
func open(t testing.TB, address string) *testenv.Page {
	t.Helper()
	p := testenv.NewPage(t)
	path := filepath.Join(t.TempDir(), Name)
	if err := os.WriteFile(path, page(t), 0o644); err != nil {
		t.Fatal(err)
	}
	p.Open(testenv.FileURL(path) + "#" + address)
	p.Wait(settled)
	t.Cleanup(p.CheckClean)
	return p
}

func follow(p *testenv.Page, address string) {
	p.Run(fmt.Sprintf(`new Promise((done) => { onhashchange = done; location.hash = %q })`, address))
}

func visit(p *testenv.Page, address string) {
	follow(p, address)
	p.Wait(settled)
}

func textOf(p *testenv.Page, selector string) string {
	return testenv.Eval[string](p, fmt.Sprintf(`document.querySelector(%q).textContent`, selector))
}

// facts returns the value and the detail of each fact in turn.
func facts(p *testenv.Page) []string {
	return testenv.Eval[[]string](p, `[...document.querySelectorAll("#facts dd")].map((dd) => dd.textContent)`)
}

// expect waits for the address to end as given, and checks the answer's first number.
func expect(t *testing.T, p *testenv.Page, ending, value string) {
	t.Helper()
	p.Wait(fmt.Sprintf(`location.hash.endsWith(%q) && %s`, ending, settled))
	if got := facts(p)[0]; got != value {
		t.Errorf("at ...%s the page shows %s, want %s", ending, got, value)
	}
}

// square returns the middle of a square of the 8 x 8 board on the screen.
func square(p *testenv.Page, x, y float64) (left, top float64) {
	box := testenv.Eval[struct{ X, Y, Width float64 }](p, `document.querySelector(".kf-picture").scrollIntoView({ block: "nearest" }),
		document.querySelector(".kf-picture rect").getBoundingClientRect().toJSON()`)
	return box.X + (x-0.5)*box.Width/8, box.Y + (8.5-y)*box.Width/8
}

func typeInto(p *testenv.Page, name, text string) { startTyping(p, name, text+kb.Enter) }

func startTyping(p *testenv.Page, name, text string) {
	p.Run(fmt.Sprintf(`document.querySelector("[name=%s]").focus(); document.activeElement.select()`, name))
	p.Keys(text)
}

func TestBoardByMouse(t *testing.T) {
	p := open(t, "paths?block=1,3")
	p.Do(chromedp.MouseClickXY(square(p, 2, 2)))
	expect(t, p, "from=1,1&to=2,2&block=1,3", "4")
	fromX, fromY := square(p, 1, 1)
	toX, toY := square(p, 1, 4)
	p.Do(chromedp.DragAndDropXY(fromX, fromY, toX, toY))
	expect(t, p, "from=1,4&to=2,2&block=1,3", "1")

	p.Click("[value=walls]")
	p.Do(chromedp.MouseClickXY(square(p, 5, 5)))
	expect(t, p, "block=1,3;5,5", "1")
	p.Do(chromedp.Reload())
	expect(t, p, "from=1,4&to=2,2&block=1,3;5,5", "1")
	p.Click("#clear")
	expect(t, p, "to=2,2", "1")

	p.Click("[value=walls]")
	fromX, fromY = square(p, 1, 8)
	toX, toY = square(p, 5, 8)
	p.Do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 1)) // in one jump
	expect(t, p, "block=1,8;2,8;3,8;4,8;5,8", "1")
}

func TestByKeyboard(t *testing.T) {
	p := open(t, "")
	p.Run(`document.querySelector("[name=tool]").focus()`)
	p.Keys(kb.Tab + kb.ArrowRight + kb.ArrowUp + " ")
	expect(t, p, "to=2,2", "4")
	p.Keys(kb.ArrowUp + kb.Enter)
	expect(t, p, "to=2,3", "1")

	typeInto(p, "to", "z9")
	p.Wait(`document.querySelector("#problem").textContent.includes("Target: (26,9) is off the 8 x 8 board") && document.querySelector("#answer").hidden`)
	typeInto(p, "to", "H8")
	expect(t, p, "to=8,8", "6")
	p.Run(`document.querySelector("[name=board]").focus()`)
	p.Keys(kb.ArrowDown)
	expect(t, p, "board=12&leaper=knight&from=1,1&to=12,12", "8")

	p.Click(`#tabs a[href^="#walks"]`)
	p.Wait(`document.querySelectorAll("knight-figure[data-state=drawn]").length === 2`)
	p.Click("#reseed")
	typeInto(p, "turns", "0")
	expect(t, p, "turns=0&seed=2", "100.0000%")
	p.Click(`#tabs a[href^="#paths"]`)
	p.Wait(`document.querySelectorAll("knight-figure").length === 1`)
	expect(t, p, "to=12,12", "8")
}

func TestTypedTextCountsWithoutEnter(t *testing.T) {
	p := open(t, "")
	startTyping(p, "from", "b1")
	p.Do(chromedp.MouseClickXY(square(p, 3, 3)))
	expect(t, p, "from=2,1&to=3,3", "1")

	visit(p, "walks?turns=0")
	for typed, next := range map[string]string{"50": "51", "1e3": "1001"} {
		startTyping(p, "seed", typed)
		p.Click("#reseed")
		expect(t, p, "seed="+next, "100.0000%")
	}
}

func TestAnotherBoardKeepsWhatFitsAndBackUndoesIt(t *testing.T) {
	p := open(t, "paths?from=2,1&block=3,3;5,5;7,2")
	p.Run(`document.querySelector("[name=board]").focus()`)
	p.Keys(kb.ArrowUp)
	expect(t, p, "board=5&leaper=knight&from=2,1&to=5,5&block=3,3", "3")
	p.Run(`history.back()`)
	p.Wait(`document.querySelector("[name=block]").value === "3,3;5,5;7,2" && document.querySelector("[name=board]").value === "8"`)
}

func TestSettingsAfterAQuestionMark(t *testing.T) {
	p := open(t, "")
	file := testenv.Eval[string](p, `location.href.split("#")[0]`)
	p.Open(file + "?board=30&utm_source=mail")
	expect(t, p, "#paths?board=30", "20")
	p.Open(file + "?turns=0")
	expect(t, p, "#walks?turns=0", "100.0000%")
}

func TestRouteStaysInThePicture(t *testing.T) {
	p := open(t, "paths?board=inf&from=15,15&to=15,13&block=13,14")
	before := textOf(p, "#route")
	p.Run(`document.querySelector("[name=tool]").focus()`)
	p.Keys(kb.Tab + kb.ArrowRight + kb.ArrowRight + kb.ArrowDown)
	if got := textOf(p, ".kf-tip"); !strings.Contains(before, "(15,15) (17,14)") || !strings.HasPrefix(got, "(17, 14)") {
		t.Errorf("the answer is %s, and the arrow keys lead to %s", before, got)
	}
	p.Keys(" ")
	if p.Wait(settled); textOf(p, "#problem") != "" {
		t.Errorf("picking a square that is only there for the route gives %q", textOf(p, "#problem"))
	}
}

func TestBadAddressesGetAMessage(t *testing.T) {
	p := open(t, "walks?trials=1e16")
	for _, c := range []struct{ address, want string }{
		{"", "trials: 1e16 is not from 1 to"},
		{"paths?board=100000", "the playground's largest is 60 x 60"},
		{"paths?to=</script><b>", `to: "</script><b>" is not a square`},
		{"paths?to=%", "invalid URL escape"},
		{"paths?block=" + strings.Repeat("2,2;", 100_000), "it is too long"},
	} {
		if c.address != "" {
			visit(p, c.address)
		}
		if got := textOf(p, "#problem"); !strings.Contains(got, c.want) || !testenv.Eval[bool](p, `document.querySelector("#facts").checkVisibility()`) {
			t.Errorf("%.40s: the page says %q, want %q above the usual answer", c.address, got, c.want)
		}
	}
	if visit(p, "paths?to=b2"); textOf(p, "#problem") != "" {
		t.Error("the message outlived its address")
	}
}

func TestNewSettingCancelsTheRun(t *testing.T) {
	p := open(t, "")
	p.Run(`ended = 0; { const end = Worker.prototype.terminate; Worker.prototype.terminate = function () { ended++; end.call(this) } }`)
	follow(p, "walks?trials=1e9&turns=60") // minutes of work
	p.Wait(`document.querySelector("#progress").value > 0`)
	p.Wait(`getComputedStyle(document.querySelector("#answer")).opacity < 0.5`)
	typeInto(p, "trials", "1000")
	p.Wait(settled)
	if got := facts(p)[1]; !strings.HasSuffix(got, " of 1,000") || testenv.Eval[int](p, "ended") != 1 {
		t.Errorf("the page shows %q; want the new run's answer, and the old worker ended", got)
	}
}

func TestPageIsAccessibleAndFitsAPhone(t *testing.T) {
	p := open(t, "")
	for _, address := range []string{"paths?board=30&block=5,5", "walks?trials=1e15&method=split&turns=40", "paths?board=0"} {
		visit(p, address)
		p.Run(`document.querySelector("#numbers").open = true`)
		for width, dark := range map[int]bool{1280: false, 390: true} {
			p.Viewport(width, 900)
			p.Dark(dark)
			p.Wait(fmt.Sprintf(`!!document.querySelector(".kf-dark") === %t`, dark))
			if violations := p.Axe(); len(violations) > 0 || p.ScrollsSideways() {
				t.Errorf("%s at %d pixels: the page scrolls sideways, or axe-core finds %q", address, width, violations)
			}
		}
	}
}

// BenchmarkAnswer times a change of one setting, up to the end of the answer's first paint.
func BenchmarkAnswer(b *testing.B) {
	for _, c := range []struct{ name, address, field, values string }{
		{"paths-30x30", "paths?board=30&block=5,5;6,5;7,5", "from", `["1,1", "2,1"]`},
		{"walks-1e6", "walks?trials=1e6", "seed", `["1", "2"]`},
		{"split-1e15", "walks?trials=1e15&method=split", "seed", `["1", "2"]`},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := open(b, c.address)
			total := 0.0
			for b.Loop() {
				total += testenv.Eval[float64](p, fmt.Sprintf(`new Promise((done) => {
					const [began, input] = [performance.now(), document.querySelector("[name=%s]")];
					input.value = %s.find((value) => value !== input.value);
					input.dispatchEvent(new Event("change", { bubbles: true }));
					const poll = () => requestAnimationFrame(() => %s ? setTimeout(() => done(performance.now() - began)) : poll());
					poll();
				})`, c.field, c.values, settled))
			}
			b.ReportMetric(total/float64(b.N), "ms/answer")
		})
	}
}
