//go:build unix

package nbclient

import (
	"fmt"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestLessonsOnBuiltInKernel(t *testing.T) {
	testenv.Jupyter(t)
	u := jupytertest.NewUser(t)
	u.Exec(u.Binary, "kernel", "install")
	jupytertest.RunCourse(t, u, "knightbook")
}

// The program that "go run" builds is gone by the time Jupyter wants a kernel.
func TestInstalledKernelOutlivesItsInstaller(t *testing.T) {
	jupyter := testenv.Jupyter(t)
	u := jupytertest.NewUser(t)
	u.Exec("cp", u.Binary, "temporary")
	u.Exec(u.Path("temporary"), "kernel", "install")
	u.Exec("rm", "temporary")

	// Outside a course, and with no set-up cell, the kernel brings the library.
	u.Save("alone.ipynb", &notebook.Notebook{Minor: 5, Cells: []notebook.Cell{{
		Type:   notebook.Code,
		Source: "%%\nfmt.Print(show.Must(knightlib.Search{}.Distance(knightlib.Square{X: 2, Y: 2})))",
	}}})
	if out := u.RunNotebook("alone.ipynb", "knightbook").Cells[0].Outputs; len(out) != 1 || out[0].Text != "4" {
		t.Errorf("the cell gave %v, want 4", out)
	}

	u.Exec(u.Binary, "kernel", "uninstall")
	if list := u.Exec(jupyter, "kernelspec", "list", "--json"); strings.Contains(list, `"knightbook"`) {
		t.Errorf("after uninstalling:\n%s", list)
	}
}

func TestEverydayDialect(t *testing.T) {
	testenv.Jupyter(t)
	u := jupytertest.NewUser(t)
	u.Exec(u.Binary, "kernel", "install")
	cells := []struct{ source, want string }{
		{"%%writefile note.txt\nkept", "note.txt"},
		{"%%bash\ncat note.txt", "kept"},
		{"var greeting string\nfunc init_greet() { greeting = \"hello\" }\n//gonb:%%\nlocal := greeting\nfmt.Print(local)", "hello"},
		{"%%\nfmt.Print(local)", "hint: local was declared below %%"},
		{"func TestGreeting(t *testing.T) { t.Log(greeting) }\n%test", "--- PASS: TestGreeting"},
		{"%ls", "init_greet"},
		{"%rm greeting init_greet\n%%\nfmt.Print(greeting)", "undefined: greeting"},
		{"%help", "%%writefile"},
		{"%wasm", "GoNB"},
	}
	nb := &notebook.Notebook{Minor: 5}
	for _, c := range cells {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: c.source, Metadata: map[string]any{"tags": []any{"raises-exception"}}})
	}
	u.Save("dialect.ipynb", nb)
	for i, cell := range u.RunNotebook("dialect.ipynb", "knightbook").Cells {
		if got := fmt.Sprint(cell.Outputs); !strings.Contains(got, cells[i].want) {
			t.Errorf("%q gave %s; want %q", cell.Source, got, cells[i].want)
		}
	}
}
