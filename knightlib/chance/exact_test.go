package chance_test

import (
	"maps"
	"math/big"
	"slices"
	"testing"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/chance"
)

func TestExactAgreesWithPython(t *testing.T) {
	experiments := map[string]func(*chance.Dice) int{
		"secretary": func(d *chance.Dice) int {
			ranks := d.Perm(7)
			for _, rank := range ranks[2:] {
				if rank > max(ranks[0], ranks[1]) {
					return rank
				}
			}
			return ranks[6]
		},
		"best three of four dice": func(d *chance.Dice) int {
			a, b, c, e := die(d), die(d), die(d), die(d)
			return a + b + c + e - min(a, b, c, e)
		},
		"dice, given a six": func(d *chance.Dice) int {
			a, b, c := die(d), die(d), die(d)
			d.Given(max(a, b, c) == 6)
			return a + b + c
		},
		"a die of dice": func(d *chance.Dice) int { return dice(chance.Pick(d, []int{1, 2, 3, 4}))(d) },
		"urn": func(d *chance.Dice) int { // its denominators pass 64 bits, and it changes the weights that it gave
			balls := []int{7, 0, 13}
			for range 12 {
				balls[d.Weighted(balls...)] += 1000
			}
			return balls[0]
		},
	}
	for name, experiment := range experiments {
		got := map[int]string{}
		for outcome, p := range must(chance.Exact(experiment)) {
			got[outcome] = p.RatString()
		}
		if !maps.Equal(got, oracle.Exact[name]) {
			t.Errorf("%s: got %v, want %v", name, got, oracle.Exact[name])
		}
	}
}

func TestExactAgreesWithClosedForms(t *testing.T) {
	fixedPoints := func(d *chance.Dice) (n int) {
		for i, j := range d.Perm(8) {
			if i == j {
				n++
			}
		}
		return n
	}
	walk := func(d *chance.Dice) (at knightlib.Square) {
		for range 4 {
			at = at.Add(chance.Pick(d, knightlib.Knight.Moves()))
		}
		return at
	}
	matches, total := must(chance.Exact(fixedPoints)), chance.ExactMoments(must(chance.Exact(dice(3))))
	bet := chance.ExactMoments(must(chance.Exact(func(d *chance.Dice) int8 { return chance.Pick(d, []int8{-4, 1}) })))
	for name, c := range map[string][2]*big.Rat{
		"derangements":     {matches.At(0), big.NewRat(14833, 40320)},
		"all but one":      {matches.At(7), new(big.Rat)},
		"mean matches":     {chance.ExactMoments(matches).Mean, big.NewRat(1, 1)},
		"their variance":   {chance.ExactMoments(matches).Variance, big.NewRat(1, 1)},
		"mean of dice":     {total.Mean, big.NewRat(21, 2)},
		"variance of dice": {total.Variance, big.NewRat(35, 4)},
		"mean of a bet":    {bet.Mean, big.NewRat(-3, 2)},
		"no draw":          {must(chance.Exact(dice(0))).At(0), big.NewRat(1, 1)},
		"knight":           {must(chance.Exact(walk)).At(knightlib.Square{}), must(knightlib.Walk{Turns: 4}.Chance(knightlib.Square{}))},
	} {
		if c[0].Cmp(c[1]) != 0 {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

// Most of its paths look vast to an estimate from the first of them, and it has enough runs to be probed.
func TestExactSolvesADeepAndNarrowTree(t *testing.T) {
	streak := func(d *chance.Dice) (n int) {
		for n < 40 && d.IntN(1000) == 0 {
			n++
		}
		return n
	}
	if got, want := must(chance.Exact(streak)).At(1), big.NewRat(999, 1_000_000); got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChainGivesTheCouponCollectorsMean(t *testing.T) {
	const coupons = 50
	album := chance.Chain(0, func(d *chance.Dice, have int) int {
		if d.IntN(coupons) >= have {
			have++
		}
		return have
	})
	want := new(big.Rat)
	for missing := range int64(coupons) {
		want.Add(want, big.NewRat(coupons, missing+1))
	}
	if got := must(album.MeanTime(func(have int) bool { return have == coupons })); got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGivenConditionsOneStepOfAChain(t *testing.T) {
	corner := knightlib.Square{X: 1, Y: 1}
	knight := chance.Chain(corner, func(d *chance.Dice, at knightlib.Square) knightlib.Square {
		to := at.Add(chance.Pick(d, knightlib.Knight.Moves()))
		d.Given(min(to.X, to.Y) >= 1 && max(to.X, to.Y) <= 8)
		return to
	})
	if got := must(knight.MeanReturn()).RatString(); got != "168" {
		t.Errorf("the mean return is %s", got)
	}
	if a, b := must(knight.Path(50, 1)), must(knight.Path(50, 1)); !slices.Equal(a, b) {
		t.Errorf("one seed gave %v and %v", a, b)
	}
}

func BenchmarkExact(b *testing.B) {
	const runs = 6 * 6 * 6 * 6 * 6 * 6 * 6 * 6
	for b.Loop() {
		must(chance.Exact(dice(8)))
	}
	b.ReportMetric(runs*float64(b.N)/b.Elapsed().Seconds(), "runs/s")
}
