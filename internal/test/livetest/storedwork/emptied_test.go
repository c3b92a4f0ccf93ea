package storedwork

import (
	"testing"

	"example.com/knightbook/internal/test/livetest"
)

// Moodle's own pages empty localStorage at each sign-in.
func TestAHostThatEmptiesStorage(t *testing.T) {
	_, site := livetest.PublishSheet(t)
	host := livetest.NewHost(t)
	host.Mount("content/1/", site)
	host.Mount("content/2/", site)
	r := livetest.NewReader(t, host.URL)
	signIn := func() {
		r.Visit("login")
		r.Run("localStorage.clear()")
	}
	const question = `document.querySelector("dialog[open]")`
	answer := func(name string) {
		t.Helper()
		r.Wait(question)
		r.Press(question, name)
	}
	r.Visit("content/1/sheet.html")
	r.RunCell(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)
	r.Press(livetest.Cell(livetest.Exercise), "Add a cell")
	r.Press(livetest.Cell(livetest.Added), "Delete")

	signIn()
	r.Visit("content/1/index.html")
	answer("It is mine")
	r.Wait(`document.querySelector(".listing").innerText.includes("1 of 1 exercise done")`)

	t.Log("Someone else signs in, and works at the same address.")
	signIn()
	r.Visit("content/1/sheet.html")
	r.Wait(question)
	r.CheckAccessible()
	answer("It is not mine")
	r.Want("the page has nothing of the first reader's", "!"+livetest.Cell(livetest.Exercise)+`.innerText.includes("n * n")`)
	const theirs = "func square(n int) int { return 7 }"
	r.Replace(livetest.Exercise, theirs)
	r.Reload()
	r.Wait(`document.querySelector(".live-work").innerText.includes("Earlier work")`)
	r.Want("they are asked once", "!"+question)
	r.WaitSource(livetest.Exercise, theirs)

	t.Log("Each desk keeps its own work.")
	for _, want := range []string{livetest.Answer, theirs, livetest.Answer} {
		r.Wait(`document.querySelector(".live-work").innerText.includes("Earlier work")`)
		r.Press("document", "Earlier work")
		answer("It is mine")
		r.WaitSource(livetest.Exercise, want)
	}

	t.Log("The first reader signs in again, and the site has moved.")
	signIn()
	r.Visit("content/2/sheet.html")
	r.Wait(question)
	r.Press(question+`.querySelector("li:last-child")`, "It is mine")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)
	r.Want("a deleted cell stays deleted", `!document.querySelector(".live-own")`)

	t.Log("Storage is emptied while the page is open in two tabs.")
	r.Run(`new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), {src: "sheet.html", onload})))`)
	r.Run("localStorage.clear()")
	r.Replace(livetest.Unrelated, "%%\nprintln(1) // later")
	r.Wait("frames[0]." + livetest.Cell(livetest.Unrelated) + `.textContent.includes("// later")`)
	r.Want("the other tab keeps the answer", "frames[0]."+livetest.Cell(livetest.Exercise)+`.innerText.includes("n * n")`)
}
