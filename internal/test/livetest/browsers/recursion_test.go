package browsers

import (
	"fmt"
	"testing"
	"time"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

// search gives the sheet a depth-first search, which goes nearly a million calls deep on 1000 x 1000.
var search = []string{
	"func scale(n int) int { return rate * n }", `func scale(side int) (count int) {
	var seen = make([]bool, side*side)
	var visit func(x, y int)
	visit = func(x, y int) {
		seen[y*side+x] = true
		count++
		for _, leap := range [8][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}} {
			if x, y := x+leap[0], y+leap[1]; min(x, y) >= 0 && max(x, y) < side && !seen[y*side+x] {
				visit(x, y)
			}
		}
	}
	visit(0, 0)
	return count
}

func endless(n int) int { return endless(n+1) + 1 }`,
	`scale(show.Slider("n", 1, 9, 1))`, `func(n int) int {
	if n == 9 {
		return endless(n)
	}
	return scale(500 * n)
}(show.Slider("n", 1, 9, 1))`,
	"square(3) != 9", "square(3) != 9 || scale(1000) != 1_000_000",
}

func TestRecursion(t *testing.T) {
	testenv.Chromium(t)
	r := livetest.NewReader(t, livetest.Serve(t, livetest.Republish(t, t.TempDir(), search...)))
	r.Visit("sheet.html")
	slideDeep(r.Run, r.Wait)
	got := r.RunCell(livetest.Unrelated, "func spin(n int) int {\n\treturn 1 + spin(n)\n}\n%%\nprintln(\"before\")\nspin(1)")
	testenv.Contains(t, "an edited cell", got, "before", "stack overflow: does spin call itself without end?", "line 2")
	testenv.Contains(t, "a panic", r.RunCell(livetest.Unrelated, "func fall(n int) int {\n\tpart := 1 / n\n\treturn part + fall(n-1)\n}\n%%\nfall(100_000)"),
		"line 2: panic: runtime error: integer divide by zero", "line 6: called from main")
	r.CheckClean()
}

// slideDeep runs the program that was built with the page.
func slideDeep(run, wait func(script string)) {
	for n, want := range map[int]string{2: "slid: 1000000", 9: "stack overflow: does endless call itself without end?"} {
		run(fmt.Sprintf(`((input) => { input.value = %d; input.dispatchEvent(new Event("input", {bubbles: true})); })(%s)`, n, livetest.Control("n")))
		text := livetest.Cell(livetest.Slid) + ".innerText"
		wait(fmt.Sprintf(`%s.includes(%q) && !%[1]s.includes("goroutine")`, text, want))
	}
}

// BenchmarkRecursion times Run up to the output, in a page that is warm.
func BenchmarkRecursion(b *testing.B) {
	const search = `func visit(s knightlib.Square, seen map[knightlib.Square]bool) {
	seen[s] = true
	for _, t := range board.Neighbours(knightlib.Knight, s) {
		if %s {
			visit(t, seen)
		}
	}
}

var board = knightlib.Rect(1000, 1000)

%%%%
seen := map[knightlib.Square]bool{}
visit(knightlib.Square{X: 1, Y: 1}, seen)
fmt.Println(len(seen))`
	_, site := livetest.PublishSheet(b)
	r := livetest.NewOptimisingReader(b, livetest.OnDisk(site))
	r.Timeout = time.Minute
	r.Visit("sheet.html")
	for _, c := range []struct{ name, source, want string }{
		{"factorial", "func factorial(n int) int { return n * factorial(n-1) }\n%%\nfmt.Println(factorial(5))", "does factorial call itself"},
		{"search", fmt.Sprintf(search, "!seen[t]"), "1000000"},
		{"forgetful", fmt.Sprintf(search, "t != s"), "does visit call itself"},
	} {
		r.RunCell(livetest.Unrelated, c.source)
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				testenv.Contains(b, c.name, r.RunCell(livetest.Unrelated, fmt.Sprintf("%s\n_ = %d", c.source, i)), c.want)
			}
		})
	}
}
