package plot

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/knightbook/internal/protocol/figure"
)

// Bins sets the width of the bins of the chart's histograms. Their edges are its
// multiples. Whole numbers need a whole width, and 1 gives each its own bar.
func (c Chart) Bins(width float64) Chart {
	if !(width > 0) || infinite(width) {
		return Chart{c.f.fail("Bins: want a width above 0, got %v", width)}
	}
	found := false
	f := c.f.replaced(figure.Chart, func(old *source) *source {
		found = found || old.kind == figure.Histogram
		return &source{old.kind, func(st style) (figure.Layer, error) {
			if st.binWidth == 0 { // otherwise a later call of Bins has set it, and wins
				st.binWidth = width
			}
			return old.layer(st)
		}, old.samples}
	})
	if !found {
		f = f.fail("Bins: the chart has no histogram")
	}
	return Chart{f}
}

// histogram counts the samples in bins. It leaves out those that are empty or out of view.
func (s *samples) histogram(st style) (figure.Layer, error) {
	l := figure.Layer{Width: st.binWidth, Whole: s.whole}
	if st.LogX {
		s = s.positive()
	}
	from, to := s.within(st.XLimits)
	if from == to {
		return l, nil
	}
	low, high := s.values[from], s.values[to-1]
	switch {
	case l.Width == 0 && st.LogX && high >= 2*low && low >= 1e-300 && !s.barEach(from, to):
		return s.logBins(from, to), nil
	case l.Width == 0:
		l.Width = s.binWidth(from, to)
	case s.whole && l.Width != math.Trunc(l.Width):
		return l, fmt.Errorf("plot.Bins: the samples are whole numbers, so the width must be one too, not %v", l.Width)
	case l.Width < narrowest(low, high) && !s.whole:
		return l, fmt.Errorf("plot.Bins: a width of %v is too small for samples from %v to %v", l.Width, low, high)
	}
	binOf := func(v float64) float64 {
		// 0.3 lies in the bin that starts at 0.3, though 0.3/0.1 is a little under 3.
		q := v / l.Width
		return math.Floor(q + float64(1e-15*math.Abs(q)))
	}
	first, last := binOf(low), binOf(high)
	for i, v := range s.values {
		bin := binOf(v)
		if bin < first || bin > last {
			continue
		}
		middle := (bin + 0.5) * l.Width
		if s.whole {
			middle = bin*l.Width + (l.Width-1)/2
		}
		if n := len(l.X); n == 0 || l.X[n-1] != middle {
			l.X, l.Hits = append(l.X, middle), append(l.Hits, 0)
		}
		l.Hits[len(l.Hits)-1] += s.upTo[i] - s.before(i)
	}
	l.Values = Each(l.Hits, func(n int) float64 { return float64(n) / float64(s.total) / l.Width })
	if st.LogX {
		l = s.offZero(l)
	}
	return l, nil
}

// narrowest is the least width that a float64 can place between low and high.
func narrowest(low, high float64) float64 { return max(1e-13*max(-low, high), 1e-300) }

// mostBars is about the most bins that a histogram chooses, unless each holds one whole number.
const mostBars = 120

// barEach reports whether values[from:to] are whole numbers that get a bar each.
func (s *samples) barEach(from, to int) bool {
	const mostWholeBars, perWholeBar = 1000, 20
	span, n := s.values[to-1]-s.values[from], s.upTo[to-1]-s.before(from)
	return s.whole && (span <= mostBars || span <= mostWholeBars && float64(n) >= perWholeBar*span)
}

// binWidth chooses a round width for values[from:to].
func (s *samples) binWidth(from, to int) float64 {
	low, high := s.values[from], s.values[to-1]
	if s.barEach(from, to) {
		return 1
	}
	if high-low <= narrowest(low, high) {
		return roundWidth(max(math.Abs(high)/10, narrowest(low, high)))
	}
	width := roundWidth(max(s.suitedWidth(from, to, func(v float64) float64 { return v }), narrowest(low, high)))
	if !s.whole {
		return width
	}
	period := s.period(from, to)
	return math.Ceil(width/period) * period
}

// suitedWidth returns the narrower of Sturges's rule and that of Freedman and
// Diaconis, for values[from:to] as they are placed along an axis.
func (s *samples) suitedWidth(from, to int, place func(float64) float64) float64 {
	span, n := place(s.values[to-1])-place(s.values[from]), s.upTo[to-1]-s.before(from)
	quartile := func(k int) float64 {
		i, _ := slices.BinarySearch(s.upTo, s.before(from)+(n*k+3)/4)
		return place(s.values[i])
	}
	width := span / (math.Log2(float64(n)) + 1)
	if between := quartile(3) - quartile(1); between > 0 {
		width = min(width, 2*between/math.Cbrt(float64(n)))
	}
	return max(width, span/mostBars)
}

// period returns the greatest common divisor of the gaps between the whole numbers values[from:to],
// or 1 if that is over a tenth of their range. Times of return, for one, are all even, and bins
// of odd width would be high and low in turn.
func (s *samples) period(from, to int) float64 {
	low, period := s.values[from], 0
	for _, v := range s.values[from:to] {
		for a := int(v - low); a != 0; {
			period, a = a, period%a
		}
	}
	if float64(period) > (s.values[to-1]-low)/10 {
		return 1
	}
	return float64(period)
}

// roundWidth returns the nearest of 1, 2, 5, 10, 20 and so on, or of their tenths.
func roundWidth(width float64) float64 {
	text := strconv.FormatFloat(width, 'e', 2, 64) // as 3.14e-02
	leading, _ := strconv.ParseFloat(text[:4], 64)
	i, _ := slices.BinarySearch([]float64{1.3, 3, 7}, leading)
	round, _ := strconv.ParseFloat([]string{"1", "2", "5", "10"}[i]+text[4:], 64)
	return round
}

// nameHeights names the y axis of a histogram, unless the author has.
func nameHeights(p *figure.Panel) {
	if p.YName != "" {
		return
	}
	for _, l := range p.Layers {
		if l.Kind == figure.Histogram && (l.Width != 0 || l.Edges != nil) {
			if p.YName = "share of samples"; !l.Whole || l.Width != 1 {
				p.YName = "density"
				return
			}
		}
	}
}
