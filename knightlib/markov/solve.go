package markov

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/exact"
	"example.com/knightbook/knightlib/internal/limits"
)

// ChanceBefore returns the chance that the chain reaches a state where win
// holds before any where lose does. The start counts as reached. A state where
// both hold loses, and so does a chain that never reaches either.
func (c Chain[S]) ChanceBefore(win, lose func(S) bool) (*big.Rat, error) {
	if err := c.check(win, lose); err != nil {
		return nil, err
	}
	g, ends, err := c.explore(func(s S) bool { return lose(s) || win(s) })
	if err != nil {
		return nil, err
	}
	canWin := g.leadingTo(slices.DeleteFunc(ends, func(i int) bool { return lose(g.states[i]) })...)
	won := func(i int) bool { return canWin[i] && g.steps[i] == nil }
	switch {
	case won(0):
		return big.NewRat(1, 1), nil
	case !canWin[0]:
		return new(big.Rat), nil
	}
	undecided := g.where(func(i int) bool { return canWin[i] && !won(i) })
	winning := make([]int, len(undecided))
	for k, i := range undecided {
		for _, step := range g.steps[i] {
			if won(step.To) {
				winning[k] += step.Weight
			}
		}
	}
	chance, err := g.within(undecided, false).ExitChance(context.Background(), winning)
	return chance, g.explain(err)
}

// MeanTime returns the mean number of turns until the chain first reaches a
// state where until holds, which is 0 if the start is one. If the chain may
// never get there, the mean is not finite and the error wraps [ErrNever].
func (c Chain[S]) MeanTime(until func(S) bool) (*big.Rat, error) {
	if err := c.check(until); err != nil {
		return nil, err
	}
	g, ends, err := c.explore(until)
	if err != nil {
		return nil, err
	}
	if g.steps[0] == nil {
		return new(big.Rat), nil
	}
	if i := slices.Index(g.leadingTo(ends...), false); i >= 0 {
		return nil, never("the mean time is not finite: the chain can be in state %v, from which there is no way to the event", g.states[i])
	}
	return g.meanTime(false)
}

// MeanReturn returns the mean number of turns until the chain is next in its
// starting state. Staying there counts, so an absorbing start gives 1. If the
// chain may never come back, the mean is not finite and the error wraps [ErrNever].
func (c Chain[S]) MeanReturn() (*big.Rat, error) {
	g, err := c.wholeGraph()
	if err != nil {
		return nil, err
	}
	if i := slices.Index(g.leadingTo(0), false); i >= 0 {
		return nil, never("the mean return time is not finite: the chain can be in state %v, from which there is no way back to %v", g.states[i], c.From)
	}
	return g.meanTime(true)
}

// meanTime returns the mean time from the start to a state that was not
// expanded, or back to the start if stopAtReturn is set.
func (g *graph[S]) meanTime(stopAtReturn bool) (*big.Rat, error) {
	expanded := g.where(func(i int) bool { return g.steps[i] != nil })
	means, err := g.within(expanded, stopAtReturn).MeanTimes(context.Background(), 1)
	if err != nil {
		return nil, g.explain(err)
	}
	return means[0], nil
}

// Stationary returns the share of its time that the chain can expect to spend
// in each state in the long run. This exists for a periodic chain too, although
// its distribution after each turn never settles.
//
// A chain that can be caught in several closed sets of states has many
// stationary distributions. This is the one that belongs to the start: each
// set has the chance of ending up there, and states on the way have share 0.
func (c Chain[S]) Stationary() (Distribution[S], error) {
	g, err := c.wholeGraph()
	if err != nil {
		return nil, err
	}
	classes := g.closedClasses()
	chances, err := g.chancesOf(classes)
	if err != nil {
		return nil, g.explain(err)
	}
	shares := make(Distribution[S], len(g.states))
	for _, s := range g.states {
		shares[s] = new(big.Rat)
	}
	for k, class := range classes {
		// Shares are in proportion to the visits between two returns to any one state.
		visits, err := g.within(class, true).Visits(context.Background())
		if err != nil {
			return nil, g.explain(err)
		}
		scale := new(big.Rat).Quo(chances[k], sum(slices.Values(visits)))
		for place, i := range class {
			shares[g.states[i]].Mul(visits[place], scale)
		}
	}
	return shares, nil
}

// chancesOf returns the chance that the chain ends up in each of its closed classes.
func (g *graph[S]) chancesOf(classes [][]int) ([]*big.Rat, error) {
	if len(classes) == 1 {
		return []*big.Rat{big.NewRat(1, 1)}, nil
	}
	chances, chanceOfClass := make([]*big.Rat, len(classes)), make([]*big.Rat, len(g.states))
	for k, class := range classes {
		chances[k] = new(big.Rat)
		for _, i := range class {
			chanceOfClass[i] = chances[k]
		}
	}
	transient := g.where(func(i int) bool { return chanceOfClass[i] == nil })
	visits, err := g.within(transient, false).Visits(context.Background())
	if err != nil {
		return nil, err
	}
	for place, i := range transient {
		for _, step := range g.steps[i] {
			if chance := chanceOfClass[step.To]; chance != nil {
				flow := big.NewRat(int64(step.Weight), int64(g.totals[i]))
				chance.Add(chance, flow.Mul(flow, visits[place]))
			}
		}
	}
	return chances, nil
}

// Route returns a shortest series of possible steps to a state where until
// holds, as its states with both ends. Among equally short routes it prefers
// the steps that Next lists first. If there is none, the error wraps [ErrNever].
func (c Chain[S]) Route(until func(S) bool) ([]S, error) {
	if err := c.check(until); err != nil {
		return nil, err
	}
	g, cameFrom := newGraph(c), []int{-1}
	for i := 0; i < len(g.states); i++ {
		if until(g.states[i]) {
			var route []S
			for ; i >= 0; i = cameFrom[i] {
				route = append(route, g.states[i])
			}
			slices.Reverse(route)
			return route, nil
		}
		if err := g.expand(i); err != nil {
			return nil, err
		}
		for len(cameFrom) < len(g.states) {
			cameFrom = append(cameFrom, i)
		}
	}
	return nil, never("there is no route: the event holds in no state that the chain can reach from %v", c.From)
}

// A neverError wraps ErrNever without repeating its words.
type neverError string

func never(format string, args ...any) error { return neverError(fmt.Sprintf(format, args...)) }

func (e neverError) Error() string { return string(e) }
func (e neverError) Unwrap() error { return ErrNever }

func (c Chain[S]) wholeGraph() (*graph[S], error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	g, _, err := c.explore(func(S) bool { return false })
	return g, err
}

// explain words the solver's refusal for the user, and passes on anything else.
func (g *graph[S]) explain(err error) error {
	if errors.Is(err, exact.ErrTooLarge) {
		return limits.Errorf("the equations for %s states and %s steps are too large to solve exactly: "+
			"use fewer states or smaller weights, or simulate the chain", number.Commas(len(g.states)), number.Commas(g.size))
	}
	return err
}
