package exercise

import (
	"math"
	"math/big"

	"example.com/knightbook/knightlib/chance"
)

// hasChances solves a student's experiment, and compares the chances of the outcomes from 0 up.
func hasChances(experiment func(*chance.Dice) int, what string, want ...*big.Rat) error {
	got, err := chance.Exact(experiment)
	if err != nil {
		return err
	}
	for outcome, p := range want {
		if got.At(outcome).Cmp(p) != 0 {
			return wrong(got.At(outcome).RatString(), "for the chance of %d%s", outcome, what)
		}
	}
	return nil
}

// Higher checks an experiment that gives the higher of two dice (lesson 8).
func Higher(answer func(*chance.Dice) int) {
	check(func() error {
		want := []*big.Rat{new(big.Rat)}
		for face := range int64(6) {
			want = append(want, big.NewRat(2*face+1, 36))
		}
		return hasChances(answer, "", want...)
	})
}

// SixesInARow checks the step of a chain that counts the sixes in a row so far (lesson 8).
func SixesInARow(answer func(d *chance.Dice, sixes int) int) {
	check(func() error {
		for sixes, what := range []string{" after no six", " after one six", " after two sixes"} {
			want := []*big.Rat{big.NewRat(5, 6), new(big.Rat), new(big.Rat), new(big.Rat)}
			want[sixes+1] = big.NewRat(1, 6)
			if err := hasChances(func(d *chance.Dice) int { return answer(d, sixes) }, what, want...); err != nil {
				return err
			}
		}
		return nil
	})
}

// ClumsyHost checks an experiment that tells whether your door has the prize, after
// a host who does not know has opened one of the others and found it empty (lesson 8).
func ClumsyHost(answer func(d *chance.Dice, doors int) bool) {
	check(func() error {
		for doors := 3; doors <= 6; doors++ {
			got, err := chance.Exact(func(d *chance.Dice) bool { return answer(d, doors) })
			if err != nil {
				return err
			}
			if got.At(true).Cmp(big.NewRat(1, int64(doors-1))) != 0 {
				return wrong(got.At(true).RatString(), "for %d doors", doors)
			}
		}
		return nil
	})
}

// LeastRank checks a function that gives the number of applicants to pass over
// for which the mean rank of the one who is hired is least (lesson 8).
func LeastRank(answer func(applicants int) int) {
	check(func() error {
		for n := 3; n <= 8; n++ {
			least := math.Inf(1)
			for passed := range n {
				least = min(least, meanRank(n, passed))
			}
			if got := answer(n); got < 0 || got >= n || !near(meanRank(n, got), least, 1e-9) {
				return wrong(got, "for %d applicants", n)
			}
		}
		return nil
	})
}

// meanRank returns the mean rank, from 1, of the applicant who is hired. The ith is the best so far
// with chance 1/i, and then has the mean rank (n+1)/(i+1). The last is hired whatever their rank.
func meanRank(n, passed int) (mean float64) {
	looking := 1.0
	for i := float64(passed + 1); i < float64(n); i++ {
		mean += looking / i * float64(n+1) / (i + 1)
		looking *= 1 - 1/i
	}
	return mean + looking*float64(n+1)/2
}
