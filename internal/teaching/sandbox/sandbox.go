// Package sandbox runs Go programs that are not trusted, as WebAssembly.
//
// A program can read the files that it is given, and has no others, no network and no environment.
// Its clock and its random numbers are made up, and its work is counted in steps instead of being
// timed. So a run gives the same result however slow or busy the machine is.
package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/wasm"
)

// Limits bound one run.
type Limits struct {
	Steps  int64 // a step is a round of a loop or the copying of 64 bytes, and a call is up to three
	Memory int64 // bytes
	Output int64 // bytes, on standard output and standard error together
}

// The ways in which a run is stopped.
var (
	ErrSteps  = errors.New("too many steps")
	ErrMemory = errors.New("out of memory")
	ErrOutput = errors.New("too much output")
	ErrStack  = errors.New("stack overflow") // by Go's own limit; Stderr has the innermost calls
)

// A program can send the host messages, apart from its output, by calling
//
//	//go:wasmimport knightbook send
//	func send(message string)
const (
	hostModule  = "knightbook"
	maxMessage  = 4 << 10 // bytes that are kept of each
	maxMessages = 1000
	maxStderr   = 64 << 10
)

// A Result is what a run left.
type Result struct {
	Messages []string
	Stderr   string // the end of it
	Steps    int64
	Status   int   // the exit status, unless Stopped is set
	Stopped  error // one of this package's errors, or a trap

	TriedToWrite bool // it tried to make or change a file, which fails
}

// A Program is compiled to machine code, and can be run any number of times.
// Runs share nothing.
type Program struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
}

// Compile takes what Go's linker wrote for wasip1, and where its own code is, as [wasm.Deepen]
// does. Close the program after use.
func Compile(ctx context.Context, linked []byte, own string) (_ *Program, err error) {
	deep, err := wasm.Deepen(linked, own)
	if err != nil {
		return nil, err
	}
	metered, err := meter(deep)
	if err != nil {
		return nil, err
	}
	p := &Program{runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithDebugInfoEnabled(false))}
	defer func() {
		if cause := recover(); cause != nil { // wazero panics at some limits of its own
			err = fmt.Errorf("the sandbox cannot take the program: %v", cause)
		}
		if err != nil {
			p.Close()
		}
	}()
	system := p.runtime.NewHostModuleBuilder(wasi_snapshot_preview1.ModuleName)
	wasi_snapshot_preview1.NewFunctionExporter().ExportFunctions(system)
	i32 := api.ValueTypeI32
	system.NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(refuel), nil, []api.ValueType{i32}).Export(refuelImport)
	if _, err := system.Instantiate(ctx); err != nil {
		return nil, err
	}
	host := p.runtime.NewHostModuleBuilder(hostModule)
	host.NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(receive), []api.ValueType{i32, i32}, nil).Export("send")
	if _, err := host.Instantiate(ctx); err != nil {
		return nil, err
	}
	p.module, err = p.runtime.CompileModule(ctx, metered)
	return p, err
}

// Close frees the machine code.
func (p *Program) Close() { p.runtime.Close(context.Background()) }

// memory returns the bytes that the program needs to start.
func (p *Program) memory() int64 {
	const page = 64 << 10
	if memory := p.module.ExportedMemories()["memory"]; memory != nil {
		return int64(memory.Min()) * page
	}
	return 0
}

// A run is the host's side of one.
type run struct {
	Result
	limits  Limits
	printed int64
	stderr  []byte
	memory  memory

	overflowed bool // stderr starts with Go's report of that
}

type runKey struct{}

// stop is the panic with which a host function ends a run.
type stop struct{ error }

func (s stop) Unwrap() error { return s.error }

