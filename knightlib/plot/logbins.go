package plot

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
)

// positive returns the samples above 0, which a logarithmic axis can show. Their total stays.
func (s *samples) positive() *samples {
	first, _ := slices.BinarySearch(s.values, math.SmallestNonzeroFloat64)
	skipped := s.before(first)
	return &samples{s.values[first:], Each(s.upTo[first:], func(n int) int { return n - skipped }), s.total, s.whole}
}

// logBins counts values[from:to], and the others that share their bins, in bins
// that are equally wide on a logarithmic axis.
func (s *samples) logBins(from, to int) figure.Layer {
	low, high := s.values[from], s.values[to-1]
	decades := roundWidth(s.suitedWidth(from, to, math.Log10))
	// Edges are short decimals, and so the same on every processor.
	digits := 2 + max(1, int(math.Ceil(-math.Log10(decades)-1e-9)))
	edge := func(i float64) float64 {
		exact := math.Pow(10, min(max(i*decades, -307), 307))
		short, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'e', digits-1, 64), 64)
		return short
	}
	if s.whole { // every bin holds whole periods, and begins half a unit below its first number
		period, decimal := s.period(from, to), edge
		edge = func(i float64) float64 { return max(low+math.Ceil((decimal(i)-low)/period)*period, 1) - 0.5 }
	}
	l := figure.Layer{Whole: s.whole}
	for i := math.Floor(math.Log10(low)/decades) - 1; edge(i) <= high; i++ {
		left, right := edge(i), edge(i+1)
		first, _ := slices.BinarySearch(s.values, left)
		end, _ := slices.BinarySearch(s.values, right)
		if first < end && right > low {
			l.Edges, l.Hits = append(l.Edges, [2]float64{left, right}), append(l.Hits, s.before(end)-s.before(first))
		}
	}
	return s.fromEdges(l)
}

// offZero moves the left edge of the first of some equally wide bins to a value above 0, so that a
// logarithmic axis can show it. The bin still holds the least sample.
func (s *samples) offZero(even figure.Layer) figure.Layer {
	half := even.Width / 2
	if even.X[0] > half {
		return even
	}
	l := figure.Layer{Whole: s.whole, Hits: even.Hits}
	for _, middle := range even.X {
		l.Edges = append(l.Edges, [2]float64{number.Round(middle-half, number.MaxDigits), number.Round(middle+half, number.MaxDigits)})
	}
	if l.Edges[0][0] = 0.5; !s.whole {
		l.Edges[0][0] = roundWidth(min(s.values[0]/2, even.Width/10))
	}
	return s.fromEdges(l)
}

// fromEdges gives bins that have edges and hits their places and heights.
func (s *samples) fromEdges(l figure.Layer) figure.Layer {
	for i, bin := range l.Edges {
		l.X, l.Values = append(l.X, middleOf(bin, s.whole)), append(l.Values, float64(l.Hits[i])/float64(s.total)/(bin[1]-bin[0]))
	}
	return l
}

// middleOf returns the middle of a bin on a logarithmic axis, or its only whole number.
func middleOf(bin [2]float64, whole bool) float64 {
	if whole && bin[1]-bin[0] == 1 {
		return bin[0] + 0.5
	}
	return math.Sqrt(bin[0]) * math.Sqrt(bin[1])
}

// notingLeftOut adds to a frame's note how many samples its histograms cannot show on a logarithmic axis.
func notingLeftOut(f frame) frame {
	leftOut := 0
	for _, s := range f {
		if s.kind == figure.Histogram {
			shown, _ := slices.BinarySearch(s.samples.values, math.SmallestNonzeroFloat64)
			leftOut += s.samples.before(shown)
		}
	}
	if leftOut == 0 {
		return f
	}
	return slices.Concat(f, frame{lazy(figure.Note, func(st style) (figure.Layer, error) {
		text := fmt.Sprintf("The axis has no place for %s at 0 or below.", number.Of(leftOut, "sample"))
		for _, s := range slices.Backward(f) {
			if s.kind == figure.Note {
				own, err := s.layer(st)
				own.Name += "\n" + text
				return own, err
			}
		}
		return figure.Layer{Kind: figure.Note, Name: text}, nil
	})})
}
