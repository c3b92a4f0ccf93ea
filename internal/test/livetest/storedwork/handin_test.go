package storedwork

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestExercisesAndHandIns(t *testing.T) {
	dir, site := livetest.PublishSheet(t)
	for _, name := range []string{"sheet.html", "sheet.ipynb", "index.html"} {
		if text := testenv.ReadFile(t, filepath.Join(site, name)); strings.Contains(text, "squareSolved") || strings.Contains(text, "the secret") {
			t.Errorf("%s holds the solution", name)
		}
	}
	base := livetest.Serve(t, site)
	r := livetest.NewReader(t, base)
	r.Visit("sheet.html")
	if programs := strings.Count(testenv.ReadFile(t, filepath.Join(site, "sheet.html")), `"built":`); programs != 1 {
		t.Errorf("%d cells have a program, want only the one that is no solution", programs)
	}

	starter := testenv.ReadNotebook(t, filepath.Join(site, "sheet.ipynb")).Cells[livetest.Exercise-1].Source
	answer := strings.Replace(starter, "return n }", "return n * n }", 1)
	testenv.Contains(t, "a wrong answer", r.RunCell(livetest.Exercise, strings.Replace(starter, "return n }", "return 2 * n }", 1)), "Not yet: try 3")
	testenv.Contains(t, "the page", r.Text(`document.querySelector(".byline")`), "0 of 1 exercise done")
	testenv.Contains(t, "a right answer", r.RunCell(livetest.Exercise, answer), "Correct.")
	r.Keys(" ")
	testenv.Contains(t, "an answer that was changed", r.Text(livetest.Cell(livetest.Exercise)), "To do")
	r.Keys(kb.Backspace)
	r.Press(livetest.Cell(livetest.Exercise), "Add a cell")
	testenv.Contains(t, "an added cell", r.RunCell(livetest.Added, "%%\nshow.Markdown(fmt.Sprint(\"mine: <i onclick='x'>\", square(5)))"), "mine: 25")
	check := func(when string) {
		t.Helper()
		r.Wait(livetest.Cell(livetest.Exercise) + `.innerText.includes("return n * n }")`)
		testenv.Contains(t, when, r.Text(`document.querySelector("main")`), "1 of 1 exercise done", "Correct.", "25")
		r.Want(when+", the added cell is in place", livetest.Cell(livetest.Exercise)+`.nextElementSibling.matches(".live-own")`)
	}
	r.Reload()
	check("after a reload")
	r.Visit("index.html")
	r.Wait(`document.querySelector(".listing").innerText.includes("1 of 1 exercise done")`)
	r.CheckAccessible()

	t.Log("The download is a hand-in.")
	r.Visit("sheet.html")
	handIn := r.Download("sheet.ipynb")
	cells := testenv.ReadNotebook(t, handIn).Cells
	if c := cells[livetest.Exercise-1]; c.Source != answer || len(c.Outputs) != 1 || c.Outputs[0].Text != "Correct.\n" || len(cells) != livetest.Added {
		t.Errorf("the notebook has %d cells, and for the exercise %+v", len(cells), c)
	}
	livetest.Knightbook(t, dir, "mark", handIn, "--against", "sheet.md")
	testenv.Contains(t, "the marks", testenv.ReadFile(t, filepath.Join(dir, "marking", "marks.csv")), ",1,1,")

	t.Log("Edits outlive a new edition, even of their own cell.")
	source := testenv.ReadFile(t, filepath.Join(dir, "sheet.md"))
	source = strings.Replace(source, "# Sheet\n", "# Sheet\n\n```go\nvar first = 1\n```\n", 1)
	r.Replace(livetest.Unrelated, "%%\nfmt.Println(\"my edit\")")
	testenv.WriteFile(t, filepath.Join(dir, "sheet.md"), strings.Replace(source, `"unrelated"`, `"rewritten"`, 1))
	livetest.Publish(t, dir, "sheet.md", "--live", "--student")
	r.Reload()
	r.Wait(livetest.Cell(livetest.Exercise+1) + `.innerText.includes("return n * n }") && document.body.innerText.includes("my edit")`)
	r.WaitDone(1)
	testenv.Contains(t, "the new edition", r.Text(`document.querySelector("main")`), "rewritten", "the author has since changed")
	r.CheckClean()

	t.Log("Another machine loads the notebook, and refuses what is not this one.")
	testenv.WriteFile(t, filepath.Join(dir, "sheet.md"), livetest.Sheet)
	livetest.Publish(t, dir, "sheet.md", "--live", "--student")
	r = livetest.NewReader(t, livetest.OnDisk(site))
	r.Visit("sheet.html")
	other, cut := filepath.Join(dir, "other.ipynb"), filepath.Join(dir, "cut.ipynb")
	testenv.Must(t, notebook.Write(other, &notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Code, Source: "var x int"}}}))
	testenv.WriteFile(t, cut, testenv.ReadFile(t, handIn)[:200])
	testenv.Contains(t, "another notebook", r.Load(other), "is not this page's notebook")
	testenv.Contains(t, "half a file", r.Load(cut), "is cut short")
	testenv.Contains(t, "the hand-in", r.Load(handIn), "Loaded")
	check("after loading")
	r.Want("a file's HTML stays text", `!document.querySelector("[onclick]")`)
	r.Load(other)
	r.Press("document", "Load it anyway")
	r.Wait(`document.querySelector(".live-own").innerText.includes("var x int")`)
	r.CheckClean()
}

