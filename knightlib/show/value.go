package show

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/text/number"
)

// format writes one cell of a table. Floats keep so many significant digits, wherever in the value they lie.
func format(value any, digits int) string {
	return writer{float: func(f float64) string { return formatFloat(f, digits) }}.cell(value)
}

// floatsAmong returns the plain numbers that the values are, or hold.
func floatsAmong(values []any) (floats []float64) {
	note := func(f float64) string {
		floats = append(floats, f)
		return ""
	}
	for _, value := range values {
		if v := reflect.ValueOf(value); v.CanInt() {
			note(float64(v.Int()))
		} else {
			writer{float: note}.cell(value)
		}
	}
	return floats
}

func formatFloat(f float64, digits int) string {
	size := math.Abs(number.Round(f, digits))
	if !(1e4 <= size && size < 1e15) {
		return strconv.FormatFloat(f, 'g', digits, 64)
	}
	if math.Abs(f) >= 1e5 { // keep two decimals, or it would look like a whole number
		digits = min(max(digits, len(strconv.FormatInt(int64(math.Abs(f)), 10))+2), number.MaxDigits)
	}
	return number.InText(strconv.FormatFloat(number.Round(f, digits), 'f', -1, 64))
}

// A writer lays out a value as fmt.Sprint does, but has its own way with numbers.
type writer struct {
	float    func(float64) string
	followed bool // a pointer led here. No second one is followed, as it may lead round in a circle.
}

func (w writer) cell(value any) string {
	v := reflect.ValueOf(value)
	if value == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return ""
	}
	return w.write(v)
}

func (w writer) write(v reflect.Value) string {
	if (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return "<nil>"
	}
	if v.CanInterface() {
		switch value := v.Interface().(type) {
		case *big.Rat:
			if value != nil {
				return value.RatString()
			}
		case *big.Int:
			return number.InText(value.String())
		case fmt.Stringer, fmt.Formatter, error:
			return fmt.Sprint(value)
		}
	}
	var parts []string
	switch v.Kind() {
	case reflect.Interface:
		return w.write(v.Elem())
	case reflect.Pointer:
		if w.followed {
			return "…"
		}
		w.followed = true
		return w.write(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, w.write(v.Field(i)))
		}
		return "{" + strings.Join(parts, " ") + "}"
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			parts = append(parts, w.write(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Map:
		for _, entry := range sortedEntries(v) {
			parts = append(parts, w.write(entry[0])+":"+w.write(entry[1]))
		}
		return "map[" + strings.Join(parts, " ") + "]"
	case reflect.Float32, reflect.Float64:
		return w.float(number.Float(v))
	case reflect.Complex64, reflect.Complex128:
		re, im := w.float(real(v.Complex())), w.float(imag(v.Complex()))
		return "(" + re + strings.Replace("+"+strings.TrimPrefix(im, "+"), "+-", "-", 1) + "i)"
	}
	if v.CanInt() || v.CanUint() {
		return number.InText(fmt.Sprint(v))
	}
	return fmt.Sprint(v)
}

// sortedEntries returns the keys of a map in order, each with its value.
func sortedEntries(m reflect.Value) (entries [][2]reflect.Value) {
	for key, value := range m.Seq2() {
		entries = append(entries, [2]reflect.Value{key, value})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
	return entries
}

// compareKeys orders numbers by size, structs field by field, and all else by its text.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.Struct:
		order := 0
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
		return order
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}
