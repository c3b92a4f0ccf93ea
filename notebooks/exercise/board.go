package exercise

import "example.com/knightbook/knightlib"

// CornerReturn checks a formula for the knight's mean return time from a corner
// of the n x n board, for n from 3 (lesson 6).
func CornerReturn(answer func(n int) int) {
	check(func() error {
		for _, n := range []int{8, 3, 4, 5, 13, 50} {
			want := must(knightlib.Walk{Board: knightlib.Rect(n, n), From: corner()}.MeanReturn())
			if got := answer(n); float64(got) != decimal(want) {
				return wrong(got, "on %d x %d", n, n)
			}
		}
		return nil
	})
}

// Lifetime checks, to within 0.1%, a function that gives the mean number of
// moves that the knight completes on 8 x 8 before it falls off (lesson 6).
func Lifetime(answer func(from knightlib.Square) float64) {
	check(func() error {
		const turns = 100 // by when less than one walk in 10^12 survives
		for _, from := range []square{corner(), {X: 4, Y: 4}, {X: 2, Y: 7}} {
			exact := must(knightlib.Walk{Board: knightlib.Rect(8, 8), Edge: knightlib.Fall, From: from, Turns: turns}.Exact())
			want := 0.0
			for turn := 1; turn <= turns; turn++ {
				want += decimal(exact.Survivors(turn))
			}
			if got := answer(from); !near(got, want, 1e-3) {
				return wrong(got, "from %v", from)
			}
		}
		return nil
	})
}

// Patient checks, to within 1%, the long-run share of its turns that a knight
// spends on a1 if it picks among all eight moves, and stays where it is when
// the move would leave the 8 x 8 board (lesson 6).
func Patient(answer float64) {
	check(func() error {
		board, moves := knightlib.Rect(8, 8), knightlib.Knight.Moves()
		chances := map[square]float64{corner(): 1}
		for range 300 {
			next := map[square]float64{}
			for _, s := range squares(8) {
				for _, move := range moves {
					to := s.Add(move)
					if !board.Open(to) {
						to = s
					}
					next[to] += chances[s] / float64(len(moves))
				}
			}
			chances = next
		}
		if !near(answer, chances[corner()], 0.01) {
			return wrong(answer, "for the patient knight")
		}
		return nil
	})
}

// RoundTrip checks, to within 0.1%, a function that gives the mean number of
// turns that the knight takes from one square of 8 x 8 to another and back (lesson 6).
func RoundTrip(answer func(a, b knightlib.Square) float64) {
	check(func() error {
		hitting := func(from, to square) float64 {
			return decimal(must(knightlib.Walk{Board: knightlib.Rect(8, 8), From: from}.MeanHitting(to))[from])
		}
		middle, edge := square{X: 4, Y: 4}, square{X: 8, Y: 3}
		for _, trip := range [][2]square{{corner(), middle}, {corner(), {X: 8, Y: 8}}, {edge, middle}} {
			a, b := trip[0], trip[1]
			if got := answer(a, b); !near(got, hitting(a, b)+hitting(b, a), 1e-3) {
				return wrong(got, "between %v and %v", a, b)
			}
		}
		return nil
	})
}
