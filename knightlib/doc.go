// Package knightlib answers questions about a chess knight, or any other
// leaper, exactly or by simulation.
//
// A [Board], a [Piece] and a starting [Square] set the scene. Their zero values
// are the infinite board, the knight and (0,0). Two kinds of question build on them:
//
//   - A [Search] asks for the fewest moves: to one square, or to all of them as a [Field].
//   - A [Walk] moves at random. [Walk.Run] simulates it and gives [Counts], from
//     which come [Estimate] values; [Walk.Exact] and [Walk.Chance] give the true
//     chances as fractions; [Walk.Stationary] and the mean times describe the long run.
//
// For a king, a rook, a biased knight or any other chain, see the package
// [example.com/knightbook/knightlib/markov], and for any other puzzle
// [example.com/knightbook/knightlib/chance].
//
// A seed gives the same counts on every processor, with any number of workers,
// and in every release. Bad input gives an error, never a panic, and so does a
// question that is too large: see [ErrLimit]. The package needs a 64-bit platform.
//
// # How far a search looks
//
// A search for one target covers a rectangle around both ends, and widens it until no
// shorter route can lie outside. On a finite board that is past the limit on squares,
// it stops widening at a million squares. A target there that has no way, or needs a
// long detour, is then refused. It is still answered if it has the wrong colour, or if
// either end is walled into a small pen.
//
// # The random stream
//
// This section and the next two define the counts that a seed gives, on every processor
// and in WebAssembly. The tests whose names begin with TestGolden pin them.
//
// The generator is SplitMix64 (Steele, Lea and Flood, 2014). With arithmetic modulo
// 2^64, output n (from 0) for the seed s is:
//
//	out(s, n):
//	    z = s + (n + 1) * 0x9E3779B97F4A7C15
//	    z = (z xor z >> 30) * 0xBF58476D1CE4E5B9
//	    z = (z xor z >> 27) * 0x94D049BB133111EB
//	    return z xor z >> 31
//
// Any output can be had without those before it, so no result depends on how the work
// is shared among workers.
//
// # How walkers read the stream
//
//  1. Word k of trial i, both from 0, is out(out(seed, k), i).
//  2. A word is 20 octal digits, lowest first; its top four bits are unused. A trial
//     reads word 0, then word 1, and so on.
//  3. Digit d names move d of [Piece.Moves], or move d mod 4 of a piece with four. For
//     an (a,b) leaper with a ≤ b, the order is (a,b), (b,a), (b,-a), (a,-b), (-a,-b),
//     (-b,-a), (-b,a), (-a,b), without repeats.
//  4. A turn takes the next digit. If its move is illegal, [Fall] ends the walk, and
//     [Legal] takes the digit after it. That is an exactly even choice among 3, 5, 6
//     or 7 moves too.
//
// So the first trials do not depend on how many follow, nor the first turns on how many
// follow. Rows, counts for every turn, final counts, running estimates and waiting
// times all see the same walks.
//
// For seed 1, word 0 of trial 0 is 0x5E41AB087439611E. Its octal form ends in 436, so
// the knight's first moves are numbers 6, 3 and 4: (-2,1), (1,-2), (-1,-2).
//
// # How splitting reads the stream
//
// On each turn, [Split] shares every square's count among that square's moves by
// binomial draws.
//
//  1. On turn t (from 0), the square at offset (x,y) from the start draws from the
//     generator whose seed is out(out(seed, t), x * 2^32 + y).
//  2. Its count is halved by fair coins into 2, 4 and then 8 heaps: at each level,
//     heap i of m gives its heads to heap m + i.
//  3. The legal moves, in order, take the first heaps. Under Fall there is a heap for
//     each of the piece's moves, and the rest fall off. Under Legal the heaps number
//     the least power of two that suffices, and the rest are shared out again.
//
// Up to 256 coins are tossed by counting bits. More are drawn by Hörmann's BTRS method
// (1993), with the logarithm of the probability ratio written as a series that does not
// cancel at n = 10^15. The code in knightlib/internal/random/binomial.go is the
// definition: it uses only operations that IEEE 754 fixes, has its own logarithm, and
// forbids fused multiply-add.
package knightlib
