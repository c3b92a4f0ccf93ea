package chance

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/markov"
)

// Exact returns the true chance of each outcome. It runs the experiment once for
// every series of draws that it can make: 36 times for two dice, and 3,628,800
// times for d.Perm(10).
//
// That may be up to 50 million runs, each of up to 10,000 draws, and two billion
// draws in all. Past that the error wraps knightlib.ErrLimit. It comes at once
// where most runs show that the tree is far too large.
func Exact[T comparable](experiment func(*Dice) T) (markov.Distribution[T], error) {
	if experiment == nil {
		return nil, errNoExperiment
	}
	outcomes, weights, total, err := solve(experiment)
	if err != nil {
		return nil, fmt.Errorf("the experiment has no exact answer: %w", err)
	}
	chances := make(markov.Distribution[T], len(outcomes))
	for i, outcome := range outcomes {
		chances[outcome] = new(big.Rat).SetFrac(weights[i], total)
	}
	return chances, nil
}

// solve returns an experiment's outcomes in the order in which they first come up. An outcome's chance is its weight over the total.
func solve[T comparable](experiment func(*Dice) T) (outcomes []T, weights []*big.Int, total *big.Int, err error) {
	t := newTree(experiment)
	var sums sums[T]
	for runs, draws := 1, 0; ; runs++ {
		outcome, kept, err := t.run()
		if err == nil && kept {
			err = sums.add(outcome, t.script)
		}
		if err == nil {
			err = t.replay(replaysOf(runs), outcome, kept)
		}
		if err != nil {
			return nil, nil, nil, err
		}
		draws += t.made
		if !t.advance() {
			break
		}
		if runs == maxRuns || draws > maxDrawsInAll || runs == runsBeforeProbing && isVast(experiment) {
			return nil, nil, nil, errVast
		}
	}
	if len(sums.terms) == 0 {
		return nil, nil, nil, errors.New("the condition of Given never holds: check it")
	}
	outcomes, weights, total = sums.weights(t.denominators)
	return outcomes, weights, total, nil
}

var errVast = limits.Errorf("it takes more than %s runs, or %s draws in all. Simulate it with Run, make it smaller, "+
	"or give one step of it to Chain", number.Commas(maxRuns), number.Commas(maxDrawsInAll))

var errFloat = errors.New("it draws a float, which has too many values to try them all. Simulate it with Run or RunMoments, " +
	"or draw whole numbers: for a chance of 0.3, write d.IntN(10) < 3")

// A tree is an experiment with scripted dice.
type tree[T comparable] struct {
	*script
	dice       *Dice
	experiment func(*Dice) T
}

func newTree[T comparable](experiment func(*Dice) T) tree[T] {
	d := &Dice{script: newScript()}
	d.halted.Store(math.MaxUint64)
	return tree[T]{d.script, d, experiment}
}

// run follows the script, and extends it as far as the experiment draws.
func (t tree[T]) run() (outcome T, kept bool, err error) {
	defer func() {
		r := recover()
		if _, refused := r.(refusal); refused {
			err = failure(r)
		} else if r == noNumber {
			err = errFloat
		} else if r != nil && r != ruledOut {
			err = fmt.Errorf("after the draws %s: %w", t.drawn(), failure(r))
		} else if t.made < len(t.choices) {
			err = errDrawsDifferently
		}
	}()
	t.made = 0
	outcome = t.experiment(t.dice)
	return outcome, true, checkOutcome(outcome)
}

// replaysOf returns how often a run, counting from 1, is repeated. The first may be the only one.
func replaysOf(run int) int {
	if run == 1 {
		return 24
	}
	return oneIf(run <= 64 || run%1024 == 0)
}

// replay checks that the last run ends alike when it is repeated.
func (t tree[T]) replay(times int, outcome T, kept bool) error {
	for draws := t.made; times > 0; times-- {
		if again, keptAgain, err := t.run(); err != nil || t.made != draws {
			return errDrawsDifferently
		} else if again != outcome || keptAgain != kept {
			return unrepeatable("it ended")
		}
	}
	return nil
}

// runsBeforeProbing spares small trees the cost of isVast.
const runsBeforeProbing = 10_000

// isVast reports whether a tree is all but sure to pass maxRuns. It follows random paths, and multiplies the
// numbers of branches along each. That product's mean is the number of runs (Knuth, 1975), so within the limit
// it is above 4 * maxRuns on at most one path in four. For 48 of 64 paths, the chance of that is below 10^-14.
func isVast[T comparable](experiment func(*Dice) T) bool {
	vast, dice := 0, new(Dice)
	for range 64 {
		t, product := newTree(experiment), 1.0
		t.pick = func(branches int) int {
			product *= float64(branches)
			return dice.IntN(branches)
		}
		_, _, _ = t.run() // the product holds for the part of the path before any error
		vast += oneIf(product > 4*maxRuns)
	}
	return vast >= 48
}
