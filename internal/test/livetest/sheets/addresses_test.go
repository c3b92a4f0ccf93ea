package sheets

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func answer(n int) string { return fmt.Sprintf("func square(n int) int { return %d }", n) }

func TestASiteThatKeepsMoving(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	host := livetest.NewHost(t)
	r := livetest.NewReader(t, host.URL)
	visit := func(n int) { r.Visit(fmt.Sprintf("%d/sheet.html", n)) }
	for n := range 8 {
		host.Mount(fmt.Sprint(n, "/"), site)
	}
	for n := range 6 {
		visit(n)
		if n > 0 {
			r.WaitSource(livetest.Exercise, answer(n-1))
		}
		r.Want("its own past is not offered", "!"+page+`.innerText.includes("other work found")`)
		r.Replace(livetest.Exercise, answer(n))
	}
	stored := testenv.Eval[[]string](r.Page, `[...new Set(Object.keys(localStorage).filter((name) => name.startsWith("knightbook-2:"))
		.map((name) => JSON.parse(localStorage[name]).address))].sort()`)
	if want := []string{"/3/", "/4/", "/5/"}; !slices.Equal(stored, want) {
		t.Errorf("work is stored for %q, want %q", stored, want)
	}

	t.Log("An old address keeps its own work, and a visit does not make that the newest.")
	visit(4)
	r.WaitSource(livetest.Exercise, answer(4))
	testenv.Contains(t, "the old address", r.Text(page), "done at /5/")
	visit(6)
	r.WaitSource(livetest.Exercise, answer(5))

	t.Log("An edit does.")
	visit(4)
	r.Replace(livetest.Exercise, answer(44))
	visit(7)
	r.WaitSource(livetest.Exercise, answer(44))
	r.CheckClean()
}

// The weeks share all but their exercise, as two editions of one notebook might.
func TestLookalikesLoseNothing(t *testing.T) {
	testenv.Chromium(t)
	host := livetest.NewHost(t)
	r := livetest.NewReader(t, host.URL)
	const weeks = 4
	for n := range weeks {
		host.Mount(fmt.Sprint(n, "/"), livetest.Republish(t, t.TempDir(), "try 3", fmt.Sprint("week ", n)))
		r.Visit(fmt.Sprintf("%d/sheet.html", n))
		r.Replace(livetest.Exercise, answer(n))
	}
	for n := range weeks {
		r.Visit(fmt.Sprintf("%d/sheet.html", n))
		r.WaitSource(livetest.Exercise, answer(n))
	}
	r.CheckClean()
}

func TestAResetAnswerOutlivesItsCell(t *testing.T) {
	dir, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Replace(livetest.Exercise, livetest.Answer)
	r.Press(livetest.Cell(livetest.Exercise), "Reset")
	livetest.Republish(t, dir, "square(", "cube(")
	for range 2 {
		r.Reload()
		r.WaitSource(livetest.Added, livetest.Answer)
		r.Want("one cell holds it", `document.querySelectorAll(".live-own").length === 1`)
	}
	r.CheckClean()
}

func TestARenamedNotebookOffersItsWork(t *testing.T) {
	dir, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Replace(livetest.Exercise, livetest.Answer)
	testenv.WriteFile(t, filepath.Join(dir, "week1.md"), livetest.Sheet)
	livetest.Publish(t, dir, "week1.md", "--live", "--student")
	r.Visit("week1.html")
	testenv.Contains(t, "the offer", r.Text(page), "other work found", "/sheet.html")
	r.Press("document", "Copy it here")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.CheckClean()
}
