package run

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/run/process"
)

// grace is how long a program has to end after an interrupt.
const grace = 2 * time.Second

// An execution is one cell while it runs.
type execution struct {
	*Session
	cell  *cell.Cell
	out   *output
	spent time.Duration // of the time limit

	inputs string // the values that the reader has chosen, if a control started the run
}

func (s *Session) newExecution(c *cell.Cell, sink Sink) *execution {
	return &execution{Session: s, cell: c, out: s.newOutput(sink)}
}

func (e *execution) execute(ctx context.Context) *CellError {
	s, c := e.Session, e.cell
	for _, command := range c.Dialect.Commands {
		if err := e.command(ctx, command); err != nil {
			return e.explain(err, command.Line)
		}
	}
	if len(c.Dialect.Commands) > 0 {
		if err := s.work.Sync(); err != nil {
			return e.explain(err, 0)
		}
	}
	// Go and the author's modules may change between a kernel's cells, or by a special line.
	if s.whole == nil || len(c.Dialect.Commands) > 0 {
		if err := s.work.Refresh(); err != nil {
			return e.explain(err, 0)
		}
	}
	if c.Code == nil {
		return c.Err
	}

	program := s.cells.Begin(c)
	if kept := e.reusable(ctx); kept != nil {
		program.Keep()
		kept.cell.Number, e.cell = c.Number, kept.cell // the executable knows the cell by its old serial number
		return e.runProgram(ctx, kept.path)
	}
	toKeep := e.identify(ctx, program)
	b, err := e.build(ctx, program)
	if err != nil {
		program.Undo()
		return e.explain(err, 0)
	}
	if toKeep != nil {
		s.keep(toKeep, b)
	} else {
		defer b.release(c.Serial)
	}
	program.Keep()
	for _, text := range s.work.TakeNotes() {
		e.warn(cell.Place{Cell: c.Number, Text: text})
	}
	for _, warning := range program.Warnings() {
		e.warn(warning)
	}
	return e.runProgram(ctx, b.path)
}

// warn tells the author of a whole notebook, or else the reader of the cell's output.
func (e *execution) warn(p cell.Place) {
	if e.whole == nil {
		e.out.printf("stderr", "warning: %s\n", p.Text)
	} else if e.opts.Warn != nil {
		e.opts.Warn(p)
	}
}

// hint follows a program's output with what may explain it. Only a live
// session does so, as a whole notebook's outputs are published and compared.
func (e *execution) hint() {
	if e.whole == nil {
		ran := cell.Ran{Stdout: e.out.printed["stdout"].String(), Stderr: e.out.printed["stderr"].String(), Given: e.opts.Given}
		e.out.printf("stderr", "%s", e.cells.Hints(e.cell, ran))
	}
}

// figureLimit matches how every released version of plot refuses a figure for its size.
var figureLimit = regexp.MustCompile(`^plot\b.* at most \d`)

func (e *execution) runProgram(ctx context.Context, path string) *CellError {
	crash := newCrashFilter(e.out)
	env := append(slices.Clip(e.env), display.CellVariable+"="+strconv.Itoa(e.cell.Serial))
	if e.inputs != "" {
		env = append(env, display.InputsVariable+"="+e.inputs)
	}
	err := e.run(ctx, process.Command{
		Path: path, Args: e.cell.Args(), Dir: e.dir, Env: env,
		Stream: crash.stream, Display: crash.display, MaxMessage: maxOutput,
	})
	exit, exited := errors.AsType[*exec.ExitError](err)
	report, flushErr := crash.finish(exited && exit.ExitCode() == cell.CrashStatus || errors.Is(err, errTimeout))
	e.hint()
	switch {
	case exited && exit.Exited():
		_, failure := e.cells.Exited(e.cell, exit.ExitCode(), cmp.Or(report, e.out.stderr))
		if failure.Name == cell.ExitError && figureLimit.MatchString(failure.Value) {
			failure.Cause = ErrTooMuchOutput
		}
		return failure
	case exited:
		return e.cells.Ended(e.cell, exit.String(), e.out.stderr)
	case errors.Is(err, errTimeout):
		return e.cells.Traced(e.cell, cell.Timeout, e.timeoutText(), report)
	}
	return e.explain(cmp.Or(err, flushErr), 0)
}

var errTimeout = errors.New("the cell ran out of time")

// run runs one of the cell's processes, within what is left of its time.
func (e *execution) run(ctx context.Context, c process.Command) error {
	limited := ctx
	if e.opts.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, e.opts.Timeout-e.spent)
		defer cancel()
	}
	c.Env, c.Grace = append(slices.Clip(c.Env), "PWD="+c.Dir), grace
	start := time.Now()
	err := e.procs.Run(limited, c)
	e.spent += time.Since(start)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return errTimeout
	}
	return err
}
