package plot

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/knightbook/knightlib"
)

// A Chart is one or more series against two axes, perhaps animated.
//
// A series is known by its name. Series of one name share a colour and an entry
// in the key. The first name that holds the word "simulated" is always blue, and
// the first that holds "exact" always orange.
type Chart struct{ f figure }

// A Position is a place along the x axis: a number, or a category such as a word or a square.
type Position interface {
	Number | ~string | knightlib.Square
}

// Line joins the points (xs[i], ys[i]). Estimates get a band for their 95% intervals.
func Line[X Position, Y Number](name string, xs []X, ys []Y) Chart {
	return series("Line", "line", "a line chart", name, xs, ys)
}

// Points draws a dot at each (xs[i], ys[i]). Estimates get whiskers for their 95% intervals.
func Points[X Position, Y Number](name string, xs []X, ys []Y) Chart {
	return series("Points", "points", "a chart of points", name, xs, ys)
}

// Bars draws a bar of height ys[i] at each xs[i]. Estimates get whiskers for their 95% intervals.
func Bars[X Position, Y Number](name string, xs []X, ys []Y) Chart {
	return series("Bars", "bars", "a bar chart", name, xs, ys)
}

// Band shades the range from low[i] to high[i] along xs.
func Band[X Position, Y Number](name string, xs []X, low, high []Y) Chart {
	l := along("band", name, xs)
	l.Low, l.High = floats(low), floats(high)
	if len(low) != len(xs) || len(high) != len(xs) {
		return Chart{failed("Band %q: %d xs, but %d low and %d high values", name, len(xs), len(low), len(high))}
	}
	return chart("Band", "a chart of a band", l)
}

// Curve draws the function f from one x to another, as a smooth line without dots.
func Curve(name string, from, to float64, f func(x float64) float64) Chart {
	const pieces = 160
	if f == nil || !(from < to) {
		return Chart{failed("Curve %q: want a function and a range with its lower end first", name)}
	}
	xs := Each(Range(0, pieces), func(i int) float64 { return round(from+(to-from)*float64(i)/pieces, chartDigits) })
	return series("Curve", "curve", "a line chart", name, xs, Each(xs, f))
}

// HLine draws a level reference line at y.
func HLine[Y Number](name string, y Y) Chart {
	return chart("HLine", "a line chart", layer{Kind: "hline", Name: name, Values: floats([]Y{y})})
}

// VLine draws an upright reference line at x.
func VLine[X Number](name string, x X) Chart {
	return chart("VLine", "a line chart", layer{Kind: "vline", Name: name, X: floats([]X{x})})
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
	cover, miss := layer{Kind: "intervals"}, layer{Kind: "misses"}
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
		l.X, l.Values = append(l.X, float64(i+1)), append(l.Values, round(middle, chartDigits))
		l.Low, l.High = append(l.Low, round(low, chartDigits)), append(l.High, round(high, chartDigits))
		if e, ok := any(interval).(knightlib.Estimate); ok {
			l.Hits, l.Trials = append(l.Hits, e.Hits), append(l.Trials, e.Trials)
		}
	}
	cover.Name, miss.Name = fmt.Sprintf("cover it (%d)", len(cover.X)), fmt.Sprintf("miss it (%d)", len(miss.X))
	what := "a chart of " + count(len(intervals), "interval")
	return HLine("exact value", truth).And(chart("Intervals", what, cover), chart("Intervals", what, miss)).
		styled(func(s *style) { s.what = what })
}

func series[X Position, Y Number](function, kind, what, name string, xs []X, ys []Y) Chart {
	if len(xs) != len(ys) {
		return Chart{failed("%s %q: %d xs, but %d ys", function, name, len(xs), len(ys))}
	}
	l := along(kind, name, xs)
	l.Values = floats(ys)
	if estimates, ok := any(ys).([]knightlib.Estimate); ok {
		for _, e := range estimates {
			low, high := e.Interval()
			l.Low, l.High = append(l.Low, round(low, chartDigits)), append(l.High, round(high, chartDigits))
			l.Hits, l.Trials = append(l.Hits, e.Hits), append(l.Trials, e.Trials)
		}
	}
	return chart(function, what, l)
}

// along returns a layer with the positions xs.
func along[X Position](kind, name string, xs []X) layer {
	l := layer{Kind: kind, Name: name}
	for _, x := range xs {
		if f, ok := asFloat(x); ok {
			l.X = append(l.X, round(f, chartDigits))
		} else {
			l.Texts = append(l.Texts, fmt.Sprint(x))
		}
	}
	return l
}

