// Package markov answers questions about any Markov chain, exactly or by
// simulation. A [Chain] is a start and a function from a state to its weighted
// steps; [King], [Leaper], [Weighted] and their kin make chains on a board.
//
// Exact answers are fractions, and are never nil without an error. A question
// that is too large, such as a mean time over endlessly many states, gives an
// error that wraps [knightlib.ErrLimit].
//
// # Weights and size
//
// A step of weight 0 never happens. A negative weight is an error that names the step,
// once a question reaches it. An error that wraps [ErrNever] names a state with no way on.
//
// A chain with endlessly many states still has exact answers if the question's events
// fence it in, as winning and losing do for a gambler. The time to solve its equations
// grows with how widely the states are linked. The exact methods take no context, so
// they cannot be cancelled.
//
// # The random stream
//
// A chain takes one output a turn from the generator out, which package knightlib defines.
//
//  1. Turn t of trial i, both from 0, reads the word w = out(out(seed, i), t).
//  2. With W the total weight of the state's steps, the draw is floor(w * W / 2^64).
//  3. The step taken is the first, in the order that Next gives, at which the weights
//     so far add up to more than the draw.
//
// Each step's chance is thus right to within 2^-64. [Leaper] lists its moves as
// Piece.Moves does, and [Weighted] by X and then Y. The king and the sliding pieces
// list straight moves clockwise from the top, then diagonal ones clockwise from the top
// right, nearer squares first.
package markov
