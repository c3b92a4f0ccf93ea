package plot

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// Histogram counts samples in bins that suit their number and spread.
//
// Whole numbers get a bar each, whose height is their share of the samples,
// unless the bars would be too many. Otherwise a bar's area is its share. Either
// way the heights match those of the exact law: see [Chart.Law].
//
// Under [Chart.LogX] the bins widen along the axis, so that they look alike, and
// a bar's height is still its share divided by its width. Samples at 0 and below
// have no place there; a line under the chart counts them.
func Histogram[N Number](name string, values []N) Chart {
	s, err := tally(floats(values))
	if err != nil {
		return Chart{failed("Histogram %q: %w", name, err)}
	}
	return s.chart(figure.Histogram, "a histogram", name, s.histogram)
}

// Waits is the [Histogram] of simulated waiting times. Its shares are of all
// trials, those that never arrived included.
func Waits(name string, times knightlib.Times) Chart {
	s := &samples{total: times.Trials, whole: true}
	for turn, n := range times.ByTurn {
		if n > 0 {
			s.add(float64(turn), n)
		}
	}
	if len(s.values) == 0 || s.total < s.upTo[len(s.upTo)-1] {
		return Chart{failed("Waits %q: no trial arrived, or more than there were", name)}
	}
	return s.chart(figure.Histogram, "a histogram", name, s.histogram)
}

// ECDF draws the empirical distribution function: at each x, the share of the
// samples that are at most x. It leaves out steps that are too small to see, and
// is never more than 1/2,000 too low.
func ECDF[N Number](name string, values []N) Chart {
	s, err := tally(floats(values))
	if err != nil {
		return Chart{failed("ECDF %q: %w", name, err)}
	}
	return s.chart(figure.Stairs, "a distribution function", name, s.stairs)
}

// samples are counted values.
type samples struct {
	values []float64 // distinct and rising
	upTo   []int     // how many are at most each value
	total  int
	whole  bool
}

// tally sorts and counts values.
func tally(values []float64) (*samples, error) {
	if len(values) == 0 {
		return nil, errors.New("there are no samples")
	}
	if i := slices.IndexFunc(values, func(v float64) bool { return math.IsNaN(v) || infinite(v) }); i >= 0 {
		return nil, fmt.Errorf("the sample at index %d is %v", i, values[i])
	}
	slices.Sort(values)
	if low, high := values[0], values[len(values)-1]; max(-low, high) > 1e300 {
		return nil, fmt.Errorf("the samples run from %v to %v, and must lie within ±1e300", low, high)
	}
	s := &samples{total: len(values), whole: true}
	for _, v := range values {
		s.add(v, 1)
		s.whole = s.whole && v == math.Trunc(v) && math.Abs(v) < 1e14
	}
	return s, nil
}

// add counts n samples of a value that is not below any before it.
func (s *samples) add(value float64, n int) {
	last := len(s.values) - 1
	if last >= 0 && s.values[last] == value {
		s.upTo[last] += n
		return
	}
	s.values, s.upTo = append(s.values, value), append(s.upTo, s.before(last+1)+n)
}

// before returns how many samples are less than values[i].
func (s *samples) before(i int) int {
	if i == 0 {
		return 0
	}
	return s.upTo[i-1]
}

func (s *samples) chart(kind figure.LayerKind, what, name string, layer func(style) (figure.Layer, error)) Chart {
	named := (&source{kind, layer, s}).edited(func(l *figure.Layer) { l.Kind, l.Name, l.Total = kind, name, s.total })
	return Chart{still(figure.Chart, what+" of "+number.Of(s.total, "sample"), named)}
}

func (s *samples) stairs(st style) (l figure.Layer, _ error) {
	from, to := s.within(st.XLimits)
	from, to = max(from-1, 0), min(to+1, len(s.values)) // the steps that lead in and out
	kept := 0
	for i := from; i < to; i++ {
		// Steps are finer in the tails, which a logarithmic axis enlarges.
		least := min((s.upTo[to-1]-s.before(from))/2000, min(s.upTo[i], s.total-s.upTo[i])/50)
		if i == from || i == to-1 || s.upTo[i]-kept >= least {
			kept = s.upTo[i]
			l.X, l.Values, l.Hits = append(l.X, s.values[i]), append(l.Values, float64(kept)/float64(s.total)), append(l.Hits, kept)
		}
	}
	return l, nil
}

// within returns the indices of the values that lie between limits, which may be nil.
func (s *samples) within(limits *[2]float64) (from, to int) {
	if limits == nil {
		return 0, len(s.values)
	}
	from, _ = slices.BinarySearch(s.values, limits[0])
	to, _ = slices.BinarySearch(s.values, math.Nextafter(limits[1], math.Inf(1)))
	return from, to
}
