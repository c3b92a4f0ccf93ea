package chance_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/chance"
)

// drawExperiment makes an experiment whose later draws depend on its earlier ones.
func drawExperiment(t *rapid.T, depth int) func(*chance.Dice) int {
	if depth == 0 {
		outcome := rapid.SampledFrom([]int{-1000, -256, -1, 0, 1, 767, 768}).Draw(t, "outcome")
		return func(*chance.Dice) int { return outcome }
	}
	weights := append(rapid.SliceOfN(rapid.IntRange(0, 9), 0, 3).Draw(t, "weights"), 1)
	next := make([]func(*chance.Dice) int, len(weights))
	for i := range next {
		next[i] = drawExperiment(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	}
	return rapid.SampledFrom([]func(*chance.Dice) int{
		func(d *chance.Dice) int { return next[d.Weighted(weights...)](d) },
		func(d *chance.Dice) int { return chance.Pick(d, next)(d) + d.IntN(2) },
		func(d *chance.Dice) int { return next[d.Perm(len(next))[0]](d) },
		func(d *chance.Dice) int {
			i := d.IntN(len(next) + 1)
			d.Given(i > 0)
			return next[i-1](d)
		},
	}).Draw(t, "kind")
}

func TestRunFitsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		experiment := drawExperiment(t, 4)
		s := chance.Simulation{Trials: 20_000, Seed: rapid.Int().Draw(t, "seed")}
		counts, exact := must(chance.Run(t.Context(), s, experiment)), must(chance.Exact(experiment))
		if stray := counts.Chance(func(outcome int) bool { return exact.At(outcome).Sign() == 0 }); stray.Hits > 0 {
			t.Fatalf("%v has outcomes that %v lacks", counts, exact)
		}
		for outcome, fraction := range exact {
			p, _ := fraction.Float64()
			law, hits := distuv.Binomial{N: float64(counts.Trials()), P: p}, float64(counts.At(outcome).Hits)
			if p < 1 && min(law.CDF(hits), 1-law.CDF(hits-1)) < 1e-7 {
				t.Fatalf("%d has the chance %v, but got %v", outcome, p, counts.At(outcome))
			}
		}
	})
}

func TestAllRoutesSeeTheSameTrials(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		experiment := drawExperiment(t, 3)
		s := chance.Simulation{Trials: rapid.IntRange(200, 3000).Draw(t, "trials"), Seed: 3, Workers: rapid.IntRange(0, 3).Draw(t, "workers")}
		var want []int
		hits := map[int]int{}
		for trial := range s.Trials {
			if outcome, kept := chance.Trial(s.Seed, trial, experiment); kept {
				want = append(want, outcome)
				hits[outcome]++
			}
		}
		if got := must(chance.Samples(t.Context(), s, experiment)); !slices.Equal(got, want) {
			t.Fatalf("the samples are %v, want %v", got, want)
		}
		type other int // which the array does not count
		counts := must(chance.Run(t.Context(), s, experiment))
		others := must(chance.Run(t.Context(), s, func(d *chance.Dice) other { return other(experiment(d)) }))
		if !maps.EqualFunc(counts, hits, func(e knightlib.Estimate, n int) bool { return e == knightlib.Estimate{Hits: n, Trials: len(want)} }) {
			t.Fatalf("the counts are %v, want %v", counts, hits)
		}
		if a, b := chance.EstimateMoments(counts), chance.EstimateMoments(others); a != b {
			t.Fatalf("%v and %v differ", a, b)
		}
		isOdd := must(chance.Run(t.Context(), s, func(d *chance.Dice) bool { return experiment(d)%2 != 0 }))
		if got, want := isOdd.At(true), counts.Chance(func(n int) bool { return n%2 != 0 }); got != want {
			t.Fatalf("%v are odd, want %v", got, want)
		}
	})
}

