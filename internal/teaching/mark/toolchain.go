package mark

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed" // for sandboxCheck
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/teaching/rubric"
)

// A toolchain builds programs against the library of one folder of notebooks.
//
// The go command only compiles the packages that programs import. A student's
// code goes straight to the compiler and the linker, with a list of those
// packages, so it cannot embed a file, use cgo or have a module fetched.
type toolchain struct {
	*run.Session
	tools      string // the folder of the compiler and the linker
	overlay    string
	experiment string         // the packages are compiled with this GOEXPERIMENT, so the programs must be
	importer   types.Importer // of loaded packages

	mu       sync.Mutex
	packages map[string]archive
}

// An archive is what go list says of a compiled package.
type archive struct {
	ImportPath string
	Export     string // the file, which is named after its content
	Deps       []string
	Error      *struct{ Err string }
	DepsErrors []struct{ Err string }
}

// sandboxCheck takes the place of the function check in package exercise.
//
//go:embed check.go.txt
var sandboxCheck []byte

func newToolchain(ctx context.Context, dir, root string) (*toolchain, error) {
	s, err := run.New(run.Options{Dir: dir, Root: root})
	if err != nil {
		return nil, err
	}
	t := &toolchain{Session: s, packages: map[string]archive{}}
	env, err := s.Go(ctx, run.Target{}, "env", "GOTOOLDIR", "GOEXPERIMENT")
	if t.tools, t.experiment, _ = strings.Cut(strings.TrimSpace(env), "\n"); err == nil {
		err = t.writeOverlay()
	}
	if err == nil {
		err = t.load(ctx, rubric.MainImports, true)
	}
	t.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		t.mu.Lock()
		defer t.mu.Unlock()
		return os.Open(t.packages[path].Export)
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return t, nil
}

// writeOverlay has package exercise built with sandboxCheck.
func (t *toolchain) writeOverlay() error {
	overlay, found, err := t.ReplaceCheck("knightbook_marking.go", sandboxCheck)
	if err == nil && !found {
		return fmt.Errorf("%s has no function check, through which marking hears the verdicts", t.ChecksDir())
	}
	t.overlay = overlay
	return err
}

// load compiles the packages that have not been asked for yet. Only what a
// teacher's own code imports may have modules fetched.
func (t *toolchain) load(ctx context.Context, paths []string, fetch bool) error {
	t.mu.Lock()
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return t.packages[path].ImportPath != "" })
	t.mu.Unlock()
	if len(paths) == 0 {
		return nil
	}
	args := append([]string{"list", "-e", "-export", "-deps", "-overlay", t.overlay, "-json=ImportPath,Export,Deps,Error,DepsErrors", "--"}, paths...)
	var out []byte
	var err error
	if fetch {
		var text string
		text, err = t.Go(ctx, run.Sandbox, args...)
		out = []byte(text)
	} else {
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Dir, cmd.Env = t.BuildDir(), slices.Concat(t.Env(), targetEnv, []string{"GOFLAGS=-buildvcs=false", "GOPROXY=off", "GONOPROXY=none"})
		out, err = cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			err = fmt.Errorf("go list: %w: %s", err, bytes.TrimSpace(exit.Stderr))
		}
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var a archive
		if err := decoder.Decode(&a); err != nil {
			return fmt.Errorf("go list: %w", err)
		}
		if t.packages[a.ImportPath].ImportPath == "" {
			t.packages[a.ImportPath] = a
		}
	}
	return nil
}

var targetEnv = []string{"GOOS=" + run.Sandbox.GOOS, "GOARCH=" + run.Sandbox.GOARCH, "CGO_ENABLED=0"}

// importConfig lists, for the compiler or the linker, loaded packages and all
// that they import. It fails if one of them did not compile.
func (t *toolchain) importConfig(paths []string) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := map[string]bool{}
	for _, path := range paths {
		a := t.packages[path]
		switch {
		case a.Error != nil:
			return "", unavailable{path, a.Error.Err}
		case a.DepsErrors != nil:
			return "", unavailable{path, a.DepsErrors[0].Err}
		case a.Export == "" && path != "unsafe":
			return "", unavailable{path, "it does not compile for WebAssembly"}
		}
		for _, path := range append(slices.Clone(a.Deps), path) {
			if file := t.packages[path].Export; file != "" {
				lines[fmt.Sprintf("packagefile %s=%s\n", path, file)] = true
			}
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(lines)), ""), nil
}

// unavailable says that a package cannot be imported in the sandbox.
type unavailable struct{ path, why string }

func (u unavailable) Error() string {
	return fmt.Sprintf("package %s is not available: %s", u.path, u.why)
}

