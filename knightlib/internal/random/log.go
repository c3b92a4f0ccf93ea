package random

import "math"

// Log returns the natural logarithm of a positive x, by the series of
// 2 atanh((m-1)/(m+1)) for its mantissa m. Unlike that of math.Log, its
// result has the same bits on every processor.
func Log(x float64) float64 {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	t := (m - 1) / (m + 1)
	t2, sum := float64(t*t), 0.0
	for _, c := range [...]float64{2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2} {
		sum = float64(sum*t2) + c
	}
	return float64(sum*t) + float64(float64(exponent)*math.Ln2)
}
