package exercise

import "example.com/knightbook/knightlib"

// Area checks a function that counts the squares of an n x n board (lesson 0).
func Area(answer func(n int) int) {
	check(func() error {
		for _, n := range []int{8, 3, 2, 30} {
			if got := answer(n); got != len(squares(n)) {
				return wrong(got, "for %d x %d", n, n)
			}
		}
		return nil
	})
}

// Share checks a function that gives a part's share of a whole (lesson 0).
func Share(answer func(part, whole int) float64) {
	check(func() error {
		for _, e := range []knightlib.Estimate{{Hits: 16, Trials: 64}, {Hits: 2, Trials: 3}, {Hits: 9, Trials: 9}} {
			if got := answer(e.Hits, e.Trials); !near(got, e.Share(), 1e-6) {
				return wrong(got, "for %d of %d", e.Hits, e.Trials)
			}
		}
		return nil
	})
}

// Corner checks a function that tells whether a square is a corner of the chessboard (lesson 0).
func Corner(answer func(s knightlib.Square) bool) {
	check(func() error {
		for _, s := range squares(8) {
			if got := answer(s); got != (len(knightlib.Rect(8, 8).Neighbours(knightlib.Knight, s)) == 2) {
				return wrong(got, "for %v", s)
			}
		}
		return nil
	})
}

// End checks a function that gives the square on which some moves end (lesson 0).
func End(answer func(from knightlib.Square, steps []knightlib.Square) knightlib.Square) {
	check(func() error {
		from, moves := square{X: 4, Y: 5}, knightlib.Knight.Moves()
		for _, n := range []int{2, 0, 1, 5} {
			want := from
			for _, move := range moves[:n] {
				want = want.Add(move)
			}
			if got := answer(from, knightlib.Knight.Moves()[:n]); got != want {
				return wrong(got, "from %v with the steps %v", from, moves[:n])
			}
		}
		return nil
	})
}

// Visits checks a function that counts how often a walk stands on each square (lesson 0).
func Visits(answer func(walk []knightlib.Square) map[knightlib.Square]int) {
	check(func() error {
		a, b, c := corner(), square{X: 2, Y: 3}, square{X: 4, Y: 4}
		for _, want := range []struct {
			walk    []square
			a, b, c int
		}{{[]square{a, b, a}, 2, 1, 0}, {[]square{a, b, c, b, a, b}, 2, 3, 1}} {
			got := answer(append([]square(nil), want.walk...))
			for i, s := range []square{a, b, c} {
				if got[s] != []int{want.a, want.b, want.c}[i] {
					return wrong(got[s], "for %v in the walk %v", s, want.walk)
				}
			}
		}
		return nil
	})
}
