package chance

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"sync"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/markov"
)

// A Whole is an outcome that has an exact mean.
type Whole interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// A Number is an outcome that has a mean.
type Number interface{ Whole | ~float32 | ~float64 }

// Moments are the mean and variance of an outcome: as fractions, or as measured by a simulation.
type Moments[V knightlib.Measure | *big.Rat] struct{ Mean, Variance V }

// String gives both, as in "mean 7/2 = 3.5, variance 35/12 ≈ 2.91667" or
// "mean 3.501 (95%: 3.498 to 3.504), variance 2.917 (95%: 2.912 to 2.922), from 1,000,000 trials".
func (m Moments[V]) String() string {
	if mean, ok := any(m.Mean).(knightlib.Measure); ok {
		return fmt.Sprintf("mean %v, variance %v, from %s", mean, m.Variance, number.Of(mean.Trials, "trial"))
	}
	mean, _ := any(m.Mean).(*big.Rat)
	variance, _ := any(m.Variance).(*big.Rat)
	if mean == nil || variance == nil {
		return "no moments"
	}
	return "mean " + number.Fraction(mean) + ", variance " + number.Fraction(variance)
}

// ExactMoments returns the mean and variance of a distribution. Floats have been rounded, and so have no
// exact moments: let the experiment count in smaller units, such as cents, or return a total and not an average.
func ExactMoments[N Whole](chances markov.Distribution[N]) Moments[*big.Rat] {
	mean, squares, value, part := new(big.Rat), new(big.Rat), new(big.Rat), new(big.Rat)
	for outcome := range chances {
		if value.SetInt64(int64(outcome)); outcome > 0 {
			value.SetUint64(uint64(outcome))
		}
		mean.Add(mean, part.Mul(chances.At(outcome), value))
		squares.Add(squares, part.Mul(part, value))
	}
	return Moments[*big.Rat]{mean, squares.Sub(squares, part.Mul(mean, mean))}
}

// EstimateMoments returns the mean and variance of simulated outcomes, each with its 95% interval.
func EstimateMoments[N Number](counts markov.Counts[N]) Moments[knightlib.Measure] {
	var all spread
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		all.merge(spread{n: float64(counts[outcome].Hits), mean: float64(outcome)})
	}
	return all.moments()
}

// RunMoments is [Run] for the mean and variance alone. It keeps no outcomes, so they may be floats that all differ.
func RunMoments[N Number](ctx context.Context, s Simulation, experiment func(*Dice) N) (Moments[knightlib.Measure], error) {
	if err := s.check(); err != nil {
		return Moments[knightlib.Measure]{}, err
	}
	var (
		mu      sync.Mutex
		all     spread
		next    int                // batches are merged in order, as the last bits depend on it
		waiting = map[int]spread{} // for an earlier batch
	)
	_, err := job[N]{s, experiment, equal[N], func(_, batch int, outcomes []N) error {
		part := spreadOf(outcomes)
		if !isFinite(part.mean) {
			if i := slices.IndexFunc(outcomes, func(x N) bool { return !isFinite(float64(x)) }); i >= 0 {
				return notFinite(outcomes[i])
			}
		}
		mu.Lock()
		defer mu.Unlock()
		waiting[batch] = part
		for part, done := waiting[next]; done; part, done = waiting[next] {
			all.merge(part)
			delete(waiting, next)
			next++
		}
		return nil
	}}.do(ctx)
	if err != nil {
		return Moments[knightlib.Measure]{}, err
	}
	return all.moments(), nil
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
