package toolchain

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Refusal is what the compiler or the linker said of code that is not trusted.
type Refusal struct{ Text string }

func (r Refusal) Error() string { return r.Text }

// An Object is a package that was compiled against [Archives].
type Object struct {
	Path string // its import path

	archive []byte
	imports []string
}

// maxOutput is the most bytes that a tool may make. A usual program has 4 MB.
const maxOutput = 50 << 20

// Compile compiles a package from its files, given by name. Its imports must
// have been loaded. If the code is at fault, the error is a Refusal.
func (a *Archives) Compile(ctx context.Context, path string, files map[string]string, imports []string) (Object, error) {
	o := Object{Path: path, imports: imports}
	config, err := a.config(imports, a.copyOf)
	if err != nil {
		return o, err
	}
	all := map[string]string{"importcfg": config}
	maps.Copy(all, files)
	o.archive, err = a.make("main.a", all, func(dir string) error {
		return a.compile(ctx, dir, path, slices.Sorted(maps.Keys(files))...)
	})
	return o, err
}

// Link returns the executable of a main package that imports the objects and
// the given loaded packages. If the code is at fault, the error is a Refusal.
func (a *Archives) Link(ctx context.Context, source string, imports []string, objects []Object) ([]byte, error) {
	files := map[string]string{"main.go": source}
	for i, o := range objects {
		name := fmt.Sprint(i, ".a")
		files[name], imports = string(o.archive), slices.Concat(imports, o.imports)
		files["importcfg"] += configLine(o.Path, name)
	}
	config, err := a.config(imports, a.copyOf)
	if err != nil {
		return nil, err
	}
	files["importcfg"] += config
	return a.make("main.wasm", files, func(dir string) error {
		if err := a.compile(ctx, dir, "main", "main.go"); err != nil {
			return err
		}
		return a.runLimited(ctx, dir, "link", append(a.tools.linkFlags("importcfg", "main.wasm"), "main.a"))
	})
}

func (a *Archives) compile(ctx context.Context, dir, path string, files ...string) error {
	return a.runLimited(ctx, dir, "compile", slices.Concat([]string{"-trimpath", dir}, compileFlags(path, "importcfg", "main.a"), files))
}

// make does work in a folder that has only the given files, and returns one that it writes.
func (a *Archives) make(result string, files map[string]string, work func(dir string) error) ([]byte, error) {
	dir, err := os.MkdirTemp(a.dir, "build")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	if err := work(dir); err != nil {
		return nil, err
	}
	if info, err := os.Stat(filepath.Join(dir, result)); err == nil && info.Size() > maxOutput {
		return nil, Refusal{fmt.Sprintf("the program is over the limit of %d MB", maxOutput>>20)}
	}
	return os.ReadFile(filepath.Join(dir, result))
}

// limited runs its arguments with a minute of processor time and 2 GB of memory,
// as a few lines of Go can ask the compiler for any amount. Not every system has both limits.
const limited = `ulimit -t 60; ulimit -d 2097152; ulimit -c 0; exec "$@" 2>&1`

func (a *Archives) runLimited(ctx context.Context, dir, tool string, args []string) error {
	out, _, err := a.tools.run(ctx, Command{
		Path: "/bin/sh", Args: append([]string{"-c", limited, "sh", a.settings.tool(tool)}, args...), Dir: dir,
		// Without GOROOT, the linker writes no path of this machine into the program.
		Env: append(a.settings.env(), "GOROOT=", "GOGC=400", "GOMEMLIMIT=1GiB", "GOMAXPROCS=1"),
	})
	exit, failed := errors.AsType[*exec.ExitError](err)
	const cannotRun = 126 // and above: the shell's own statuses
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !failed:
		return err
	case exit.ExitCode() >= cannotRun:
		return fmt.Errorf("running Go's %s tool: %s", tool, strings.TrimSpace(out))
	case !exit.Exited() || strings.Contains(out, "\nruntime stack:"):
		return Refusal{"it takes too much time or memory to build"}
	}
	return Refusal{strings.ReplaceAll(strings.TrimSpace(out), dir, "")}
}
