//go:build unix

package coursefolder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/jupytertest"
	"example.com/knightbook/internal/test/testenv"
)

func TestBadUsage(t *testing.T) {
	u := jupytertest.NewUser(t)
	testenv.WriteFile(t, u.Path("taken/README.md"), "mine")
	testenv.WriteFile(t, u.Path("notes.txt"), "mine")
	for args, want := range map[string]string{
		"new":                      "one argument",
		"new taken":                "README.md is in the way",
		"new taken/README.md":      "README.md is in the way",
		"lab":                      "knightbook new knightbook-course",
		"lab missing":              "missing does not exist",
		"lab notes.txt":            "neither a folder nor a notebook",
		"lab a b":                  "at most 1",
		"lab --kernel python":      "gonb or knightbook",
		"kernel":                   "install or uninstall",
		"kernel instal":            "install or uninstall",
		"kernel serve absent.json": "absent.json",
	} {
		if out, status := u.Try(u.Binary, strings.Fields(args)...); status != 2 || !strings.Contains(out, want) {
			t.Errorf("%s: exit status %d, want 2 and %q in\n%s", args, status, want, out)
		}
	}
	if left, _ := filepath.Glob(u.Path("*/*")); len(left) != 1 {
		t.Errorf("the refusals left %v", left)
	}
}

func TestLabFindsTheLessons(t *testing.T) {
	u := jupytertest.NewUser(t)
	bin := t.TempDir()
	testenv.WriteFile(t, filepath.Join(bin, "jupyter-lab"), "#!/bin/sh\necho \"shows $(pwd -P) with $(cd \"$KNIGHTBOOK_ROOT\" && pwd -P) $*\"\n")
	u.Exec("chmod", "+x", filepath.Join(bin, "jupyter-lab"))
	cache := t.TempDir()
	u.Env = append(u.Env, "PATH="+bin+":"+os.Getenv("PATH"), "KNIGHTBOOK_CACHE="+cache, "KNIGHTBOOK_ASSETS="+t.TempDir())
	u.Exec(u.Binary, "new", "knightbook-course")
	top := u.Dir
	course, _ := filepath.EvalSymlinks(u.Path("knightbook-course"))
	for _, tc := range []struct{ dir, args string }{
		{".", ""},
		{".", "knightbook-course"},
		{".", "knightbook-course/notebooks/starter.ipynb"},
		{"knightbook-course", ""},
		{"knightbook-course/knightlib", ""},
	} {
		u.Dir = filepath.Join(top, tc.dir)
		out := u.Exec(u.Binary, strings.Fields("lab --kernel knightbook "+tc.args+" -- --port 1")...)
		if !strings.Contains(out, "shows "+course+"/notebooks with "+course+" --port 1") || !strings.Contains(out, "warning: figures will need the network") {
			t.Errorf("lab %s in %s, with no chart library to be had:\n%s", tc.args, tc.dir, out)
		}
	}

	u.Dir = top
	u.Exec(u.Binary, "lab", "--kernel", "knightbook", ".")
	unpacked, _ := filepath.Glob(filepath.Join(cache, "source", "*", "notebooks"))
	if len(unpacked) != 1 {
		t.Fatalf("unpacked %v", unpacked)
	}
	if out, status := u.Try(u.Binary, "lab", unpacked[0]); status != 2 || !strings.Contains(out, "edits would be lost") {
		t.Errorf("lab in the cache: exit status %d\n%s", status, out)
	}
}

func TestStudentCourse(t *testing.T) {
	teacher, student := jupytertest.NewUser(t), jupytertest.NewUser(t)
	teacher.EnterCourse()
	student.EnterCourse("--student")
	solutions := 0
	for _, name := range teacher.Notebooks() {
		left := map[string]bool{}
		for _, cell := range student.Read(name).Cells {
			left[cell.Source] = true
		}
		for i, cell := range teacher.Read(name).Cells {
			isSolution := cell.HasTag("solution") || strings.Contains(cell.Source, "BEGIN SOLUTION")
			if isSolution {
				solutions++
			}
			if left[cell.Source] == isSolution && cell.Type == notebook.Code {
				t.Errorf("%s, cell %d: solution %v, and in the student's copy %[3]v", name, i+1, isSolution)
			}
		}
	}
	if solutions == 0 {
		t.Error("the teacher's copy has no solutions")
	}
}

// If this fails after a change to the figures, run
//
//	go run . check --update internal/course/extras/notebooks
func TestStarterIsCurrentAndPublishes(t *testing.T) {
	testenv.Assets(t)
	u := jupytertest.NewUser(t)
	u.EnterCourse()
	u.Exec(u.Binary, "check", "notebooks/starter.ipynb")

	// The course builds against its own library, not the command's.
	testenv.WriteFile(t, u.Path("knightlib/own.go"), "package knightlib\n\nconst Own = 1234567\n")
	u.Scratch("notebooks/mine.ipynb", "%%\nfmt.Println(knightlib.Own + 1)")
	u.Exec(u.Binary, "report", "notebooks/mine.ipynb")
	if page, _ := os.ReadFile(u.Path("site/mine.html")); !strings.Contains(string(page), "1234568") {
		t.Error("the page lacks the cell's output")
	}
}
