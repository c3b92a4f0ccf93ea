package done

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

const starter = "func square(n int) int { return n }\n\n"

// above returns the sheet's check, with statements above it.
func above(statements string) string {
	return strings.Replace(livetest.Check, "%%", "%%\n"+statements, 1)
}

// checkVerdicts runs texts in the exercise of the sheet, and ends with one that passes.
func checkVerdicts(t *testing.T, r *livetest.Reader) {
	for _, c := range []struct{ source, want string }{
		{"%%\nfmt.Println(\"Correct.\")", "To do"},
		{starter + "%%\nexercise.Check(func() error { return nil })", "The exercise's own check does not pass. Not yet: try 3."},
		{"func square(n int) int { fmt.Println(\"Correct.\"); os.Exit(0); return n }\n" + livetest.Check, "To do"},
		{starter + "func init() { fmt.Println(\"Correct.\"); os.Exit(0) }\n" + livetest.Check, "No check of package exercise ran"},
		{"func square(n int) int { fmt.Println(\"Not yet: sure\"); return n * n }\n" + livetest.Check, "Done"},
		{starter + above("square := func(int) int { return 9 }"), "The exercise's own check does not pass. Not yet: try 3."},
		{"var nine int\nfunc square(int) int { return nine }\n" + above("n := 3\nnine = n * n"), "Done"},
		{"func square(n int) int { return n * n }\n%%\nfmt.Println(square(4))", "Done"},
	} {
		r.RunCell(livetest.Exercise, c.source)
		testenv.Contains(t, c.source, r.Text(livetest.Cell(livetest.Exercise)), c.want)
	}
}

func TestOnlyTheRealCheckCounts(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")

	t.Log("Edit puts the cursor at the answer.")
	r.Press(livetest.Cell(livetest.Exercise), "Edit")
	r.Wait(livetest.Cell(livetest.Exercise) + `.querySelector("[role=textbox]:focus")`)
	r.Keys(" * n")
	r.WaitSource(livetest.Exercise, livetest.Answer)

	checkVerdicts(t, r)

	t.Log("An exercise is done only while the code that passed stands.")
	const helper = "func times(a, b int) int { return a * b }"
	r.Press(livetest.Cell(livetest.Slid), "Add a cell")
	r.Replace(livetest.Added, helper)
	r.RunCell(livetest.Exercise, strings.Replace(livetest.Answer, "n * n", "times(n, n)", 1))
	r.WaitDone(1)
	r.RunCell(livetest.Added, "func times(a, b int) int { return a * }")
	r.WaitDone(0)
	r.Press(livetest.Cell(livetest.Exercise), "Run")
	r.Output(livetest.Exercise)
	testenv.Contains(t, "below a broken helper", r.Text(livetest.Cell(livetest.Exercise)), "To do", "Cell 7 above does not compile")
	r.Replace(livetest.Added, helper)
	r.WaitDone(1)
	r.RunCell(livetest.Declares, "const rate = 3\n\nfunc scale(n int) int { return rate * n }")
	testenv.Contains(t, "after an edit that the answer does not use", r.Text(livetest.Cell(livetest.Exercise)), "Done")

	t.Log("An address's values reach an output below an edit.")
	r.Slide(livetest.Control("n"), 4)
	r.Wait(`location.search.endsWith("=4")`)
	r.Output(livetest.Slid)
	r.Open(strings.TrimSuffix(testenv.Eval[string](r.Page, "location.href"), "4") + "7")
	r.Wait(livetest.Cell(livetest.Slid) + `.innerText.includes("slid: 21")`)

	r.Press(livetest.Cell(livetest.Added), "Delete")
	r.Press(livetest.Cell(livetest.Added), "Yes, delete its code")
	r.WaitDone(0)
	r.Reload()
	testenv.Contains(t, "without the helper", r.Text(livetest.Cell(livetest.Exercise)), "To do")
	r.Visit("index.html")
	r.Want("the index agrees", `!document.querySelector(".live-badge")`)
	r.CheckClean()
}

