package chance_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/knightbook/knightlib/chance"
)

func everyDraw(d *chance.Dice) draws {
	whole := append([]int{d.IntN(6), d.IntN(3 << 61), d.IntN(3 << 61), d.Weighted(3, 0, 5, 2)}, d.Perm(5)...)
	return draws{whole, []float64{d.Float64(), d.ExpFloat64(), d.NormFloat64()}}
}

func TestGoldenDrawsFollowTheDocumentedStream(t *testing.T) {
	samples := must(chance.Samples(t.Context(), chance.Simulation{Trials: len(oracle.Draws), Seed: -7}, everyDraw))
	for trial, want := range oracle.Draws {
		alone, _ := chance.Trial(-7, trial, everyDraw)
		for _, got := range []draws{samples[trial], alone} {
			if !slices.Equal(got.Whole, want.Whole) || !slices.EqualFunc(got.Floats, want.Floats, func(a, b float64) bool { return math.Abs(a-b) < 1e-14 }) {
				t.Errorf("trial %d: got %v, want %v", trial, got, want)
			}
		}
	}
}

// These results are a promise to every notebook that shows a seed, down to the last bit.
func TestGoldenResults(t *testing.T) {
	for workers := range 4 {
		s := chance.Simulation{Trials: 30_011, Seed: 1, Workers: workers}
		counts := must(chance.Run(t.Context(), s, untilSix))
		moments := must(chance.RunMoments(t.Context(), s, func(d *chance.Dice) float64 {
			d.Given(d.IntN(3) > 0)
			return d.NormFloat64() + d.ExpFloat64()
		}))
		s.Trials = 1000
		for want, result := range map[string]any{
			"981b64c9581f56b0": counts,
			"cba2ec07a13cc5df": must(chance.Samples(t.Context(), s, everyDraw)),
			"c18b4704e5de87e8": fmt.Sprintf("%#v", moments),
			"55e6ed9730a0dd17": fmt.Sprintf("%#v", chance.EstimateMoments(counts)),
		} {
			if got := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, result))); got != want {
				t.Errorf("%d workers: got %q, want %q", workers, got, want)
			}
		}
	}
}
