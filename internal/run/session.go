package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run/process"
	"example.com/knightbook/internal/run/workspace"
)

// Options say where and how cells run.
type Options struct {
	// Dir is the notebook's folder, in which cells start. If it lies in a Go
	// module, cells can import that module. Empty means the current folder.
	Dir string

	// Root is the folder of the module example.com/knightbook, which cells
	// see as KNIGHTBOOK_ROOT. If it is empty they cannot import the library.
	Root string

	// TempDir, unless it is empty, is the cells' folder for temporary files.
	TempDir string

	// Timeout limits how long one cell runs, not counting compilation. Zero
	// means no limit.
	Timeout time.Duration

	// Inline holds the expressions that Run evaluates along with the cells.
	Inline []*Inline

	// Warn, if set, hears from Run of what may not do what the author means.
	// A Session prints such warnings in the cell.
	Warn func(cell.Place)

	// Given, if set, returns the cells as the reader got them. A Session's hints about
	// a failed check blame none of their lines.
	Given func() []string
}

// A Sink receives a cell's output in order. Its methods are called from
// several goroutines, but never at once, and never after Execute has returned.
type Sink interface {
	// Stream receives text as it is written; name is "stdout" or "stderr".
	Stream(name, text string)
	Display(d Display)
}

// A Display is a rich output, or a new version of one.
type Display struct {
	Data     notebook.Bundle
	Metadata map[string]any // never nil
	ID       string         // empty if the display cannot be updated
	Update   bool           // it replaces the display with this ID, which may be an earlier cell's
}

// A Session is the state that cells share: remembered declarations, the
// environment, the working folder and a build folder. It serves one goroutine
// at a time.
type Session struct {
	opts  Options
	procs *process.Supervisor
	work  *workspace.Workspace

	cells    *cell.Session
	env      []string
	dir      string
	goflags  []string
	autoget  bool
	displays map[string]bool // the IDs that have been shown

	whole  *wholeNotebook // nil in a live session
	last   *cell.Build    // the last cell that was built, if main.go does not hold it yet
	builds int            // started so far
	kept   []*keptBuild   // the latest last
}

// New starts a session, which must be closed.
func New(opts Options) (*Session, error) {
	dir, err := filepath.Abs(cmp.Or(opts.Dir, "."))
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("the notebook's folder: %w", err)
	}
	if opts.Dir = dir; opts.Root != "" {
		if opts.Root, err = filepath.Abs(opts.Root); err != nil {
			return nil, err
		}
	}
	s := &Session{
		opts: opts, dir: dir, autoget: true, displays: map[string]bool{},
	}
	if s.procs, err = process.NewSupervisor(); err != nil {
		return nil, err
	}
	if s.work, err = workspace.New(s.procs, dir, opts.Root); err != nil {
		return nil, errors.Join(err, s.procs.Close())
	}
	s.cells = cell.NewSession(s.work)
	s.cells.InKernel, s.cells.Tidy = true, s.withoutTempPaths
	s.env = s.work.Env(os.Environ())
	s.setenv("GONB_DIR", dir)
	s.setenv("GONB_TMP_DIR", s.work.Dir)
	if opts.TempDir != "" {
		s.setenv("TMPDIR", opts.TempDir)
	}
	if opts.Root != "" {
		s.setenv("KNIGHTBOOK_ROOT", opts.Root)
	}
	return s, nil
}

// Close ends every process that cells left running, and removes the build folder.
func (s *Session) Close() error {
	s.dropPlan()
	return s.procs.Close()
}

// Execute runs one cell, which messages call "cell [count]". Every error is a
// *CellError. Cancelling ctx interrupts the cell and its children, and the
// error then matches context.Canceled. The session stays usable after any error.
func (s *Session) Execute(ctx context.Context, count int, source string, sink Sink) error {
	return s.Adjust(ctx, count, source, "", sink)
}

// Adjust is Execute for a reader who has moved one of the cell's inputs. The values
// are a JSON object as KNIGHTBOOK_INPUTS holds it, and apply to this run alone.
// The cell is not compiled again unless something that it is built from has changed.
func (s *Session) Adjust(ctx context.Context, count int, source, values string, sink Sink) error {
	s.work.Rescan()
	e := s.newExecution(s.cells.Add(count, source), sink)
	e.inputs = values
	if err := e.execute(ctx); err != nil {
		return err
	}
	return nil
}

// BuildDir returns the folder in which cells are built. It is a Go module
// that can import all that cells can.
func (s *Session) BuildDir() string { return s.work.Dir }

// Declarations returns what is remembered as a Go file without a function main.
func (s *Session) Declarations() string { return s.cells.Declarations() }

func (s *Session) getenv(name string) string {
	for _, v := range slices.Backward(s.env) {
		if value, ok := strings.CutPrefix(v, name+"="); ok {
			return value
		}
	}
	return ""
}

func (s *Session) setenv(name, value string) {
	s.env = slices.DeleteFunc(slices.Clone(s.env), func(v string) bool { return strings.HasPrefix(v, name+"=") })
	s.env = append(s.env, name+"="+value)
}
