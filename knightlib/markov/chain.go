package markov

import (
	"errors"
	"fmt"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/internal/limits"
)

// A Chain moves from state to state at random, one step a turn. A state may be
// any value that can be a map's key, such as an int, a string or an array of squares.
//
// The mean times, ChanceBefore and Stationary solve equations over the states
// that the chain can reach before the question is decided, which may be up to
// 10,000. Exact, Route and the simulations also work on endlessly many states.
type Chain[S comparable] struct {
	From S // the state on turn 0

	// Next returns the steps from a state, always the same ones in the same order.
	// Steps to the same state add up. A state that has no step, or only steps of
	// weight 0, is absorbing: the chain stays there.
	//
	// One question never calls Next, or its events, from two goroutines at once.
	Next func(S) []Step[S]

	piece *piece // set by the helpers that make chains on a board
}

// A Step leads to a state. Its chance is its weight over the total weight of
// all the steps from the same state, which may be up to 10^12. For chances of
// 0.3 and 0.7, give weights of 3 and 7.
type Step[S comparable] struct {
	To     S
	Weight int
}

// ErrNever is wrapped by the error for a mean time that is not finite, because
// the event may never happen, and for a route that does not exist.
var ErrNever = errors.New("it may never happen")

const (
	maxSolvedStates = 10_000
	maxListedStates = 1_000_000  // for Exact and Route
	maxListedSteps  = 10_000_000 // of all the states that an exact question looks at
	maxKeptTurns    = 10_000     // for Exact and Run
	maxExactWork    = 5e9        // see graph.nextLayer

	maxTurns      = 1_000_000
	maxPathStates = 50_000_000 // over all paths
	maxCounted    = 2_000_000  // states with a count, over all turns
)

// check returns what is wrong with the chain, or with the events of a question about it.
func (c Chain[S]) check(events ...func(S) bool) error {
	if c.Next == nil {
		return errors.New("the chain has no Next function")
	}
	for _, event := range events {
		if event == nil {
			return errors.New("the event is nil: give a function that reports whether a state is one of those meant")
		}
	}
	if from, ok := any(c.From).(knightlib.Square); ok && c.piece != nil {
		return c.piece.check(from)
	}
	return nil
}

// steps returns the steps from s that can happen, of which there is at least
// one, and their total weight.
func (c Chain[S]) steps(s S) (steps []Step[S], total int, err error) {
	all, err := c.next(s)
	if err != nil {
		return nil, 0, err
	}
	steps = make([]Step[S], 0, len(all))
	for _, step := range all {
		switch {
		case step.Weight < 0:
			return nil, 0, fmt.Errorf("the step from %v to %v has weight %d, but a weight cannot be negative", s, step.To, step.Weight)
		case step.Weight > limits.MaxWeight-total:
			return nil, 0, limits.Errorf("the weights of the steps from %v add up to more than 10^12", s)
		case step.Weight > 0:
			steps, total = append(steps, step), total+step.Weight
		}
	}
	if total == 0 {
		return []Step[S]{{s, 1}}, 1, nil
	}
	return steps, total, nil
}

// next calls Next. That of a chain from package chance may fail.
func (c Chain[S]) next(s S) (steps []Step[S], err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case limits.BadStep:
			err = r.Err
		default:
			panic(r)
		}
	}()
	return c.Next(s), nil
}
