package knightlib

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestWilsonInterval(t *testing.T) {
	for _, c := range []struct {
		estimate         Estimate
		low, high, error float64
	}{
		{Estimate{0, 1000}, 0, 0.00382676, 1e-8},
		{Estimate{38, 38}, 0.90819013, 1, 1e-8},
		{Estimate{81, 263}, 0.2553, 0.3662, 1e-4}, // Newcombe (1998)
	} {
		low, high := c.estimate.Interval()
		if math.Abs(low-c.low) > c.error || math.Abs(high-c.high) > c.error || (low == 0) != (c.low == 0) || (high == 1) != (c.high == 1) {
			t.Errorf("%v: got [%v, %v]", c.estimate, low, high)
		}
	}
}

func TestTrialsForReachesTheMargin(t *testing.T) {
	if got := must(TrialsFor(0.5, 0.03)); got != 1068 { // the pollsters' figure
		t.Errorf("got %d, want 1068", got)
	}
	for _, c := range [][2]float64{{0, 0.1}, {1, 0.1}, {0.5, 0}, {math.NaN(), 0.1}, {0.5, 1e-200}} {
		if n, err := TrialsFor(c[0], c[1]); err == nil {
			t.Errorf("TrialsFor%v is %d, want an error", c, n)
		}
	}
}

func TestChiSquareTail(t *testing.T) {
	for _, degrees := range []int{1, 2, 3, 10, 101, 5000} {
		for _, ratio := range []float64{0.01, 0.9, 1, 1.2, 5} {
			x := ratio * float64(degrees)
			got, want := chiSquareTail(x, degrees), distuv.ChiSquared{K: float64(degrees)}.Survival(x)
			if math.Abs(got-want) > 1e-9*want {
				t.Errorf("%v on %d degrees: got %g, want %g", x, degrees, got, want)
			}
		}
	}
}
