package markov

import (
	"cmp"
	"errors"
	"iter"
	"math/big"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
)

// A Distribution holds the chance of each state. States that cannot occur may
// be left out, so read it with At, which gives 0 for them where indexing gives nil.
type Distribution[S comparable] map[S]*big.Rat

// At returns the chance of a state.
func (d Distribution[S]) At(s S) *big.Rat {
	if chance := d[s]; chance != nil {
		return new(big.Rat).Set(chance)
	}
	return new(big.Rat)
}

// Chance returns the total chance of the states where the event holds.
func (d Distribution[S]) Chance(event func(S) bool) *big.Rat {
	return sum(func(yield func(*big.Rat) bool) {
		for s, chance := range d {
			if chance != nil && event(s) && !yield(chance) {
				return
			}
		}
	})
}

// sum adds fractions over a common denominator, and reduces only the total.
func sum(terms iter.Seq[*big.Rat]) *big.Rat {
	numerator, denominator := new(big.Int), big.NewInt(1)
	var factor, remainder big.Int
	for term := range terms {
		if factor.QuoRem(denominator, term.Denom(), &remainder); remainder.Sign() != 0 {
			missing := missingFactor(denominator, term.Denom())
			numerator.Mul(numerator, missing)
			factor.Quo(denominator.Mul(denominator, missing), term.Denom())
		}
		numerator.Add(numerator, factor.Mul(&factor, term.Num()))
	}
	return new(big.Rat).SetFrac(numerator, denominator)
}

// missingFactor returns the least number by which n must be multiplied for d to divide it.
func missingFactor(n, d *big.Int) *big.Int {
	common := new(big.Int).GCD(nil, nil, n, d)
	return common.Quo(d, common)
}

// Exact returns the true distribution after each turn, from 0 to the given one.
//
// Turns may be up to 10,000, while the results hold about two million chances
// in all, or fewer as their fractions grow long: a king on 8 x 8 may take 1,000
// turns. Past that, the error says how many turns are possible.
func (c Chain[S]) Exact(turns int) ([]Distribution[S], error) {
	if err := cmp.Or(c.check(), limits.Check("turns", turns, 0, maxKeptTurns, "with every turn kept")); err != nil {
		return nil, err
	}
	g := newGraph(c)
	layers := []layer{{states: []int{0}, weights: []*big.Int{big.NewInt(1)}, total: big.NewInt(1)}}
	for turn := range turns {
		next, err := g.nextLayer(layers[turn])
		if errors.Is(err, errTooMuchWork) {
			return nil, limits.Errorf("%s turns, but at most %s can be worked out exactly for this chain", number.Commas(turns), number.Commas(turn))
		} else if err != nil {
			return nil, err
		}
		layers = append(layers, next)
	}
	// Reducing the fractions costs the most, so it waits until the work is known to fit.
	all := make([]Distribution[S], len(layers))
	for turn, l := range layers {
		all[turn] = make(Distribution[S], len(l.states))
		for k, i := range l.states {
			all[turn][g.states[i]] = new(big.Rat).SetFrac(l.weights[k], l.total)
		}
		layers[turn] = layer{}
	}
	return all, nil
}

// A layer is the distribution after one turn: a state's chance is its weight over the total.
type layer struct {
	states  []int
	weights []*big.Int
	total   *big.Int
	work    int // the cost of this layer and all before it, in about nanoseconds
}

var errTooMuchWork = errors.New("too much work")

// nextLayer takes one turn. All weights are first scaled by a common multiple
// of the states' total weights, so that the parts that they hand on are whole.
func (g *graph[S]) nextLayer(now layer) (layer, error) {
	scale, work := big.NewInt(1), now.work
	var part, term, weight big.Int
	for _, i := range now.states {
		if err := g.expand(i); err != nil {
			return layer{}, err
		}
		if weight.SetInt64(int64(g.totals[i])); part.Mod(scale, &weight).Sign() != 0 {
			scale.Mul(scale, missingFactor(scale, &weight))
		}
		words := (now.total.BitLen()+scale.BitLen())/64 + 1
		if work += 2500 + 5*words*words + len(g.steps[i])*(50+2*words); work > maxExactWork {
			return layer{}, errTooMuchWork
		}
	}
	next, place := layer{total: new(big.Int).Mul(now.total, scale), work: work}, make(map[int]int, len(now.states))
	for k, i := range now.states {
		part.Mul(now.weights[k], term.Quo(scale, weight.SetInt64(int64(g.totals[i]))))
		for _, step := range g.steps[i] {
			at, known := place[step.To]
			if !known {
				at = len(next.states)
				place[step.To], next.states, next.weights = at, append(next.states, step.To), append(next.weights, new(big.Int))
			}
			next.weights[at].Add(next.weights[at], term.Mul(&part, weight.SetInt64(int64(step.Weight))))
		}
	}
	return next, nil
}
