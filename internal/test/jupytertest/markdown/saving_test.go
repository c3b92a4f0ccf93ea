//go:build unix

package markdown

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

const commands = "Install it:\n\n```sh\ntouch shown-was-run\n```\n\n```python\nprint(1)\n```\n\n" +
	"```go\nvar sides = 6\n```\n\nA die has `{go} sides` sides.\n\n```go\n%%bash\necho from the shell\n```\n"

// paste pastes a picture at the start of a cell of prose, and waits until the cell has it.
func paste(lab *jupytertest.Tab, i int) {
	lab.Helper()
	cell := jupytertest.Cell(i)
	lab.Run(cell + ".rendered = false")
	lab.Edit(i, "^")
	lab.Run(`(async () => {
		const canvas = new OffscreenCanvas(120, 40), pen = canvas.getContext("2d"), clipboardData = new DataTransfer();
		pen.fillStyle = "teal";
		pen.fillRect(0, 0, 120, 40);
		clipboardData.items.add(new File([await canvas.convertToBlob()], "image.png", {type: "image/png"}));
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	})()`)
	lab.Wait(cell + ".model.attachments.length === 1")
}

func reopen(lab *jupytertest.Tab, path string) {
	lab.Helper()
	lab.Run(jupytertest.Panel + ".dispose()")
	lab.Command("docmanager:open", map[string]any{"path": path, "factory": "Notebook"})
	lab.Ready()
}

func runsOnlyTheCells(lab *jupytertest.Tab) {
	lab.Helper()
	lab.RunAll()
	if _, err := os.Stat(lab.Path("shown-was-run")); err == nil || lab.Printed() != "from the shell\n" {
		lab.Errorf("Run All printed %q; looking for the shown command's file gives %v", lab.Printed(), err)
	}
}

func TestShownCommandsAndPastedPictures(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	testenv.WriteFile(t, u.Path("my dice.md"), commands)
	lab := u.Lab("--kernel", "knightbook", "my dice.md").OpenTab("/")
	runsOnlyTheCells(lab)
	lab.Command("docmanager:save", nil)
	if saved := testenv.ReadFile(t, u.Path("my dice.md")); saved != commands {
		t.Errorf("JupyterLab saved\n%s", saved)
	}

	t.Log("A picture is pasted, and the notebook saved twice.")
	paste(lab, 0)
	lab.Command("docmanager:save", nil)
	lab.Edit(lab.Find("true"), "6")
	lab.Keys("8")
	lab.Command("docmanager:save", nil)
	pictures, _ := filepath.Glob(u.Path("*.png"))
	if len(pictures) != 1 {
		t.Fatalf("the pictures are %q", pictures)
	}
	saved := testenv.ReadFile(t, u.Path("my dice.md"))
	if !strings.Contains(saved, "]("+filepath.Base(pictures[0])+")") || !strings.Contains(saved, "sides = 8") {
		t.Errorf("JupyterLab saved\n%s", saved)
	}
	reopen(lab, "my dice.md")
	lab.Wait(`document.querySelector(".jp-RenderedMarkdown img")?.naturalWidth === 120`)
	jupytertest.Screenshot(lab.Page, "pasted")
	runsOnlyTheCells(lab)

	lab.Run(`jupyterapp.serviceManager.contents.copy("my dice.md", "")`)
	if duplicate := testenv.ReadFile(t, u.Path("my dice-Copy1.md")); duplicate != saved {
		t.Errorf("the duplicate is\n%s", duplicate)
	}

	// This is the request of Save Notebook As.
	lab.Run(`jupyterapp.serviceManager.contents.save("other.md", {type: "notebook", format: "json", content: ` + jupytertest.Panel + `.model.toJSON()})`)
	if cells := u.Read("other.md").Cells; len(cells) != 4 || cells[3].Source != "%%bash\necho from the shell" {
		t.Errorf("saving under a new name gives\n%s", testenv.ReadFile(t, u.Path("other.md")))
	}

	u.Exec(u.Binary, "report", "--live=false", "my dice.md", "-o", "site")
	pages, _ := filepath.Glob(u.Path("site/*dice.html"))
	if len(pages) != 1 || !strings.Contains(testenv.ReadFile(t, pages[0]), `<img src="data:image/png;base64,`) {
		t.Errorf("no page of %q has the picture", pages)
	}
	if _, err := os.Stat(u.Path("shown-was-run")); err == nil {
		t.Error("report ran the shown command")
	}
}

func TestJupytextPair(t *testing.T) {
	testenv.Chromium(t)
	testenv.Jupytext(t)
	u := jupytertest.NewUser(t)
	const text = "---\njupyter:\n  jupytext:\n    formats: ipynb,md\n  kernelspec: {display_name: Go, language: go, name: gonb}\n---\n\n" + commands
	testenv.WriteFile(t, u.Path("a.md"), text)
	testenv.Must(t, os.Chtimes(u.Path("a.md"), time.Time{}, time.Now().Add(-time.Hour)))
	u.Exec(u.Binary, "check", "--update", "a.md")

	lab := u.Lab("--kernel", "knightbook", "a.ipynb").OpenTab("/")
	if got := lab.Printed(); got != "from the shell\n" {
		t.Errorf("the saved outputs are %q", got)
	}
	for i, path := range []string{"a.md", "a.ipynb"} {
		word := fmt.Sprint("Get", i)
		lab.Run(fmt.Sprintf(`(m => m.source = m.source.replace(/^\w+/, %q))(%s.model.sharedModel)`, word, jupytertest.Cell(0)))
		runsOnlyTheCells(lab)
		lab.Command("docmanager:save", nil)
		if saved := testenv.ReadFile(t, u.Path("a.md")); saved != strings.Replace(text, "Install", word, 1) {
			t.Errorf("JupyterLab saved\n%s", saved)
		}
		if got := u.Read("a.ipynb").Cells[0].Source; !strings.HasPrefix(got, word) {
			t.Errorf("the .ipynb begins with %q", got)
		}
		reopen(lab, path)
	}
	if out := u.Exec(u.Binary, "check", "a.md"); strings.Contains(out, "warning") {
		t.Error(out)
	}

	t.Log("Saving under a new name does not replace the Markdown of that name.")
	testenv.WriteFile(t, u.Path("notes.md"), "My notes\n")
	refusal := testenv.Eval[string](lab.Page, `jupyterapp.serviceManager.contents.save("notes.ipynb", {type: "notebook", format: "json", content: `+
		jupytertest.Panel+`.model.toJSON()}).then(() => "saved", (error) => error.message)`)
	if notes := testenv.ReadFile(t, u.Path("notes.md")); notes != "My notes\n" || !strings.Contains(refusal, "paired with notes.md") {
		t.Errorf("JupyterLab says %q, and the notes are\n%s", refusal, notes)
	}

	t.Log("The Markdown is edited elsewhere, while the .ipynb is open and has an edit.")
	lab.Edit(lab.Find("true"), "6")
	lab.Keys("8")
	testenv.WriteFile(t, u.Path("a.md"), text)
	lab.Run(`void jupyterapp.commands.execute("docmanager:save")`)
	lab.Wait(`document.querySelector(".jp-Dialog")?.textContent.includes("has changed on disk")`)
}
