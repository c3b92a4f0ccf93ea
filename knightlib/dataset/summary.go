package dataset

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Number is what [Summarise] takes from a row. A nil pointer or a NaN is a missing value.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64 |
		*int | *int64 | *float64
}

// A Summary describes the values of one group, as float64. Missing values are
// counted, and have no part in the rest. With no values, Sum is 0 and those after it are NaN.
type Summary[K cmp.Ordered] struct {
	Key     K
	Count   int // of the values that are not missing
	Missing int
	Sum     float64
	Mean    float64
	SD      float64 // the sample's standard deviation, with Count-1 as the divisor; NaN for one value
	Min     float64
	Median  float64 // of an even number of values, the mean of the middle two
	Max     float64
}

// Summaries are in the order of their keys. They go into show.Table as they are.
type Summaries[K cmp.Ordered] []Summary[K]

// Means returns each key's mean, as plot.Distribution takes them.
func (s Summaries[K]) Means() map[K]float64 {
	means := make(map[K]float64, len(s))
	for _, group := range s {
		means[group.Key] = group.Mean
	}
	return means
}

// Summarise groups rows as [GroupBy] does, and describes each group's values.
// The result does not depend on the order of the rows. It is the same on every
// processor, but for the last bits of SD.
func Summarise[Row any, K cmp.Ordered, N Number](rows []Row, key func(Row) K, value func(Row) N) Summaries[K] {
	var summaries Summaries[K]
	for _, group := range GroupBy(rows, key) {
		values := make([]float64, 0, len(group.Rows))
		for _, r := range group.Rows {
			if x := toFloat(value(r)); !math.IsNaN(x) {
				values = append(values, x)
			}
		}
		s := describe[K](values)
		s.Key, s.Missing = group.Key, len(group.Rows)-len(values)
		summaries = append(summaries, s)
	}
	return summaries
}

func toFloat[N Number](n N) float64 {
	switch v := reflect.Indirect(reflect.ValueOf(n)); {
	case !v.IsValid():
		return math.NaN()
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	default:
		return v.Float()
	}
}

// describe sorts the values, of which none is NaN.
//
// It avoids gonum's plain sum, whose order of additions depends on the processor.
// Where values cancel, that would change even the first digit. Given weights, stat adds in order.
func describe[K cmp.Ordered](values []float64) Summary[K] {
	n, nan := len(values), math.NaN()
	s := Summary[K]{Count: n, Mean: nan, SD: nan, Min: nan, Median: nan, Max: nan}
	if n == 0 {
		return s
	}
	slices.Sort(values)
	s.Min, s.Median, s.Max = values[0], values[(n-1)/2]/2+values[n/2]/2, values[n-1]
	ones := slices.Repeat([]float64{1}, n)
	if s.Sum = floats.SumCompensated(values); math.IsNaN(s.Sum) { // as it is with any infinity
		s.Sum = stat.Mean(values, ones)
	}
	s.Mean = min(max(s.Sum/float64(n), s.Min), s.Max)
	switch {
	case n == 1:
	case s.Max-s.Min == 0:
		s.SD = 0
	default:
		s.SD = stat.StdDev(values, ones)
	}
	return s
}
