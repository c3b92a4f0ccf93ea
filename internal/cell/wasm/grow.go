package wasm

// Go doubles a stack that is full, and visits each of its calls to move it. That is nearly all the
// time that endless recursion takes, and half its memory. So the first stack that outgrows smallStack
// gets Go's limit at once, and keeps it. The host supplies only the pages that are then written.
// Other stacks grow and shrink as usual, since a program has addresses for only a few full ones.
const (
	smallStack = 8 << 20
	fullStack  = 512 << 20 // the last doubling within Go's limit of 1 GB
)

// Where a function's arguments lie past the stack pointer, after the address that it returns to.
const firstArgument, secondArgument = 8, 16

// growAtOnce starts copystack(gp *g, newsize uintptr). It keeps in a global the size of the full
// stack plus that of the largest other one past smallStack, or 0 until there is any.
func growAtOnce(total uint64) []byte {
	size := load(get(stackPointer), secondArgument)
	both := apply(OpI32Add, size, constant(fullStack))
	return when(apply(OpI32GtU, size, constant(smallStack)),
		when(apply(OpI32And, apply(OpI32GtU, get(total), constant(0)), apply(OpI32GtU, both, get(total))), set(total, both)),
		when(apply(OpI32Eqz, get(total)),
			set(total, constant(fullStack)),
			get(stackPointer), constant(fullStack), []byte{OpI32Store, 2, secondArgument}))
}

// keepFull starts shrinkstack(gp *g).
func keepFull() []byte {
	gp := load(get(stackPointer), firstArgument)
	return when(apply(OpI32Eq, apply(OpI32Sub, load(gp, stackHigh), load(gp, stackLow)), constant(fullStack)), leave(0))
}