func TestDownloadIsAHandIn(t *testing.T) {
	testenv.Chromium(t)
	dir := t.TempDir()
	teachers := filepath.Join(dir, "week.md")
	testenv.WriteFile(t, teachers, testenv.ReadFile(t, filepath.Join(testenv.Root(t), "internal", "teaching", "mark", "testdata", "week.md")))
	r := livetest.NewReader(t, livetest.OnDisk(livetest.Publish(t, dir, teachers, "--student", "--live")))
	r.Visit("week.html")
	n := 1 + slices.IndexFunc(testenv.ReadNotebook(t, teachers).Cells, func(c notebook.Cell) bool { return c.HasTag("exercise") })
	if got := r.RunCell(n, "func double(n int) int { return n + n }\n%%\nfmt.Println(double(4))"); got != "8" {
		t.Fatalf("the answer printed %q", got)
	}
	livetest.Knightbook(t, dir, "mark", r.Download("week.ipynb"), "--against", teachers)
	if marks := testenv.ReadFile(t, filepath.Join(dir, "marking", "marks.csv")); !strings.HasSuffix(marks, "\nweek,week,1,5.5,,1,0,0,0,\n") {
		t.Errorf("the marks are:\n%s", marks)
	}
}

func TestLoadingSaysWhatItLeavesOut(t *testing.T) {
	dir, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Press(livetest.Cell(livetest.Exercise), "Add a cell")
	r.Replace(livetest.Added, "var mine = 1")
	download := r.Download("sheet.ipynb")
	livetest.Republish(t, dir, "# Sheet", "# Squares")
	r.Reload()
	if said := r.Load(download); said != "Loaded sheet.ipynb." {
		t.Errorf("of the author's old text, the page says %q", said)
	}

	t.Log("The reader has written text in Jupyter, and emptied their own cell.")
	nb := testenv.ReadNotebook(t, download)
	nb.Cells[0].Source += "\n\nBy Ann"
	nb.Cells[livetest.Added-1].Source = "%%\n"
	nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Markdown, Source: "My proof"}, notebook.Cell{Type: notebook.Markdown})
	written := filepath.Join(dir, "written.ipynb")
	testenv.Must(t, notebook.Write(written, nb))
	testenv.Contains(t, "the notice", r.Load(written), "Keep that file", "your text in 2 cells")

	t.Log("Delete asks, as the cell still has a previous edit.")
	r.Press(livetest.Cell(livetest.Added), "Delete")
	r.Want("the question", `document.querySelector(".live-own")?.innerText.includes("Yes, delete its code")`)
	r.CheckClean()
}
