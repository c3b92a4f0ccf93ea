//go:build unix

package gonb

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
