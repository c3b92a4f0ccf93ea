//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// countAVX2 does what finalCounter.countWords does, for 32 trials at a time:
//
//  1. make their 32 words, four to a register;
//  2. transpose, so that register b holds byte b of every word;
//  3. cut out each digit, look up its move with a byte shuffle, and add it on;
//  4. store the 32 cell numbers. The next round counts them, between its
//     vector instructions, while the integer units have nothing else to do.

#define REPEAT4(name, v) \
	DATA name+0(SB)/8, v; DATA name+8(SB)/8, v; DATA name+16(SB)/8, v; DATA name+24(SB)/8, v; \
	GLOBL name(SB), RODATA|NOPTR, $32

// Four times gamma, and SplitMix64's multipliers, also with their halves swapped.
REPEAT4(gamma4<>, $0x78DDE6E5FD29F054)
REPEAT4(mul1<>, $0xBF58476D1CE4E5B9)
REPEAT4(swap1<>, $0x1CE4E5B9BF58476D)
REPEAT4(mul2<>, $0x94D049BB133111EB)
REPEAT4(swap2<>, $0x133111EB94D049BB)
REPEAT4(high<>, $0xFFFFFFFF00000000)
REPEAT4(low2<>, $0x0303030303030303)

#define STATE Y15
#define MOVE_X Y14
#define MOVE_Y Y13
#define ZERO Y12

#define TAKE(z) VMOVDQA STATE, z; VPADDQ gamma4<>(SB), STATE, STATE

#define XORSHIFT(n, z) VPSRLQ n, z, Y8; VPXOR Y8, z, z

// AVX2 has no 64-bit product: add the two cross products to the top of the low one.
#define MULTIPLY(by, swapped, z) \
	VPMULLD  swapped, z, Y8; \
	VPMULUDQ by, z, z;       \
	VPSLLQ   $32, Y8, Y9;    \
	VPAND    Y12, Y8, Y8;    \
	VPADDQ   Y8, z, z;       \
	VPADDQ   Y9, z, z

#define XORSHIFT8(n) \
	XORSHIFT(n, Y0); XORSHIFT(n, Y1); XORSHIFT(n, Y2); XORSHIFT(n, Y3); \
	XORSHIFT(n, Y4); XORSHIFT(n, Y5); XORSHIFT(n, Y6); XORSHIFT(n, Y7)

#define MULTIPLY8(by, swapped, i) \
	VMOVDQU by, Y10; VMOVDQU swapped, Y11; \
	MULTIPLY(Y10, Y11, Y0); COUNT(i+0); MULTIPLY(Y10, Y11, Y1); COUNT(i+1); \
	MULTIPLY(Y10, Y11, Y2); COUNT(i+2); MULTIPLY(Y10, Y11, Y3); COUNT(i+3); \
	MULTIPLY(Y10, Y11, Y4); COUNT(i+4); MULTIPLY(Y10, Y11, Y5); COUNT(i+5); \
	MULTIPLY(Y10, Y11, Y6); COUNT(i+6); MULTIPLY(Y10, Y11, Y7); COUNT(i+7)

// ZIP interleaves a and b: their low halves into a, their high halves into b.
#define ZIP(lo, hi, a, b) hi b, a, Y8; lo b, a, a; VMOVDQA Y8, b

// WALK moves every walker by the digit in the low bits of each byte of Y8.
#define WALK(turn) \
	VPAND   (vectorTables_digits+32*turn)(SI), Y8, Y8; \
	VPSHUFB Y8, MOVE_X, Y9; \
	VPSHUFB Y8, MOVE_Y, Y8; \
	VPADDB  Y9, Y10, Y10;   \
	VPADDB  Y8, Y11, Y11

#define FIRST(turn, b) VMOVDQA b, Y8; WALK(turn)
#define WITHIN(turn, shift, b) VPSRLW shift, b, Y8; WALK(turn)

