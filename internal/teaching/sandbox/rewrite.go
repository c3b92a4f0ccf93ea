package sandbox

import (
	"encoding/binary"
	"slices"

	"example.com/knightbook/internal/cell/wasm"
)

// callSteps is what a call costs, as it takes a processor longer than a round of a loop.
const callSteps = 3

// A rewriter adds the counting of steps to functions.
type rewriter struct {
	step []byte // takes one unit of fuel, and refuels if there is none
	call []byte // the same for callSteps
	bulk []byte // takes fuel for the length that is on top of the stack
}

func newRewriter(fuel, refuel uint64) *rewriter {
	get, set := wasm.Op(wasm.OpGlobalGet, fuel), wasm.Op(wasm.OpGlobalSet, fuel)
	length := wasm.Op(wasm.OpGlobalGet, fuel+1)
	take := func(steps byte) []byte {
		return slices.Concat(get, []byte{wasm.OpI64Const, steps, wasm.OpI64Sub}, set,
			get, []byte{wasm.OpI64Const, 0, wasm.OpI64LtS, wasm.OpIf, wasm.TypeNone}, wasm.Op(wasm.OpCall, refuel), []byte{wasm.OpDrop, wasm.OpEnd})
	}
	return &rewriter{
		step: take(1), call: take(callSteps),
		bulk: slices.Concat(wasm.Op(wasm.OpGlobalSet, fuel+1), get, length, []byte{wasm.OpI64ExtendU, wasm.OpI64Const, 6, wasm.OpI64ShrU, wasm.OpI64Sub}, set, length),
	}
}

// count appends the function with a step at the head of each loop. So that
// recursion counts too, no call may come before a step.
func (w *rewriter) count(out []byte, code []wasm.Instruction) []byte {
	first := slices.IndexFunc(code, func(in wasm.Instruction) bool {
		return in.Op == wasm.OpLoop || in.Op == wasm.OpIf || wasm.OpBr <= in.Op && in.Op <= wasm.OpCallIndirect
	})
	calls := slices.ContainsFunc(code, func(in wasm.Instruction) bool { return in.Op == wasm.OpCall || in.Op == wasm.OpCallIndirect })
	if calls && code[first].Op != wasm.OpLoop {
		out = append(out, w.call...)
	}
	for i, in := range code {
		if in.Op == wasm.OpPrefix && (in.Arg == wasm.MemoryCopy || in.Arg == wasm.MemoryFill) {
			if small := i > 0 && code[i-1].Op == wasm.OpI32Const && code[i-1].Arg < 256; !small {
				out = append(out, w.bulk...)
			}
		}
		if out = append(out, in.Code...); in.Op == wasm.OpLoop {
			out = append(out, w.step...)
		}
	}
	return out
}

// shortenJumps makes forward jumps direct. WebAssembly has no goto, so Go lays
// a function out as
//
//	loop; block; ...; block; local.get 0; br_table; end; code; end; code; ...; end
//
// and jumps by setting local 0 and going back to the table. A jump forwards can
// leave the right block instead. That is much quicker, and it makes a step a
// round of one of the program's own loops. The function's start and the jumps back
// are then tested for ahead of the table, whose jump a processor may fail to predict.
func shortenJumps(code []wasm.Instruction) {
	var labels []uint64 // the table
	var loop, innermost, table int
	tested := []uint64{0}
	depth, intact := 0, 0 // how many constructs are open, and how many of those have been since the table
	for i, in := range code {
		switch in.Op {
		case wasm.OpBlock, wasm.OpLoop, wasm.OpIf:
			depth++
		case wasm.OpEnd:
			depth--
			intact = min(intact, depth)
		case wasm.OpBrTable:
			if blocks, ok := dispatchBlocks(code[:i]); ok && labels == nil {
				labels, loop, innermost, intact, table = in.Labels(), depth-blocks, depth, depth, i
			}
		case wasm.OpBr:
			if labels == nil || in.Arg != uint64(depth-loop) || !setsTarget(code[i-2], code[i-1]) {
				continue
			}
			label := labels[min(code[i-2].Arg, uint64(len(labels)-1))]
			if block := innermost - int(min(label, uint64(innermost))); loop < block && block <= intact {
				code[i-2].Code, code[i-1].Code = nil, nil
				code[i].Code = binary.AppendUvarint([]byte{wasm.OpBr}, uint64(depth-block))
			} else if target := code[i-2].Arg; !slices.Contains(tested, target) && len(tested) < maxTested {
				tested = append(tested, target)
			}
		}
	}
	if labels == nil {
		return
	}
	var tests []byte
	for _, target := range tested {
		if target < uint64(len(labels)) {
			tests = append(wasm.AppendInt(append(tests, wasm.OpLocalGet, 0, wasm.OpI32Const), target), wasm.OpI32Eq, wasm.OpBrIf)
			tests = binary.AppendUvarint(tests, labels[target])
		}
	}
	code[table-1].Code = append(tests, code[table-1].Code...)
}

// maxTested is how many targets are tested for before a table.
const maxTested = 16

// dispatchBlocks reports whether code ends in "loop; block; ...; local.get 0", and with how many blocks.
func dispatchBlocks(code []wasm.Instruction) (blocks int, ok bool) {
	i := len(code) - 1
	if i < 0 || code[i].Op != wasm.OpLocalGet || code[i].Arg != 0 {
		return 0, false
	}
	for i--; i >= 0 && code[i].Op == wasm.OpBlock; i-- {
		blocks++
	}
	return blocks, i >= 0 && code[i].Op == wasm.OpLoop
}

func setsTarget(value, set wasm.Instruction) bool {
	return value.Op == wasm.OpI32Const && set.Op == wasm.OpLocalSet && set.Arg == 0
}
