//go:build unix

package gonb

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestLessonAloneOnGoNBSaysWhatToDo(t *testing.T) {
	testenv.Jupyter(t)
	u := jupytertest.NewUser(t)
	u.RegisterGoNB()
	u.Exec(u.Binary, "new", "course")
	lessons, _ := filepath.Glob(u.Path("course/notebooks/*.ipynb"))
	firstCells := map[string]bool{}
	for _, path := range lessons {
		cells := u.Read("course/notebooks/" + filepath.Base(path)).Cells
		firstCells[cells[slices.IndexFunc(cells, func(c notebook.Cell) bool { return c.Type == notebook.Code })].Source] = true
	}
	for source := range firstCells {
		u.Save("alone.ipynb", &notebook.Notebook{Minor: 5, Cells: []notebook.Cell{{Type: notebook.Code, Source: source}}})
		if out := fmt.Sprint(u.RunNotebook("alone.ipynb", "gonb").Cells[0].Outputs); !strings.Contains(out, "knightbook new") {
			t.Errorf("%s\ngave %s", source, out)
		}
	}
}

func TestLabPrefersGoNB(t *testing.T) {
	testenv.GoNB(t)
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	lab := u.Lab().OpenTab("/lab/tree/starter.ipynb")
	if kernel := testenv.Eval[string](lab.Page, jupytertest.Panel+".sessionContext.session.kernel.info.then(i => i.implementation)"); kernel != "gonb" {
		t.Errorf("the kernel is %q", kernel)
	}
	lab.RunAll()
	if lab.EveryFigureDraws() == 0 {
		t.Error("no figure")
	}
	lab.Command("docmanager:save", nil)
	u.Exec(u.Binary, "check", "notebooks/starter.ipynb")
}

func TestHalfALessonOnGoNBOpensWithItsFigures(t *testing.T) {
	testenv.GoNB(t)
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	const name = "01-shortest-path.ipynb"
	saved := u.Read("notebooks/" + name)
	lab := u.Lab().OpenTab("/lab/tree/" + name)
	lab.Visit(len(saved.Cells) / 2)
	lab.Command("notebook:run-all-above", nil)
	lab.Command("docmanager:save", nil)
	lab.Open(lab.Origin + "/lab/tree/" + name)
	lab.Ready()
	for i := range saved.Cells {
		if jupytertest.Figures(&notebook.Notebook{Cells: saved.Cells[i : i+1]}) > 0 {
			lab.WaitForLiveOrStill(i)
		}
	}
	lab.MoveEveryInput(saved)
}

func TestANotebookOfOnesOwnOnGoNB(t *testing.T) {
	testenv.GoNB(t)
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	const endless = 1
	testenv.WriteFile(t, u.Path("go.mod"), "module a.test/m\ngo 1.26\n")
	testenv.WriteFile(t, u.Path("mine/mine.go"), "package mine\n\n// Value is my own.\nconst Value = 1\n")
	u.Save("a.ipynb", jupytertest.CodeCells(
		"%%\nshow.Figure(plot.Line(\"a\", []int{1, 2, 3}, []int{3, 5, 4}))",
		"%%\nfor i := 0; ; i++ {\n\tfmt.Println(\"line\", i)\n}",
		"%%\nshow.",
		"// The end."))
	lab := u.Lab("a.ipynb").OpenTab("/")
	lab.RunCell(0)
	lab.WaitForFigure(0)

	lab.RunCell(endless)
	lab.WaitAt(endless, `/too much to show \(lines: [\d,]{7,}\)/.test(`+jupytertest.Cell(endless)+`.node.innerText)`)
	lab.Click(`[data-command="notebook:interrupt-kernel"]`)
	lab.WaitAt(endless, jupytertest.Cell(endless)+`.node.innerText.includes("interrupted")`)

	lab.Edit(2, "$")
	lab.Keys("Markd")
	lab.Shortcut('\t', 0)
	lab.Wait(jupytertest.Cell(2) + `.model.sharedModel.source.endsWith("show.Markdown") || document.querySelector(".jp-Completer-item")?.textContent.includes("Markdown")`)
	lab.Run(jupytertest.Cell(2) + `.model.sharedModel.source = "%%\nshow.Markdown(\"a\")"`)
	lab.Edit(2, "(?<=Mark)")
	lab.Shortcut('\t', chromedp.ModifierShift)
	lab.Wait(`document.querySelector(".jp-Tooltip")?.textContent.includes("between dollar signs")`)

	t.Log("Only gopls knows a package of one's own that is not imported.")
	lab.Keys(kb.Escape)
	lab.Run(jupytertest.Cell(2) + `.model.sharedModel.source = "%%\n_ = mine.Value"`)
	lab.Edit(2, "(?<=Val)")
	lab.Shortcut('\t', chromedp.ModifierShift)
	lab.Wait(`document.querySelector(".jp-Tooltip")?.textContent.includes("is my own")`)
}

func TestGoNBReachesItsWidgetsThroughTheRelay(t *testing.T) {
	testenv.GoNB(t)
	testenv.Chromium(t)
	u := jupytertest.NewUser(t)
	u.Save("a.ipynb", jupytertest.CodeCells("%widgets", "%widgets_hb", "// The end."))
	lab := u.Lab("a.ipynb").OpenTab("/")
	lab.RunAll()
	testenv.Contains(t, "the heartbeat", lab.Shown(1), "Heartbeat pong received")
}
