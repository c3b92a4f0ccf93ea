package chance

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/internal/sim"
	"example.com/knightbook/knightlib/markov"
)

// Run simulates an experiment on all cores, and counts its outcomes. Each estimate
// is out of the trials that Given kept, which [markov.Counts.Trials] tells.
//
// Memory follows the distinct outcomes, which may be two million. When ctx ends,
// Run gives up with an error, at a trial's next draw.
func Run[T comparable](ctx context.Context, s Simulation, experiment func(*Dice) T) (markov.Counts[T], error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	tallies := make([]tally[T], sim.Workers(s.Workers))
	kept, err := job[T]{s, experiment, equal[T], func(worker, _ int, outcomes []T) error {
		return tallies[worker].add(outcomes)
	}}.do(ctx)
	if err != nil {
		return nil, err
	}
	counts := markov.Counts[T]{}
	for _, t := range tallies {
		for outcome, n := range t.all {
			counts[outcome] = knightlib.Estimate{Hits: counts[outcome].Hits + n, Trials: kept}
		}
		if len(counts) > maxOutcomes {
			return nil, errTooManyOutcomes
		}
	}
	return counts, nil
}

func equal[T comparable](a, b T) bool { return a == b }

// Samples returns the outcomes of the trials that Given kept, in order. They may
// be of any type: floats for a histogram, rows for a table, or whole paths.
// Trials may be up to 50 million.
func Samples[T any](ctx context.Context, s Simulation, experiment func(*Dice) T) ([]T, error) {
	if err := cmp.Or(s.check(), limits.Check("trials", s.Trials, 1, maxSamples, "as samples (Run and RunMoments keep none)")); err != nil {
		return nil, err
	}
	alike := func(a, b T) bool { return reflect.DeepEqual(a, b) || fmt.Sprint(a) == fmt.Sprint(b) } // NaN only prints alike
	batches := make([][]T, s.batches())
	_, err := job[T]{s, experiment, alike, func(_, batch int, outcomes []T) error {
		batches[batch] = slices.Clone(outcomes)
		return nil
	}}.do(ctx)
	if err != nil {
		return nil, err
	}
	return slices.Concat(batches...), nil
}
