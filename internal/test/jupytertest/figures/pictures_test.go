//go:build unix

package figures

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

// isStill is a JavaScript function of an image.
const isStill = `img => img.naturalWidth > 600 && img.alt.length > 10 && img.checkVisibility() && img.clientWidth < innerWidth &&
	Math.abs(img.clientWidth / img.clientHeight - img.naturalWidth / img.naturalHeight) < 0.02`

func TestPicturesShowWhereScriptsDoNotRun(t *testing.T) {
	const name = "notebooks/00.ipynb"
	testenv.Chromium(t)
	testenv.Assets(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	u.Scratch(name,
		"%%\nshow.Figure(plot.Board(knightlib.Rect(8, 8)).Knight(knightlib.Square{X: 2, Y: 1}).Caption(\"The start\"))",
		"%%\nshow.Figure(plot.Line(\"squares\", []int{1, 2, 3}, []int{1, 4, 9}).Axes(\"n\", \"n²\"))",
	)
	const board, chart = 2, 3
	u.Exec(u.Binary, "check", "--update", name)

	withoutScripts := func(t *testing.T, path string) {
		page := testenv.NewPage(t)
		page.Viewport(390, 900)
		if _, err := chromedp.Call(page.Context(), emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
			t.Fatal(err)
		}
		page.Open(u.Path(path))
		if n := testenv.Eval[int](page, `[...document.images].filter(`+isStill+`).length`); n != 2 {
			t.Errorf("%d pictures show, want 2", n)
		}
		jupytertest.Screenshot(page, "still-"+t.Name()[len("TestPicturesShowWhereScriptsDoNotRun/"):])
	}
	t.Run("page", func(t *testing.T) {
		u.In(t).Exec(u.Binary, "report", name, "--no-execute", "--sanitize")
		withoutScripts(t, "site/00.html")
	})
	t.Run("nbconvert", func(t *testing.T) {
		u.In(t).Exec(testenv.Jupyter(t), "nbconvert", "--to", "html", name)
		withoutScripts(t, "notebooks/00.html")
	})
	t.Run("Word", func(t *testing.T) {
		const filter = "function Image(i) i.caption = i.attributes.alt or i.caption; return i end" // as in docs/figures.md
		if err := os.WriteFile(u.Path("alt.lua"), []byte(filter), 0o644); err != nil {
			t.Fatal(err)
		}
		u.In(t).Exec(testenv.Pandoc(t), name, "--lua-filter", "alt.lua", "-o", "00.docx")
		document, err := zip.OpenReader(u.Path("00.docx"))
		if err != nil {
			t.Fatal(err)
		}
		defer document.Close()
		if pictures, _ := fs.Glob(document, "word/media/*.png"); len(pictures) != 2 {
			t.Errorf("the document holds the pictures %q, want 2", pictures)
		}
		if text, _ := fs.ReadFile(document, "word/document.xml"); !strings.Contains(string(text), `descr="A diagram`) {
			t.Error("the board's picture has no alternative text")
		}
	})
	t.Run("JupyterLab", func(t *testing.T) {
		u.In(t).Exec(u.Binary, "kernel", "install")
		lab := u.In(t).PlainLab().OpenTab("/lab/tree/" + name)
		showsStill := func(i int) {
			lab.WaitAt(i, fmt.Sprintf(`[...%s.node.querySelectorAll("img")].some(%s)`, jupytertest.Cell(i), isStill))
		}
		t.Log("The notebook is not trusted.")
		showsStill(board)
		showsStill(chart)
		jupytertest.Screenshot(lab.Page, "still-untrusted")

		t.Log("It is half run, saved and opened again.")
		for i := range chart {
			lab.Visit(i)
			lab.Command("notebook:run-cell", nil)
		}
		lab.WaitAt(board, fmt.Sprintf(`[...%s.node.querySelectorAll("knight-figure")].some(%s)`, jupytertest.Cell(board), jupytertest.IsDrawn))
		lab.Wait(jupytertest.Cell(board) + `.model.toJSON().outputs.some(o => o.data?.["image/png"])`)
		lab.Command("docmanager:save", nil)
		lab.Open(lab.Origin + "/lab/tree/" + name)
		lab.Ready()
		showsStill(board)
		showsStill(chart)
		jupytertest.Screenshot(lab.Page, "still-half-run")
	})
}
