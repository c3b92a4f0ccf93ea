package run

import (
	"context"
	"path/filepath"
	"slices"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/toolchain"
)

// maxKept is how many executables a session keeps. Each takes a few megabytes.
const maxKept = 50

// A keptBuild is the executable of a cell with inputs, with what it was built from.
type keptBuild struct {
	binary
	cell     *cell.Cell
	needs    []string          // see execution.needs
	program  toolchain.Program // as it was identified
	identity string            // of the packages and of Go
}

// reusable returns the kept build that does what a new one would, if a control started the run.
func (e *execution) reusable(ctx context.Context) *keptBuild {
	i := e.keptIndex(e.cell)
	if e.inputs == "" || i < 0 || !slices.Equal(e.kept[i].needs, e.needs()) {
		return nil
	}
	kept := e.kept[i]
	kept.program.Flags = e.goflags
	if identity, ok := e.native().Identify(ctx, kept.program); !ok || identity != kept.identity {
		return nil
	}
	return kept
}

// identify describes the build that is about to start, if it is worth keeping and can be
// told from a stale one. An edit during the build then counts as a later one.
func (e *execution) identify(ctx context.Context, build *cell.Build) *keptBuild {
	if e.whole != nil || e.inputs == "" && !slices.ContainsFunc(append(e.cells.Needs(e.cell), e.cell.Code.Main), asksForInput) {
		return nil
	}
	program := toolchain.Program{Source: build.Source(), Output: filepath.Join(e.procs.Dir(), "identity"), Flags: e.goflags, Test: e.cell.Dialect.Test}
	identity, ok := e.native().Identify(ctx, program)
	if !ok {
		return nil
	}
	return &keptBuild{cell: e.cell, needs: e.needs(), program: program, identity: identity}
}

// asksForInput reports whether a declaration names one of show's inputs. A cell that
// asks through a package of the author's is kept from the first move on.
func asksForInput(d *declarations.Decl) bool {
	return d != nil && slices.ContainsFunc(d.Selectors, func(s declarations.Selector) bool {
		return slices.Contains([]string{"Slider", "LogSlider", "Choice", "Seed"}, s.Name)
	})
}

// needs returns the text of the declarations on which the cell's output can depend.
// Running a cell again reorders them, which matters only among those that run at the start.
func (e *execution) needs() []string {
	var ordered, others []string
	for _, d := range e.cells.Needs(e.cell) {
		if d.HasEffects() {
			ordered = append(ordered, d.Text())
		} else {
			others = append(others, d.Text())
		}
	}
	slices.Sort(others)
	return append(ordered, others...)
}

// keep takes over an executable, in the place of the cell's last one or of the oldest.
func (s *Session) keep(kept *keptBuild, b binary) {
	i := s.keptIndex(kept.cell)
	if i < 0 && len(s.kept) == maxKept {
		i = 0
	}
	if i >= 0 {
		s.kept[i].release(s.kept[i].lastCell)
		s.kept = slices.Delete(s.kept, i, i+1)
	}
	kept.binary = b
	s.kept = append(s.kept, kept)
}

func (s *Session) keptIndex(c *cell.Cell) int {
	source := c.Source()
	return slices.IndexFunc(s.kept, func(k *keptBuild) bool { return k.cell.Source() == source })
}
