// Package workspace is the Go module in which cells are built. It joins that
// module to Knightbook's library and to the author's own module with a go.work
// file, finds packages by name, and fetches missing ones.
package workspace

import (
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/run/process"
	"example.com/knightbook/internal/toolchain"
)

// A Workspace is one session's build folder. Only Toolchain may be called
// from several goroutines.
type Workspace struct {
	Dir string // holds go.mod and go.work

	procs       *process.Supervisor
	notebookDir string
	goEnv       toolchain.Settings
	goStamp     string  // of the go command that gave goEnv
	library     *module // nil without one
	setup
	index index
}

// A setup is what the author's go.mod and go.work mean for cells.
type setup struct {
	authors      []*module          // the module that holds the notebook, then the rest of its workspace
	outerWork    string             // the go.work of that workspace, if there is one
	replacements []*modfile.Replace // of that go.work, with absolute paths
	godebug      []*modfile.Godebug // the settings of that workspace, or else of the module
	notes        []string           // what cannot be honoured
}

type module struct {
	dir  string
	file *modfile.File
}

func (m *module) path() string { return m.file.Module.Mod.Path }

// New makes a build folder for the notebooks in notebookDir. Root is the
// folder of Knightbook's module, or empty.
func New(procs *process.Supervisor, notebookDir, root string) (*Workspace, error) {
	w := &Workspace{Dir: filepath.Join(procs.Dir(), "notebook"), procs: procs, notebookDir: notebookDir}
	if _, err := toolchain.Find(); err != nil {
		return nil, err
	}
	if err := w.findModules(notebookDir, root); err != nil {
		return nil, err
	}
	if err := os.Mkdir(w.Dir, 0o700); err != nil {
		return nil, err
	}
	if err := w.writeGoMod(); err != nil { // whose go line may select a Go release
		return nil, err
	}
	if err := w.readGoEnv(); err != nil {
		return nil, err
	}
	return w, w.Reset()
}

func readModule(dir string) (*module, error) {
	file, err := toolchain.ReadModule(dir)
	if err != nil {
		return nil, err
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
	work, err := toolchain.ReadWork(workFile)
	if errors.Is(err, fs.ErrNotExist) {
		w.notes = append(w.notes, fmt.Sprintf("GOWORK names %s, which does not exist; cells are built without it", workFile))
		return nil
	}
	if err != nil {
		return err
	}
	used := toolchain.UsedDirs(work, workDir)
	if !slices.Contains(used, dir) {
		return nil
	}
	w.outerWork, w.godebug = workFile, work.Godebug // as for the go command, the module's own then do not count
	for _, r := range work.Replace {
		if r.New.Version == "" {
			r.New.Path = toolchain.Resolve(workDir, r.New.Path)
		}
	}
	w.replacements = work.Replace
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
	if installed, _, _ := strings.Cut(w.goEnv["GOVERSION"], " "); version.Compare(installed, "go"+line) > 0 {
		line, _, _ = strings.Cut(strings.TrimPrefix(installed, "go"), "-")
	}
	return line
}
