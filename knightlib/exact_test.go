package knightlib

import (
	"math"
	"math/big"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// enumerate follows every walk on its own, and adds up where they end.
func enumerate(w Walk, at Square, turns int, chance *big.Rat, ends map[Square]*big.Rat) {
	if turns == 0 {
		if ends[at] == nil {
			ends[at] = new(big.Rat)
		}
		ends[at].Add(ends[at], chance)
		return
	}
	targets, choices := w.Board.Neighbours(w.Piece, at), len(w.Piece.Moves())
	if w.Edge == Legal {
		if len(targets) == 0 {
			targets = []Square{at}
		}
		choices = len(targets)
	}
	for _, to := range targets {
		enumerate(w, to, turns-1, new(big.Rat).Quo(chance, big.NewRat(int64(choices), 1)), ends)
	}
}

func TestExactAgainstEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, _ := drawScene(t, 7, 3)
		w := Walk{Board: s.Board, Piece: s.Piece, From: s.From, Turns: rapid.IntRange(0, 3).Draw(t, "turns")}
		w.Edge = rapid.SampledFrom([]Edge{Legal, Fall}).Draw(t, "edge")
		if rapid.Bool().Draw(t, "plane") {
			w.Board = Infinite
		}
		want, exact, total := map[Square]*big.Rat{}, must(w.Exact()), new(big.Rat)
		enumerate(w, w.From, w.Turns, big.NewRat(1, 1), want)
		for at, share := range exact.Shares(w.Turns) {
			chance := exact.At(w.Turns, at)
			if near, _ := chance.Float64(); want[at] == nil || chance.Cmp(want[at]) != 0 || share != near {
				t.Fatalf("%v has chance %v and share %v, want %v", at, chance, share, want[at])
			}
			if alone := must(w.Chance(at)); alone.Cmp(chance) != 0 {
				t.Fatalf("Chance(%v) is %v, want %v", at, alone, chance)
			}
			total.Add(total, chance)
			delete(want, at)
		}
		if len(want) > 0 || total.Cmp(exact.Survivors(w.Turns)) != 0 || w.Edge == Legal && total.RatString() != "1" {
			t.Fatalf("the chances add up to %v of %v, and miss %v", total, exact.Survivors(w.Turns), want)
		}
	})
}

// A board that is too large for the walk to feel its edges takes the grid's
// route to the answers that the plane gets from a formula.
func TestFormulaAgainstGrid(t *testing.T) {
	for _, piece := range []Piece{Knight, Camel, Zebra, Leaper(0, 2), Leaper(3, 3), Leaper(2, 4)} {
		plane := Walk{Piece: piece, From: Square{500, 500}, Turns: 24}
		board := plane
		board.Board = Rect(1000, 1000)
		grid := must(board.Exact())
		for _, at := range []Square{plane.From, {502, 504}, {501, 500}, {494, 506}, {548, 524}, {1000, 1}} {
			if got, want := must(plane.Chance(at)), grid.At(24, at); got.Cmp(want) != 0 {
				t.Errorf("%v at %v: got %v, want %v", piece, at, got, want)
			}
		}
		want := must(board.FirstReturn())
		for turn, got := range must(plane.FirstReturn()) {
			if got.Cmp(want[turn]) != 0 {
				t.Errorf("%v, first return on turn %d: got %v, want %v", piece, turn, got, want[turn])
			}
		}
	}
}

func TestReturnChanceNearsItsLimit(t *testing.T) {
	got, _ := must(Walk{Turns: maxFormulaTurns}.Chance(Square{})).Float64()
	if want := 2 / (5 * math.Pi * maxFormulaTurns); math.Abs(got/want-1) > 1e-3 {
		t.Errorf("got %g, want about %g", got, want)
	}
}

func TestChainAgainstLinearAlgebra(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, to := drawScene(t, 7, 2)
		w := Walk{Board: s.Board, Piece: s.Piece, From: s.From}
		reached, _ := plainSearch(s, everywhere)
		shares, means, meanReturn := must(w.Stationary()), must(w.MeanHitting(to)), must(w.MeanReturn())
		if _, way := reached[to]; len(shares) != len(reached) || (means[w.From] != nil) != way || (meanReturn != nil) != (len(reached) > 1) {
			t.Fatalf("%d squares in reach, but shares %v, means %v, mean return %v", len(reached), shares, means, meanReturn)
		}
		if meanReturn == nil || means[w.From] == nil {
			return
		}
		if new(big.Rat).Inv(meanReturn).Cmp(shares[w.From]) != 0 {
			t.Fatalf("mean return %v, but share %v", meanReturn, shares[w.From])
		}

		index := map[Square]int{}
		for at := range reached {
			index[at] = len(index)
		}
		a, b := mat.NewDense(len(index), len(index), nil), mat.NewVecDense(len(index), nil)
		for at, i := range index {
			inflow, neighbours := new(big.Rat), w.Board.Neighbours(w.Piece, at)
			a.Set(i, i, 1)
			for _, next := range neighbours {
				inflow.Add(inflow, new(big.Rat).Quo(shares[next], big.NewRat(int64(len(w.Board.Neighbours(w.Piece, next))), 1)))
				if at != to {
					a.Set(i, index[next], -1/float64(len(neighbours)))
					b.SetVec(i, 1)
				}
			}
			if inflow.Cmp(shares[at]) != 0 {
				t.Fatalf("%v holds %v but receives %v", at, shares[at], inflow)
			}
		}
		var want mat.VecDense
		must(0, want.SolveVec(a, b))
		for at, i := range index {
			if got, _ := means[at].Float64(); math.Abs(got-want.AtVec(i)) > 1e-8 {
				t.Fatalf("mean from %v is %v, want %v", at, got, want.AtVec(i))
			}
		}
	})
}

func TestChainOnTheInfiniteBoard(t *testing.T) {
	if w := (Walk{}); must(w.MeanReturn()) != nil || must(w.Stationary()) != nil || must(w.MeanHitting(Square{1, 2}))[w.From] != nil {
		t.Error("a free knight has a finite mean or a long-run share")
	}
	// A pen of two squares.
	pen := Walk{}
	for _, s := range append(Infinite.Neighbours(Knight, Square{}), Infinite.Neighbours(Knight, Square{1, 2})...) {
		if s != (Square{}) && s != (Square{1, 2}) {
			pen.Board = pen.Board.Block(s)
		}
	}
	if got := must(pen.MeanReturn()); got == nil || got.RatString() != "2" {
		t.Errorf("mean return in the pen is %v, want 2", got)
	}
}
