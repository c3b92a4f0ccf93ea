package knightlib

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/exact"
	"example.com/knightbook/knightlib/internal/limits"
)

// Stationary returns the share of its time that the piece spends on each square
// in the long run: the square's legal moves over those of all the squares that
// it can reach, which may be up to a million. It is nil if the piece roams the
// infinite board, where every share tends to 0.
//
// Like the mean times, it needs the Legal rule and ignores Turns.
func (w Walk) Stationary() (map[Square]*big.Rat, error) {
	squares, err := w.reachable(maxChainSquares, "for the long run")
	if err != nil || squares == nil {
		return nil, err
	}
	if len(squares) == 1 {
		return map[Square]*big.Rat{w.From: big.NewRat(1, 1)}, nil
	}
	degrees, total := w.degrees(squares)
	shares := make(map[Square]*big.Rat, len(squares))
	for i, s := range squares {
		shares[s] = big.NewRat(degrees[i], total)
	}
	return shares, nil
}

// MeanReturn returns the mean number of turns until the piece is back on its
// start, which is 1 over its stationary share. It is nil if no finite mean
// exists: the piece has no move, or roams the infinite board.
func (w Walk) MeanReturn() (*big.Rat, error) {
	squares, err := w.reachable(maxChainSquares, "for a mean return time")
	if err != nil || len(squares) < 2 {
		return nil, err
	}
	degrees, total := w.degrees(squares)
	return big.NewRat(total, degrees[0]), nil
}

// MeanHitting returns the mean number of turns until the piece first stands on
// a square, both from the start and from every other square that it can reach,
// which may be up to 400. Squares with no finite mean are left out of the map.
// If the target is out of reach, or the piece roams the infinite board, that
// leaves only the target itself.
func (w Walk) MeanHitting(to Square) (map[Square]*big.Rat, error) {
	return w.MeanHittingContext(context.Background(), to)
}

// MeanHittingContext is like MeanHitting, but gives up with the context's error when ctx ends.
func (w Walk) MeanHittingContext(ctx context.Context, to Square) (map[Square]*big.Rat, error) {
	if err := cmp.Or(w.checkScene(), w.Board.checkOpen("target", to)); err != nil {
		return nil, err
	}
	squares, err := w.reachable(maxHittingSquares, "for exact hitting times")
	if errors.Is(err, ErrLimit) && !w.Piece.canCover(to.sub(w.From)) {
		err = nil // the limit does not matter, as the piece can never reach the target
	}
	if err != nil {
		return nil, err
	}
	means := map[Square]*big.Rat{to: new(big.Rat)}
	if !slices.Contains(squares, to) {
		return means, nil
	}

	squares = slices.DeleteFunc(squares, func(s Square) bool { return s == to })
	index := map[Square]int{to: exact.Exit}
	for i, s := range squares {
		index[s] = i
	}
	chain := make(exact.Chain, len(squares))
	for i, s := range squares {
		for _, t := range w.Board.Neighbours(w.Piece, s) {
			chain[i] = append(chain[i], exact.Step{To: index[t], Weight: 1})
		}
	}
	times, err := chain.MeanTimes(ctx, len(squares))
	if err != nil {
		return nil, err
	}
	for i, s := range squares {
		means[s] = times[i]
	}
	return means, nil
}

// reachable returns the squares that the piece can reach, nearest first, or nil
// if they have no end.
func (w Walk) reachable(limit int, purpose string) ([]Square, error) {
	if err := w.checkScene(); err != nil {
		return nil, err
	}
	if w.Edge != Legal {
		return nil, errors.New("the long run and the mean times need the legal edge rule: a piece that falls off has none")
	}
	if !w.Board.finite && enclosure(w.Board, w.Piece, w.From) == nil {
		return nil, nil
	}
	var squares []Square
	if !(Search{w.Board, w.Piece, w.From}).reachesMoreThan(limit) {
		squares = flood(w.Board, w.Piece, w.From, limit)
	}
	if squares == nil {
		return nil, limits.Errorf("the piece reaches more than %s squares, which is the most %s", number.Commas(limit), purpose)
	}
	return squares, nil
}

// degrees returns the number of legal moves on each square, and their sum.
func (w Walk) degrees(squares []Square) (each []int64, total int64) {
	moves := w.Piece.Moves()
	var neighbours []Square
	for _, s := range squares {
		neighbours = w.Board.appendNeighbours(neighbours[:0], moves, s)
		each = append(each, int64(len(neighbours)))
		total += int64(len(neighbours))
	}
	return each, total
}
