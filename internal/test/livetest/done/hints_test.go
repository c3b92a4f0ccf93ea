package done

import (
	"strings"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestHintsInAPage(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	const power = "hint: line 1: ^ is exclusive or in Go, not a power; for a square, write: n*n"
	for _, c := range []struct{ body, main, status, hint string }{
		{"while n > 0 {}", livetest.Check, "To do", "hint: Go has no while; write: for n > 0 { … }"},
		{"return n**2", livetest.Check, "To do", "hint: Go has no **; for a square, write: n*n"},
		{"return n^2", livetest.Check, "To do", power},
		{"return n^2", "%%\nfmt.Println(square(3))", "To do", power},
		{"print([]int{n}); return n * n", livetest.Check, "Done", "to see what it holds, write: fmt.Println([]int{n})"},
		{"print(n); return n*n ^ n ^ n", livetest.Check, "Done", ""},
	} {
		r.RunCell(livetest.Exercise, "func square(n int) int { "+c.body+" }\n"+c.main)
		text := r.Text(livetest.Cell(livetest.Exercise))
		testenv.Contains(t, c.body, text, c.status, c.hint)
		if n := strings.Count(text, "hint: "); n != min(1, len(c.hint)) {
			t.Errorf("%s has %d hints:\n%s", c.body, n, text)
		}
	}
}
