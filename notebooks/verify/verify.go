// Package verify lets a cell confirm what the text of a lesson says. A claim
// that holds is printed with a tick. One that does not ends the program, which
// fails the cell, so a lesson that says something false is never published.
package verify

import (
	"fmt"
	"math"
	"math/big"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/show"
)

// limit is how many standard errors a simulation may lie from the truth. A
// sound one lies further about once in two million.
const limit = 5

// That confirms a claim that holds if ok is true.
func That(claim string, ok bool) { report(claim, "", ok) }

// Near confirms that a value lies within a tolerance of the wanted one.
func Near(claim string, got, want, tolerance float64) {
	if math.Abs(got-want) <= tolerance {
		report(claim, "", true)
		return
	}
	report(claim, fmt.Sprintf("%g is not within %g of %g", got, tolerance, want), false)
}

// Mean confirms that a simulated value, which has the given standard error,
// lies within five standard errors of the truth.
func Mean(claim string, mean, stdErr, truth float64) {
	detail, ok := apart(mean-truth, stdErr)
	report(claim, detail, ok)
}

// Share confirms that a simulated share lies within five standard errors of the
// true chance.
//
// Standard errors mislead where few hits, or few misses, are expected: one hit
// in one trial at a chance of 1% is ten of them too many. Such a share also
// passes if its likelihood ratio is no worse than five standard errors give.
func Share[Chance float64 | *big.Rat](claim string, e knightlib.Estimate, truth Chance) {
	p, _ := any(truth).(float64)
	if exact, ok := any(truth).(*big.Rat); ok {
		p = math.NaN()
		if exact != nil {
			p, _ = exact.Float64()
		}
	}
	detail, ok := agrees(e, p)
	report(claim, detail, ok)
}

func agrees(e knightlib.Estimate, p float64) (detail string, ok bool) {
	const few = 100
	n, share := float64(e.Trials), e.Share()
	detail, ok = apart(share-p, math.Sqrt(p*(1-p)/n))
	if !ok && n*min(p, 1-p) < few && 2*n*(entropy(share, p)+entropy(1-share, 1-p)) <= limit*limit {
		return "as near as so few trials can tell", true
	}
	return detail, ok
}

// entropy is one term of the Kullback-Leibler divergence of q from p.
func entropy(q, p float64) float64 {
	if q == 0 {
		return 0
	}
	return q * math.Log(q/p)
}

func apart(gap, stdErr float64) (detail string, ok bool) {
	if gap == 0 {
		return "no difference", true
	}
	z := math.Abs(gap / stdErr)
	return fmt.Sprintf("%.1f standard errors apart", z), z <= limit
}

func report(claim, detail string, ok bool) {
	if detail != "" {
		claim += " (" + detail + ")"
	}
	if !ok {
		show.Must(claim, fmt.Errorf("this does not hold: %s", claim))
	}
	fmt.Println("✓", claim)
}
