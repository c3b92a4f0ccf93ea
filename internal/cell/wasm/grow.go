package wasm

import "slices"

// Go doubles a stack that is full, and visits each of its calls to move it. That is nearly all the
// time that endless recursion takes, and half its memory. So the first stack that outgrows smallStack
// gets Go's limit at once, and no stack shrinks. The host supplies only the pages that are then written.
// Other stacks double as usual, since a program has addresses for only a few full ones.
const (
	smallStack = 8 << 20
	fullStack  = 512 << 20 // the last doubling within Go's limit of 1 GB
)

// growAtOnce starts copystack(gp *g, newsize uintptr). It raises the new size, and keeps the largest in a global.
func growAtOnce(largest uint64) []byte {
	const newSize = 16 // bytes past the stack pointer, after the address to return to and gp
	size := append(get(stackPointer), OpI32Load, 2, newSize)
	first := apply(OpI32LeU, get(largest), constant(smallStack))
	return slices.Concat(
		when(apply(OpI32And, first, apply(OpI32GtU, size, constant(smallStack))),
			get(stackPointer), constant(fullStack), []byte{OpI32Store, 2, newSize}),
		when(apply(OpI32GtU, size, get(largest)), set(largest, size)))
}
