package number

import (
	"math"
	"reflect"
	"slices"
	"strconv"
)

const (
	// MaxDigits is how many significant digits every float64 holds.
	MaxDigits = 15
	// noise is the relative difference that the order of a sum, or another
	// processor, can make. Values that are closer count as equal.
	noise = 1e-13
)

// Float returns the value of a float. A float32 is taken as the decimal that it
// prints as, since widening 0.1 to 0.10000000149 would invent digits.
func Float(v reflect.Value) float64 {
	if v.Kind() != reflect.Float32 {
		return v.Float()
	}
	f, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
	return f
}

// Round keeps so many significant digits of f. It keeps all of its whole part
// as long as a float64 does, so that no digit is turned into a 0.
func Round(f float64, digits int) float64 {
	size := math.Abs(f)
	if size <= 1<<53 && f == math.Trunc(f) {
		return f
	}
	if size <= 1<<53 && size >= math.Pow10(digits-1) {
		return math.RoundToEven(f)
	}
	var buffer [32]byte
	if r, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], f, 'e', digits-1, 64)), 64); err == nil {
		return r
	}
	return f
}

// Extent returns the least and the greatest value other than NaN. If there are none, low > high.
func Extent(lists ...[]float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, list := range lists {
		for _, v := range list {
			if !math.IsNaN(v) {
				low, high = min(low, v), max(high, v)
			}
		}
	}
	return low, high
}

// Resolving returns how many significant digits the numbers from low to high
// need so that their range has fine digits of its own, or 0 if there is no range.
// From 1000 to 1002 with 2 fine digits, that is 5.
func Resolving(low, high float64, fine int) int {
	size, span := max(math.Abs(low), math.Abs(high)), high-low
	if !(span > noise*size) || math.IsInf(span, 0) {
		return 0
	}
	shared := 0
	for ; span*1.000001 < size; span *= 10 { // the margin keeps the last bits from deciding
		shared++
	}
	return min(shared+fine, MaxDigits)
}

// Apart returns the fewest significant digits, from least up, that keep typed
// or measured values apart. Those are short decimals, such as 1700000000.1. The
// results of a long computation are not, and get least: their last digits differ
// between processors.
func Apart(values []float64, least int) int {
	longer := false
	for _, v := range values {
		if math.Abs(Round(v, MaxDigits-1)-v) > 2.3e-16*math.Abs(v) {
			return least
		}
		longer = longer || math.Abs(Round(v, least)-v) > noise*math.Abs(v)
	}
	if !longer {
		return least
	}
	sorted := slices.Sorted(slices.Values(values))
	merges := func(digits int) bool {
		for i := 1; i < len(sorted); i++ {
			a, b := sorted[i-1], sorted[i]
			if b-a > noise*math.Abs(b) && Round(a, digits) == Round(b, digits) {
				return true
			}
		}
		return false
	}
	digits := least
	for digits < MaxDigits && merges(digits) {
		digits++
	}
	return digits
}
