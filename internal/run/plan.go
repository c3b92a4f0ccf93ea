package run

import (
	"context"
	"runtime"
	"sync"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/toolchain"
)

// lookAhead is how many builds may be under way or waiting for their cells.
var lookAhead = min(runtime.GOMAXPROCS(0)+1, 6)

// wholeNotebook is what a session knows when it has all the cells in advance.
// It can then let cells share a build, and build while earlier cells run.
type wholeNotebook struct {
	alone map[int]bool // by serial number, the cells that are built by themselves, when their turn comes
	plan  *plan
}

// A plan is the builds for the cells from the running one up to the next whose
// build could depend on what happens before it. It assumes that all compile.
type plan struct {
	batches []*batch // in order; the first holds the running cell
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
}

// A batch is one build of a plan.
type batch struct {
	program *declarations.Program
	binary  binary
	done    chan struct{} // nil until it starts; closed when the fields below are set
	err     error
	sources toolchain.Snapshot // of its editable packages, from just before the build
}

// planned returns the running cell's executable from the plan, making a new
// plan if need be. It reports false if the cell must be built by itself.
func (e *execution) planned(ctx context.Context, program *cell.Build) (binary, bool) {
	w := e.whole
	for w != nil && ctx.Err() == nil {
		if w.plan != nil && len(w.plan.batches) > 0 && w.plan.batches[0].binary.lastCell < e.cell.Serial {
			w.plan.batches = w.plan.batches[1:]
		}
		fresh := w.plan == nil || len(w.plan.batches) == 0
		if fresh {
			e.dropPlan()
			if w.plan = e.newPlan(ctx, program); len(w.plan.batches) == 0 {
				break
			}
		}
		for _, b := range w.plan.batches[:min(lookAhead, len(w.plan.batches))] {
			e.start(w.plan, b)
		}
		b := w.plan.batches[0]
		<-b.done
		if b.err == nil && (fresh || !b.sources.Changed()) {
			return b.binary, true
		}
		e.dropPlan()
		if b.err != nil {
			w.alone[cell.Blame(b.program, b.err.Error())] = true
		}
	}
	return binary{}, false
}

func (e *execution) newPlan(ctx context.Context, first *cell.Build) *plan {
	p := &plan{}
	p.ctx, p.cancel = context.WithCancel(ctx)
	if len(e.goflags) > 0 {
		return p // a flag such as -cover makes a program tell of all the code in it
	}
	for _, program := range first.Plan(func(c *cell.Cell) bool { return e.whole.alone[c.Serial] }) {
		cells := program.Cells()
		p.batches = append(p.batches, &batch{program: program, binary: e.newBinary(cells[len(cells)-1])})
	}
	return p
}

// start begins a batch's build, unless that has been done.
func (s *Session) start(p *plan, b *batch) {
	if b.done != nil {
		return
	}
	b.done = make(chan struct{})
	var editable []string
	for _, pkg := range b.program.Packages() {
		if !s.work.IsFixed(pkg.Path) {
			editable = append(editable, pkg.Path)
		}
	}
	tools := s.native()
	p.workers.Go(func() {
		defer close(b.done)
		if editable != nil {
			b.sources, b.err = tools.Snapshot(p.ctx, editable)
		}
		if b.err == nil {
			b.err = tools.Build(p.ctx, toolchain.Program{Source: b.program.Source(), Output: b.binary.path, Aside: true})
		}
	})
}

// dropPlan stops the builds that are under way, and removes what they made.
func (s *Session) dropPlan() {
	if s.whole == nil || s.whole.plan == nil {
		return
	}
	p := s.whole.plan
	s.whole.plan = nil
	p.cancel()
	p.workers.Wait()
	for _, b := range p.batches {
		b.binary.release(b.binary.lastCell)
	}
}
