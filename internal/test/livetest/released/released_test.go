package released

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

const page = `document.querySelector("main")`

// In the "week" samples the reader has set the rate to 3 and run the cells below again,
// solved the exercise, added two cells below it, and left an edit that does not compile.
func checkWeek(t *testing.T, r *livetest.Reader) {
	t.Helper()
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitSource(livetest.Added+1, "%%\nfmt.Println(\"last\")")
	r.WaitDone(1)
	testenv.Contains(t, "the page", r.Text(page), "rate = 3", "slid: 3", "undefined: oops", "Correct.", "mine: 25")
	r.Want("the added cells are in their places", `[...document.querySelectorAll(".cell[data-cell]")].map((c) => c.dataset.cell).join() === "2,3,4,5,6,7,8"`)
	r.Want("the author's correction stands", livetest.Cell(livetest.Scaled)+`.innerText.includes("corrected:")`)
}

func TestWorkOfEarlierReleases(t *testing.T) {
	testenv.Chromium(t)
	site := livetest.Republish(t, t.TempDir(), "func square(", "// Square it.\nfunc square(", `"scaled:"`, `"corrected:"`)
	host := livetest.NewHost(t)
	host.Mount("moved/", site)
	r := livetest.NewReader(t, host.URL)
	// The samples were stored at "/year%202/maths/".
	openWith := func(address string, samples ...string) {
		r.Open(address + "index.html")
		r.Forget()
		for _, name := range samples {
			r.Run(`Object.assign(localStorage, ` + testenv.ReadFile(t, filepath.Join("testdata", name)) + `)`)
		}
		r.Open(address + "sheet.html")
	}
	moved := host.URL + "moved/"

	openWith(livetest.Serve(t, site), "stored-0.2.0.json")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)
	testenv.Contains(t, "at the same address", r.Text(page), "Correct.", "mine: 25")

	for _, sample := range []string{"week-format-2.json", "week-0.2.0.json"} {
		t.Log(sample)
		openWith(moved, sample)
		checkWeek(t, r)
		r.Reload()
		checkWeek(t, r)
	}
	t.Log("Work is taken over once.")
	r.Press(livetest.Cell(livetest.Exercise), "Reset")
	r.Reload()
	testenv.Contains(t, "after Reset", r.Text(livetest.Cell(livetest.Exercise)), "// Square it.", "Undo reset")

	for _, sample := range []string{"week-format-2.ipynb", "week-0.2.0.ipynb"} {
		t.Log(sample)
		openWith(moved)
		r.Load(filepath.Join(testenv.Root(t), "internal", "test", "livetest", "released", "testdata", sample))
		checkWeek(t, r)
	}

	t.Log("Release 0.2.0 took a printed verdict for a check.")
	openWith(moved, "printed-0.2.0.json")
	r.WaitSource(livetest.Exercise, "%%\nfmt.Println(\"Correct.\")")
	r.RunCell(livetest.Unrelated, "%%\nprintln(1)") // which ends with a review
	testenv.Contains(t, "a printed verdict", r.Text(livetest.Cell(livetest.Exercise)), "To do")
}

func TestReleasedWorkStaysWithItsSite(t *testing.T) {
	testenv.Chromium(t)
	host := livetest.NewHost(t)
	for _, id := range []string{"other", "maths"} {
		dir := t.TempDir()
		testenv.WriteFile(t, filepath.Join(dir, "knightbook.yaml"), "id: "+id+"\n")
		host.Mount(id+"/", livetest.Republish(t, dir))
	}
	r := livetest.NewReader(t, host.URL)
	r.Visit("other/index.html")
	sample := testenv.ReadFile(t, filepath.Join("testdata", "week-0.2.0.json"))
	r.Run(`Object.assign(localStorage, ` + strings.ReplaceAll(sample, "/year%202/maths/", "/maths/") + `)`)
	r.Visit("other/sheet.html")
	r.Want("the other site has its starter", "!"+page+`.innerText.includes("n * n")`)
	r.Press("document", "Copy it here")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.Visit("maths/sheet.html")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)
}

// withIDs writes the sheet as an .ipynb file whose cells have ids.
func withIDs(t *testing.T, sheet string) (dir string) {
	nb, err := notebook.Parse("sheet.md", []byte(sheet))
	testenv.Must(t, err)
	for i := range nb.Cells {
		nb.Cells[i].ID = fmt.Sprint("cell-", i)
	}
	dir = t.TempDir()
	testenv.Must(t, notebook.Write(filepath.Join(dir, "sheet.ipynb"), nb))
	return dir
}

// In the sample the reader has solved the exercise, and done nothing else.
func TestDownloadWithIDs(t *testing.T) {
	testenv.Chromium(t)
	dir := withIDs(t, strings.Replace(livetest.Sheet, `"unrelated"`, `"corrected"`, 1))
	r := livetest.NewReader(t, livetest.OnDisk(livetest.Publish(t, dir, "sheet.ipynb", "--live", "--student")))
	r.Visit("sheet.html")
	sample := filepath.Join(testenv.Root(t), "internal", "test", "livetest", "released", "testdata", "ids-0.2.0.ipynb")
	r.Load(sample)
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)

	t.Log("The file cannot tell the author's old text from an edit, so the reader is told, and has both.")
	testenv.Contains(t, "the old text", r.Text(livetest.Cell(livetest.Unrelated)), `Println("unrelated")`, "does not say whether the author has changed")
	r.Press(livetest.Cell(livetest.Unrelated), "Reset")
	testenv.Contains(t, "the correction", r.Text(livetest.Cell(livetest.Unrelated)), `Println("corrected")`)

	t.Log("An edit in a text editor leaves the file's layout as it was.")
	edited := filepath.Join(dir, "edited.ipynb")
	testenv.WriteFile(t, edited, strings.Replace(testenv.ReadFile(t, sample), "rate = 2", "rate = 7", 1))
	r.Load(edited)
	r.Wait(livetest.Cell(livetest.Declares) + `.innerText.includes("rate = 7")`)

	t.Log("What the reader then changed and ran in Jupyter comes too.")
	nb := testenv.ReadNotebook(t, sample)
	const edit = "%%\nfmt.Println(\"in Jupyter\")"
	nb.Cells[livetest.Scaled-1].Source = edit
	saved := filepath.Join(dir, "saved.ipynb")
	testenv.Must(t, notebook.Write(saved, nb))
	r.Load(saved)
	r.WaitSource(livetest.Scaled, edit)
	r.CheckClean()
}
