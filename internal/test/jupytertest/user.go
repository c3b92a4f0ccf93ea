//go:build unix

package jupytertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// A User has a folder to work in, and Jupyter folders of their own.
type User struct {
	testing.TB
	Binary          string // the knightbook command
	Dir, JupyterDir string
	Env             []string
}

// NewUser returns a user whose folders are empty.
func NewUser(t testing.TB) *User {
	t.Helper()
	u := &User{TB: t, Binary: testenv.Command(t), Dir: testenv.SourceDir(t, "user"), JupyterDir: t.TempDir()}
	u.Env = append(os.Environ(),
		"JUPYTER_DATA_DIR="+filepath.Join(u.JupyterDir, "data"),
		"JUPYTER_CONFIG_DIR="+filepath.Join(u.JupyterDir, "config"),
		"JUPYTER_PREFER_ENV_PATH=0",
		"KNIGHTBOOK_ROOT=",
	)
	return u
}

// In returns the same user, for a subtest.
func (u *User) In(t testing.TB) *User {
	other := *u
	other.TB = t
	return &other
}

func (u *User) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = u.Dir, u.Env
	return cmd
}

// Try runs a program, and returns all that it printed and its exit status.
func (u *User) Try(name string, args ...string) (string, int) {
	u.Helper()
	cmd := u.command(name, args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		u.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// Exec is Try for a program that must succeed.
func (u *User) Exec(name string, args ...string) string {
	u.Helper()
	out, status := u.Try(name, args...)
	if status != 0 {
		u.Fatalf("%s %q: exit status %d\n%s", filepath.Base(name), args, status, out)
	}
	return out
}

// EnterCourse writes a course folder and goes into it.
func (u *User) EnterCourse(flags ...string) {
	u.Helper()
	const name = "my course"
	u.Exec(u.Binary, append([]string{"new", name}, flags...)...)
	u.Dir = filepath.Join(u.Dir, name)
}

// Path returns the path of a file in the user's folder.
func (u *User) Path(name string) string {
	return filepath.Join(u.Dir, filepath.FromSlash(name))
}

// Read returns a notebook in the user's folder.
func (u *User) Read(name string) *notebook.Notebook {
	u.Helper()
	nb, err := notebook.Read(u.Path(name))
	if err != nil {
		u.Fatal(err)
	}
	return nb
}

// Save writes a notebook in the user's folder.
func (u *User) Save(name string, nb *notebook.Notebook) {
	u.Helper()
	if err := notebook.Write(u.Path(name), nb); err != nil {
		u.Fatal(err)
	}
}

// Notebooks returns the names of the course's notebooks, the starter among them.
func (u *User) Notebooks() []string {
	u.Helper()
	entries, err := os.ReadDir(u.Path("notebooks"))
	if err != nil {
		u.Fatal(err)
	}
	var names []string
	for _, e := range entries {
		if filepath.Ext(e.Name()) == notebook.Ext {
			names = append(names, "notebooks/"+e.Name())
		}
	}
	if lessons, _ := filepath.Glob(filepath.Join(testenv.Root(u), "notebooks", "*.ipynb")); len(names) != len(lessons)+1 {
		u.Fatalf("the course has %v, and the checkout %v", names, lessons)
	}
	return names
}

// Scratch writes a notebook of the starter's two set-up cells and the given ones.
func (u *User) Scratch(name string, cells ...string) {
	u.Helper()
	nb := u.Read("notebooks/starter.ipynb")
	nb.Cells = nb.Cells[1:3]
	for _, source := range cells {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: source})
	}
	u.Save(name, nb)
}
