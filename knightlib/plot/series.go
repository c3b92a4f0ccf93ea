package plot

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// A Position is a place along the x axis: a number, or a category such as a word or a square.
type Position interface {
	Number | ~string | ~bool | knightlib.Square
}

// Line joins the points (xs[i], ys[i]). Estimates and Measures get a band for their 95% intervals.
func Line[X Position, Y Number](name string, xs []X, ys []Y) Chart {
	return series("Line", figure.Line, "a line chart", name, xs, ys)
}

// Points draws a dot at each (xs[i], ys[i]). Estimates and Measures get whiskers for their 95% intervals.
func Points[X Position, Y Number](name string, xs []X, ys []Y) Chart {
	return series("Points", figure.Points, "a chart of points", name, xs, ys)
}

// Bars draws a bar of height ys[i] at each xs[i]. Estimates and Measures get whiskers for their 95% intervals.
func Bars[X Position, Y Number](name string, xs []X, ys []Y) Chart {
	return series("Bars", figure.Bars, "a bar chart", name, xs, ys)
}

// Band shades the range from low[i] to high[i] along xs.
func Band[X Position, Y Number](name string, xs []X, low, high []Y) Chart {
	l := along(figure.Band, name, xs)
	l.Low, l.High = floats(low), floats(high)
	if len(low) != len(xs) || len(high) != len(xs) {
		return Chart{failed("Band %q: %d xs, but %d low and %d high values", name, len(xs), len(low), len(high))}
	}
	return chart("Band", "a chart of a band", l)
}

// Curve draws the function f from one x to another, as a smooth line without dots.
func Curve(name string, from, to float64, f func(x float64) float64) Chart {
	if f == nil || !(from < to) {
		return Chart{failed("Curve %q: want a function and a range with its lower end first", name)}
	}
	xs := across(from, to)
	return series("Curve", figure.Curve, "a line chart", name, xs, Each(xs, f))
}

// across returns enough evenly spaced xs for a smooth curve. They are rounded,
// so that a function gets the same arguments on every processor.
func across(from, to float64) []float64 {
	const pieces = 160
	digits := chartPrecision.across(from, to)
	return Each(Range(0, pieces), func(i int) float64 { return number.Round(from+(to-from)*float64(i)/pieces, digits) })
}

// Stairs draws a step chart: it keeps each ys[i] from xs[i] until the next x.
func Stairs[X Position, Y Number](name string, xs []X, ys []Y) Chart {
	return series("Stairs", figure.Stairs, "a step chart", name, xs, ys)
}

// Distribution draws a bar for each entry of a map, in the order of its keys.
func Distribution[M ~map[X]Y, X Position, Y Number](name string, values M) Chart {
	xs := slices.SortedFunc(maps.Keys(values), comparePositions)
	return series("Distribution", figure.Bars, "a bar chart", name, xs, Each(xs, func(x X) Y { return values[x] }))
}

