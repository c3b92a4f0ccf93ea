package exercise

import (
	"context"
	"fmt"

	"example.com/knightbook/knightlib"
)

// The riddle's turns, and the trials that a simulation is asked for.
const (
	riddleTurns = 20
	trials      = 200_000
)

// EverHome checks a function that simulates walks of 20 turns, and counts those
// that come home at least once (lesson 2).
func EverHome(answer func(trials int) int) {
	check(func() error {
		chance := 0.0
		for _, first := range must(knightlib.Walk{Turns: riddleTurns}.FirstReturn()) {
			chance += decimal(first)
		}
		if got := answer(trials); !plausible(got, trials, chance) {
			return fmt.Errorf("%d of %d trials is further from the truth than luck explains", got, trials)
		}
		return nil
	})
}

// OtherPiece checks a function that simulates walks of 20 turns with the given
// moves, and counts those that end at home (lesson 2).
func OtherPiece(answer func(moves []knightlib.Square, trials int) int) {
	check(func() error {
		for _, piece := range []knightlib.Piece{knightlib.Leaper(0, 1), knightlib.Knight, knightlib.Zebra} {
			if got := answer(piece.Moves(), trials); !plausible(got, trials, decimal(homeChance(piece, riddleTurns))) {
				return fmt.Errorf("for the %v, %d of %d trials is further from the truth than luck explains", piece, got, trials)
			}
		}
		return nil
	})
}

// FarAway checks a function that counts the trials that stand more than a
// radius from home after a turn, in a straight line (lesson 2).
func FarAway(answer func(counts *knightlib.Counts, turn, radius int) int) {
	check(func() error {
		counts := must(knightlib.Walk{Turns: riddleTurns, Trials: 10_000, Seed: 1}.Run(context.Background()))
		for _, c := range []struct{ turn, radius int }{{20, 10}, {20, 0}, {7, 5}, {2, 4}} {
			want := 0
			for row := range must(counts.Walk().Rows()) {
				if s := row.Position; row.Turn == c.turn && s.X*s.X+s.Y*s.Y > c.radius*c.radius {
					want++
				}
			}
			if got := answer(counts, c.turn, c.radius); got != want {
				return wrong(got, "for turn %d and radius %d", c.turn, c.radius)
			}
		}
		return nil
	})
}

// Possible checks a function that says whether the knight can stand on a square
// of the infinite board after exactly so many turns (lesson 2).
func Possible(answer func(s knightlib.Square, turns int) bool) {
	check(func() error {
		const turns, reach = 6, 13
		exact := must(knightlib.Walk{Turns: turns}.Exact())
		for turn := range turns + 1 {
			for _, s := range squares(2*reach + 1) {
				s = s.Add(square{X: -reach - 1, Y: -reach - 1})
				if answer(s, turn) != (exact.At(turn, s).Sign() > 0) {
					return fmt.Errorf("look again at the squares of turn %d", turn)
				}
			}
		}
		return nil
	})
}
