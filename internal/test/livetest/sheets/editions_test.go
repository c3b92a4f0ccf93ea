package sheets

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

const (
	page     = `document.querySelector("main")`
	ownCells = `document.querySelectorAll(".live-own")`
)

func TestWorkFollowsTheNotebook(t *testing.T) {
	dir, site := livetest.PublishSheet(t)
	host := livetest.NewHost(t)
	host.Mount("content/1/", site)
	r := livetest.NewReader(t, host.URL)
	r.Visit("content/1/sheet.html")
	r.Run(`navigator.storage.persist = async () => (window.asked = true)`)
	r.RunCell(livetest.Exercise, livetest.Answer)
	r.Want("the page asks for storage that lasts", "window.asked")
	const mine = "%%\nfmt.Println(\"my edit\")"
	r.Replace(livetest.Unrelated, mine)
	testenv.Contains(t, "before a download", r.Text(page), "1 of 1 exercise done, not downloaded", "2 edited cells are not downloaded")
	// The site's copy of a notebook need not have all the page's cells.
	r.Run(`const whole = knightbookPage.notebook;
		knightbookPage.notebook = async () => { const nb = JSON.parse(await whole()); nb.cells.splice(1, 1); return JSON.stringify(nb) }`)
	download := r.Download("sheet.ipynb")
	if c := testenv.ReadNotebook(t, download).Cells[livetest.Exercise-1]; c.Source != livetest.Answer || !c.HasTag("exercise") {
		t.Errorf("the download's exercise is %+v", c)
	}
	r.Reload()
	r.Want("after a download", `!/not downloaded|yet to download/i.test(`+page+`.innerText)`)

	t.Log("The author retitles, rewords and corrects, and the host gives the site a new address.")
	livetest.Republish(t, dir, "# Sheet", "# Squares", "func square(", "// Square it.\nfunc square(", "!= 9 {", "!= 9 { // by hand",
		"rate = 2", "rate = 5", `"unrelated"`, `"rewritten"`)
	host.Mount("content/2/", site)
	r.Visit("content/2/sheet.html")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)
	testenv.Contains(t, "the exercise", r.Text(livetest.Cell(livetest.Exercise)), "The author has changed this cell", "Correct.")
	r.Replace(livetest.Exercise, livetest.Answer+" ")
	testenv.Contains(t, "after typing", r.Text(livetest.Cell(livetest.Exercise)), "The author has changed this cell")
	r.Keys(kb.Backspace)
	r.WaitDone(1)
	checkOrphan := func() {
		t.Helper()
		r.WaitSource(livetest.Added, mine)
		r.Want("an edit without a cell stays where it was", ownCells+`.length === 1 && `+livetest.Cell(livetest.Scaled)+`.nextElementSibling.matches(".live-own")`)
	}
	checkOrphan()
	r.Visit("content/2/index.html")
	r.Wait(`document.querySelector(".listing").innerText.includes("1 of 1 exercise done")`)

	t.Log("Reset can be undone after a reload.")
	r.Visit("content/2/sheet.html")
	r.Press(livetest.Cell(livetest.Exercise), "Reset")
	r.WaitDone(0)
	r.Reload()
	testenv.Contains(t, "after Reset", r.Text(livetest.Cell(livetest.Exercise)), "// Square it.")
	r.Press(livetest.Cell(livetest.Exercise), "Undo reset")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)
	testenv.Contains(t, "the output after Undo reset", r.Output(livetest.Exercise), "Correct.")
	r.Want("the correction has been seen", "!"+page+`.innerText.includes("The author has changed this cell")`)
	checkOrphan()
	r.CheckClean()

	t.Log("A download brings only what the reader changed, and what it replaces is kept.")
	r = livetest.NewReader(t, livetest.OnDisk(site))
	r.Visit("sheet.html")
	const attempt, other = "func square(n int) int { return 0 }", "%%\nprintln(scale(7))"
	r.Replace(livetest.Exercise, attempt)
	r.Replace(livetest.Scaled, other)
	testenv.Contains(t, "loading", r.Load(download), "In 1 cell you had another edit")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitSource(livetest.Scaled, other)
	r.WaitDone(1)
	testenv.Contains(t, "the corrections", r.Text(page), "rate = 5", `"rewritten"`)
	r.Load(download)
	checkOrphan()
	r.Want("the picker offers any file", `!document.querySelector(".live-work input").accept`)
	r.Press(livetest.Cell(livetest.Exercise), "Previous edit")
	r.WaitSource(livetest.Exercise, attempt)
	r.CheckAccessible()
	r.Press(livetest.Cell(livetest.Exercise), "Previous edit")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.CheckClean()
}

func TestSitesKeepTheirWorkApart(t *testing.T) {
	_, first := livetest.PublishSheet(t)
	// Another notebook of the same name, whose exercise has the same name too.
	unrelated := livetest.Republish(t, t.TempDir(), "rate", "speed", "scale", "grow", "unrelated", "other")
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "knightbook.yaml"), "id: evening class\n")
	twin := livetest.Republish(t, dir)

	r := livetest.NewReader(t, "file://")
	open := func(site string) { r.Open(filepath.Join(site, "sheet.html")) }
	open(first)
	r.Replace(livetest.Exercise, livetest.Answer)
	for _, site := range []string{unrelated, twin} {
		open(site)
		if text := r.Text(page); strings.Contains(text, "n * n") || strings.Contains(text, "Reset\n") {
			t.Errorf("%s has another site's work:\n%s", site, text)
		}
	}

	t.Log("The reader may copy it, which leaves the first site's alone.")
	testenv.Contains(t, "the offer", r.Text(page), "other work found", "also has work on a notebook like this one")
	r.CheckAccessible()
	r.Press("document", "Copy it here")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	const second = "func square(n int) int { return 9 }"
	r.Replace(livetest.Exercise, second)
	open(first)
	r.WaitSource(livetest.Exercise, livetest.Answer)

	t.Log("With an id, work follows a notebook that has been rewritten and moved.")
	moved := t.TempDir()
	testenv.WriteFile(t, filepath.Join(moved, "knightbook.yaml"), "id: evening class\n")
	open(livetest.Republish(t, moved, "rate", "speed", "scale", "grow", "unrelated", "other"))
	r.WaitSource(livetest.Exercise, second)
	r.CheckClean()
}