func comparePositions[X Position](a, b X) int {
	if s, ok := any(a).(knightlib.Square); ok {
		t, _ := any(b).(knightlib.Square)
		return s.Compare(t)
	}
	if f, ok := asFloat(a); ok {
		g, _ := asFloat(b)
		return cmp.Compare(f, g)
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

// Paths draws many sample paths in one faint colour, which deepens where they
// overlap. Each path starts at x = 0, and they may differ in length.
func Paths[P ~[]Y, Y Number](name string, paths []P) Chart {
	l := figure.Layer{Kind: figure.Paths, Name: name}
	for i, path := range paths {
		values := floats(path)
		if k := slices.IndexFunc(values, infinite); k >= 0 {
			return Chart{failed("Paths %q: the value at index %d of path %d is infinite", name, k, i)}
		}
		if l.Values, l.Lengths = append(l.Values, values...), append(l.Lengths, len(path)); len(l.Values) > figure.MaxValues {
			return Chart{failed("Paths %q: a figure holds at most %s values: draw fewer paths", name, number.Commas(figure.MaxValues))}
		}
	}
	return chart("Paths", "a chart of "+number.Of(len(paths), "path"), l)
}

func infinite(f float64) bool { return math.IsInf(f, 0) }

// HLine draws a level reference line at y.
func HLine[Y Number](name string, y Y) Chart {
	return chart("HLine", "a line chart", figure.Layer{Kind: figure.HLine, Name: name, Values: floats([]Y{y})})
}

// VLine draws an upright reference line at x.
func VLine[X Number](name string, x X) Chart {
	return chart("VLine", "a line chart", figure.Layer{Kind: figure.VLine, Name: name, X: floats([]X{x})})
}

// Intervals draws intervals side by side, numbered from 1, against the true
// value, and marks those that miss it. They may be knightlib.Estimates or values
// of any other type with an Interval method; a dot marks Share if the type has
// that method too, and else the middle.
func Intervals[I interface{ Interval() (low, high float64) }, T Number](intervals []I, truth T) Chart {
	t := toFloat(truth)
	if math.IsNaN(t) {
		return Chart{failed("Intervals: the true value is not a number")}
	}
	cover, miss := figure.Layer{Kind: figure.Intervals}, figure.Layer{Kind: figure.Misses}
	for i, interval := range intervals {
		low, high := interval.Interval()
		if !(low <= high) {
			return Chart{failed("Intervals: interval %d runs from %v to %v", i+1, low, high)}
		}
		middle := (low + high) / 2
		if s, ok := any(interval).(interface{ Share() float64 }); ok {
			middle = s.Share()
		}
		l := &miss
		if low <= t && t <= high {
			l = &cover
		}
		l.X, l.Values = append(l.X, float64(i+1)), append(l.Values, middle)
		l.Low, l.High = append(l.Low, low), append(l.High, high)
		if e, ok := any(interval).(knightlib.Estimate); ok {
			l.Hits, l.Trials = append(l.Hits, e.Hits), append(l.Trials, e.Trials)
		}
	}
	cover.Name, miss.Name = fmt.Sprintf("cover it (%d)", len(cover.X)), fmt.Sprintf("miss it (%d)", len(miss.X))
	what := "a chart of " + number.Of(len(intervals), "interval")
	return HLine("exact value", truth).And(chart("Intervals", what, cover), chart("Intervals", what, miss)).
		styled(func(s *style) { s.what = what })
}

func series[X Position, Y Number](function string, kind figure.LayerKind, what, name string, xs []X, ys []Y) Chart {
	if len(xs) != len(ys) {
		return Chart{failed("%s %q: %d xs, but %d ys", function, name, len(xs), len(ys))}
	}
	l := along(kind, name, xs)
	l.Values = floats(ys)
	for _, y := range ys {
		if uncertain, ok := any(y).(interface{ Interval() (low, high float64) }); ok {
			low, high := uncertain.Interval()
			l.Low, l.High = append(l.Low, low), append(l.High, high)
		}
		if e, ok := any(y).(knightlib.Estimate); ok {
			l.Hits, l.Trials = append(l.Hits, e.Hits), append(l.Trials, e.Trials)
		}
	}
	return chart(function, what, l)
}

// along returns a layer with the positions xs.
func along[X Position](kind figure.LayerKind, name string, xs []X) figure.Layer {
	l := figure.Layer{Kind: kind, Name: name}
	for _, x := range xs {
		if f, ok := asFloat(x); ok {
			l.X = append(l.X, f)
		} else {
			l.Texts = append(l.Texts, fmt.Sprint(x))
		}
	}
	return l
}

func chart(function, what string, l figure.Layer) Chart {
	if i := slices.IndexFunc(l.X, math.IsNaN); i >= 0 {
		return Chart{failed("%s %q: x at index %d is not a number", function, l.Name, i)}
	}
	for _, list := range [][]float64{l.X, l.Values, l.Low, l.High} {
		if i := slices.IndexFunc(list, infinite); i >= 0 {
			return Chart{failed("%s %q: the value at index %d is infinite", function, l.Name, i)}
		}
	}
	return Chart{still(figure.Chart, what, fixed(l))}
}
