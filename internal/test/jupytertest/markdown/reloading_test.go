//go:build unix

package markdown

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

const (
	model   = jupytertest.Panel + ".model"
	context = jupytertest.Panel + ".context"
	toast   = `document.querySelector(".jp-toast-message")?.textContent`
)

// An author has a Markdown notebook open both in JupyterLab and in an editor.
type author struct {
	*jupytertest.Tab
	file string
}

// change replaces some text in the file, and saves by renaming, as many editors do.
func (a author) change(old, with string) {
	a.Helper()
	a.write(strings.Replace(a.onDisk(), old, with, 1))
}

func (a author) write(text string) {
	a.Helper()
	testenv.WriteFile(a, a.Path(".new"), text)
	testenv.Must(a, os.Rename(a.Path(".new"), a.Path(a.file)))
}

func (a author) onDisk() string { return testenv.ReadFile(a, a.Path(a.file)) }

func holds(text string) string {
	return fmt.Sprintf("%s.sharedModel.cells.some((cell) => cell.source.includes(%q))", model, text)
}

// autosave does what JupyterLab's timer does, and fails if that raises a dialog.
func (a author) autosave() {
	a.Helper()
	a.Run(`window.saved = false; void ` + context + `.save().then(() => saved = true)`)
	a.Wait(`saved || document.querySelector(".jp-Dialog")`)
	if !testenv.Eval[bool](a.Page, "saved") {
		a.Fatal("saving has raised a dialog")
	}
}

func (a author) want(condition, otherwise string) {
	a.Helper()
	if !testenv.Eval[bool](a.Page, "Boolean("+condition+")") {
		a.Error(otherwise)
	}
}

func (a author) wantPrinted(text string) {
	a.Helper()
	if got := a.Printed(); got != text {
		a.Errorf("the outputs are %q, want %q", got, text)
	}
}

func echo(word string) string { return "```go\n!echo " + word + "\n```\n\n" }

