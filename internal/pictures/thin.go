package pictures

import (
	"math"
	"slices"

	"example.com/knightbook/internal/protocol/figure"
)

// Without a browser a point takes a tenth of a millisecond or more to draw, so
// a long series first loses the points that would not change its picture.
const (
	thinFrom = 5_000 // points in one series

	// The plot is at most this many pixels of a page wide and high.
	plotWidth, plotHeight = 660, 330
	// dotCell is the side in pixels of a square in which one dot, 4 pixels wide, stands for all.
	dotCell = 2
)

// thin shortens the long series of a figure's charts, and reports whether there were any.
func thin(doc *figure.Document) (changed bool) {
	for _, p := range doc.Panels {
		for i := range p.Layers {
			l := &p.Layers[i]
			if len(l.X) < thinFrom || len(l.Values) != len(l.X) || l.Low != nil {
				continue
			}
			xs, ys := pixels(l.X, p.XLimits, p.LogX, plotWidth), pixels(l.Values, p.Limits, p.LogY, plotHeight)
			var kept []int
			switch l.Kind {
			case figure.Line, figure.Curve, figure.Stairs:
				kept = thinLine(xs, ys)
			case figure.Points:
				kept = thinPoints(xs, ys)
			default:
				continue
			}
			// The ends of the data decide the axes.
			kept = slices.Concat(kept, extremes(xs), extremes(ys))
			slices.Sort(kept)
			kept = slices.Compact(kept)
			l.X, l.Values, changed = pick(l.X, kept), pick(l.Values, kept), true
		}
	}
	return changed
}

// pixels places values along an axis, which spans them unless it has limits.
// One that cannot be drawn becomes NaN.
func pixels(values []float64, limits *[2]float64, log bool, length float64) []float64 {
	scaled := func(v float64) float64 {
		switch {
		case !log:
			return v
		case v > 0:
			return math.Log(v)
		}
		return math.NaN()
	}
	places := make([]float64, len(values))
	for i, v := range values {
		places[i] = scaled(v)
	}
	ends := extremes(places)
	low, high := places[ends[0]], places[ends[1]]
	if limits != nil {
		low, high = scaled(limits[0]), scaled(limits[1])
	}
	for i := range places {
		if low != high {
			places[i] = (places[i] - low) / (high - low) * length
		}
	}
	return places
}

// extremes returns the indices of the least and the greatest number.
func extremes(values []float64) []int {
	least, most := 0, 0
	for i, v := range values {
		if v < values[least] || math.IsNaN(values[least]) {
			least = i
		}
		if v > values[most] || math.IsNaN(values[most]) {
			most = i
		}
	}
	return []int{least, most}
}

// thinLine keeps the first, lowest, highest and last point of each stretch that
// stays in one column of the picture, and every gap.
func thinLine(xs, ys []float64) (kept []int) {
	column := func(i int) float64 { return math.Floor(xs[i]*zoom) + 0*ys[i] } // NaN at a gap, which equals nothing
	for start, end := 0, 1; start < len(xs); start, end = end, end+1 {
		for end < len(xs) && column(end) == column(start) {
			end++
		}
		ends := extremes(ys[start:end])
		kept = append(kept, start, start+ends[0], start+ends[1], end-1)
	}
	return kept
}

// thinPoints keeps the first dot in each cell of a grid.
func thinPoints(xs, ys []float64) (kept []int) {
	taken := map[[2]float64]bool{}
	for i := range xs {
		cell := [2]float64{math.Floor(xs[i] / dotCell), math.Floor(ys[i] / dotCell)}
		if !math.IsNaN(xs[i]+ys[i]) && !taken[cell] {
			taken[cell], kept = true, append(kept, i)
		}
	}
	return kept
}

func pick(values []float64, indices []int) []float64 {
	picked := make([]float64, len(indices))
	for i, index := range indices {
		picked[i] = values[index]
	}
	return picked
}
