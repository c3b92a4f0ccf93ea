package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/run/process"
)

// shell runs a ! line, or a cell that is a script. As in GoNB, a failure
// prints its status and does not fail the cell.
func (e *execution) shell(ctx context.Context, c dialect.Command) error {
	run := process.Command{Dir: e.dir, Env: e.env, Stream: e.out.stream}
	program := "bash"
	switch c.Name {
	case "!":
		run.Args = []string{"-c", c.Text}
	case "!*":
		run.Args, run.Dir = []string{"-c", c.Text}, e.work.Dir
	case "%%script":
		if len(c.Args) == 0 {
			return errors.New("%%script needs a command, as in %%script python3")
		}
		run.Args, run.Stdin = []string{"-c", c.Script}, c.Text
	default:
		program, run.Args, run.Stdin = strings.TrimPrefix(c.Name, "%%"), c.Args, c.Text
	}
	var err error
	if run.Path, err = exec.LookPath(program); err != nil {
		return fmt.Errorf("this line needs %s, which is not on PATH", program)
	}
	if err := e.prepareBuildDir(c.Text); err != nil {
		return err
	}

	err = e.run(ctx, run)
	e.work.Rescan()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		e.out.printf("stderr", "%v\n", exit)
		return nil
	}
	return err
}

// prepareBuildDir makes the build folder look to a script as it would in GoNB.
func (e *execution) prepareBuildDir(script string) error {
	if strings.Contains(script, "go work init") {
		os.Remove(e.work.WorkFile()) // which would be in its way; Sync adds our modules again
	}
	if e.last == nil {
		return nil
	}
	e.last.ChooseImports() // %rm may have changed what is remembered
	source := e.last.Source()
	e.last = nil
	return e.native().WriteSource(source, false)
}
