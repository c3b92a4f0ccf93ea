package plot

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"example.com/knightbook/knightlib"
)

// Heat returns a heat map of the values on a board. Small values fade into the
// background, and squares that are large enough show their number. A square
// whose value is NaN or nil is masked in grey; one that is absent stays blank.
func Heat[N Number](b knightlib.Board, values map[knightlib.Square]N) Diagram {
	floats := make(map[knightlib.Square]float64, len(values))
	for s, v := range values {
		floats[s] = toFloat(v)
	}
	return heatMap(Board(b), b, heat(maps.All(floats), 0))
}

// heatMap lays values over the picture of their board.
func heatMap(board Diagram, b knightlib.Board, values *source) Diagram {
	what := "a heat map of the " + b.String()
	return Diagram{board.f.with(values)}.styled(func(s *style) { s.what = what })
}

// heat is a layer of values, which are counts out of total unless that is 0.
func heat(values iter.Seq2[knightlib.Square, float64], total int) *source {
	type cell struct {
		at    knightlib.Square
		value float64
	}
	return lazy(func() (layer, error) {
		var cells []cell
		for s, v := range values {
			if cells = append(cells, cell{s, v}); len(cells) > maxValues {
				break // enough for the figure to be refused
			}
		}
		slices.SortFunc(cells, func(a, b cell) int { return byColumn(a.at, b.at) })
		l := layer{Kind: "heat", Total: total}
		for _, c := range cells {
			switch {
			case math.IsInf(c.value, 0):
				return l, fmt.Errorf("plot.Heat: the value of square %v is infinite", c.at)
			case math.IsNaN(c.value):
				l.Masked = append(l.Masked, c.at)
			default:
				l.Squares, l.Values = append(l.Squares, c.at), append(l.Values, round(c.value, heatDigits))
			}
		}
		return l, nil
	})
}

// Legend says what a heat map's values are, such as "mean moves to a1".
func (d Diagram) Legend(name string) Diagram { return d.styled(func(s *style) { s.Legend = name }) }

// Percent writes a heat map's values as percentages: 0.125 is 12.5%.
func (d Diagram) Percent() Diagram { return d.styled(func(s *style) { s.Percent = true }) }

// Log colours a heat map by the logarithm of its values, which brings out the
// tails. Values of 0 and below stay blank.
func (d Diagram) Log() Diagram { return d.styled(func(s *style) { s.Scale = "log" }) }

// Diverging colours a heat map blue below 0 and orange above.
func (d Diagram) Diverging() Diagram { return d.styled(func(s *style) { s.Scale = "diverging" }) }

// Limits fixes the ends of a heat map's colour scale, which otherwise follows each frame.
func (d Diagram) Limits(low, high float64) Diagram { return Diagram{d.f.limited(low, high)} }

func (f figure) limited(low, high float64) figure {
	low, high = round(low, chartDigits), round(high, chartDigits)
	if !(low < high) || math.IsInf(high-low, 0) {
		return f.fail("Limits: want finite limits with the lower first, got %v and %v", low, high)
	}
	return f.styled(func(s *style) { s.Limits = []float64{low, high} })
}
