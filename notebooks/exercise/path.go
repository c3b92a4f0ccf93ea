package exercise

import (
	"math/rand/v2"

	"example.com/knightbook/knightlib"
)

// FromCorner checks a function that gives the knight's fewest moves from (1,1) on the chessboard (lesson 1).
func FromCorner(answer func(to knightlib.Square) int) {
	check(func() error {
		for _, to := range squares(8) {
			if got := answer(to); got != must(knightlib.Search{Board: knightlib.Rect(8, 8), From: corner()}.Distance(to)) {
				return wrong(got, "for %v", to)
			}
		}
		return nil
	})
}

// Walls checks a function that gives the knight's fewest moves on an n x n
// board without landing on a wall, or -1 (lesson 1).
func Walls(answer func(n int, walls []knightlib.Square, from, to knightlib.Square) int) {
	check(func() error {
		rng := rand.New(rand.NewPCG(1, 1))
		for i := range 200 {
			n := 4 + i/40
			all := squares(n)
			rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			from, to, walls := all[0], all[1], all[2:2+1+i%40*n*n/120]
			want := must(knightlib.Search{Board: knightlib.Rect(n, n).Block(walls...), From: from}.Distance(to))
			if got := answer(n, walls, from, to); got != want {
				return wrong(got, "from %v to %v on %d x %d with walls on %v", from, to, n, n, walls)
			}
		}
		return nil
	})
}

// Routes checks a function that counts the knight's shortest routes on an n x n
// board (lesson 1).
func Routes(answer func(n int, from, to knightlib.Square) int) {
	check(func() error {
		for _, n := range []int{8, 3, 12} {
			for _, from := range []square{corner(), {X: 2, Y: 3}} {
				search := knightlib.Search{Board: knightlib.Rect(n, n), From: from}
				for _, to := range squares(n) {
					if got := answer(n, from, to); int64(got) != must(search.CountRoutes(to)).Int64() {
						return wrong(got, "from %v to %v on %d x %d", from, to, n, n)
					}
				}
			}
		}
		return nil
	})
}

// Diameter checks a function that gives the greatest distance between two
// squares of an n x n board, for n from 4 (lesson 1).
func Diameter(answer func(n int) int) {
	check(func() error {
		for n := 4; n <= 12; n++ {
			want := 0
			for _, from := range squares(n) {
				rings := must(knightlib.Search{Board: knightlib.Rect(n, n), From: from}.Field()).Rings()
				want = max(want, len(rings)-1)
			}
			if got := answer(n); got != want {
				return wrong(got, "on %d x %d", n, n)
			}
		}
		return nil
	})
}

// Reach checks a function that counts the squares of an n x n board that the
// (a,b) leaper can reach from a corner, that corner included (lesson 1).
func Reach(answer func(n, a, b int) int) {
	check(func() error {
		for _, n := range []int{8, 5, 11} {
			for _, leap := range [][2]int{{1, 2}, {1, 3}, {2, 3}, {1, 4}, {2, 4}, {2, 2}, {0, 3}} {
				a, b := leap[0], leap[1]
				search := knightlib.Search{Board: knightlib.Rect(n, n), Piece: knightlib.Leaper(a, b), From: corner()}
				want := 0
				for _, ring := range must(search.Field()).Rings() {
					want += ring
				}
				if got := answer(n, a, b); got != want {
					return wrong(got, "for the (%d,%d) leaper on %d x %d", a, b, n, n)
				}
			}
		}
		return nil
	})
}
