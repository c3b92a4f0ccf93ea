package chance_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/chance"
)

func errorOf[T any](_ T, err error) error { return err }

func wantError(t *testing.T, name string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func TestMistakesOnEveryRoute(t *testing.T) {
	var calls atomic.Int64
	other := rand.New(rand.NewPCG(1, 2))
	s := chance.Simulation{Trials: 1000, Workers: 1}
	for want, experiment := range map[string]func(*chance.Dice) float64{
		"IntN(0) has no number to draw":       func(d *chance.Dice) float64 { return float64(d.IntN(0)) },
		"IntN(-9223372036854775808) has no":   func(d *chance.Dice) float64 { return float64(d.IntN(math.MinInt)) },
		"the weight -1 at index 1":            func(d *chance.Dice) float64 { return float64(d.Weighted(2, -1)) },
		"give it a weight above 0":            func(d *chance.Dice) float64 { return float64(d.Weighted(0)) },
		"more than an int holds":              func(d *chance.Dice) float64 { return float64(d.Weighted(math.MaxInt, 1)) },
		"a slice that is not empty":           func(d *chance.Dice) float64 { return chance.Pick(d, []float64{}) },
		"items of Perm must be at least 0":    func(d *chance.Dice) float64 { return float64(len(d.Perm(-1))) },
		"at most 10,000,000 are possible":     func(d *chance.Dice) float64 { return float64(len(d.Perm(1e12))) },
		"the condition of Given":              func(d *chance.Dice) float64 { d.Given(die(d) == 7); return 0 },
		"an outcome is NaN":                   func(d *chance.Dice) float64 { return 0 / float64(d.IntN(2)) },
		"index out of range [5]":              func(d *chance.Dice) float64 { return make([]float64, 5)[d.IntN(6)] },
		"replayed with the same draws":        func(*chance.Dice) float64 { return float64(other.IntN(2)) },
		"change no variable outside":          func(d *chance.Dice) float64 { return float64(d.IntN(int(calls.Add(1)))) },
		"differently when it was replayed":    func(d *chance.Dice) float64 { return float64(0 * dice(other.IntN(3))(d)) },
		"give a function that takes *chance.": nil,
	} {
		wantError(t, "Run", errorOf(chance.Run(t.Context(), s, experiment)), want)
		wantError(t, "RunMoments", errorOf(chance.RunMoments(t.Context(), s, experiment)), want)
		wantError(t, "Exact", errorOf(chance.Exact(experiment)), want)
		if experiment != nil {
			chain := chance.Chain(0.5, func(d *chance.Dice, _ float64) float64 { return experiment(d) })
			wantError(t, "Chain", errorOf(chain.Exact(1)), want)
		}
	}
}

func TestMistakesOnOneRoute(t *testing.T) {
	ctx, s := t.Context(), chance.Simulation{Trials: 100}
	fine := chance.Chain(0, func(d *chance.Dice, _ int) int { return d.Weighted(1, 1e7) * d.Weighted(1, 1e7) })
	for want, err := range map[string]error{
		"write d.IntN(10) < 3":       errorOf(chance.Exact((*chance.Dice).NormFloat64)),
		"trials must be at least 1":  errorOf(chance.Run(ctx, chance.Simulation{}, die)),
		"workers must be at least 0": errorOf(chance.RunMoments(ctx, chance.Simulation{Trials: 1, Workers: -1}, die)),
		"held in none of 100 trials": errorOf(chance.Samples(ctx, s, func(d *chance.Dice) int { d.Given(false); return 0 })),
		"in place of a slice":        errorOf(chance.Run(ctx, s, func(d *chance.Dice) any { return d.Perm(2) })),
		"uncomparable type []int":    errorOf(chance.Exact(func(d *chance.Dice) any { return d.Perm(2) })),
		"rather than a new pointer":  errorOf(chance.Run(ctx, s, func(d *chance.Dice) *int { return new(die(d)) })),
		"an outcome is +Inf":         errorOf(chance.RunMoments(ctx, s, func(d *chance.Dice) float64 { return 1 / float64(d.IntN(2)) })),
		"after the draws [0 2]: panic: 4": errorOf(chance.Exact(func(d *chance.Dice) int {
			if total := dice(2)(d); total == 4 {
				panic(total)
			}
			return 0
		})),
		"the step from 0 has no exact answer": errorOf(fine.Path(1, 1)),
		"has no Next function":                errorOf(chance.Chain(0, nil).Path(1, 1)),
	} {
		wantError(t, "a mistake", err, want)
	}
}

func TestLimits(t *testing.T) {
	birthdays := func(d *chance.Dice) bool {
		var seen [365]bool
		for range 23 {
			day := d.IntN(365)
			if seen[day] {
				return true
			}
			seen[day] = true
		}
		return false
	}
	for name, c := range map[string]struct {
		err  error
		want string
	}{
		"endless at once": {errorOf(chance.Exact(untilSix)), "more than 10,000 draws in one run"},
		"birthdays":       {errorOf(chance.Exact(birthdays)), "more than 50,000,000 runs"},
		"twelve items":    {errorOf(chance.Exact(func(d *chance.Dice) int { return d.Perm(12)[0] })), "more than 50,000,000 runs"},
		"wide weights":    {errorOf(chance.Exact(func(d *chance.Dice) int { return d.Weighted(1, 0, 2) * dice(12)(d) })), "more than 50,000,000 runs"},
		"floats":          {errorOf(chance.Run(t.Context(), chance.Simulation{Trials: 1e9, Workers: 1}, (*chance.Dice).Float64)), "RunMoments gives the mean"},
		"samples":         {errorOf(chance.Samples(t.Context(), chance.Simulation{Trials: 1e9}, die)), "at most 50,000,000"},
		"endless by and by": {errorOf(chance.Exact(func(d *chance.Dice) (tails int) {
			for d.IntN(2) == 1 {
				tails++
			}
			return tails
		})), "give one step of it to Chain"},
	} {
		if wantError(t, name, c.err, c.want); !errors.Is(c.err, knightlib.ErrLimit) {
			t.Errorf("%s: %v is no ErrLimit", name, c.err)
		}
	}
}

func TestAPanicNamesTheFirstTrialThatHasIt(t *testing.T) {
	rare := func(d *chance.Dice) int {
		d.Given(d.IntN(2) == 0)
		return 1 / d.IntN(3000)
	}
	panics := func(trial int) (did bool) {
		defer func() { did = recover() != nil }()
		chance.Trial(4, trial, rare)
		return false
	}
	first := 0
	for !panics(first) {
		first++
	}
	want := fmt.Sprintf("trial %d: panic: runtime error: integer divide by zero. To repeat it, call chance.Trial(4, %[1]d, experiment)", first)
	for workers := range 3 {
		wantError(t, "Run", errorOf(chance.Run(t.Context(), chance.Simulation{Trials: 1e6, Seed: 4, Workers: workers}, rare)), want)
	}
}

func TestAnUrnThatIsUsedUpIsNoticed(t *testing.T) {
	for seed := range 200 {
		urn := []int{1, 1, 0, 0, 0}
		two := func(d *chance.Dice) int {
			i := d.IntN(5)
			first := urn[i]
			return first + chance.Pick(d, append(urn[:i], urn[i+1:]...))
		}
		counts, err := chance.Run(t.Context(), chance.Simulation{Trials: 1000, Seed: seed, Workers: 1}, two)
		wantError(t, fmt.Sprint("seed ", seed, " gave ", counts), err, "slices.Clone")
	}
}

func TestSamplesMayHoldNaN(t *testing.T) {
	rows := must(chance.Samples(t.Context(), chance.Simulation{Trials: 3}, func(*chance.Dice) []float64 { return []float64{math.NaN()} }))
	if len(rows) != 3 {
		t.Errorf("got %v", rows)
	}
}
