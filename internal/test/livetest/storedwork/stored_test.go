package storedwork

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

func TestTwoTabs(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	const deafness = `<script>addEventListener("storage", (event) => window.deaf && event.stopImmediatePropagation())</script>`
	testenv.WriteFile(t, filepath.Join(site, "tab.html"), strings.Replace(testenv.ReadFile(t, filepath.Join(site, "sheet.html")), "<head>", "<head>"+deafness, 1))
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Run(`new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), {src: "tab.html", onload})))`)
	here, there := livetest.Cell(livetest.Unrelated), "frames[0]."+livetest.Cell(livetest.Unrelated)
	r.Replace(livetest.Unrelated, "%%\nprintln(1) // ad\nprintln(2)")
	r.Wait(there + `.textContent.includes("// ad")`)

	t.Log("The other tab ends a run before it has heard of the latest keys.")
	r.Run("frames[0].deaf = true")
	r.Keys(kb.ArrowUp + kb.End + kb.ArrowLeft + "b")
	r.Run(there + `.querySelector(".live-run").click()`)
	r.Wait(here + `.querySelector(".outputs").innerText.includes("2")`)
	r.Want("the other tab ran the old text", there+`.textContent.includes("// ad")`)
	r.Run("frames[0].deaf = false")
	r.Keys("c")
	const typed = "%%\nprintln(1) // abcd\nprintln(2)"
	if got := testenv.Eval[string](r.Page, livetest.Source(here)); got != typed {
		t.Fatalf("typing gave %q", got)
	}

	t.Log("Added and deleted cells show in both, and all outlives a reload.")
	r.Press(here, "Add a cell")
	r.Wait(there + `.nextElementSibling.matches(".live-own")`)
	r.Press(here+".nextElementSibling", "Delete")
	r.Wait(`!frames[0].document.querySelector(".live-own")`)
	r.Reload()
	r.WaitSource(livetest.Unrelated, typed)
	r.CheckClean()
}

func TestAStarterNeverReplacesAnAnswer(t *testing.T) {
	testenv.Chromium(t)
	dir := t.TempDir()
	site := livetest.Republish(t, dir, "func square(", "// Older.\nfunc square(")
	older := filepath.Join(dir, "older.ipynb")
	testenv.WriteFile(t, older, testenv.ReadFile(t, filepath.Join(site, "sheet.ipynb")))
	livetest.Republish(t, dir)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Replace(livetest.Exercise, livetest.Answer)
	if said := r.Load(filepath.Join(site, "sheet.ipynb")); said != "Loaded sheet.ipynb." {
		t.Errorf("the page says %q", said)
	}
	r.WaitSource(livetest.Exercise, livetest.Answer)

	t.Log("An older starter cannot be told from an edit, so it is kept behind the answer.")
	testenv.Contains(t, "an older copy", r.Load(older), "Previous edit")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.Press(livetest.Cell(livetest.Exercise), "Previous edit")
	r.Wait(livetest.Cell(livetest.Exercise) + `.innerText.includes("// Older.")`)

	t.Log("An input uses an edit that was brought back, and not run.")
	r.Replace(livetest.Declares, "func scale(n int) int { return 100 * n }")
	r.Press(livetest.Cell(livetest.Declares), "Reset")
	r.Press(livetest.Cell(livetest.Declares), "Undo reset")
	r.Slide(livetest.Control("n"), 4)
	r.Wait(livetest.Cell(livetest.Slid) + `.innerText.includes("slid: 400") && ` + livetest.Cell(livetest.Slid) + `.dataset.state === "ran"`)
	r.CheckClean()
}
