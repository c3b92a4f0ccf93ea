package knightlib

import (
	"fmt"
	"math"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
)

// z95 is the number of standard deviations that hold 95% of a normal distribution.
const z95 = 1.959963985

// An Estimate of a chance comes from Hits among Trials. Without trials, or with
// hits that are not from 0 to Trials, its numbers are NaN.
type Estimate struct{ Hits, Trials int }

// Share returns Hits / Trials.
func (e Estimate) Share() float64 {
	if e.Hits < 0 || e.Hits > e.Trials {
		return math.NaN()
	}
	return float64(e.Hits) / float64(e.Trials)
}

// StdErr returns the standard error of the share p: sqrt(p(1-p) / Trials).
func (e Estimate) StdErr() float64 {
	p := e.Share()
	return math.Sqrt(p * (1 - p) / float64(e.Trials))
}

// Interval returns the 95% Wilson interval: the chances from which the share
// lies within 1.96 standard errors. It begins at exactly 0 if no trial hit, and
// ends at exactly 1 if all did.
func (e Estimate) Interval() (low, high float64) {
	p, n := e.Share(), float64(e.Trials)
	const zz = z95 * z95
	centre := float64(e.Hits) + zz/2
	half := float64(z95 * math.Sqrt(float64(n*p*(1-p))+zz/4)) // float64 keeps the bits the same on all processors
	low, high = (centre-half)/(n+zz), (centre+half)/(n+zz)
	if p == 0 {
		low = 0
	}
	if p == 1 {
		high = 1
	}
	return low, high
}

// String gives the share, its interval and the counts, with as many digits as
// the interval's width calls for: "0.62% (95%: 0.57% to 0.67%), 621 of 100,000".
func (e Estimate) String() string {
	counts := number.Commas(e.Hits) + " of " + number.Commas(e.Trials)
	if math.IsNaN(e.Share()) {
		return "no estimate, " + counts
	}
	low, high := e.Interval()
	digits := 0
	for width := 100 * (high - low); width < 5 && digits < 15; width *= 10 {
		digits++
	}
	return fmt.Sprintf("%.*f%% (95%%: %.*f%% to %.*f%%), %s",
		digits, 100*e.Share(), digits, 100*low, digits, 100*high, counts)
}

// TrialsFor returns the trials after which the 95% interval for a chance p
// reaches about margin to either side: 1.96² p(1-p) / margin², rounded up.
func TrialsFor(p, margin float64) (int, error) {
	if !(0 < p && p < 1 && margin > 0) {
		return 0, fmt.Errorf("the chance (%v) must lie between 0 and 1, and the margin (%v) above 0", p, margin)
	}
	trials := math.Ceil(z95 * z95 * p * (1 - p) / margin / margin)
	if trials >= math.MaxInt {
		return 0, limits.Errorf("a margin of %v takes more trials than an int can hold", margin)
	}
	return max(int(trials), 1), nil
}
