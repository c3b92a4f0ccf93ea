//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both loops walk 32 trials in a round:
//
//  1. make their 32 words, four to a register;
//  2. transpose, so that register b holds byte b of every word;
//  3. cut out each digit, look up its move with a byte shuffle, and add it on;
//  4. store where each trial is to be counted.

#define REPEAT4(name, v) \
	DATA name+0(SB)/8, v; DATA name+8(SB)/8, v; DATA name+16(SB)/8, v; DATA name+24(SB)/8, v; \
	GLOBL name(SB), RODATA|NOPTR, $32

// Four times gamma, and SplitMix64's multipliers, also with their halves swapped.
REPEAT4(gamma4<>, $0x78DDE6E5FD29F054)
REPEAT4(mul1<>, $0xBF58476D1CE4E5B9)
REPEAT4(swap1<>, $0x1CE4E5B9BF58476D)
REPEAT4(mul2<>, $0x94D049BB133111EB)
REPEAT4(swap2<>, $0x133111EB94D049BB)
REPEAT4(high32<>, $0xFFFFFFFF00000000)
REPEAT4(low2<>, $0x0303030303030303)

// SI points to the vectorTables. Y8 and Y9 are scratch.
#define AT_X Y10
#define AT_Y Y11
#define ZERO Y12
#define MOVE_Y Y13
#define MOVE_X Y14
#define STATE Y15

#define LOAD(states) \
	VMOVDQU (states), STATE; VMOVDQU vectorTables_dx(SI), MOVE_X; VMOVDQU vectorTables_dy(SI), MOVE_Y

// Step 1.

#define EACH(f, arg) f(arg, Y0); f(arg, Y1); f(arg, Y2); f(arg, Y3); f(arg, Y4); f(arg, Y5); f(arg, Y6); f(arg, Y7)
#define TAKE(step, z) VMOVDQA STATE, z; VPADDQ step, STATE, STATE
#define XORSHIFT(n, z) VPSRLQ n, z, Y8; VPXOR Y8, z, z

// AVX2 has no 64-bit product: add the two cross products to the top of the low one.
#define MULTIPLY(z) \
	VPMULLD Y11, z, Y8; VPMULUDQ Y10, z, z; VPSLLQ $32, Y8, Y9; VPAND Y12, Y8, Y8; VPADDQ Y8, z, z; VPADDQ Y9, z, z

#define MULTIPLY8(by, swapped, count, i) \
	VMOVDQU by, Y10; VMOVDQU swapped, Y11; VMOVDQU high32<>(SB), Y12; \
	MULTIPLY(Y0); count(i+0); MULTIPLY(Y1); count(i+1); MULTIPLY(Y2); count(i+2); MULTIPLY(Y3); count(i+3); \
	MULTIPLY(Y4); count(i+4); MULTIPLY(Y5); count(i+5); MULTIPLY(Y6); count(i+6); MULTIPLY(Y7); count(i+7)

// Step 2. ZIP interleaves a and b: their low halves into a, their high halves into b.

#define ZIP(lo, hi, a, b) hi b, a, Y8; lo b, a, a; VMOVDQA Y8, b
#define ZIP1(a, b) ZIP(VPUNPCKLBW, VPUNPCKHBW, a, b)
#define ZIP2(a, b) ZIP(VPUNPCKLWD, VPUNPCKHWD, a, b)
#define ZIP4(a, b) ZIP(VPUNPCKLDQ, VPUNPCKHDQ, a, b)
#define ZIP8(a, b) ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, a, b)

#define FOUR(count, i) count(i); count(i+1); count(i+2); count(i+3)

// BEGIN takes steps 1 and 2, with count(0) to count(23) spread among them.
#define BEGIN(count) \
	EACH(TAKE, gamma4<>(SB)); \
	EACH(XORSHIFT, $30); MULTIPLY8(mul1<>(SB), swap1<>(SB), count, 0); \
	EACH(XORSHIFT, $27); MULTIPLY8(mul2<>(SB), swap2<>(SB), count, 8); \
	EACH(XORSHIFT, $31); \
	ZIP1(Y0, Y1); ZIP1(Y2, Y3); ZIP1(Y4, Y5); ZIP1(Y6, Y7); FOUR(count, 16); \
	ZIP2(Y0, Y4); ZIP2(Y1, Y5); ZIP2(Y2, Y6); ZIP2(Y3, Y7); \
	ZIP4(Y0, Y2); ZIP4(Y1, Y3); ZIP4(Y4, Y6); ZIP4(Y5, Y7); FOUR(count, 20); \
	ZIP8(Y0, Y1); ZIP8(Y2, Y3); ZIP8(Y4, Y5); ZIP8(Y6, Y7); \
	VPXOR ZERO, ZERO, ZERO; VMOVDQU vectorTables_x(SI), AT_X; VMOVDQU vectorTables_y(SI), AT_Y

#define ALL(count) \
	FOUR(count, 0); FOUR(count, 4); FOUR(count, 8); FOUR(count, 12); \
	FOUR(count, 16); FOUR(count, 20); FOUR(count, 24); FOUR(count, 28)

// Step 3. WALK moves each walker by the digit in the low bits of its byte of
// b, and leaves the digits in Y8.

#define WALK(turn, b) \
	VPAND (vectorTables_digits+32*turn)(SI), b, Y8; \
	VPSHUFB Y8, MOVE_X, Y9; VPADDB Y9, AT_X, AT_X; \
	VPSHUFB Y8, MOVE_Y, Y9; VPADDB Y9, AT_Y, AT_Y

