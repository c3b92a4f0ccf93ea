package knightlib

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestMeasureHasStudentsInterval(t *testing.T) {
	for _, trials := range []int{2, 3, 4, 5, 6, 7, 10, 31, 1000, 1e6} {
		want := distuv.StudentsT{Mu: 3, Sigma: 1, Nu: float64(trials - 1)}.Quantile(0.975)
		if low, high := (Measure{Value: 3, StdErr: 1, Trials: trials}).Interval(); !(math.Abs(high-want) < 0.0005 && math.Abs(low+high-6) < 1e-9) {
			t.Errorf("%d trials: got %v to %v, want up to %v", trials, low, high, want)
		}
	}
}

func TestMeasureString(t *testing.T) {
	for want, m := range map[string]Measure{
		"3.501 (95%: 3.498 to 3.504)":          {3.501, 0.0017, 1e6, false},
		"-120,000 (95%: -120,196 to -119,804)": {-120_000, 100, 1e6, false},
		"2e-20 (95%: 1.8e-20 to 2.2e-20)":      {2e-20, 1e-21, 1e6, false},
		"2.5 (no spread)":                      {2.5, 0, 10, false},
		"7 (no interval)":                      {7, math.NaN(), 1, false},
		"1.0 (95%: 0.0 to 3.0)":                {1, 1, 1e6, true},
		"0 (no interval)":                      {},
	} {
		if got := m.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
