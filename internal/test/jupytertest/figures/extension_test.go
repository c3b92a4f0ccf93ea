//go:build unix

package figures

import (
	"os"
	"testing"

	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

const (
	aChart = "%%\nshow.Figure(plot.Line(\"a\", []int{1, 2, 3}, []int{3, 5, 4}))"
	aBoard = "%%\nshow.Figure(plot.Board(knightlib.Rect(5, 5)))"
)

func TestFiguresNeedNoSetUpCell(t *testing.T) {
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.Save("a.ipynb", jupytertest.CodeCells(aChart, aBoard, "// The end."))
	lab := u.Lab("--kernel", "knightbook", "a.ipynb").OpenTab("/")
	lab.RunCell(0)
	lab.WaitForFigure(0)

	t.Log("Half the notebook has run. It is saved and opened again.")
	lab.Command("docmanager:save", nil)
	lab.Open(lab.Origin + "/lab/tree/a.ipynb")
	lab.Ready()
	lab.WaitForFigure(0)
	lab.RunCell(1)
	lab.WaitForFigure(1)
	jupytertest.Screenshot(lab.Page, "no-set-up")
	lab.Command("docmanager:save", nil)
	if jupytertest.HasLibrary(u.Read("a.ipynb")) {
		t.Error("the chart library was saved in the notebook")
	}
	u.Exec(u.Binary, "check", "a.ipynb")
}

// Without the extension of "knightbook lab", the kernel sends the script itself.
func TestKernelBringsTheFigureScript(t *testing.T) {
	testenv.Chromium(t)
	testenv.Assets(t)
	jupyter := testenv.Jupyter(t)
	u := jupytertest.NewUser(t)
	u.Exec(u.Binary, "kernel", "install")
	u.Save("a.ipynb", jupytertest.CodeCells(aChart, aBoard))
	nb := u.RunNotebook("a.ipynb", "knightbook")
	if first, second := nb.Cells[0].Outputs, nb.Cells[1].Outputs; len(first) != 2 || len(second) != 1 || first[1].Data["image/png"] == nil || second[0].Data["image/png"] == nil {
		t.Fatalf("want the script once, and two figures with pictures; got %d and %d outputs", len(first), len(second))
	}
	u.Exec(u.Binary, "check", "a.ipynb")
	u.Exec(jupyter, "nbconvert", "--to=html", "--template=basic", "a.ipynb")
	page, err := os.ReadFile(u.Path("a.html"))
	if err != nil {
		t.Fatal(err)
	}
	p := testenv.NewPage(t)
	p.Viewport(1280, 2000)
	p.OpenHTML(page)
	p.Wait(`[...document.querySelectorAll("knight-figure")].filter(` + jupytertest.IsDrawn + `).length === 2`)
}
