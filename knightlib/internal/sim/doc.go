// Package sim holds the loops that count random walks.
//
// [Walker.Step] is the definition of a walk. The other loops take many
// steps at once, and are tested to give exactly the same counts.
//
// # The fast loops
//
// All read the one random stream, in which a word holds 20 moves.
//
//   - The final square (final.go). A table holds the sum of each four moves, so five
//     look-ups add up a word.
//   - Every turn (pair.go). A trial makes nine increments: one for the first four moves,
//     then one for each even turn's square and last move, which together fix two turns.
//     They are unfolded at the end.
//   - Either of these with AVX2 (vector_amd64.s). It takes 32 trials at once, with a byte
//     to a coordinate and byte shuffles for the tables. It is chosen at run time.
//   - Every turn beyond 20 (grid.go). Each word of the walk has a grid of counts.
//   - Edges and walls (board.go, lanes.go). The squares in reach are numbered, and a table
//     says where each digit leads; an illegal one stays put. Four trials take their
//     look-ups in turn, with no branch on a digit.
//   - Every turn on a board (boardcount.go). Two digits cost one look-up and one increment,
//     in byte counts that are unfolded at the end, with assembly on amd64. It takes one
//     digit at a time where those counts would outgrow the cache.
//   - Waiting times, and the final square of a long walk (boardskip.go). The look-ups are
//     the same, and nothing is counted until a trial ends.
//   - Splitting (split.go). A square's count is shared among its moves by binomial draws.
//
// # Where the time goes
//
// A small simulation mostly waits for the page faults of a fresh process. Splitting 10^15
// walks of 20 turns makes about 120,000 binomial draws, with a logarithm of its own that
// is the same on every processor.
//
// A board with edges or walls goes step by step, at about 30 ns a move, when a walk can
// reach more than 262,144 squares or there are too few trials to repay the tables. So
// does counting every turn of a long walk over more than 131,072 squares.
package sim