// key names a unit together with all else that decides its verdict.
func (t *toolchain) key(u *rubric.Unit, settings string) (string, error) {
	config, err := t.importConfig(slices.Concat(rubric.MainImports, u.Imports()))
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(u.Key()+settings+config))), err
}

// A refusal is what the compiler or the linker said of a program.
type refusal struct{ text string }

func (r refusal) Error() string { return r.text }

// maxProgram is the most bytes of WebAssembly that go to the sandbox. A usual program has 4 MB.
const maxProgram = 50 << 20

// An object is a program that has been compiled, as a package of its own.
type object struct {
	path    string // its import path
	archive []byte
	imports []string
}

// compile compiles a program. Its import path comes from its code, so that it does not depend on the class.
func (t *toolchain) compile(ctx context.Context, p rubric.Program) (object, error) {
	teacher, student := p.Sources()
	o := object{path: fmt.Sprintf("handin/%.12x", sha256.Sum256([]byte(teacher+student))), imports: p.Imports()}
	config, err := t.importConfig(o.imports)
	if err != nil {
		return o, err
	}
	o.archive, err = t.make(ctx, "main.a", map[string]string{"importcfg": config, "teacher.go": teacher, "student.go": student},
		compileCommand(o.path, "student.go", "teacher.go"))
	return o, err
}

func compileCommand(path string, files ...string) []string {
	return append([]string{"compile", "-p", path, "-complete", "-nolocalimports", "-dwarf=false", "-importcfg", "importcfg", "-pack", "-o", "main.a"}, files...)
}

// link returns WebAssembly that runs any unit of the objects: see [rubric.Main].
func (t *toolchain) link(ctx context.Context, objects []object) ([]byte, error) {
	files, imports := map[string]string{}, slices.Clone(rubric.MainImports)
	var paths []string
	for i, o := range objects {
		name := fmt.Sprint(i, ".a")
		files[name], paths, imports = string(o.archive), append(paths, o.path), append(imports, o.imports...)
		files["importcfg"] += fmt.Sprintf("packagefile %s=%s\n", o.path, name)
	}
	config, err := t.importConfig(imports)
	if err != nil {
		return nil, err
	}
	files["importcfg"], files["main.go"] = files["importcfg"]+config, rubric.Main(paths)
	return t.make(ctx, "main.wasm", files, compileCommand("main", "main.go"), []string{"link", "-s", "-w", "-importcfg", "importcfg", "-o", "main.wasm", "main.a"})
}

// make runs tools in a folder that has only the given files, and returns one that they write.
func (t *toolchain) make(ctx context.Context, result string, files map[string]string, commands ...[]string) ([]byte, error) {
	dir, err := os.MkdirTemp(filepath.Dir(t.BuildDir()), "mark")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	for _, command := range commands {
		if command[0] == "compile" {
			command = slices.Insert(command, 1, "-trimpath", dir)
		}
		if err := t.tool(ctx, dir, command[0], command[1:]...); err != nil {
			return nil, err
		}
	}
	if info, err := os.Stat(filepath.Join(dir, result)); err == nil && info.Size() > maxProgram {
		return nil, refusal{fmt.Sprintf("the program is over the limit of %d MB", maxProgram>>20)}
	}
	return os.ReadFile(filepath.Join(dir, result))
}

// limited runs its arguments with a minute of processor time and 2 GB of memory,
// as a few lines of Go can ask the compiler for any amount. Not every system has both limits.
const limited = `ulimit -t 60; ulimit -d 2097152; ulimit -c 0; exec "$@" 2>&1`

func (t *toolchain) tool(ctx context.Context, dir, name string, args ...string) error {
	args = append([]string{filepath.Join(t.tools, name)}, args...)
	if runtime.GOOS != "windows" {
		args = append([]string{"/bin/sh", "-c", limited, "sh"}, args...)
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(slices.Clone(targetEnv), "GOEXPERIMENT="+t.experiment, "GOGC=400", "GOMEMLIMIT=1GiB", "GOMAXPROCS=1")
	out, err := cmd.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	const cannotRun = 126 // and above: the shell's own statuses
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !failed:
		return err
	case exit.ExitCode() >= cannotRun || bytes.Contains(out, []byte("no space left on device")) && rubric.Plain(string(out)) == string(out): // and quotes no code
		return fmt.Errorf("running Go's %s tool: %s", name, bytes.TrimSpace(out))
	case !exit.Exited() || bytes.Contains(out, []byte("\nruntime stack:")):
		return refusal{"it takes too much time or memory to build"}
	}
	return refusal{strings.ReplaceAll(string(bytes.TrimSpace(out)), dir, "")}
}