func TestMomentsAgreeWithGonum(t *testing.T) {
	experiment := func(d *chance.Dice) float64 { return 1e9 + math.Round(100*d.ExpFloat64()) }
	s := chance.Simulation{Trials: 5003, Seed: 2}
	values, n := must(chance.Samples(t.Context(), s, experiment)), float64(s.Trials)
	mean, v := stat.MeanVariance(values, nil)
	want := []float64{mean - 1e9, math.Sqrt(v / n), v, math.Sqrt((stat.Moment(4, values, nil) - math.Pow(stat.Moment(2, values, nil), 2)*(n-3)/(n-1)) / n)}
	for _, m := range []chance.Moments[knightlib.Measure]{
		must(chance.RunMoments(t.Context(), s, experiment)), chance.EstimateMoments(must(chance.Run(t.Context(), s, experiment))),
	} {
		got := []float64{m.Mean.Value - 1e9, m.Mean.StdErr, m.Variance.Value, m.Variance.StdErr}
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a/b-1) < 1e-6 }) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const seeds = 1000
	var means, variances, ofCoin int
	covers := func(m knightlib.Measure, truth float64) bool {
		low, high := m.Interval()
		return low <= truth && truth <= high
	}
	for seed := range seeds {
		m := must(chance.RunMoments(t.Context(), chance.Simulation{Trials: 500, Seed: seed, Workers: 1}, (*chance.Dice).Float64))
		if covers(m.Mean, 0.5) {
			means++
		}
		if covers(m.Variance, 1.0/12) {
			variances++
		}
		coin := must(chance.Run(t.Context(), chance.Simulation{Trials: 500, Seed: seed, Workers: 1}, func(d *chance.Dice) int { return d.IntN(2) }))
		if covers(chance.EstimateMoments(coin).Variance, 0.25) { // its variance is far from normal
			ofCoin++
		}
	}
	if min(means, variances, ofCoin) < 925 || max(means, variances) > 975 { // 3.6 standard errors
		t.Errorf("of %d intervals, %d hold the mean, %d the variance and %d that of a coin", seeds, means, variances, ofCoin)
	}
}

func TestFloatsFollowTheirLaws(t *testing.T) {
	for name, c := range map[string]struct {
		draw func(*chance.Dice) float64
		cdf  func(float64) float64
	}{
		"uniform":     {(*chance.Dice).Float64, distuv.UnitUniform.CDF},
		"normal":      {(*chance.Dice).NormFloat64, distuv.UnitNormal.CDF},
		"exponential": {(*chance.Dice).ExpFloat64, distuv.Exponential{Rate: 1}.CDF},
	} {
		const n = 200_000
		values, gap := must(chance.Samples(t.Context(), chance.Simulation{Trials: n, Seed: 5}, c.draw)), 0.0
		if r := stat.Correlation(values[1:], values[:n-1], nil); math.Abs(r) > 4/math.Sqrt(n) {
			t.Errorf("%s: a trial and the next have the correlation %v", name, r)
		}
		slices.Sort(values)
		for i, v := range values {
			gap = max(gap, math.Abs(c.cdf(v)-float64(i)/n))
		}
		if gap > 1.95/math.Sqrt(n) { // Kolmogorov's bound for one seed in 1,000
			t.Errorf("%s: the samples lie %v from the law", name, gap)
		}
	}
}

func TestMemoryDoesNotFollowTheTrials(t *testing.T) {
	s := chance.Simulation{Trials: 5_000_000, Workers: 2}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(chance.Run(t.Context(), s, die))
	must(chance.RunMoments(t.Context(), s, (*chance.Dice).Float64))
	must(chance.Run(t.Context(), chance.Simulation{Trials: 100_000}, func(d *chance.Dice) int { return d.Perm(10)[0] })) // unless Perm is inlined, 8 MB
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("they allocated %d bytes", used)
	}
}

func TestAnEndlessTrialStopsWithItsContext(t *testing.T) {
	for name, draw := range map[string]func(*chance.Dice){
		"whole": func(d *chance.Dice) { d.IntN(2) },
		"float": func(d *chance.Dice) { d.Float64() },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := chance.Run(ctx, chance.Simulation{Trials: 1e12}, func(d *chance.Dice) int {
			for cancel(); ; runtime.Gosched() {
				draw(d)
			}
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
