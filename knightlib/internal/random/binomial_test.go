package random

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	draws     = 400_000
	tolerance = 5 // standard errors
)

// atLeast returns the chance of k or more heads among n: summed for small n,
// and from the normal law, whose error is of order 1/n, for large.
func atLeast(n, k int) float64 {
	if n > 100_000 {
		return distuv.UnitNormal.Survival((float64(2*k-n) - 1) / math.Sqrt(float64(n)))
	}
	sum := 0.0
	for ; k <= n; k++ {
		sum += distuv.Binomial{N: float64(n), P: 0.5}.Prob(float64(k))
	}
	return min(sum, 1)
}

func TestHeadsMeanVarianceAndTails(t *testing.T) {
	if testing.Short() {
		t.Skip("makes 15 million draws")
	}
	sizes := []int{1, 2, 3, 63, 64, 65, maxTossed, maxTossed + 1, maxTossed + 2}
	for n := 10; n <= 1e15; n *= 10 {
		sizes = append(sizes, n-1, n)
	}
	for _, n := range sizes {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			check := func(what string, got, want, variance float64) {
				if !(math.Abs(got/draws-want) <= tolerance*math.Sqrt(variance/draws)+1e-12) {
					t.Errorf("%s is %g, want %g", what, got/draws, want)
				}
			}
			source, sample := Source(n), make([]int, draws)
			var sum, squares, odd float64
			for i := range sample {
				sample[i] = source.Heads(n)
				z := float64(2*sample[i]-n) / math.Sqrt(float64(n))
				sum, squares, odd = sum+z, squares+z*z, odd+float64(sample[i]&1)
			}
			check("the standardised mean", sum, 0, 1)
			check("the standardised variance", squares, 1, 2-2/float64(n))
			check("the share of odd draws", odd, 0.5, 0.25)
			for _, z := range []float64{0.5, 1, 2, 3, 3.7} {
				k := n/2 + 1 + int(z*math.Sqrt(float64(n))/2)
				var above, below float64
				for _, heads := range sample {
					if heads >= k {
						above++
					}
					if n-heads >= k {
						below++
					}
				}
				p := atLeast(n, k)
				check(fmt.Sprint("the upper tail from ", z), above, p, p*(1-p))
				check(fmt.Sprint("the lower tail from ", z), below, p, p*(1-p))
			}
		})
	}
}

func TestHeadsFitsEveryValue(t *testing.T) {
	for _, n := range []int{40, maxTossed + 1, 600, 5001} {
		source, counts := Source(n), make([]float64, n+1)
		for range 5 * draws {
			counts[source.Heads(n)]++
		}
		var chiSquare, classes float64
		for k, count := range counts {
			if want := 5 * draws * (distuv.Binomial{N: float64(n), P: 0.5}).Prob(float64(k)); want >= 10 {
				chiSquare, classes = chiSquare+(count-want)*(count-want)/want, classes+1
			}
		}
		if p := (distuv.ChiSquared{K: classes - 1}).Survival(chiSquare); !(1e-6 < p && p < 1-1e-6) {
			t.Errorf("n = %d: chi-square %g on %g classes", n, chiSquare, classes)
		}
	}
}

// C(n,k+1) / C(n,k) is (n-k) / (k+1), however large n is.
func TestLogMassAgainstExactRatios(t *testing.T) {
	for _, n := range []int{257, 1000, 1e9, 1e15} {
		for _, z := range []float64{-8, -1, 0, 3, 8} {
			k := n/2 + int(z*math.Sqrt(float64(n))/2)
			excess, _ := big.NewRat(int64(n-2*k-1), int64(k+1)).Float64()
			if got, want := logMass(n, k+1)-logMass(n, k), math.Log1p(excess); math.Abs(got-want) > 1e-12 {
				t.Errorf("n = %d, k = %d: got %g, want %g", n, k, got, want)
			}
		}
	}
}

func TestLog(t *testing.T) {
	for x := 1e-40; x < 1e10; x *= 1.07 {
		if got, want := Log(x), math.Log(x); math.Abs(got-want) > 1e-15*(1+math.Abs(want)) {
			t.Errorf("log(%g) = %g, want %g", x, got, want)
		}
	}
}
