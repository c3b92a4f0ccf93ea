package wasm

import (
	"fmt"
	"slices"
)

func prepend(f *Function, added []byte) { f.Code = slices.Concat(added, f.Code) }

// insertBeforeLast adds code ahead of the function's last instruction of a kind.
func insertBeforeLast(f *Function, op byte, added []byte) error {
	code, err := Decode(nil, f.Code)
	if err != nil {
		return err
	}
	at := len(f.Code)
	for _, in := range slices.Backward(code) {
		if at -= len(in.Code); in.Op == op {
			f.Code = slices.Concat(f.Code[:at], added, f.Code[at:])
			return nil
		}
	}
	return fmt.Errorf("%w: %s has changed", ErrNotGo, f.Name)
}

// These write code for 32-bit values.

func apply(op byte, operands ...[]byte) []byte { return append(slices.Concat(operands...), op) }
func constant(n uint64) []byte                 { return AppendInt([]byte{OpI32Const}, n) }
func get(global uint64) []byte                 { return Op(OpGlobalGet, global) }
func set(global uint64, value []byte) []byte   { return slices.Concat(value, Op(OpGlobalSet, global)) }
func load(address []byte, offset byte) []byte {
	return slices.Concat(address, []byte{OpI32Load, 2, offset})
}
func field(offset byte) []byte { return load(apply(OpI32Wrap, get(goroutine)), offset) }

func when(condition []byte, then ...[]byte) []byte {
	return apply(OpEnd, condition, []byte{OpIf, TypeNone}, slices.Concat(then...))
}

// leave pops the address that a Go function returns to, and returns. With 1 it empties the host's stack.
func leave(result uint64) []byte {
	return slices.Concat(set(stackPointer, apply(OpI32Add, get(stackPointer), constant(8))), apply(OpReturn, constant(result)))
}
