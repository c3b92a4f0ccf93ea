package wasm

import "encoding/binary"

// The opcodes and types that are known by name.
const (
	OpBlock        = 0x02
	OpLoop         = 0x03
	OpIf           = 0x04
	OpEnd          = 0x0b
	OpBr           = 0x0c
	OpBrIf         = 0x0d
	OpBrTable      = 0x0e
	OpReturn       = 0x0f
	OpCall         = 0x10
	OpCallIndirect = 0x11
	OpDrop         = 0x1a
	OpSelect       = 0x1b
	OpLocalGet     = 0x20
	OpLocalSet     = 0x21
	OpGlobalGet    = 0x23
	OpGlobalSet    = 0x24
	OpI32Load      = 0x28
	OpI32Store     = 0x36
	OpI64Store     = 0x37
	OpI32Const     = 0x41
	OpI64Const     = 0x42
	OpI32Eqz       = 0x45
	OpI32Eq        = 0x46
	OpI32LtU       = 0x49
	OpI32GtU       = 0x4b
	OpI32LeU       = 0x4d
	OpI64LtS       = 0x53
	OpI32Add       = 0x6a
	OpI32Sub       = 0x6b
	OpI32And       = 0x71
	OpI64Sub       = 0x7d
	OpI64ShrU      = 0x88
	OpI32Wrap      = 0xa7
	OpI64ExtendU   = 0xad
	OpPrefix       = 0xfc // the next number is the operation
	MemoryCopy     = 10
	MemoryFill     = 11

	TypeI32  = 0x7f
	TypeI64  = 0x7e
	TypeNone = 0x40
)

// An Instruction is one of a function's.
type Instruction struct {
	Op   byte
	Arg  uint64 // the first immediate
	Code []byte
}

// Op returns the code of an instruction with one index or label.
func Op(op byte, arg uint64) []byte { return binary.AppendUvarint([]byte{op}, arg) }

// AppendInt appends a number that is not negative, in signed LEB128.
func AppendInt(b []byte, n uint64) []byte {
	for ; n >= 0x40; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n))
}

// Decode appends the instructions of a function's code to a list.
func Decode(list []Instruction, code []byte) ([]Instruction, error) {
	r := &reader{data: code}
	for len(r.data) > 0 {
		list = append(list, r.instruction())
	}
	if r.failed {
		return nil, ErrNotGo
	}
	return list, nil
}

// Labels returns those of a br_table, and last its default.
func (in Instruction) Labels() []uint64 {
	r := &reader{data: in.Code[1:]}
	labels := make([]uint64, r.uint()+1)
	for i := range labels {
		labels[i] = r.uint()
	}
	return labels
}

// instruction fails at any that Go's compiler does not use, as that could be a way around the sandbox's meter.
func (r *reader) instruction() Instruction {
	start := r.data
	in := Instruction{Op: r.byte()}
	switch op := in.Op; {
	case op <= 0x01, op == 0x05, op == OpEnd, op == OpReturn, op == OpDrop, op == OpSelect, 0x45 <= op && op <= 0xc4: // no immediate
	case OpBlock <= op && op <= OpIf, op == OpBr, op == OpBrIf, op == OpCall, OpLocalGet <= op && op <= OpGlobalSet, 0x3f <= op && op <= OpI64Const:
		in.Arg = r.uint()
	case op == OpCallIndirect, 0x28 <= op && op <= 0x3e: // a type and a table, or an alignment and an offset
		in.Arg = r.uint()
		r.uint()
	case op == OpBrTable:
		for n := r.uint(); n > 0 && !r.failed; n-- {
			r.uint()
		}
		r.uint()
	case op == 0x43: // f32.const
		r.bytes(4)
	case op == 0x44: // f64.const
		r.bytes(8)
	case op == OpPrefix:
		switch in.Arg = r.uint(); {
		case in.Arg == MemoryCopy:
			r.bytes(2)
		case in.Arg == MemoryFill:
			r.bytes(1)
		case in.Arg > 7: // up to there, the conversions that saturate
			r.fail()
		}
	default:
		r.fail()
	}
	in.Code = start[:len(start)-len(r.data)]
	return in
}
