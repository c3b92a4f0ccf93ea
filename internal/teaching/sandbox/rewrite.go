package sandbox

import (
	"encoding/binary"
	"slices"
)

// The opcodes and types that the meter knows by name.
const (
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opI32Const     = 0x41
	opI64Const     = 0x42
	opI32Eq        = 0x46
	opI64LtS       = 0x53
	opI64Sub       = 0x7d
	opI64ShrU      = 0x88
	opI64ExtendU   = 0xad
	opPrefix       = 0xfc // the next number is the operation
	memoryCopy     = 10
	memoryFill     = 11

	typeI32, typeI64, typeNone = 0x7f, 0x7e, 0x40
	mutable                    = 1
)

// An instruction is one of a function's.
type instruction struct {
	op   byte
	arg  uint64 // the first immediate
	code []byte
}

// callSteps is what a call costs, as it takes a processor longer than a round of a loop.
const callSteps = 3

// A rewriter adds the counting of steps to functions.
type rewriter struct {
	step []byte // takes one unit of fuel, and refuels if there is none
	call []byte // the same for callSteps
	bulk []byte // takes fuel for the length that is on top of the stack

	code []instruction // of the current function
}

func newRewriter(fuel, refuel uint64) *rewriter {
	op := func(code byte, arg uint64) []byte { return binary.AppendUvarint([]byte{code}, arg) }
	get, set := op(opGlobalGet, fuel), op(opGlobalSet, fuel)
	length := op(opGlobalGet, fuel+1)
	take := func(steps byte) []byte {
		return slices.Concat(get, []byte{opI64Const, steps, opI64Sub}, set,
			get, []byte{opI64Const, 0, opI64LtS, opIf, typeNone}, op(opCall, refuel), []byte{opDrop, opEnd})
	}
	return &rewriter{
		step: take(1), call: take(callSteps),
		bulk: slices.Concat(op(opGlobalSet, fuel+1), get, length, []byte{opI64ExtendU, opI64Const, 6, opI64ShrU, opI64Sub}, set, length),
	}
}

// functions returns a code section, rewritten.
func (w *rewriter) functions(section *reader) []byte {
	n := section.uint()
	out := binary.AppendUvarint(make([]byte, 0, len(section.data)*9/8), n)
	var body []byte
	for ; n > 0 && !section.failed; n-- {
		r := &reader{data: section.bytes(section.uint())}
		whole := r.data
		for locals := r.uint(); locals > 0 && !r.failed; locals-- {
			r.uint()
			r.byte()
		}
		body = append(body[:0], whole[:len(whole)-len(r.data)]...)
		for w.code = w.code[:0]; len(r.data) > 0; {
			w.code = append(w.code, r.instruction())
		}
		if r.failed {
			section.fail()
			break
		}
		shortenJumps(w.code)
		body = w.count(body)
		out = append(binary.AppendUvarint(out, uint64(len(body))), body...)
	}
	return out
}

// count appends the function with a step at the head of each loop. So that
// recursion counts too, no call may come before a step.
func (w *rewriter) count(out []byte) []byte {
	first := slices.IndexFunc(w.code, func(in instruction) bool {
		return in.op == opLoop || in.op == opIf || opBr <= in.op && in.op <= opCallIndirect
	})
	calls := slices.ContainsFunc(w.code, func(in instruction) bool { return in.op == opCall || in.op == opCallIndirect })
	if calls && w.code[first].op != opLoop {
		out = append(out, w.call...)
	}
	for i, in := range w.code {
		if in.op == opPrefix && (in.arg == memoryCopy || in.arg == memoryFill) {
			if small := i > 0 && w.code[i-1].op == opI32Const && w.code[i-1].arg < 256; !small {
				out = append(out, w.bulk...)
			}
		}
		if out = append(out, in.code...); in.op == opLoop {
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
func shortenJumps(code []instruction) {
	var labels []uint64 // the table
	var loop, innermost, table int
	tested := []uint64{0}
	depth, intact := 0, 0 // how many constructs are open, and how many of those have been since the table
	for i, in := range code {
		switch in.op {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			depth--
			intact = min(intact, depth)
		case opBrTable:
			if blocks, ok := dispatchBlocks(code[:i]); ok && labels == nil {
				labels, loop, innermost, intact, table = tableLabels(in), depth-blocks, depth, depth, i
			}
		case opBr:
			if labels == nil || in.arg != uint64(depth-loop) || !setsTarget(code[i-2], code[i-1]) {
				continue
			}
			label := labels[min(code[i-2].arg, uint64(len(labels)-1))]
			if block := innermost - int(min(label, uint64(innermost))); loop < block && block <= intact {
				code[i-2].code, code[i-1].code = nil, nil
				code[i].code = binary.AppendUvarint([]byte{opBr}, uint64(depth-block))
			} else if target := code[i-2].arg; !slices.Contains(tested, target) && len(tested) < maxTested {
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
			tests = append(appendInt(append(tests, opLocalGet, 0, opI32Const), target), opI32Eq, opBrIf)
			tests = binary.AppendUvarint(tests, labels[target])
		}
	}
	code[table-1].code = append(tests, code[table-1].code...)
}

// maxTested is how many targets are tested for before a table.
const maxTested = 16

// dispatchBlocks reports whether code ends in "loop; block; ...; local.get 0", and with how many blocks.
func dispatchBlocks(code []instruction) (blocks int, ok bool) {
	i := len(code) - 1
	if i < 0 || code[i].op != opLocalGet || code[i].arg != 0 {
		return 0, false
	}
	for i--; i >= 0 && code[i].op == opBlock; i-- {
		blocks++
	}
	return blocks, i >= 0 && code[i].op == opLoop
}

func setsTarget(value, set instruction) bool {
	return value.op == opI32Const && set.op == opLocalSet && set.arg == 0
}

// tableLabels returns those of a br_table, and last its default.
func tableLabels(table instruction) []uint64 {
	r := &reader{data: table.code[1:]}
	labels := make([]uint64, r.uint()+1)
	for i := range labels {
		labels[i] = r.uint()
	}
	return labels
}

// instruction fails at any that Go's compiler does not use, as that could be a way around the meter.
func (r *reader) instruction() instruction {
	start := r.data
	in := instruction{op: r.byte()}
	switch op := in.op; {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == opDrop, op == 0x1b, 0x45 <= op && op <= 0xc4: // no immediate
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opGlobalSet, 0x3f <= op && op <= opI64Const:
		in.arg = r.uint()
	case op == opCallIndirect, 0x28 <= op && op <= 0x3e: // a type and a table, or an alignment and an offset
		in.arg = r.uint()
		r.uint()
	case op == opBrTable:
		for n := r.uint(); n > 0 && !r.failed; n-- {
			r.uint()
		}
		r.uint()
	case op == 0x43: // f32.const
		r.bytes(4)
	case op == 0x44: // f64.const
		r.bytes(8)
	case op == opPrefix:
		switch in.arg = r.uint(); {
		case in.arg == memoryCopy:
			r.bytes(2)
		case in.arg == memoryFill:
			r.bytes(1)
		case in.arg > 7: // up to there, the conversions that saturate
			r.fail()
		}
	default:
		r.fail()
	}
	in.code = start[:len(start)-len(r.data)]
	return in
}