func TestEditorAndLabByTurns(t *testing.T) {
	withAndWithoutJupytext(t, func(t *testing.T, u *jupytertest.User) {
		filler := strings.Repeat("Filler.\n\n", 40)
		testenv.WriteFile(t, u.Path("a.md"), "---\ntitle: Turns\n---\n\nTop.\n\n"+filler+echo("one")+"Middle.\n\n"+filler+echo("two")+echo("three"))
		a := author{u.Lab("--kernel", "knightbook", "a.md").OpenTab("/"), "a.md"}
		a.RunAll()

		t.Log("Running cells is no edit. Outputs and the scroll position stay.")
		a.Run(`window.cell = ` + jupytertest.Cell(2) + `.node`)
		a.Wait(`(cell.scrollIntoView({block: "center"}), ` + jupytertest.Cell(2) + `.inViewport && Math.abs(cell.getBoundingClientRect().top - innerHeight / 2) < 100)`)
		const top = `new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(cell.getBoundingClientRect().top))))`
		before := testenv.Eval[float64](a.Page, top)
		a.write(strings.NewReplacer("Top.", "New.\n\n"+filler+echo("zero")+"Top.", "echo two", "echo second").Replace(a.onDisk()))
		a.Wait(holds("echo second") + ` && ` + jupytertest.Cell(1) + `.node.querySelector(".jp-RenderedMarkdown p")`)
		a.wantPrinted("one\nthree\n")
		if after := testenv.Eval[float64](a.Page, top); math.Abs(after-before) > 2 {
			t.Errorf("the cell in view has moved from %v to %v", before, after)
		}
		a.want("!"+model+".dirty", "the tab shows as unsaved")
		jupytertest.Screenshot(a.Page, "reloaded")

		t.Log("A cell is moved, and another gets a tag.")
		a.write(strings.NewReplacer(echo("three"), "", echo("zero"), echo("three"), "go\n!echo one", "go tags=[\"hide-input\"]\n!echo one").Replace(a.onDisk()))
		a.Wait("!" + holds("echo zero"))
		a.wantPrinted("three\none\n")
		text := a.onDisk()
		if a.Command("docmanager:save", nil); a.onDisk() != text {
			t.Errorf("saving after a reload has changed the file to\n%s", a.onDisk())
		}

		t.Log("Autosave comes before the change is noticed.")
		a.RunAll()
		a.change("Middle.", "Centre.")
		a.autosave()
		a.want(holds("Centre."), "autosave did not take the change in")

		t.Log("The file does not parse, is empty, and is missing.")
		text = a.onDisk()
		a.write(text + "```go\n")
		a.Wait(toast + `.includes("this fence is never closed")`)
		jupytertest.Screenshot(a.Page, "not-reloaded")
		if a.autosave(); a.onDisk() != text+"```go\n" {
			t.Error("autosave has overwritten the broken file")
		}
		a.write("")
		a.autosave()
		testenv.Must(t, os.Remove(u.Path("a.md")))
		a.autosave()
		if _, err := os.Stat(u.Path("a.md")); err == nil {
			t.Error("autosave has written the missing file")
		}
		a.write(strings.Replace(text, "Centre.", "Back.", 1))
		a.Wait(holds("Back.") + " && !" + toast)
		a.wantPrinted("three\none\nsecond\n")

		t.Log("Save brings a deleted file back.")
		testenv.Must(t, os.Remove(u.Path("a.md")))
		a.Command("docmanager:save", nil)
		testenv.Contains(t, "the file", a.onDisk(), "Back.")

		t.Log("Our own save is not loaded again, which would split this cell in two.")
		a.Run(jupytertest.Cell(1) + `.model.sharedModel.source = "Mine.\n\n\nMore.\n"`)
		a.autosave()
		a.autosave()
		a.want(holds("Mine.\n\n\nMore.\n"), "the saved cell was reloaded")
		testenv.Contains(t, "the file", a.onDisk(), "Mine.")

		t.Log("With an unsaved edit both sides keep theirs, even through a renaming.")
		a.Edit(a.Find("true"), "three")
		a.Keys("typed")
		a.change("Back.", "Theirs.")
		a.Wait(toast + `.includes("unsaved edits")`)
		a.Run(context + `.rename("b.md")`)
		a.file = "b.md"
		a.Run(`void ` + context + `.save()`)
		a.Wait(`document.querySelector(".jp-Dialog")?.textContent.includes("has changed on disk")`)
		a.want(holds("echo typed")+" && !"+holds("Theirs."), "the tab's edit is lost")
		testenv.Contains(t, "the file", a.onDisk(), "Theirs.", "echo three")

		t.Log("After Revert the tab follows the file again.")
		a.Click(".jp-Dialog-button.jp-mod-accept:not(.jp-mod-warn)")
		a.Wait(holds("Theirs.") + " && !" + toast)
		a.change("Theirs.", "Last.")
		a.Wait(holds("Last."))
	})
}

func TestPairFollowsItsMarkdown(t *testing.T) {
	testenv.Chromium(t)
	testenv.Jupytext(t)
	u := jupytertest.NewUser(t)
	testenv.WriteFile(t, u.Path("a.md"), "---\njupyter:\n  jupytext:\n    formats: ipynb,md\n---\n\nFirst.\n\n"+echo("one"))
	u.Exec(u.Binary, "convert", "a.md", "a.ipynb")
	a := author{u.Lab("--kernel", "knightbook", "a.ipynb").OpenTab("/"), "a.md"}
	a.RunAll()
	a.change("First.", "Second.")
	a.Wait(holds("Second."))
	a.want(model+".dirty", "the outputs no longer count as unsaved")

	a.change("Second.", "Third.")
	text := a.onDisk()
	a.autosave()
	if cells := u.Read("a.ipynb").Cells; a.onDisk() != text || cells[0].Source != "Third." || len(cells[1].Outputs) != 1 {
		t.Errorf("autosave has written %+v and\n%s", cells, a.onDisk())
	}
}
