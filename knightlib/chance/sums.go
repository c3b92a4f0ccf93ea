package chance

import "math/big"

// sums adds up the runs' chances in whole numbers, so that fractions are made only once.
type sums[T comparable] struct {
	terms         []*term[T] // in the order in which they came up
	byDenominator []map[T]*term[T]
}

// A term is the part of an outcome's chance that has one denominator. Its numerator is ones + rest.
type term[T comparable] struct {
	outcome     T
	denominator int
	ones        int64
	rest        big.Int
}

func (s *sums[T]) add(outcome T, path *script) error {
	numerator, denominator := path.chance()
	for len(s.byDenominator) <= denominator {
		s.byDenominator = append(s.byDenominator, map[T]*term[T]{})
	}
	t := s.byDenominator[denominator][outcome]
	if t == nil {
		if len(s.terms) == maxOutcomes {
			return errTooManyOutcomes
		}
		t = &term[T]{outcome: outcome, denominator: denominator}
		s.terms, s.byDenominator[denominator][outcome] = append(s.terms, t), t
	}
	if numerator == one {
		t.ones++
	} else {
		t.rest.Add(&t.rest, numerator)
	}
	return nil
}

// weights puts all terms over one denominator, and adds those of each outcome.
func (s *sums[T]) weights(denominators []*big.Int) (outcomes []T, weights []*big.Int, total *big.Int) {
	common, part := big.NewInt(1), new(big.Int)
	for _, d := range denominators {
		common.Mul(common, part.Quo(d, part.GCD(nil, nil, common, d)))
	}
	total, place := new(big.Int), map[T]int{}
	for _, t := range s.terms {
		at, known := place[t.outcome]
		if !known {
			at = len(outcomes)
			place[t.outcome], outcomes, weights = at, append(outcomes, t.outcome), append(weights, new(big.Int))
		}
		part.Quo(common, denominators[t.denominator])
		part.Mul(part, new(big.Int).Add(&t.rest, big.NewInt(t.ones)))
		weights[at].Add(weights[at], part)
		total.Add(total, part)
	}
	return outcomes, weights, total
}
