package mark

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/sandbox"
)

// A judge reaches the verdicts of units.
//
// Linking a program, and turning it into machine code, costs far more than most checks,
// and is nearly all spent on Go's runtime and the library. So the programs of many hand-ins
// are linked into one. Each unit still runs alone, in a fresh sandbox.
type judge struct {
	cores    *semaphore.Weighted
	verdicts *verdicts
}

// A task is a unit whose verdict has been claimed.
type task struct {
	*rubric.Unit
	key    string
	limits sandbox.Limits
	desk   *desk
}

// A program is some tasks of one hand-in, which mean the same by each name.
type program struct {
	tasks []task
	object
}

// programsOf groups the tasks of one hand-in.
func programsOf(tasks []task) (programs []program) {
	for _, units := range rubric.Group(program{tasks: tasks}.units()) {
		own := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return !slices.Contains(units, t.Unit) })
		programs = append(programs, program{tasks: own})
	}
	return programs
}

func (p program) units() (units rubric.Program) {
	for _, t := range p.tasks {
		units = append(units, t.Unit)
	}
	return units
}

func (p program) tools() *toolchain { return p.tasks[0].desk.toolchain }

// apart returns a program for each task.
func (p program) apart() (programs []program) {
	for _, t := range p.tasks {
		programs = append(programs, program{tasks: []task{t}})
	}
	return programs
}

// each calls do for all the items at once.
func each[T any](ctx context.Context, items []T, do func(ctx context.Context, i int, item T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for i, item := range items {
		group.Go(func() error { return do(ctx, i, item) })
	}
	return group.Wait()
}

// onCore does some work once a core is free.
func onCore[T any](ctx context.Context, j judge, work func() (T, error)) (result T, err error) {
	if err := j.cores.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer j.cores.Release(1)
	return work()
}

// all judges every task of the programs.
func (j judge) all(ctx context.Context, programs []program) error {
	compiled := make([][]program, len(programs))
	err := each(ctx, programs, func(ctx context.Context, i int, p program) (err error) {
		compiled[i], err = j.compile(ctx, p)
		return err
	})
	if err != nil {
		return err
	}
	var links [][]program
	for _, p := range slices.Concat(compiled...) {
		i := slices.IndexFunc(links, func(link []program) bool {
			return link[0].tools() == p.tools() && !link[0].units().RunsAtStart() && !p.units().RunsAtStart() &&
				!slices.ContainsFunc(link, func(other program) bool { return other.Path == p.Path })
		})
		if i < 0 {
			i, links = len(links), append(links, nil)
		}
		links[i] = append(links[i], p)
	}
	return each(ctx, links, func(ctx context.Context, _ int, link []program) error { return j.run(ctx, link) })
}

// compile returns as much of a program as compiles, and gives the other tasks their verdicts.
func (j judge) compile(ctx context.Context, p program) (sound []program, err error) {
	p.object, err = onCore(ctx, j, func() (object, error) { return p.tools().compile(ctx, p.units()) })
	refused, isRefusal := errors.AsType[refusal](err)
	switch t := p.tasks[0]; {
	case !isRefusal:
		return []program{p}, err
	case len(p.tasks) == 1 && t.Lean != nil:
		t.Unit = t.Lean
		return j.compile(ctx, program{tasks: []task{t}})
	case len(p.tasks) == 1:
		return nil, j.verdicts.set(t.key, refused.verdict(t.Unit))
	}
	var tasks []task
	for _, alone := range p.apart() {
		compiled, err := j.compile(ctx, alone)
		if err != nil {
			return nil, err
		}
		for _, c := range compiled {
			sound, tasks = append(sound, c), append(tasks, c.tasks...)
		}
	}
	if together := programsOf(tasks); len(together) == 1 && len(tasks) > 1 && len(tasks) < len(p.tasks) {
		return j.compile(ctx, together[0])
	}
	return sound, nil
}

// shared bounds the start of programs that are linked together, so that the variables
// of one hand-in take nothing from another's memory or time.
var shared = sandbox.Limits{Steps: 50_000_000, Memory: 128 << 20, Output: 1 << 20}

// run links programs, and judges their tasks.
func (j judge) run(ctx context.Context, programs []program) error {
	linked, err := onCore(ctx, j, func() (*sandbox.Program, error) { return link(ctx, programs) })
	refused, isRefusal := errors.AsType[refusal](err)
	switch p := programs[0]; {
	case isRefusal && len(programs) > 1:
		halves := [][]program{programs[:len(programs)/2], programs[len(programs)/2:]}
		return each(ctx, halves, func(ctx context.Context, _ int, half []program) error { return j.run(ctx, half) })
	case isRefusal && len(p.tasks) > 1:
		return each(ctx, p.apart(), func(ctx context.Context, _ int, alone program) error { return j.all(ctx, []program{alone}) })
	case isRefusal:
		return j.verdicts.set(p.tasks[0].key, refused.verdict(p.tasks[0].Unit))
	case err != nil:
		return err
	}
	defer linked.Close()
	return each(ctx, programs, func(ctx context.Context, i int, p program) error {
		return j.runTasks(ctx, p, func(t task, unit int) (sandbox.Result, error) {
			return linked.Run(ctx, t.limits, t.desk.files, strconv.Itoa(i), strconv.Itoa(unit))
		})
	})
}

// runTasks judges a linked program's tasks. One that never reaches its check is tried again, lean.
func (j judge) runTasks(ctx context.Context, p program, run func(task, int) (sandbox.Result, error)) error {
	lean := make([]task, len(p.tasks))
	err := each(ctx, p.tasks, func(ctx context.Context, unit int, t task) error {
		result, err := onCore(ctx, j, func() (sandbox.Result, error) { return run(t, unit) })
		if err != nil {
			return err
		}
		if t.Lean != nil && !slices.Contains(result.Messages, rubric.Begun) {
			t.Unit = t.Lean
			lean[unit] = t
			return nil
		}
		return j.verdicts.set(t.key, readRun(result, t.Unit))
	})
	if err != nil {
		return err
	}
	return j.all(ctx, programsOf(slices.DeleteFunc(lean, func(t task) bool { return t.Unit == nil })))
}

// link returns programs as one in machine code. It refuses several whose start is not harmless.
func link(ctx context.Context, programs []program) (*sandbox.Program, error) {
	var objects []object
	for _, p := range programs {
		objects = append(objects, p.object)
	}
	wasm, err := programs[0].tools().link(ctx, objects)
	if err != nil {
		return nil, err
	}
	linked, err := sandbox.Compile(ctx, wasm, handInPackages)
	if err != nil && ctx.Err() == nil {
		return nil, refusal{err.Error()}
	}
	if err != nil || len(programs) == 1 {
		return linked, err
	}
	start, err := linked.Run(ctx, shared, sandbox.Files{})
	if err == nil && (start.Stopped != nil || start.Status != 0) {
		err = refusal{"the programs do not start together"}
	}
	if err != nil {
		linked.Close()
	}
	return linked, err
}
