package pictures

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/knightbook/internal/protocol/figure"
)

func thinned(kind figure.LayerKind, style figure.Style, xs, ys []float64) figure.Layer {
	doc := figure.Document{Panels: []figure.Panel{{Style: style, Layers: []figure.Layer{{Kind: kind, X: xs, Values: ys}}}}}
	thin(&doc)
	return doc.Panels[0].Layers[0]
}

func TestAThinnedLineKeepsItsSpikesAndGaps(t *testing.T) {
	const n = 200_000
	xs, ys := make([]float64, n), make([]float64, n)
	for i := range xs {
		xs[i], ys[i] = float64(i), math.Sin(float64(i)/9000)
	}
	ys[777], ys[60_001], ys[123_456] = 0.9, math.NaN(), -0.9
	l := thinned(figure.Line, figure.Style{}, xs, ys)
	for _, x := range []float64{0, 777, 60_000, 60_001, 60_002, 123_456, n - 1} {
		if !slices.Contains(l.X, x) {
			t.Errorf("the point at %v is lost", x)
		}
	}
	if len(l.X) > 4*zoom*plotWidth || !slices.IsSorted(l.X) {
		t.Errorf("%d points are left, or their order is lost", len(l.X))
	}
	zoomed := thinned(figure.Line, figure.Style{XLimits: &[2]float64{100, 200}}, xs, ys)
	if i := slices.Index(zoomed.X, 100); i < 0 || zoomed.X[i+100] != 200 {
		t.Error("within narrow limits, every point shows and must be kept")
	}
}

func TestEveryDotStaysCovered(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	xs, ys := make([]float64, 100_000), make([]float64, 100_000)
	for i := range xs {
		xs[i], ys[i] = math.Exp(3*rng.NormFloat64()), rng.NormFloat64()
	}
	l := thinned(figure.Points, figure.Style{LogX: true}, xs, ys)
	if len(l.X) > len(xs)/4 || slices.Max(l.X) != slices.Max(xs) || slices.Min(l.Values) != slices.Min(ys) {
		t.Fatalf("%d dots are left, or the range has changed", len(l.X))
	}
	across, up := math.Log(slices.Max(xs)/slices.Min(xs))/plotWidth, (slices.Max(ys)-slices.Min(ys))/plotHeight
	for i := len(xs) - 200; i < len(xs); i++ {
		nearest := math.Inf(1)
		for k := range l.X {
			nearest = min(nearest, math.Hypot(math.Log(l.X[k]/xs[i])/across, (l.Values[k]-ys[i])/up))
		}
		if nearest > 3 {
			t.Errorf("dot %d is %.1f pixels from any that is drawn", i, nearest)
		}
	}
}
