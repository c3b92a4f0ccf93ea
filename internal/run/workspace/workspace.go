// Package workspace is the Go module in which cells are built. It joins that
// module to Knightbook's library and to the author's own module with a go.work
// file, finds packages by name, fetches missing ones, and runs the go command.
package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/run/process"
)

// ErrNoGo says that the go command is not installed.
var ErrNoGo = errors.New("running cells needs Go, and there is no go command on PATH: install it from https://go.dev/dl/")

// A Workspace is one session's build folder. Only Build, Go and LocalDirs may be
// called from several goroutines.
type Workspace struct {
	Dir string // holds go.mod and go.work

	procs     *process.Supervisor
	goCommand string
	goEnv     struct{ GOROOT, GOMODCACHE, GOVERSION, GOFLAGS, GOHOSTOS, GOHOSTARCH string }
	library   *module            // nil without one
	authors   []*module          // the module that holds the notebook, then the rest of its workspace
	outerWork string             // the go.work of that workspace, if there is one
	godebug   []*modfile.Godebug // the settings of that workspace, or else of the module
	notes     []string           // what of the author's set-up cannot be honoured
	index     index
}

type module struct {
	dir  string
	file *modfile.File
}

func (m *module) path() string { return m.file.Module.Mod.Path }

// New makes a build folder for the notebooks in notebookDir. Root is the
// folder of Knightbook's module, or empty.
func New(procs *process.Supervisor, notebookDir, root string) (*Workspace, error) {
	w := &Workspace{Dir: filepath.Join(procs.Dir(), "notebook"), procs: procs}
	var err error
	if w.goCommand, err = exec.LookPath("go"); err != nil {
		return nil, ErrNoGo
	}
	if err := w.findModules(notebookDir, root); err != nil {
		return nil, err
	}
	if err := os.Mkdir(w.Dir, 0o700); err != nil {
		return nil, err
	}
	if err := w.readGoEnv(); err != nil {
		return nil, err
	}
	return w, w.Reset()
}

func readModule(dir string) (*module, error) {
	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse(name, data, nil)
	if err != nil {
		return nil, err
	}
	if file.Module == nil {
		return nil, fmt.Errorf("%s has no module line", name)
	}
	return &module{dir, file}, nil
}

// enclosing returns the nearest folder at or above dir that has the named
// file, or "". Like the go command, it passes over the system's temporary folder.
func enclosing(dir, name string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() && dir != filepath.Clean(os.TempDir()) {
			return dir
		}
	}
	return ""
}

// findModules reads the library's go.mod and the author's.
func (w *Workspace) findModules(notebookDir, root string) (err error) {
	if root != "" {
		if w.library, err = readModule(root); err != nil {
			return fmt.Errorf("reading Knightbook's library: %w", err)
		}
	}
	if err := w.findAuthors(notebookDir); err != nil {
		return fmt.Errorf("reading the module that holds the notebook: %w", err)
	}
	return nil
}

func (w *Workspace) findAuthors(notebookDir string) error {
	dir := enclosing(notebookDir, "go.mod")
	if dir == "" {
		return nil
	}
	own, err := readModule(dir)
	if err != nil || w.library != nil && own.path() == w.library.path() {
		return err
	}
	w.authors = []*module{own}

	w.godebug = own.file.Godebug
	w.noteVendor(dir)

	workFile := os.Getenv("GOWORK")
	if workFile == "" || workFile == "auto" {
		workFile = filepath.Join(enclosing(dir, "go.work"), "go.work")
	}
	if !filepath.IsAbs(workFile) { // it is off, or there is none
		return nil
	}
	workDir := filepath.Dir(workFile)
	work, err := readWork(workFile)
	if errors.Is(err, fs.ErrNotExist) {
		w.notes = append(w.notes, fmt.Sprintf("GOWORK names %s, which does not exist; cells are built without it", workFile))
		return nil
	}
	if err != nil {
		return err
	}
	used := usedDirs(work, workDir)
	if !slices.Contains(used, dir) {
		return nil
	}
	w.outerWork, w.godebug = workFile, work.Godebug // as for the go command, the module's own then do not count
	if workDir != dir {
		w.noteVendor(workDir)
	}
	for _, other := range used {
		m, err := readModule(other)
		if err != nil {
			return err
		}
		if other != dir && (w.library == nil || m.path() != w.library.path()) {
			w.authors = append(w.authors, m)
		}
	}
	return nil
}

