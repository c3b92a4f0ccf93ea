package plot

import (
	"math"
	"math/big"
	"reflect"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// A Number is a value that can be drawn. An Estimate or a Measure is drawn
// in a chart with its 95% interval. NaN and a nil pointer are gaps; infinity is an error.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | *big.Int | *big.Rat | knightlib.Estimate | knightlib.Measure
}

// Range returns the integers from first to last, both included, for the x axis
// of a chart. A range that is too long for a figure is cut off just past the
// limit, so that the figure is refused with an error.
func Range(first, last int) []int {
	if last < first {
		return nil
	}
	xs := make([]int, min(uint(last-first), figure.MaxValues)+1)
	for i := range xs {
		xs[i] = first + i
	}
	return xs
}

// Each returns f(x) for each x, for the y axis of a chart.
func Each[X, Y any](xs []X, f func(X) Y) []Y {
	ys := make([]Y, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}

func toFloat[N Number](n N) float64 {
	f, _ := asFloat(n)
	return f
}

func floats[N Number](ns []N) []float64 { return Each(ns, toFloat) }

// asFloat converts a value if it is a Number.
func asFloat(value any) (f float64, ok bool) {
	switch n := value.(type) {
	case knightlib.Estimate:
		return n.Share(), true
	case knightlib.Measure:
		return n.Value, true
	case *big.Rat:
		if f = math.NaN(); n != nil {
			f, _ = n.Float64()
		}
		return f, true
	case *big.Int:
		if f = math.NaN(); n != nil {
			f, _ = n.Float64()
		}
		return f, true
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return number.Float(v), true
	}
	return math.NaN(), false
}
