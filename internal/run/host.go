package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/run/process"
	"example.com/knightbook/internal/toolchain"
)

// A Host looks after GoNB, which builds and runs cells by itself. It keeps GoNB's build
// folder as a Session keeps its own, so that cells can import the same packages there.
// Only Run may be called while another method runs.
type Host struct {
	s    *Session
	env  []string          // that GoNB starts with
	told map[string]string // by name, the paths that have been in a [Prepared.Imports]
}

// NewHost returns a host, which must be closed.
func NewHost(opts Options) (*Host, error) {
	s, err := New(opts)
	if err != nil {
		return nil, err
	}
	return &Host{s: s, env: s.env, told: map[string]string{}}, nil
}

// Close ends what is still running, and removes TempDir.
func (h *Host) Close() error { return h.s.Close() }

// TempDir returns a folder that only the user can read.
func (h *Host) TempDir() string { return h.s.procs.Dir() }

// Run runs GoNB in the notebook's folder, until it ends or ctx is cancelled.
func (h *Host) Run(ctx context.Context, argv []string, log io.Writer) error {
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	return h.s.procs.Run(ctx, process.Command{
		Path: path, Args: argv[1:], Dir: h.s.opts.Dir, Env: h.env,
		Stream: func(_, text string) error {
			_, _ = io.WriteString(log, text) // GoNB is not stopped for a log that is full
			return nil
		},
	})
}

// Adopt takes over GoNB's build folder.
func (h *Host) Adopt(buildDir string) error { return h.s.work.MoveTo(buildDir) }

// Declarations is like [Session.Declarations].
func (h *Host) Declarations() string { return h.s.Declarations() }

// Toolchain is like [Session.Toolchain].
func (h *Host) Toolchain(target toolchain.Target) toolchain.Toolchain { return h.s.Toolchain(target) }

// Getenv returns a variable as the cells so far have set it.
func (h *Host) Getenv(name string) string { return h.s.getenv(name) }

// A Prepared is a cell that GoNB can now run.
type Prepared struct {
	// Imports is Go code for GoNB to run first, or "". It has the automatic imports
	// of internal packages, which GoNB's goimports would not find.
	Imports string

	// Unfetched says that an import is missing, and that fetching it has failed.
	Unfetched bool

	build *cell.Build // nil without Go code
	out   *output
}

// Display passes one of the cell's displays to its sink, within the limits of a Session.
func (p *Prepared) Display(m display.Message) error { return p.out.display(m) }

// Done must be called when GoNB has run the cell. If that failed, it has forgotten the cell's declarations.
func (p *Prepared) Done(failed bool) {
	switch {
	case p.build == nil:
	case failed:
		p.build.Undo()
	default:
		p.build.Keep()
	}
}

// Prepare brings the build folder up to date for a cell, and fetches what the cell imports.
// It warns in the sink if GoNB will misread the cell.
func (h *Host) Prepare(ctx context.Context, count int, source string, sink Sink) *Prepared {
	s := h.s
	e := s.newExecution(s.cells.Add(count, source), sink)
	for _, command := range e.cell.Dialect.Commands {
		if slices.Contains(followed, command.Name) {
			_ = s.newExecution(e.cell, &printed{}).command(ctx, command) // GoNB prints the answer, or the fault
		} else if _, _, known := s.cells.Command(command); known {
			clear(h.told) // GoNB may have forgotten them
		}
	}
	s.work.Rescan()
	p := &Prepared{out: e.out}
	if err := errors.Join(s.work.Reclaim(), s.work.Sync(), s.work.Refresh()); err != nil {
		e.warn(cell.Place{Text: err.Error()}) // the cell may be the one that mends it
	}
	for _, text := range s.work.TakeNotes() {
		e.warn(cell.Place{Text: text})
	}
	for _, misread := range cell.Warnings([]string{source}) {
		e.warn(cell.Place{Text: fmt.Sprintf("line %d: %s", misread.Line, misread.Text)})
	}
	if e.cell.Code == nil {
		return p
	}

	p.build = s.cells.Begin(e.cell)
	if s.autoget {
		p.build.Search(func(name string, symbols []string) string { return s.work.FindInCache(ctx, name, symbols) })
	}
	for _, pkg := range p.build.Packages() {
		if s.autoget && e.lacks(ctx, pkg.Path) && e.fetch(ctx, []string{pkg.Path}) != nil {
			p.Unfetched = true
		}
		if pkg.Decl == nil && strings.Contains(pkg.Path+"/", "/internal/") && h.told[pkg.Name] != pkg.Path {
			p.Imports += fmt.Sprintf("import %s %q\n", pkg.Name, pkg.Path)
			h.told[pkg.Name] = pkg.Path
		}
	}
	return p
}

// followed lists the special lines that a host carries out too, as they change how it fetches.
var followed = []string{"%env", "%autoget", "%noautoget"}

// lacks reports whether a package would have to be fetched.
func (e *execution) lacks(ctx context.Context, path string) bool {
	return e.work.CanFetch(path) && e.work.NameOf(path) == "" && !e.work.LearnName(ctx, e.env, path)
}
