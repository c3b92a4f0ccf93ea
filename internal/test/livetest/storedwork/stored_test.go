package storedwork

import (
	"testing"

	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

// The sample is what a browser stored for version 0.2.0, and must never be
// updated: a reader's edits outlive a site that a later version publishes again.
func TestStoredEditsStillOpen(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Run(`Object.assign(localStorage, ` + testenv.ReadFile(t, "testdata/stored-0.2.0.json") + `)`)
	r.Reload()
	r.Wait(livetest.Cell(livetest.Exercise) + `.innerText.includes("return n * n }")`)
	testenv.Contains(t, "the page", r.Text(`document.querySelector("main")`), "1 of 1 exercise done", "Correct.", "mine: 25")
	r.CheckClean()
}

func TestTwoTabs(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	r := livetest.NewReader(t, livetest.Serve(t, site))
	r.Visit("sheet.html")
	r.Run(`new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), {src: "sheet.html", onload})))`)
	r.Replace(livetest.Slid, "%%\nfmt.Println(\"from the first tab\")")
	r.Wait(`frames[0].` + livetest.Cell(livetest.Slid) + `.textContent.includes("from the first tab")`)
}
