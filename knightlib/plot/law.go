package plot

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
)

// Law lays a law over the chart's last histogram or ECDF. It is a function from
// an int or a float64 to a [Number]: for a histogram of whole numbers the chance
// of each, for any other histogram the density, and for an ECDF the chance of at
// most x. Where whole numbers share a bar, it gets the mean of their chances.
//
//	plot.Histogram("simulated", rolls).Law("exact", func(k int) float64 { return 1.0 / 6 })
func (c Chart) Law(name string, law any) Chart {
	f, takesInt, ok := asFunction(law)
	if !ok {
		return Chart{c.f.fail("Law %q: want a function from an int or a float64 to a number, got %T", name, law)}
	}
	var err error
	out := c.f.framed(figure.Chart, func(old frame) frame {
		for _, under := range slices.Backward(old) {
			if under.samples == nil {
				continue
			}
			if takesInt && !under.samples.whole {
				err = fmt.Errorf("plot.Law %q: the samples are not whole numbers, so the function must take a float64", name)
			}
			return slices.Concat(old, frame{lazy(figure.Curve, func(st style) (figure.Layer, error) { return lawOver(under, st, name, f) })})
		}
		err = fmt.Errorf("plot.Law %q: the chart has no histogram or ECDF: use And with Curve or Points", name)
		return old
	})
	return Chart{out.failWith(err)}
}

// asFunction converts a function from an int or a float64 to a Number.
func asFunction(function any) (f func(float64) float64, takesInt, ok bool) {
	v := reflect.ValueOf(function)
	if v.Kind() != reflect.Func || v.IsNil() || v.Type().NumIn() != 1 || v.Type().NumOut() != 1 {
		return nil, false, false
	}
	in := reflect.Zero(v.Type().In(0))
	_, givesNumber := asFloat(reflect.Zero(v.Type().Out(0)).Interface())
	return func(x float64) float64 {
		y, _ := asFloat(v.Call([]reflect.Value{reflect.ValueOf(x).Convert(in.Type())})[0].Interface())
		return y
	}, in.CanInt(), givesNumber && (in.CanInt() || in.CanFloat())
}

// lawOver draws f across a histogram or an ECDF.
func lawOver(under *source, st style, name string, f func(float64) float64) (figure.Layer, error) {
	drawn, err := under.layer(st)
	l := figure.Layer{Kind: figure.Curve, Name: name}
	if err != nil || len(drawn.X) == 0 {
		return l, err
	}
	whole := under.samples.whole
	var bins [][2]float64
	if whole {
		bins = wholeBins(drawn)
	}
	if bins != nil {
		if l.Kind = figure.Points; drawn.Kind == figure.Stairs {
			l.Kind = figure.Stairs
		}
		for _, bin := range bins {
			sum, middle := 0.0, (bin[0]+bin[1])/2
			for k := bin[0] + 0.5; k < bin[1]; k++ {
				sum += f(k)
			}
			if drawn.Edges != nil {
				middle = middleOf(bin, whole)
			}
			l.X, l.Values = append(l.X, middle), append(l.Values, sum/(bin[1]-bin[0]))
		}
	} else {
		if l.X = acrossLayer(drawn, st.LogX); whole {
			l.X = Each(l.X, math.Round)
		}
		// A density may be infinite at an end, as that of the arcsine law is.
		l.Values = Each(Each(l.X, f), func(y float64) float64 {
			if infinite(y) {
				return math.NaN()
			}
			return y
		})
	}
	if i := slices.IndexFunc(l.Values, infinite); i >= 0 {
		return l, fmt.Errorf("plot.Law %q: the value at %v is infinite", name, l.X[i])
	}
	return l, nil
}

// wholeBins returns the edges of all bins of a layer of whole numbers, empty
// stretches included, or nil if they hold too many numbers to take each one's chance.
func wholeBins(drawn figure.Layer) (bins [][2]float64) {
	const mostPoints = 2000 // of the curve; also about the most whole numbers that one point may average
	if n := len(drawn.Edges); n > 0 {
		if drawn.Edges[n-1][1]-drawn.Edges[0][0] > mostPoints*mostPoints {
			return nil
		}
		for i, bin := range drawn.Edges {
			if i > 0 && drawn.Edges[i-1][1] < bin[0] {
				bins = append(bins, [2]float64{drawn.Edges[i-1][1], bin[0]})
			}
			bins = append(bins, bin)
		}
		return bins
	}
	low, high := number.Extent(drawn.X)
	width := max(drawn.Width, 1)
	if (high-low)/width >= mostPoints || width >= mostPoints {
		return nil
	}
	for x := low; x <= high; x += width {
		bins = append(bins, [2]float64{x - width/2, x + width/2})
	}
	return bins
}

// acrossLayer returns xs for a smooth curve over a histogram or an ECDF, evenly spaced along its axis.
func acrossLayer(drawn figure.Layer, log bool) []float64 {
	low, high := number.Extent(drawn.X)
	low, high = low-drawn.Width/2, high+drawn.Width/2
	if n := len(drawn.Edges); n > 0 {
		low, high = drawn.Edges[0][0], drawn.Edges[n-1][1]
	}
	if i := slices.IndexFunc(drawn.X, func(x float64) bool { return x > 0 }); log && low <= 0 && i >= 0 {
		low = drawn.X[i]
	}
	if !log || low <= 0 || high < 2*low {
		return across(low, high)
	}
	const digits = 6 // the logarithms have 8
	return Each(across(math.Log(low), math.Log(high)), func(power float64) float64 { return number.Round(math.Exp(power), digits) })
}
