package chance

import (
	"fmt"
	"math/big"

	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/markov"
)

// Chain makes a Markov chain from one step of a process, which is written as an
// experiment. Each step is solved as by [Exact], so the chain's mean times are exact
// even where the whole process can go on for ever.
//
// Given conditions only the step that it is in, as if that were drawn again until the
// condition held. A step's chances need a common denominator of at most 10^12. Whatever
// is wrong with a step is the error of the question that reaches its state.
func Chain[S comparable](from S, step func(d *Dice, state S) S) markov.Chain[S] {
	if step == nil {
		return markov.Chain[S]{From: from}
	}
	return markov.Chain[S]{From: from, Next: func(state S) []markov.Step[S] {
		steps, err := stepsOf(func(d *Dice) S { return step(d, state) })
		if err != nil {
			panic(limits.BadStep{Err: fmt.Errorf("the step from %v has no exact answer: %w", state, err)})
		}
		return steps
	}}
}

func stepsOf[S comparable](experiment func(*Dice) S) ([]markov.Step[S], error) {
	states, weights, total, err := solve(experiment)
	if err != nil {
		return nil, err
	}
	shared := new(big.Int)
	for _, weight := range weights {
		shared.GCD(nil, nil, shared, weight)
	}
	if total.Quo(total, shared).Cmp(big.NewInt(limits.MaxWeight)) > 0 {
		return nil, limits.Errorf("its chances have a common denominator above 10^12: take smaller steps")
	}
	steps := make([]markov.Step[S], len(states))
	for i, state := range states {
		steps[i] = markov.Step[S]{To: state, Weight: int(weights[i].Quo(weights[i], shared).Int64())}
	}
	return steps, nil
}
