package exercise

import (
	"math"

	"example.com/knightbook/knightlib"
)

// RelativeError checks a function that gives the trials for which the standard
// error is a given fraction of the chance p itself (lesson 4).
func RelativeError(answer func(p, fraction float64) int) {
	check(func() error {
		for _, p := range []float64{0.5, 0.0062, 1e-6} {
			for _, fraction := range []float64{0.01, 0.001} {
				got := answer(p, fraction)
				if !near(math.Sqrt(p*(1-p)/float64(got)), fraction*p, 1e-3) {
					return wrong(got, "for p = %g and a fraction of %g", p, fraction)
				}
			}
		}
		return nil
	})
}

// Gap checks a function that measures how far the share of a lies above that of
// b, in standard errors of their difference (lesson 4).
func Gap(answer func(a, b knightlib.Estimate) float64) {
	check(func() error {
		estimates := []knightlib.Estimate{{Hits: 650, Trials: 100_000}, {Hits: 590, Trials: 100_000}, {Hits: 70, Trials: 10_000}}
		for i, a := range estimates {
			b := estimates[(i+1)%len(estimates)]
			if got := answer(a, b); !near(got*math.Hypot(a.StdErr(), b.StdErr()), a.Share()-b.Share(), 1e-3) {
				return wrong(got, "for %d of %d against %d of %d", a.Hits, a.Trials, b.Hits, b.Trials)
			}
		}
		return nil
	})
}

// NoHits checks a function that gives the chance p for which n trials have no
// hit at all 5% of the time (lesson 4).
func NoHits(answer func(n int) float64) {
	check(func() error {
		for _, n := range []int{100, 10, 1, 5000} {
			if got := answer(n); got > 1 || !near(math.Pow(1-got, float64(n)), 0.05, 1e-4) {
				return wrong(got, "for n = %d", n)
			}
		}
		return nil
	})
}

// Coverage checks a function that gives the true chance that Wilson's interval
// from n trials covers the chance p (lesson 4).
func Coverage(answer func(n int, p float64) float64) {
	check(func() error {
		for _, n := range []int{100, 10, 28, 1000} {
			for _, p := range []float64{0.0062, 0.3} {
				want := 0.0
				for hits, chance := range binomial(n, p) {
					if low, high := (knightlib.Estimate{Hits: hits, Trials: n}).Interval(); low <= p && p <= high {
						want += chance
					}
				}
				if got := answer(n, p); !near(got, want, 1e-6) {
					return wrong(got, "for n = %d and p = %g", n, p)
				}
			}
		}
		return nil
	})
}

// binomial returns the chance of each number of hits in n trials.
func binomial(n int, p float64) []float64 {
	chances := make([]float64, n+1)
	chances[0] = 1
	for range n {
		for hits := n; hits > 0; hits-- {
			chances[hits] = chances[hits]*(1-p) + chances[hits-1]*p
		}
		chances[0] *= 1 - p
	}
	return chances
}
