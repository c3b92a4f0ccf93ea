package plot_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/knightlib/plot"
)

var spreadWaits = []float64{0.5, 1.5, 1.7, 2.2, 3.1, 8.5, 20.5, 70.1, 300.3}

func edgesOf(l figure.Layer) [][2]float64 {
	if l.Edges != nil {
		return l.Edges
	}
	return plot.Each(l.X, func(x float64) [2]float64 { return [2]float64{x - l.Width/2, x + l.Width/2} })
}

func TestALogHistogramHoldsEveryPositiveSample(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := rapid.Bool().Draw(t, "whole")
		scale, decades := rapid.SampledFrom([]float64{1e-9, 1, 1000}).Draw(t, "scale"), rapid.SampledFrom([]float64{0.1, 1, 3, 9}).Draw(t, "decades")
		samples := plot.Each(rapid.SliceOfN(rapid.IntRange(-50, 1000), 1, 200).Draw(t, "samples"), func(k int) float64 {
			v := 1.000123 * scale * math.Pow(10, decades*float64(k)/1000)
			if k < 0 {
				v = float64(k%2) * scale
			}
			if whole {
				return 2 * math.Round(v)
			}
			return v
		})
		chart := plot.Histogram("", samples).LogX()
		if rapid.Bool().Draw(t, "own width") {
			chart = chart.Bins(50)
		}
		l, positive := layersOf(t, chart)[0], slices.DeleteFunc(slices.Clone(samples), func(v float64) bool { return v <= 0 })
		total := 0
		for i, bin := range edgesOf(l) {
			want := 0
			for _, v := range positive {
				if bin[0] <= v && v < bin[1] {
					want++
				}
			}
			area := l.Values[i] * (bin[1] - bin[0]) * float64(len(samples))
			if bin[0] <= 0 || l.X[i] <= bin[0] || l.X[i] >= bin[1] || l.Hits[i] != want || math.Abs(area/float64(want)-1) > 1e-4 {
				t.Fatalf("the bin %v at %v counts %d samples and has the area of %v, want %d", bin, l.X[i], l.Hits[i], area, want)
			}
			total += want
		}
		if total != len(positive) {
			t.Fatalf("the bins hold %d of %d samples", total, len(positive))
		}
	})
}

func TestLogBinsLookAlike(t *testing.T) {
	want := [][2]float64{{0.316, 1}, {1, 3.16}, {3.16, 10}, {10, 31.6}, {31.6, 100}, {100, 316}}
	if l := layersOf(t, plot.Histogram("", spreadWaits).LogX())[0]; !slices.Equal(l.Edges, want) || !slices.Equal(l.Hits, []int{1, 4, 1, 1, 1, 1}) {
		t.Errorf("the bins %v hold %v", l.Edges, l.Hits)
	}
	for _, ends := range [][]float64{{1e-300, 1e300}, {5e-324, 1}, {1e-300, 2e-300}} {
		if l := layersOf(t, plot.Histogram("", ends).LogX())[0]; len(l.X) != 2 {
			t.Errorf("%v are in the bins %v", ends, edgesOf(l))
		}
	}
}

func TestALogHistogramMatchesItsLaw(t *testing.T) {
	evens := plot.Each(plot.Range(1, 4999), func(i int) int { return 2 * i })
	layers := layersOf(t, plot.Histogram("", evens).Law("", func(k int) float64 { return float64(1-k%2) / 4999 }).LogX())
	if bars, dots := layers[0], layers[1]; bars.Edges == nil || !slices.Equal(bars.X, dots.X) || !slices.Equal(bars.Values, dots.Values) || slices.Min(bars.Values) != slices.Max(bars.Values) {
		t.Errorf("the bars are %v and the law is %v", bars.Values, dots.Values)
	}

	// The density of 10^(4u), for a uniform u.
	density := func(x float64) float64 { return 1 / (4 * math.Ln10 * x) }
	samples := draws(50_000, func(r *rand.Rand) float64 { return math.Pow(10, 4*r.Float64()) })
	layers = layersOf(t, plot.Histogram("", samples).Law("", density).LogX())
	for i, x := range layers[0].X {
		if got := layers[0].Values[i]; math.Abs(got/density(x)-1) > 5/math.Sqrt(float64(layers[0].Hits[i])) {
			t.Errorf("at %v the bar is %v high, and the density is %v", x, got, density(x))
		}
	}
	if xs := layers[1].X; xs[0] != 1 || xs[len(xs)/2] != 100 || xs[len(xs)-1] != 10_000 {
		t.Errorf("the law is not drawn evenly along the axis: %v", xs)
	}
}

func TestSamplesThatALogAxisCannotShowAreCounted(t *testing.T) {
	chart := plot.Histogram("", []int{-1, 0, 0, 1, 5}).LogX()
	for want, c := range map[string]plot.Chart{
		"The axis has no place for 3 samples at 0 or below.":        chart,
		"Mine.\nThe axis has no place for 3 samples at 0 or below.": chart.Note("Mine."),
	} {
		if layers := layersOf(t, c); layers[len(layers)-1].Name != want || !slices.Equal(layers[0].Values, []float64{0.2, 0.2}) {
			t.Errorf("got %+v", layers)
		}
	}
}
