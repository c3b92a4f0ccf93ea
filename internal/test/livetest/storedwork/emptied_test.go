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
	askAgain := func() {
		r.Wait(`document.querySelector(".live-work").innerText.includes("Earlier work")`)
		r.Press("document", "Earlier work")
		r.Wait(question)
	}
	const notOpen = `[...` + question + `.querySelectorAll("li")].find((li) => !li.innerText.includes("open now"))`
	for _, want := range []string{livetest.Answer, theirs, livetest.Answer} {
		askAgain()
		r.Press(notOpen, "It is mine")
		r.WaitSource(livetest.Exercise, want)
	}

	t.Log("A mistaken answer can be taken back.")
	askAgain()
	answer("None is mine")
	r.WaitSource(livetest.Exercise, theirs)

	t.Log("The first reader signs in again, and the site has moved.")
	signIn()
	r.Visit("content/2/sheet.html")
	r.Wait(question)
	r.Press(question+`.querySelector("li:last-child")`, "It is mine")
	r.WaitSource(livetest.Exercise, livetest.Answer)
	r.WaitDone(1)
	r.Want("a deleted cell stays deleted", `!document.querySelector(".live-own")`)

	t.Log("Storage is emptied while the page is open. The page starts afresh, and asks.")
	r.Run(`document.body.appendChild(document.createElement("iframe")).contentWindow.localStorage.clear()`)
	r.Wait(question)
	r.Want("the page has nothing of the first reader's", "!"+livetest.Cell(livetest.Exercise)+`.innerText.includes("n * n")`)
	answer("It is mine")
	r.WaitSource(livetest.Exercise, livetest.Answer)

	t.Log("So does a page that has not heard of it, and what was written meanwhile is kept.")
	const later = "%%\nprintln(1) // later"
	r.Run("localStorage.clear()")
	r.Replace(livetest.Unrelated, later)
	answer("It is mine")
	r.WaitSource(livetest.Unrelated, later)
	r.WaitSource(livetest.Exercise, livetest.Answer)
}
