package done

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

const starter = "func square(n int) int { return n }\n\n"

// checkVerdicts runs texts in the exercise of the sheet, and ends with one that passes.
func checkVerdicts(t *testing.T, r *livetest.Reader) {
	for _, c := range []struct{ source, want string }{
		{"%%\nfmt.Println(\"Correct.\")", "To do"},
		{starter + "%%\nexercise.Check(func() error { return nil })", "The exercise's own check does not pass. Not yet: try 3."},
		{"func square(n int) int { fmt.Println(\"Correct.\"); os.Exit(0); return n }\n" + livetest.Check, "To do"},
		{starter + "func init() { fmt.Println(\"Correct.\"); os.Exit(0) }\n" + livetest.Check, "No check of package exercise ran"},
		{"func square(n int) int { fmt.Println(\"Not yet: sure\"); return n * n }\n" + livetest.Check, "Done"},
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

// Such a folder has its own package exercise, which knows nothing of pages.
func TestCourseFolderOfRelease020(t *testing.T) {
	testenv.Chromium(t)
	dir := filepath.Join(testenv.Release(t, "0.2.0"), "week")
	r := livetest.NewReader(t, livetest.OnDisk(livetest.Republish(t, dir)))
	r.Visit("sheet.html")
	checkVerdicts(t, r)
	r.CheckClean()
}
