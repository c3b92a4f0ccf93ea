package knightlib

import (
	"context"
	"math/big"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
)

// A layer is the exact distribution after one turn: a square's chance is its
// weight over the total. Squares are folded; see Walk.fold.
type layer struct {
	weights map[Square]*big.Int
	total   *big.Int
}

// chance returns the chance of each of so many squares that were folded into s.
func (l layer) chance(s Square, images int) *big.Rat {
	weight := l.weights[s]
	if weight == nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(weight, new(big.Int).Mul(l.total, big.NewInt(int64(images))))
}

func (w Walk) firstLayer() layer {
	return layer{map[Square]*big.Int{w.From: big.NewInt(1)}, big.NewInt(1)}
}

// nextLayer takes one turn: each square hands equal parts of its weight to the
// squares that it leads to. All weights are scaled first, so the parts are whole.
func (w Walk) nextLayer(ctx context.Context, now layer) (layer, error) {
	if err := ctx.Err(); err != nil {
		return layer{}, err
	}
	moves := w.Piece.Moves()
	scale := len(moves)
	if w.Edge == Legal && !w.Board.plane() {
		scale = 840 // the least number that 1 to 8 all divide
	}
	next := layer{make(map[Square]*big.Int, len(now.weights)), new(big.Int).Mul(now.total, big.NewInt(int64(scale)))}
	var (
		targets      []Square
		part, factor big.Int
	)
	for s, weight := range now.weights {
		targets = w.Board.appendNeighbours(targets[:0], moves, s)
		choices := len(moves)
		if w.Edge == Legal {
			if len(targets) == 0 {
				targets = append(targets, s)
			}
			choices = len(targets)
		}
		part.Mul(weight, factor.SetInt64(int64(scale/choices)))
		for _, t := range targets {
			addTo(next.weights, w.fold(t), &part)
		}
	}
	return next, nil
}

// fold returns the square that stands for s and its mirror images. The open
// infinite board looks the same in eight directions from the start, so one
// eighth of it is enough. Other boards are not folded.
func (w Walk) fold(s Square) Square {
	if !w.Board.plane() {
		return s
	}
	x, y := abs(s.X-w.From.X), abs(s.Y-w.From.Y)
	return w.From.Add(Square{min(x, y), max(x, y)})
}

// unfold returns the squares that a folded square stands for.
func (w Walk) unfold(s Square) []Square {
	if !w.Board.plane() {
		return []Square{s}
	}
	images := mirrorImages(s.sub(w.From))
	for i, d := range images {
		images[i] = w.From.Add(d)
	}
	return images
}

// checkExactWork refuses a walk whose exact distribution would take too long. The
// work is the number of squares in reach, summed over the turns. Each counts as
// 1 + turn/100, since the numbers on the squares grow longer.
func (w Walk) checkExactWork() error {
	work := 0.0
	for turn := range w.Turns + 1 {
		squares := w.squaresInReach(turn)
		if w.Board.plane() {
			squares /= 8
		}
		if work += squares * (1 + float64(turn)/100); work > maxExactWork {
			return limits.Errorf("%s turns, but at most %s can be worked out exactly for the %v on the %v",
				number.Commas(w.Turns), number.Commas(turn-1), w.Piece, w.Board)
		}
	}
	return nil
}
