package exercise

import (
	"fmt"
	"math/big"

	"example.com/knightbook/knightlib"
)

// Halves checks a function that is given the number of walks to each square
// after t turns, and counts the walks that are home after 2t (lesson 3).
func Halves(answer func(half map[knightlib.Square]int) int) {
	check(func() error {
		const most = 11
		exact := must(knightlib.Walk{Turns: most}.Exact())
		for t := 1; t <= most; t++ {
			half := map[square]int{}
			for s := range exact.Shares(t) {
				half[s] = int(walks(exact.At(t, s), t).Int64())
			}
			if got := answer(half); int64(got) != walks(homeChance(knightlib.Knight, 2*t), 2*t).Int64() {
				return wrong(got, "for t = %d", t)
			}
		}
		return nil
	})
}

// Occupied checks a formula for the number of squares on which the knight can
// stand after exactly t turns, for t from 3 (lesson 3).
func Occupied(answer func(t int) int) {
	check(func() error {
		rings := must(knightlib.Search{}.Within(100)).Rings()
		for t := 3; t < len(rings); t++ {
			want := 0
			for distance := t; distance >= 0; distance -= 2 {
				want += rings[distance]
			}
			if got := answer(t); got != want {
				return wrong(got, "for t = %d", t)
			}
		}
		return nil
	})
}

// FirstTimeHome checks a function that counts the walks of t turns that are
// home after the last turn and after no earlier one, for t from 1 (lesson 3).
func FirstTimeHome(answer func(t int) int) {
	check(func() error {
		first := must(knightlib.Walk{Turns: riddleTurns}.FirstReturn())
		for t := 1; t <= riddleTurns; t++ {
			if got := answer(t); int64(got) != walks(first[t], t).Int64() {
				return wrong(got, "for t = %d", t)
			}
		}
		return nil
	})
}

// Lazy checks a function that gives the chance of being home after t turns, for
// a knight whose ninth choice is to stay where it is (lesson 3).
func Lazy(answer func(t int) *big.Rat) {
	check(func() error {
		for t := range riddleTurns + 1 {
			// Choose the turns on which the knight moves; those moves must lead home.
			ways := new(big.Int)
			for moves := range t + 1 {
				choices := new(big.Int).Binomial(int64(t), int64(moves))
				ways.Add(ways, choices.Mul(choices, walks(homeChance(knightlib.Knight, moves), moves)))
			}
			want := new(big.Rat).SetFrac(ways, new(big.Int).Exp(big.NewInt(9), big.NewInt(int64(t)), nil))
			got := answer(t)
			if got == nil {
				return fmt.Errorf("for t = %d, your function returned nil", t)
			}
			if got.Cmp(want) != 0 {
				return wrong(got.RatString(), "for t = %d", t)
			}
		}
		return nil
	})
}