// Run runs the program with the given arguments. Whatever the program does is
// in the result; an error is the machine's, or the context's.
func (p *Program) Run(ctx context.Context, limits Limits, files Files, args ...string) (Result, error) {
	if p.memory() > limits.Memory {
		return Result{Stopped: ErrMemory}, nil
	}
	r := &run{limits: limits}
	if err := r.memory.reserve(limits.Memory); err != nil {
		return Result{}, fmt.Errorf("reserving the sandbox's memory: %w", err)
	}
	defer r.memory.release()
	ctx = context.WithValue(ctx, runKey{}, r)
	ctx = experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return &r.memory }))

	// What is not set here is absent, and wazero's random bytes are always the same.
	config := wazero.NewModuleConfig().WithName("").WithArgs(append([]string{"notebook"}, args...)...).
		WithStdout(output{r, false}).WithStderr(output{r, true}).
		WithNanotime(r.clock, 1).WithWalltime(r.date, 1).WithNanosleep(r.sleep)
	if files.FS != nil {
		config = config.WithFSConfig(mount(files.FS, &r.TriedToWrite))
	}
	if files.Dir != "" {
		config = config.WithEnv("PWD", "/"+files.Dir)
	}
	module, err := p.runtime.InstantiateModule(ctx, p.module, config)
	if err == nil {
		module.Close(ctx)
	}
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	r.Stderr = strings.ToValidUTF8(string(r.stderr[max(len(r.stderr)-maxStderr, 0):]), "\uFFFD")
	exit, exited := errors.AsType[*sys.ExitError](err)
	stopped, wasStopped := errors.AsType[stop](err)
	switch {
	case wasStopped:
		r.Stopped = stopped.error
	case err != nil && r.memory.refused:
		r.Stopped = ErrMemory
	case exited:
		r.Status = int(exit.ExitCode())
	case err != nil:
		first, _, _ := strings.Cut(err.Error(), "\n")
		r.Stopped = errors.New(first)
	}
	return r.Result, nil
}

// refuel is called whenever a program has used up its fuel. Between two calls
// Go cannot interrupt the program, even to collect garbage, so a tank is small.
func refuel(ctx context.Context, m api.Module, stack []uint64) {
	r := ctx.Value(runKey{}).(*run)
	fuel := m.ExportedGlobal(fuelExport).(api.MutableGlobal)
	r.spend(tank - int64(fuel.Get()))
	fuel.Set(tank)
	if err := ctx.Err(); err != nil {
		panic(stop{err})
	}
	stack[0] = 0
}

func (r *run) spend(steps int64) {
	if r.Steps += steps; r.Steps > r.limits.Steps {
		panic(stop{ErrSteps})
	}
}

func receive(ctx context.Context, m api.Module, stack []uint64) {
	r := ctx.Value(runKey{}).(*run)
	text, _ := m.Memory().Read(uint32(stack[0]), min(uint32(stack[1]), maxMessage))
	if len(r.Messages) == maxMessages {
		panic(stop{ErrOutput})
	}
	r.Messages = append(r.Messages, strings.ToValidUTF8(string(text), "\uFFFD"))
}

// hostSteps is what it costs to call on the host.
const hostSteps = 100

// clock returns nanoseconds since the start. A step takes one.
func (r *run) clock() int64 {
	r.spend(hostSteps)
	return r.Steps
}

func (r *run) date() (seconds int64, nanoseconds int32) {
	now := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(r.clock()))
	return now.Unix(), int32(now.Nanosecond())
}

// sleep takes no time, but counts as the steps that would fit in it.
func (r *run) sleep(nanoseconds int64) { r.spend(min(max(nanoseconds, 0), r.limits.Steps)) }

// output counts what a program prints, and may keep the end of it.
type output struct {
	*run
	keep bool
}

func (o output) Write(text []byte) (int, error) {
	o.spend(hostSteps)
	if o.printed += int64(len(text)); o.printed > o.limits.Output {
		panic(stop{ErrOutput})
	}
	if o.keep {
		if bytes.HasPrefix(text, []byte(cell.Overflow)) {
			o.overflowed, o.stderr = true, nil
		}
		if o.stderr = append(o.stderr, text...); len(o.stderr) > 2*maxStderr {
			o.stderr = append([]byte(nil), o.stderr[len(o.stderr)-maxStderr:]...)
		}
		if o.overflowed {
			o.spend(int64(len(o.stderr))) // for the search, in case the report is the program's own text
			if bytes.HasSuffix(text, []byte("\n")) && cell.InnermostCalls.Match(o.stderr) {
				panic(stop{ErrStack})
			}
		}
	}
	return len(text), nil
}

// memory is a program's linear memory, which grows within space reserved for it.
type memory struct {
	space   []byte
	refused bool // the program asked for more
}

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.space)) {
		m.refused = true
		return nil
	}
	return m.space[:size]
}

// Free does nothing, as the space is released by the run that reserved it.
func (m *memory) Free() {}
