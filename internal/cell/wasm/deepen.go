package wasm

import (
	"fmt"
	"slices"
	"strings"
)

// A Go call takes room on two stacks: the goroutine's, which grows, and the host's, which holds a
// few thousand calls in a browser. Go needs only the first. To switch goroutines it makes every call
// return 1, which empties the host's stack, and wasm_pc_f_loop then resumes them one at a time.
//
// Each function also starts by comparing the stack pointer with its goroutine's guard, and calls
// morestack if it is past that. So Deepen keeps the guard at most one window below the place where
// the host's stack was last empty. If morestack is called for that guard and not for want of room,
// it empties the host's stack and lets the call begin again. The scheduler has no part in it.
const (
	window = 8 << 10 // bytes of a goroutine's stack
	margin = 2 << 10 // at the end of a stack, where only the runtime's own guard lies
)

// The runtime's functions that are changed or called.
const (
	resumeLoop     = "wasm_pc_f_loop"
	systemstack    = "runtime.systemstack"
	morestack      = "runtime.morestack"
	morestackPlain = "runtime.morestack_noctxt" // for a function that is no closure
	copystack      = "runtime.copystack"
	shrinkstack    = "runtime.shrinkstack"
)

var needed = []string{resumeLoop, systemstack, morestack, morestackPlain, copystack, shrinkstack}

// The globals in which Go keeps its registers.
const (
	stackPointer = 0
	closure      = 1
	goroutine    = 2
)

// The first fields of the runtime's type g, which Go's compiler and linker also rely on.
const (
	stackLow    = 0
	stackHigh   = 8
	stackGuard  = 16
	systemGuard = 24 // all ones, except on the scheduler's stack
)

// Deepen returns a program whose recursion is limited by Go alone, and not by the stack of
// the browser or the sandbox. The program must have been linked without -s.
// Its export "stacks" tells how many bytes its two largest stacks have taken, once one is deep.
//
// The cells' code is in the packages whose paths start with own.
func Deepen(program []byte, own string) ([]byte, error) {
	m, err := Parse(program)
	if err != nil {
		return nil, err
	}
	found := map[string]int{}
	for _, name := range needed {
		if found[name] = slices.IndexFunc(m.Functions, func(f Function) bool { return f.Name == name }); found[name] < 0 {
			return nil, fmt.Errorf("%w: it has no function %s", ErrNotGo, name)
		}
	}
	function := func(name string) *Function { return &m.Functions[found[name]] }
	index := func(name string) uint64 { return uint64(len(m.Imports) + found[name]) }

	stacks := m.AddGlobal(TypeI32, 0)
	m.ExportGlobal("stacks", stacks)
	prepend(function(copystack), growAtOnce(stacks))
	prepend(function(shrinkstack), keepFull())

	g := guard{depth: m.AddGlobal(TypeI32, 0), again: m.AddGlobal(TypeI32, 0)}
	prepend(function(morestack), g.unwind())
	if err := insertBeforeLast(function(resumeLoop), OpCallIndirect, g.follow()); err != nil {
		return nil, err
	}
	// The garbage collector resets the guard, and may move the stack, from within systemstack.
	if err := insertBeforeLast(function(systemstack), OpReturn, g.set()); err != nil {
		return nil, err
	}
	for i, f := range m.Functions {
		if strings.HasPrefix(f.Name, own) {
			if err := addCheck(&m.Functions[i], index(morestack), index(morestackPlain)); err != nil {
				return nil, err
			}
		}
	}
	return m.Bytes(), nil
}

// A guard writes the code that moves a goroutine's guard. Its fields are indices of globals.
type guard struct {
	depth uint64 // how far below the top of the stack the guard belongs
	again uint64 // 1 while the host's stack is being emptied by unwind
}

// set puts the guard at its depth, unless the stack is small or the scheduler's, or the
// runtime has put the guard above the stack in order to stop the goroutine.
func (g guard) set() []byte {
	size := apply(OpI32Sub, field(stackHigh), field(stackLow))
	room := apply(OpI32Sub, size, constant(margin))
	ordinary := apply(OpI32Eqz, apply(OpI32Add, field(systemGuard), constant(1)))
	lesser := apply(OpSelect, get(g.depth), room, apply(OpI32LtU, get(g.depth), room))
	return when(apply(OpI32GtU, size, constant(window)),
		when(apply(OpI32And, ordinary, apply(OpI32LtU, field(stackGuard), field(stackHigh))),
			apply(OpI32Wrap, get(goroutine)), apply(OpI32Sub, field(stackHigh), lesser), []byte{OpI32Store, 2, stackGuard}))
}

// follow runs when the host's stack is empty, and puts the guard a window below the stack pointer.
// After unwind it lowers the guard by a window instead, so a frame of any size fits in the end.
func (g guard) follow() []byte {
	used := apply(OpI32Sub, field(stackHigh), get(stackPointer))
	return slices.Concat(
		set(g.depth, apply(OpI32Add, apply(OpSelect, get(g.depth), used, get(g.again)), constant(window))),
		set(g.again, constant(0)), g.set())
}

// unwind starts morestack. If the guard is one of set's, it pops the address at
// which the caller begins, for wasm_pc_f_loop to find, and empties the host's stack.
func (g guard) unwind() []byte {
	raised := apply(OpI32GtU, field(stackGuard), apply(OpI32Add, field(stackLow), constant(margin)))
	return when(apply(OpI32And, raised, apply(OpI32LtU, field(stackGuard), field(stackHigh))),
		set(g.again, constant(1)), leave(1))
}

// addCheck makes a function that calls others compare the stack pointer with the guard. Go leaves that
// out where there is no frame, as in func f() { f() }, which then overwrites what lies beyond its stack.
func addCheck(f *Function, growClosure, growPlain uint64) error {
	code, err := Decode(nil, f.Code)
	if err != nil {
		return err
	}
	var start uint64 // the function's address
	grow := growPlain
	for i, in := range code {
		switch {
		case in.Op == OpCall && (in.Arg == growClosure || in.Arg == growPlain):
			return nil
		case in.Op == OpGlobalGet && in.Arg == closure:
			grow = growClosure
		case in.Op == OpI64Store && i >= 3 && code[i-1].Op == OpI64Const && code[i-3].Op == OpGlobalSet && code[i-3].Arg == stackPointer:
			start = code[i-1].Arg &^ 0xffff // a call has pushed the address that it returns to
		}
	}
	if start == 0 {
		return nil
	}
	begins := apply(OpI32Eqz, Op(OpLocalGet, 0)) // and is not being resumed
	prepend(f, when(apply(OpI32And, begins, apply(OpI32LeU, get(stackPointer), field(stackGuard))),
		set(stackPointer, apply(OpI32Sub, get(stackPointer), constant(8))),
		get(stackPointer), AppendInt([]byte{OpI64Const}, start), []byte{OpI64Store, 3, 0},
		apply(OpReturn, constant(0), Op(OpCall, grow))))
	return nil
}
