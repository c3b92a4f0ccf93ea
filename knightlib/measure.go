package knightlib

import (
	"fmt"
	"math"
	"strconv"

	"example.com/knightbook/internal/text/number"
)

// A Measure is a number that was estimated from so many trials, such as a mean.
// For a chance there is [Estimate].
type Measure struct {
	Value, StdErr float64
	Trials        int
	NonNegative   bool // the true value cannot be below 0, so the interval stops there
}

// Interval returns the 95% interval by Student's t, which for many trials is
// 1.96 standard errors to either side. Without two trials it is NaN.
func (m Measure) Interval() (low, high float64) {
	half := float64(t95(m.Trials-1) * m.StdErr)
	if low = m.Value - half; m.NonNegative {
		low = max(low, 0)
	}
	return low, m.Value + half
}

// t95 is z95 for Student's t with so many degrees of freedom, to within 0.0005. It is not
// taken from gonum, which every cell would then link.
func t95(degrees int) float64 {
	if degrees <= 4 {
		return []float64{math.NaN(), 12.7062, 4.3027, 3.1824, 2.7764}[max(degrees, 0)]
	}
	n := float64(degrees) // Fisher's expansion in 1/n, at z95
	return z95 + (2.372271+(2.822499+(2.555850+1.589534/n)/n)/n)/n
}

// String gives the value and its interval, with as many digits as the interval's
// width calls for: "3.501 (95%: 3.498 to 3.504)".
func (m Measure) String() string {
	low, high := m.Interval()
	if !(low < high) || math.IsInf(high-low, 0) {
		value := number.InText(fmt.Sprint(number.Round(m.Value, 6)))
		if low == high {
			return value + " (no spread)"
		}
		return value + " (no interval)"
	}
	decimals := 0
	for width := high - low; width < 5; width *= 10 {
		decimals++
	}
	write := func(f float64) string {
		if decimals > 12 || math.Abs(f) >= 1e15 {
			return strconv.FormatFloat(f, 'g', min(number.Resolving(low, high, 2), number.MaxDigits), 64)
		}
		return number.InText(strconv.FormatFloat(f, 'f', decimals, 64))
	}
	return fmt.Sprintf("%s (95%%: %s to %s)", write(m.Value), write(low), write(high))
}