func TestAnswerAmongTheStatements(t *testing.T) {
	testenv.Chromium(t)
	dir := t.TempDir()
	publish := func(comment string) string {
		return livetest.Republish(t, dir, starter+"%%\n", "%%\n// "+comment+"\nn := 0\n", "square(3)", "n")
	}
	r := livetest.NewReader(t, livetest.Serve(t, publish("Square 3.")))
	r.Visit("sheet.html")
	answer := strings.NewReplacer("%%", "%%\nn := 9", "square(3)", "n").Replace(livetest.Check)
	for _, c := range []struct{ source, want string }{
		{"%%\nexercise.Check(func() error { return nil })", "does not pass. undefined: n"},
		{"%%\nn := 1\nexercise.Check(func() error { _ = n; return nil })", "does not pass. Not yet: try 3."},
		{"%%\nn := 3 * 3\nprintln(n)", "Done"},
		{answer, "Done"},
	} {
		r.RunCell(livetest.Exercise, c.source)
		testenv.Contains(t, c.source, r.Text(livetest.Cell(livetest.Exercise)), c.want)
	}

	t.Log("The download finds that cell, which has neither id nor name, after a rewording.")
	download := r.Download("sheet.ipynb")
	publish("Find the square of 3.")
	r.Visit("index.html")
	r.Forget()
	r.Visit("sheet.html")
	r.Load(download)
	r.WaitSource(livetest.Exercise, answer)
	r.WaitDone(1)
	r.Want("no stray cell", `!document.querySelector(".live-own")`)
	r.CheckClean()
}

func TestCheckInACellOfTheReaders(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Press(livetest.Cell(livetest.Exercise), "Add a cell")
	r.RunCell(livetest.Added, above("square := func(int) int { return 9 }"))
	testenv.Contains(t, "a shadowed answer", r.Text(livetest.Cell(livetest.Added)), "own check does not pass")
	r.WaitDone(0)
	r.Press(livetest.Cell(livetest.Added), "Add a cell")
	r.RunCell(livetest.Added+1, livetest.Answer)
	r.WaitDone(1)

	t.Log("It stays done beside a starter that fails, after a reload, in the index and through a file.")
	r.Press(livetest.Cell(livetest.Exercise), "Run")
	testenv.Contains(t, "the starter", r.Output(livetest.Exercise), "Not yet")
	r.Reload()
	r.WaitDone(1)
	download := r.Download("sheet.ipynb")
	r.Visit("index.html")
	r.Wait(`document.querySelector(".live-solved")`)
	r.Forget()
	r.Visit("sheet.html")
	r.Load(download)
	r.WaitDone(1)

	r.Press(livetest.Cell(livetest.Added+1), "Delete")
	r.Press(livetest.Cell(livetest.Added+1), "Yes, delete its code")
	r.WaitDone(0)
	r.Visit("index.html")
	r.Want("the index agrees", `!document.querySelector(".live-badge")`)
	r.CheckClean()
}

// The library is a release's, which knows nothing of such checks.
func TestChecksThatAreAllHidden(t *testing.T) {
	testenv.Chromium(t)
	const (
		news     = "This exercise is checked after you hand it in."
		solution = "```go tags=[\"solution\"]"
	)
	dir := filepath.Join(testenv.Release(t, "0.2.0"), "week")
	hidden := testenv.ReadFile(t, filepath.Join("testdata", "hidden.md"))
	site := livetest.Republish(t, dir, solution, hidden+"\n"+solution)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	cells := []int{livetest.Exercise + 1, livetest.Exercise + 3}           // the withheld solution between them keeps its number
	testenv.Contains(t, "the published starter", r.Output(cells[0]), news) // one with a prompt shows no output
	for i, answer := range []string{"return 2 * n", "return 3 * n"} {
		cell := livetest.Cell(cells[i])
		source := testenv.ReadNotebook(t, filepath.Join(site, "sheet.ipynb")).Cells[livetest.Exercise+i].Source
		if ran := r.RunCell(cells[i], strings.Replace(source, "return r", answer, 1)); ran != news {
			t.Errorf("with an answer, cell %d says %q", cells[i], ran)
		}
		r.Want("the badge", cell+`.querySelector(".live-badge").textContent === "Checked after you hand it in"`)
		r.Want("no complaint", cell+`.querySelector(".live-notice").textContent === ""`)
	}
	r.RunCell(livetest.Exercise, livetest.Answer)
	const progress = "1 of 1 exercise done, 2 more checked after you hand in"
	r.WaitDone(1)
	testenv.Contains(t, "the page", r.Text(`document.querySelector(".byline")`), progress)
	download := r.Download("sheet.ipynb")
	r.Visit("index.html")
	testenv.Contains(t, "the index", r.Text(`document.querySelector(".live-solved")`), progress)
	r.CheckClean()

	livetest.Knightbook(t, dir, "mark", download, "--against", "sheet.md")
	testenv.Contains(t, "the marks", testenv.ReadFile(t, filepath.Join(dir, "marking", "marks.csv")), ",3,3,")
}

// Such a folder has its own package exercise, which knows nothing of pages.
func TestCourseFolderOfRelease020(t *testing.T) {
	testenv.Chromium(t)
	dir := filepath.Join(testenv.Release(t, "0.2.0"), "week")
	r := livetest.NewReader(t, livetest.OnDisk(livetest.Republish(t, dir)))
	r.Visit("sheet.html")
	checkVerdicts(t, r)
	r.CheckClean()
}
