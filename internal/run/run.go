package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
)

// Run executes a notebook's code cells in order, and replaces their outputs
// and counts. A cell tagged skip-execution is left as it is. One tagged
// raises-exception may fail, short of a time-out or too much output, and then
// has the error as its last output. Any other failure is recorded likewise,
// leaves the later cells without outputs, and is returned as a *CellError.
//
// The outputs are the same on every run of a notebook that is itself
// deterministic. Progress bars and the chart library's set-up are left out.
func Run(ctx context.Context, nb *notebook.Notebook, opts Options) error {
	_, err := run(ctx, nb, opts, true)
	return err
}

// run is Run, which also returns how many builds it needed. Unless share is
// set it builds every cell by itself.
func run(ctx context.Context, nb *notebook.Notebook, opts Options, share bool) (builds int, err error) {
	for i := range nb.Cells {
		if c := &nb.Cells[i]; c.Type == notebook.Code && !c.HasTag("skip-execution") {
			c.Outputs, c.Count = nil, 0
		}
	}
	if !slices.ContainsFunc(nb.Cells, runs) && len(opts.Inline) == 0 {
		return 0, nil
	}

	s, err := New(opts)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", nb.Path, err)
	}
	s.whole, s.cells.InKernel = &wholeNotebook{alone: map[int]bool{}}, false
	steps := s.addSteps(nb)
	for _, step := range steps {
		s.whole.alone[step.Serial] = !share
	}
	if failure := s.runSteps(ctx, nb, steps); failure != nil {
		failure.Notebook, err = nb.Path, failure
	}
	if closeErr := s.Close(); closeErr != nil {
		err = errors.Join(err, closeErr)
	}
	return s.builds, err
}

func runs(c notebook.Cell) bool {
	return c.Type == notebook.Code && !c.HasTag("skip-execution") && strings.TrimSpace(c.Source) != ""
}

// Sources returns the source of each cell of a notebook, or "" if it does not run.
func Sources(nb *notebook.Notebook) []string {
	sources := make([]string, len(nb.Cells))
	for i, c := range nb.Cells {
		if runs(c) {
			sources[i] = c.Source
		}
	}
	return sources
}

// A step is a cell of the notebook, or an expression in one.
type step struct {
	*cell.Cell
	inline *Inline // nil for a cell
}

func (s *Session) addSteps(nb *notebook.Notebook) (steps []step) {
	inline := map[int][]*Inline{}
	for _, in := range s.opts.Inline {
		inline[in.Cell] = append(inline[in.Cell], in)
	}
	for i, source := range Sources(nb) {
		// Every cell is added, so that its file's name has its number, if no expression stands above it.
		if c := s.cells.Add(i+1, source); source != "" {
			steps = append(steps, step{Cell: c})
		}
		for _, in := range inline[i+1] {
			steps = append(steps, step{s.cells.AddExpression(in.Cell, in.Line, in.Expr), in})
		}
	}
	return steps
}

func (s *Session) runSteps(ctx context.Context, nb *notebook.Notebook, steps []step) *CellError {
	rec := newRecorder(s.withoutTempPaths)
	count := 0
	for _, step := range steps {
		if step.inline != nil {
			if err := s.evaluate(ctx, step.Cell, step.inline); err != nil {
				return err
			}
			continue
		}
		count++
		c := &nb.Cells[step.Number-1]
		c.Count, rec.cell = count, c
		err := s.newExecution(step.Cell, rec).execute(ctx)
		if err != nil && err.Name == cell.OutputLimit {
			rec.discard()
		}
		rec.flush()
		if err == nil {
			continue
		}
		c.Outputs = append(c.Outputs, notebook.Output{Type: notebook.Error, ErrName: err.Name, ErrValue: err.Value, Traceback: err.Traceback})
		if !c.HasTag("raises-exception") || slices.Contains([]string{cell.Timeout, cell.Interrupted, cell.OutputLimit}, err.Name) {
			return err
		}
	}
	return nil
}

// Warnings describes the cells that Run accepts and GoNB gets wrong.
func Warnings(nb *notebook.Notebook) []cell.Place { return cell.Warnings(Sources(nb)) }