func floats[N Number](ns []N) numbers {
	return Each(ns, func(n N) float64 { return round(toFloat(n), chartDigits) })
}

func chart(function, what string, l layer) Chart {
	if i := slices.IndexFunc(l.X, math.IsNaN); i >= 0 {
		return Chart{failed("%s %q: x at index %d is not a number", function, l.Name, i)}
	}
	for _, list := range []numbers{l.X, l.Values, l.Low, l.High} {
		if i := slices.IndexFunc(list, func(f float64) bool { return math.IsInf(f, 0) }); i >= 0 {
			return Chart{failed("%s %q: the value at index %d is infinite", function, l.Name, i)}
		}
	}
	return Chart{still(style{Kind: "chart", what: what}, fixed(l))}
}

// checkAxes finds series that cannot stand on their panel's axes.
func checkAxes(panels []*panelData) error {
	for _, p := range panels {
		categories := slices.ContainsFunc(p.layers, func(l layer) bool { return len(l.Texts) > 0 })
		switch {
		case categories && slices.ContainsFunc(p.layers, func(l layer) bool { return len(l.X) > 0 }):
			return errors.New("plot: one chart cannot have both numbers and categories along x")
		case categories && p.LogX:
			return errors.New("plot.LogX: the x axis holds categories, not numbers")
		}
	}
	return nil
}

// And lays still charts over this one, whose axes and caption are kept. On an
// animated chart they appear in every frame.
func (c Chart) And(others ...Chart) Chart {
	for _, o := range others {
		switch {
		case c.f.err != nil:
		case o.f.check() != nil:
			c.f.err = o.f.check()
		case o.f.steps != nil || len(o.f.panels) > 1:
			c.f = c.f.fail("And: only a single still chart can be laid over another: use And first, then Animate or Beside")
		default:
			c.f = c.f.with(o.f.panels[0].frames[0]...)
		}
	}
	return c
}

// Dashed draws the chart's lines dashed, as suits an approximation or a guide.
func (c Chart) Dashed() Chart {
	return Chart{c.f.framed(func(old frame) frame {
		return Each(old, func(s *source) *source {
			return lazy(func() (layer, error) {
				l, err := (*s)()
				l.Dashed = true
				return l, err
			})
		})
	})}
}

// Axes names the x axis and the y axis.
func (c Chart) Axes(x, y string) Chart { return c.styled(func(s *style) { s.XName, s.YName = x, y }) }

// Percent writes the y values as percentages: 0.125 is 12.5%.
func (c Chart) Percent() Chart { return c.styled(func(s *style) { s.Percent = true }) }

// LogX makes the x axis logarithmic. Points at 0 and below are left out.
func (c Chart) LogX() Chart { return c.styled(func(s *style) { s.LogX = true }) }

// LogY makes the y axis logarithmic. Points at 0 and below are left out.
func (c Chart) LogY() Chart { return c.styled(func(s *style) { s.LogY = true }) }

// Limits fixes the ends of the y axis, which otherwise follows each frame. The
// x axis always spans all frames.
func (c Chart) Limits(low, high float64) Chart { return Chart{c.f.limited(low, high)} }

func (c Chart) styled(change func(*style)) Chart { return Chart{c.f.styled(change)} }

// Title puts a heading above the chart. Each frame may have its own.
func (c Chart) Title(text string) Chart { return Chart{c.f.titled(text)} }

// Note puts a line under the chart. Each frame may have its own.
func (c Chart) Note(text string) Chart { return Chart{c.f.noted(text)} }

// Caption sets the plain text under the whole figure.
func (c Chart) Caption(text string) Chart {
	c.f.caption = text
	return c
}

// Steps sets the value that the slider shows for each frame.
func (c Chart) Steps(values ...int) Chart { return Chart{c.f.stepped(values)} }

// StartAt sets the step at which the slider first stands, and which is printed.
func (c Chart) StartAt(step int) Chart { return Chart{c.f.startAt("StartAt", step)} }

// HTML returns the figure as a <knight-figure> element, or the first mistake in building it.
func (c Chart) HTML() (string, error) { return c.f.html() }

// String describes the figure and gives its caption.
func (c Chart) String() string { return c.f.text() }
