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