// A digit lies within byte b, or begins with its top bit, or with its top two.
#define WITHIN(turn, shift, b) VPSRLW shift, b, Y8; WALK(turn, Y8)
#define ACROSS1(turn, b, next) VPCMPGTB b, ZERO, Y9; VPADDB next, next, Y8; VPSUBB Y9, Y8, Y8; WALK(turn, Y8)
#define ACROSS2(turn, b, next) \
	VPSRLW $6, b, Y8; VPAND low2<>(SB), Y8, Y8; VPADDB next, next, Y9; VPADDB Y9, Y9, Y9; VPOR Y9, Y8, Y8; WALK(turn, Y8)

#define TURN1 WALK(0, Y0)
#define TURN2 WITHIN(1, $3, Y0)
#define TURN3 ACROSS2(2, Y0, Y1)
#define TURN4 WITHIN(3, $1, Y1)
#define TURN5 WITHIN(4, $4, Y1)
#define TURN6 ACROSS1(5, Y1, Y2)
#define TURN7 WITHIN(6, $2, Y2)
#define TURN8 WITHIN(7, $5, Y2)
#define TURN9 WALK(8, Y3)
#define TURN10 WITHIN(9, $3, Y3)
#define TURN11 ACROSS2(10, Y3, Y4)
#define TURN12 WITHIN(11, $1, Y4)
#define TURN13 WITHIN(12, $4, Y4)
#define TURN14 ACROSS1(13, Y4, Y5)
#define TURN15 WITHIN(14, $2, Y5)
#define TURN16 WITHIN(15, $5, Y5)
#define TURN17 WALK(16, Y6)
#define TURN18 WITHIN(17, $3, Y6)
#define TURN19 ACROSS2(18, Y6, Y7)
#define TURN20 WITHIN(19, $1, Y7)

// The stack holds each trial's cell, in 16 bits. A round counts the trials of the
// round before, between its own vector instructions, while the integer units have
// nothing else to do. The first has none before it, so DX, the amount to add, starts as 0.
#define FINAL(i) MOVWLZX (2*(i))(SP), AX; ADDL DX, (DI)(AX*4)

// func finalAVX2(t *vectorTables, cells *[1 << 16]uint32, states *[4]random.Source, vectors int)
TEXT ·finalAVX2(SB), NOSPLIT, $64-32
	MOVQ    t+0(FP), SI
	MOVQ    cells+8(FP), DI
	MOVQ    states+16(FP), AX
	MOVQ    vectors+24(FP), CX
	LOAD(AX)
	XORL    DX, DX
	VPXOR   Y0, Y0, Y0
	VMOVDQU Y0, 0(SP)
	VMOVDQU Y0, 32(SP)

round:
	BEGIN(FINAL)
	TURN1; TURN2; TURN3; TURN4; TURN5
	FOUR(FINAL, 24)
	TURN6; TURN7; TURN8; TURN9; TURN10; TURN11; TURN12
	FOUR(FINAL, 28)
	TURN13; TURN14; TURN15; TURN16; TURN17; TURN18; TURN19; TURN20
	ZIP1(AT_X, AT_Y)
	VPMADDUBSW vectorTables_weights(SI), AT_X, AT_X
	VPMADDUBSW vectorTables_weights(SI), AT_Y, AT_Y
	VMOVDQU    AT_X, 0(SP)
	VMOVDQU    AT_Y, 32(SP)
	MOVL       $1, DX
	DECQ       CX
	JNZ        round

	ALL(FINAL)
	VZEROUPPER
	RET

#define NOTHING(i)

// STORE writes 32 keys to a row of the pairKeys.
#define STORE(row, a, b) VMOVDQU a, (row*2*const_keyRow)(DI); VMOVDQU b, (row*2*const_keyRow+32)(DI)

// A key is 4*(x + side*y) plus the last digit. Y0 and Y1 are free by the time of the first.
#define KEYS(row) \
	VPUNPCKLBW AT_Y, AT_X, Y0; VPMADDUBSW vectorTables_weights(SI), Y0, Y0; VPSLLW $2, Y0, Y0; \
	VPUNPCKHBW AT_Y, AT_X, Y1; VPMADDUBSW vectorTables_weights(SI), Y1, Y1; VPSLLW $2, Y1, Y1; \
	VPUNPCKLBW ZERO, Y8, Y9; VPADDW Y9, Y0, Y0; \
	VPUNPCKHBW ZERO, Y8, Y9; VPADDW Y9, Y1, Y1; \
	STORE(row, Y0, Y1)

// func pairKeysAVX2(t *vectorTables, keys *pairKeys, states *[4]random.Source, vectors int)
TEXT ·pairKeysAVX2(SB), NOSPLIT, $0-32
	MOVQ t+0(FP), SI
	MOVQ keys+8(FP), DI
	MOVQ states+16(FP), AX
	MOVQ vectors+24(FP), CX
	LOAD(AX)

round:
	BEGIN(NOTHING)
	VPUNPCKLBW Y1, Y0, Y8
	VPUNPCKHBW Y1, Y0, Y9
	STORE(0, Y8, Y9)
	TURN1; TURN2; TURN3; TURN4
	TURN5; TURN6; KEYS(1)
	TURN7; TURN8; KEYS(2)
	TURN9; TURN10; KEYS(3)
	TURN11; TURN12; KEYS(4)
	TURN13; TURN14; KEYS(5)
	TURN15; TURN16; KEYS(6)
	TURN17; TURN18; KEYS(7)
	TURN19; TURN20; KEYS(8)
	ADDQ $64, DI
	DECQ CX
	JNZ  round

	VZEROUPPER
	RET