// A digit that begins with the top bit of byte b, or with its top two bits.
#define ACROSS1(turn, b, next) \
	VPCMPGTB b, ZERO, Y9; VPADDB next, next, Y8; VPSUBB Y9, Y8, Y8; WALK(turn)
#define ACROSS2(turn, b, next) \
	VPSRLW $6, b, Y8; VPAND low2<>(SB), Y8, Y8; VPADDB next, next, Y9; VPADDB Y9, Y9, Y9; VPOR Y9, Y8, Y8; WALK(turn)

// COUNT adds DX to the cell of one walker of the round before.
#define COUNT(i) MOVWLZX (2*(i))(SP), AX; ADDL DX, (DI)(AX*4)
#define COUNT4(i) COUNT(i); COUNT(i+1); COUNT(i+2); COUNT(i+3)

// func countAVX2(t *vectorTables, cells *[1 << 16]uint32, states *[4]random.Source, vectors int)
TEXT ·countAVX2(SB), NOSPLIT, $64-32
	MOVQ    t+0(FP), SI
	MOVQ    cells+8(FP), DI
	MOVQ    states+16(FP), AX
	MOVQ    vectors+24(FP), CX
	VMOVDQU (AX), STATE
	VMOVDQU vectorTables_dx(SI), MOVE_X
	VMOVDQU vectorTables_dy(SI), MOVE_Y

	// The first round has none before it, so it adds 0 to cell 0.
	XORL    DX, DX
	VPXOR   Y0, Y0, Y0
	VMOVDQU Y0, 0(SP)
	VMOVDQU Y0, 32(SP)

round:
	TAKE(Y0); TAKE(Y1); TAKE(Y2); TAKE(Y3); TAKE(Y4); TAKE(Y5); TAKE(Y6); TAKE(Y7)
	VMOVDQU high<>(SB), Y12
	XORSHIFT8($30)
	MULTIPLY8(mul1<>(SB), swap1<>(SB), 0)
	XORSHIFT8($27)
	MULTIPLY8(mul2<>(SB), swap2<>(SB), 8)
	XORSHIFT8($31)

	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y0, Y1)
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y2, Y3)
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y4, Y5)
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y6, Y7)
	COUNT4(16)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y0, Y4)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y1, Y5)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y2, Y6)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y3, Y7)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y2)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y1, Y3)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y4, Y6)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y5, Y7)
	COUNT4(20)
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y0, Y1)
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y2, Y3)
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y4, Y5)
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y6, Y7)

	VPXOR   ZERO, ZERO, ZERO
	VMOVDQU vectorTables_x(SI), Y10
	VMOVDQU vectorTables_y(SI), Y11
	FIRST(0, Y0)
	WITHIN(1, $3, Y0)
	ACROSS2(2, Y0, Y1)
	WITHIN(3, $1, Y1)
	WITHIN(4, $4, Y1)
	COUNT4(24)
	ACROSS1(5, Y1, Y2)
	WITHIN(6, $2, Y2)
	WITHIN(7, $5, Y2)
	FIRST(8, Y3)
	WITHIN(9, $3, Y3)
	ACROSS2(10, Y3, Y4)
	WITHIN(11, $1, Y4)
	COUNT4(28)
	WITHIN(12, $4, Y4)
	ACROSS1(13, Y4, Y5)
	WITHIN(14, $2, Y5)
	WITHIN(15, $5, Y5)
	FIRST(16, Y6)
	WITHIN(17, $3, Y6)
	ACROSS2(18, Y6, Y7)
	WITHIN(19, $1, Y7)

	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y10, Y11)
	VPMADDUBSW vectorTables_weights(SI), Y10, Y10
	VPMADDUBSW vectorTables_weights(SI), Y11, Y11
	VMOVDQU    Y10, 0(SP)
	VMOVDQU    Y11, 32(SP)
	MOVL       $1, DX
	DECQ       CX
	JNZ        round

	COUNT4(0); COUNT4(4); COUNT4(8); COUNT4(12); COUNT4(16); COUNT4(20); COUNT4(24); COUNT4(28)
	VZEROUPPER
	RET
