package run

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/notebook"
)

//go:embed help.md
var help string

// command carries out one special line.
func (e *execution) command(ctx context.Context, c dialect.Command) error {
	e.dropPlan()
	stdout, stderr, done := e.cells.Command(c)
	e.out.printf("stdout", "%s", stdout)
	e.out.printf("stderr", "%s", stderr)
	switch c.Name {
	case "!", "!*", "%%bash", "%%sh", "%%script":
		return e.shell(ctx, c)
	case "%%writefile":
		return e.writeFile(c.Args, c.Text)
	case "%env":
		return e.setVariable(c.Args)
	case "%cd":
		return e.changeDir(c.Args)
	case "%goflags":
		if c.Args != nil {
			e.goflags = slices.DeleteFunc(slices.Clone(c.Args), func(flag string) bool { return flag == "" })
		}
		e.out.printf("stdout", "%%goflags=%q\n", e.goflags)
	case "%autoget", "%noautoget":
		e.autoget = c.Name == "%autoget"
	case "%reset":
		return e.reset(c.Args)
	case "%help":
		e.out.show(Display{Data: notebook.Bundle{"text/markdown": help, "text/plain": help}})
	case "%goworkfix", "%track", "%untrack":
		// These help GoNB's go get and gopls to see local modules. Ours see them anyway.
	case "%wasm", "%widgets", "%widgets_hb", "%with_inputs", "%with_password", "%capture":
		return unsupportedError(c.Name)
	default:
		if !done {
			e.out.printf("stderr", "%q is not a special line that Knightbook knows; %%help lists those\n", c.Name)
		}
	}
	return nil
}

func (e *execution) setVariable(args []string) error {
	if len(args) == 1 {
		args = strings.SplitN(args[0], "=", 2)
	}
	if len(args) != 2 || args[0] == "" || strings.Contains(args[0], "=") || strings.Contains(args[0]+args[1], "\x00") {
		return errors.New(`%env needs a name and a value, as in %env NAME "some value"`)
	}
	e.setenv(args[0], args[1])
	e.out.printf("stdout", "Set: %s=%q\n", args[0], args[1])
	return nil
}

// path returns the file that a special line names, after ~ and $NAME are expanded.
func (s *Session) path(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		name = "${HOME}" + name[1:]
	}
	if name = os.Expand(name, s.getenv); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(s.dir, name)
}

func (e *execution) changeDir(args []string) error {
	if len(args) == 0 {
		e.out.printf("stdout", "Current directory: %q\n", e.dir)
		return nil
	}
	if len(args) > 1 {
		return errors.New("%cd takes one folder; put a name with spaces in double quotes")
	}
	dir := e.path(args[0])
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%%cd: there is no folder %q", args[0])
	}
	e.dir = dir
	e.setenv("GONB_DIR", dir)
	e.out.printf("stdout", "Changed directory to %q\n", args[0])
	return nil
}

func (e *execution) writeFile(args []string, body string) error {
	mode, verb := os.O_TRUNC, "written"
	if len(args) > 0 && (args[0] == "-a" || args[0] == "--append") {
		mode, verb, args = os.O_APPEND, "appended", args[1:]
	}
	if len(args) != 1 {
		return errors.New("%%writefile takes one file name; put a name with spaces in double quotes")
	}
	file, err := os.OpenFile(e.path(args[0]), os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err == nil {
		_, err = file.WriteString(body)
		err = errors.Join(err, file.Close())
	}
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot write %q: %w", args[0], cause.Err)
	}
	e.work.Rescan()
	e.out.printf("stderr", "Cell contents %s to %q.\n", verb, args[0])
	return nil
}

// reset makes go.mod anew. Package cell has already forgotten the declarations, if it was to.
func (e *execution) reset(args []string) error {
	if args == nil {
		e.last = nil
	} else if len(args) > 1 || args[0] != "go.mod" {
		return errors.New("%reset takes nothing, or go.mod to keep the declarations")
	}
	return e.work.Reset()
}
