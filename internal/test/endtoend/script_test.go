package endtoend

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// In a script, every file NAME.cells arrives as the notebook NAME.ipynb; see fromCells.
func TestScripts(t *testing.T) {
	knightbook := binary(t)
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		WorkdirRoot:         testenv.SourceDir(t, "scripts"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(os.Environ(), "WORK="+env.WorkDir, "TMPDIR="+env.Getenv("TMPDIR"))
			env.Setenv("PATH", filepath.Dir(knightbook)+string(os.PathListSeparator)+os.Getenv("PATH"))
			env.Setenv("BIN", filepath.Dir(knightbook))
			return filepath.WalkDir(env.WorkDir, convertCells)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace, "grow": grow},
	})
}

func convertCells(path string, _ fs.DirEntry, err error) error {
	name, ok := strings.CutSuffix(path, ".cells")
	if err != nil || !ok {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return notebook.Write(name+notebook.Ext, fromCells(string(text)))
}

// exits STATUS ARG... runs knightbook and demands that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("knightbook", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "knightbook/internal/") {
		ts.Fatalf("the command printed its Go stack")
	}
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

// grow FILE MEGABYTES pads a file.
func grow(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size<<20))
}
