//go:build unix

package jupytertest

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// CodeCells returns a Go notebook that has only the given cells.
func CodeCells(sources ...string) *notebook.Notebook {
	nb := &notebook.Notebook{Minor: 5, Metadata: map[string]any{"kernelspec": notebook.GoKernel()}}
	for _, source := range sources {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: source})
	}
	return nb
}

// RunNotebook empties a notebook's outputs, and has nbclient fill them again.
func (u *User) RunNotebook(name, kernel string) *notebook.Notebook {
	u.Helper()
	nb := u.Read(name)
	for i := range nb.Cells {
		nb.Cells[i].Outputs, nb.Cells[i].Count = nil, 0
	}
	u.Save(name, nb)
	u.Exec(testenv.Jupyter(u), "execute", "--inplace", "--timeout=600", "--kernel_name="+kernel, name)
	return u.Read(name)
}

// RunCourse runs every notebook of a course on a kernel. Check then runs each
// on the runner, and fails unless all text and figures are the same.
func RunCourse(t *testing.T, u *User, kernel string) {
	testenv.Assets(t)
	u.EnterCourse()
	for _, name := range u.Notebooks() {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			u := u.In(t)
			if Figures(u.RunNotebook(name, kernel)) == 0 {
				t.Error("no cell shows a figure")
			}
			if out := u.Exec(u.Binary, "check", name); strings.Contains(out, "warning") {
				t.Error(out)
			}
		})
	}
}
