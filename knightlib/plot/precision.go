package plot

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
)

// A precision says how many significant digits a figure keeps. The last bits of
// a float differ between processors, and saved figures must not; but values that
// a picture could tell apart must stay apart.
type precision struct {
	least int // digits of every value
	fine  int // digits of the range that the values span
}

var (
	chartPrecision = precision{least: 8, fine: 5}
	heatPrecision  = precision{least: 5, fine: 3}
)

// The fewest significant digits of a float on a square or in a list, and on a slider.
const labelDigits, stepDigits = 3, 6

// across returns the digits for values from low to high.
func (p precision) across(low, high float64) int {
	return max(p.least, number.Resolving(low, high, p.fine))
}

// roundValues rounds the numbers of a panel's layers.
func roundValues(p *figure.Panel) {
	ys := func(l *figure.Layer) []*[]float64 {
		return []*[]float64{(*[]float64)(&l.Values), (*[]float64)(&l.Low), (*[]float64)(&l.High)}
	}
	if p.Kind == figure.Diagram {
		heatPrecision.round(p, p.Limits, func(l *figure.Layer) []*[]float64 {
			if l.Kind != figure.Heat {
				return nil
			}
			return ys(l)
		})
		return
	}
	chartPrecision.round(p, p.Limits, ys)
	chartPrecision.round(p, p.XLimits, func(l *figure.Layer) []*[]float64 { return []*[]float64{&l.X} })
}

// round rounds the lists that lie along one axis. A layer gets the digits that
// it needs by itself, in any of its frames, or between the axis's limits.
func (p precision) round(panel *figure.Panel, limits *[2]float64, lists func(*figure.Layer) []*[]float64) {
	n := len(panel.Layers)
	lows, highs, digits := make([]float64, n), make([]float64, n), make([]int, n)
	for i := range n {
		own := Each(lists(&panel.Layers[i]), func(list *[]float64) []float64 { return *list })
		lows[i], highs[i] = number.Extent(own...)
		digits[i] = p.across(lows[i], highs[i])
		if limits != nil {
			digits[i] = max(digits[i], p.across(limits[0], limits[1]))
		}
		for _, list := range own {
			digits[i] = number.Apart(list, digits[i])
		}
	}
	for _, together := range append([][]int{Range(0, n-1)}, panel.Frames...) {
		low, high := math.Inf(1), math.Inf(-1)
		for _, i := range together {
			low, high = min(low, lows[i]), max(high, highs[i])
		}
		for _, i := range together {
			digits[i] = max(digits[i], p.across(low, high))
		}
	}
	for i := range n {
		for _, list := range lists(&panel.Layers[i]) {
			*list = Each(*list, func(f float64) float64 { return number.Round(f, digits[i]) })
		}
		if digits[i] > p.least {
			panel.Digits = max(panel.Digits, digits[i])
		}
	}
}

// limits checks and rounds the ends of an axis, for the method of the given name.
func limits(method string, low, high float64) (*[2]float64, error) {
	digits := chartPrecision.across(low, high)
	low, high = number.Round(low, digits), number.Round(high, digits)
	if !(low < high) || infinite(high-low) {
		return nil, fmt.Errorf("plot.%s: want finite limits with the lower first, got %v and %v", method, low, high)
	}
	return &[2]float64{low, high}, nil
}

// labelsOf writes values as text. Floats get at least so many significant digits.
func labelsOf[T any](values []T, least int) []string {
	numbers := Each(values, func(v T) float64 {
		f, _ := asFloat(v)
		return f
	})
	low, high := number.Extent(numbers)
	digits := max(least, number.Resolving(low, high, 1))
	return Each(values, func(v T) string { return label(v, digits) })
}

func label(value any, digits int) string {
	f, isNumber := asFloat(value)
	if value == nil || isNumber && math.IsNaN(f) {
		return ""
	}
	switch v := value.(type) {
	case *big.Rat:
		return v.RatString()
	case fmt.Stringer:
		return fmt.Sprint(v)
	}
	switch size := math.Abs(f); {
	case !reflect.ValueOf(value).CanFloat():
		return fmt.Sprint(value)
	case 100 <= size && size < 1e15:
		return strconv.FormatFloat(number.Round(f, digits), 'f', -1, 64)
	}
	return strconv.FormatFloat(f, 'g', digits, 64)
}
