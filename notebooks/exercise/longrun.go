package exercise

import (
	"context"

	"example.com/knightbook/knightlib"
)

// MeanSquare checks a formula for the mean squared distance from home of the
// (a,b) leaper after t turns (lesson 5).
func MeanSquare(answer func(a, b, t int) float64) {
	check(func() error {
		for _, leap := range [][2]int{{1, 2}, {1, 3}, {2, 3}, {0, 1}, {2, 2}} {
			a, b := leap[0], leap[1]
			exact := must(knightlib.Walk{Piece: knightlib.Leaper(a, b), Turns: 6}.Exact())
			for t := 6; t > 0; t-- {
				want := 0.0
				for s, chance := range exact.Shares(t) {
					want += chance * float64(s.X*s.X+s.Y*s.Y)
				}
				if got := answer(a, b, t); !near(got, want, 1e-9) {
					return wrong(got, "for the (%d,%d) leaper after %d turns", a, b, t)
				}
			}
		}
		return nil
	})
}

// InsideCircle checks, to within 2%, the chance after many turns t that the
// knight's squared distance from home is at most 5t (lesson 5).
func InsideCircle(answer float64) {
	check(func() error {
		const turns = 200
		counts := must(knightlib.Walk{Turns: turns, Final: true, Trials: 1_000_000, Seed: 1}.Run(context.Background()))
		want := 0.0
		for s, share := range counts.Shares(turns) {
			if s.X*s.X+s.Y*s.Y <= 5*turns {
				want += share
			}
		}
		if !near(answer, want, 0.02) {
			return wrong(answer, "after many turns")
		}
		return nil
	})
}

// CamelHome checks, to within 1%, a formula for the chance that the camel is
// home after a large even number of turns (lesson 5).
func CamelHome(answer func(t int) float64) {
	check(func() error {
		for _, t := range []int{400, 600} {
			if got := answer(t); !near(got, decimal(homeChance(knightlib.Camel, t)), 0.01) {
				return wrong(got, "for t = %d", t)
			}
		}
		return nil
	})
}

// Wait checks a function that gives the first turn by which the knight has been
// home with at least a given chance, of up to 0.28 (lesson 5).
func Wait(answer func(chance float64) int) {
	check(func() error {
		first := must(knightlib.Walk{Turns: 200}.FirstReturn())
		for _, chance := range []float64{0.1, 0.2, 0.25, 0.28} {
			want := 0
			for sum := 0.0; sum < chance; sum += decimal(first[want]) {
				want++
			}
			if got := answer(chance); got != want {
				return wrong(got, "for a chance of %g", chance)
			}
		}
		return nil
	})
}
