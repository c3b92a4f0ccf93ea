package exercise

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"example.com/knightbook/knightlib/chance"
)

// hasChances compares the chances of a student's outcomes with the wanted ones, and names the first that is wrong.
// An experiment that cannot be solved, as it draws floats or draws again until it is content, is simulated.
func hasChances[T comparable](experiment func(*chance.Dice) T, when string, outcomes []T, want ...*big.Rat) error {
	const complaint = "%syour experiment returns %v with %s, which is not right"
	if exact, err := chance.Exact(experiment); err == nil {
		for i, outcome := range outcomes {
			if got := exact.At(outcome); got.Cmp(want[i]) != 0 {
				return fmt.Errorf(complaint, when, outcome, "the chance "+got.RatString())
			}
		}
		return nil
	}
	counts, err := chance.Run(context.Background(), chance.Simulation{Trials: 200_000, Seed: 1, Workers: 1}, experiment)
	if err != nil {
		return err
	}
	for i, outcome := range outcomes {
		if got := counts.At(outcome); !plausible(got.Hits, got.Trials, decimal(want[i])) {
			return fmt.Errorf(complaint, when, outcome, fmt.Sprintf("a chance of about %.2f", got.Share()))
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
		return hasChances(answer, "", []int{0, 1, 2, 3, 4, 5, 6}, want...)
	})
}

// SixesInARow checks the step of a chain that counts the sixes in a row so far (lesson 8).
func SixesInARow(answer func(d *chance.Dice, sixes int) int) {
	check(func() error {
		for sixes, when := range []string{"after no six, ", "after one six, ", "after two sixes, "} {
			want := []*big.Rat{big.NewRat(5, 6), new(big.Rat), new(big.Rat), new(big.Rat)}
			want[sixes+1] = big.NewRat(1, 6)
			if err := hasChances(func(d *chance.Dice) int { return answer(d, sixes) }, when, []int{0, 1, 2, 3}, want...); err != nil {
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
			experiment := func(d *chance.Dice) bool { return answer(d, doors) }
			if err := hasChances(experiment, fmt.Sprintf("with %d doors, ", doors), []bool{true}, big.NewRat(1, int64(doors-1))); err != nil {
				return err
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