// noteVendor notes a vendor folder, which the go command would refuse for a
// workspace that has more modules than the folder was made for.
func (w *Workspace) noteVendor(dir string) {
	if _, err := os.Stat(filepath.Join(dir, "vendor", "modules.txt")); err == nil {
		w.notes = append(w.notes, fmt.Sprintf("cells do not use %s: they take the same versions from Go's module cache, without any edits made there", filepath.Join(dir, "vendor")))
	}
}

// TakeNotes returns, once, what of the author's set-up cannot be honoured.
func (w *Workspace) TakeNotes() (notes []string) {
	notes, w.notes = w.notes, nil
	return notes
}

// modules returns the local modules that every cell can import.
func (w *Workspace) modules() []*module {
	if w.library == nil {
		return w.authors
	}
	return append([]*module{w.library}, w.authors...)
}

// goLine returns the least Go version that all the local modules accept.
func (w *Workspace) goLine() string {
	line := "1.21"
	for _, m := range w.modules() {
		if g := m.file.Go; g != nil && version.Compare("go"+g.Version, "go"+line) > 0 {
			line = g.Version
		}
	}
	if installed, _, _ := strings.Cut(w.goEnv.GOVERSION, " "); version.Compare(installed, "go"+line) > 0 {
		line, _, _ = strings.Cut(strings.TrimPrefix(installed, "go"), "-")
	}
	return line
}

// readGoEnv asks the toolchain that the modules select about itself.
func (w *Workspace) readGoEnv() error {
	if err := w.writeGoMod(); err != nil {
		return err
	}
	env := append(os.Environ(), "GOWORK=off", "GO111MODULE=on")
	out, err := w.run(context.Background(), env, "env", "-json", "GOROOT", "GOMODCACHE", "GOVERSION", "GOFLAGS", "GOHOSTOS", "GOHOSTARCH")
	if err == nil {
		err = json.Unmarshal([]byte(out), &w.goEnv)
	}
	if err != nil {
		return fmt.Errorf("the go command does not work: %w", err)
	}
	return nil
}

// Env returns the given environment without the settings that were meant for
// other builds, and that would break ours.
func (w *Workspace) Env(inherited []string) []string {
	env := slices.DeleteFunc(slices.Clone(inherited), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return slices.Contains([]string{"GOWORK", "GOFLAGS", "GO111MODULE", "GOTRACEBACK", "GOOS", "GOARCH", display.PipeVariable, display.BackPipeVariable}, name)
	})
	// An empty GOFLAGS would let the one that "go env -w" saved through.
	return append(env, "GO111MODULE=on", "GOFLAGS="+w.inheritedFlags("tags", "race", "trimpath", "modcacherw", "p"))
}

// inheritedFlags returns a GOFLAGS that has, of the user's flags, only the named ones.
func (w *Workspace) inheritedFlags(names ...string) string {
	flags := slices.DeleteFunc(strings.Fields(w.goEnv.GOFLAGS), func(flag string) bool {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		return !slices.Contains(names, name)
	})
	return strings.Join(append(flags, "-buildvcs=false"), " ")
}

// A GoError is what the go command said when it failed.
type GoError struct{ Text string }

func (e *GoError) Error() string { return e.Text }

// run runs the go command in the build folder, and returns its standard output.
func (w *Workspace) run(ctx context.Context, env []string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	err := w.procs.Run(ctx, process.Command{
		Path: w.goCommand, Args: args, Dir: w.Dir,
		Env: append(slices.Clip(env), "PWD="+w.Dir, "GOTMPDIR="+w.procs.Dir()),
		Stream: func(name, text string) error {
			if name == "stdout" {
				stdout.WriteString(text)
			} else {
				stderr.WriteString(text)
			}
			return nil
		},
	})
	if _, failed := errors.AsType[*exec.ExitError](err); failed && stderr.Len() > 0 {
		text := stderr.String()
		if args[0] != "get" { // whose own words say what was asked for
			text = ExplainDownload(text)
		}
		err = &GoError{strings.TrimSpace(WithoutDownloads(text))}
	}
	return stdout.String(), err
}
