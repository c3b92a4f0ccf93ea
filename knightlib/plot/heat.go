package plot

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/knightlib"
)

// Heat returns a heat map of the values on a board. Small values fade into the
// background, and squares that are large enough show their number. A square
// whose value is NaN or nil is masked in grey; one that is absent stays blank.
func Heat[N Number](b knightlib.Board, values map[knightlib.Square]N) Diagram {
	return heatMap(Board(b), b, heatOf(values))
}

func heatOf[N Number](values map[knightlib.Square]N) *source {
	floats := make(map[knightlib.Square]float64, len(values))
	for s, v := range values {
		floats[s] = toFloat(v)
	}
	return heat(maps.All(floats), 0)
}

// heatMap lays values over the picture of their board.
func heatMap(board Diagram, b knightlib.Board, values *source) Diagram {
	what := "a heat map of the " + b.String()
	return board.with(values).styled(func(s *style) { s.what = what })
}

// heat is a layer of values, which are counts out of total unless that is 0.
func heat(values iter.Seq2[knightlib.Square, float64], total int) *source {
	type cell struct {
		at    knightlib.Square
		value float64
	}
	return lazy(figure.Heat, func(style) (figure.Layer, error) {
		var cells []cell
		for s, v := range values {
			if cells = append(cells, cell{s, v}); len(cells) > figure.MaxValues {
				break // enough for the figure to be refused
			}
		}
		slices.SortFunc(cells, func(a, b cell) int { return a.at.Compare(b.at) })
		l := figure.Layer{Kind: figure.Heat, Total: total}
		for _, c := range cells {
			switch {
			case math.IsInf(c.value, 0):
				return l, fmt.Errorf("plot.Heat: the value of square %v is infinite", c.at)
			case math.IsNaN(c.value):
				l.Masked = append(l.Masked, figure.Square(c.at))
			default:
				l.Squares, l.Values = append(l.Squares, figure.Square(c.at)), append(l.Values, c.value)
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
func (d Diagram) Log() Diagram { return d.styled(func(s *style) { s.Scale = figure.Log }) }

// Diverging colours a heat map blue below 0 and orange above.
func (d Diagram) Diverging() Diagram { return d.styled(func(s *style) { s.Scale = figure.Diverging }) }

// Limits fixes the ends of a heat map's colour scale, which otherwise follows each frame.
func (d Diagram) Limits(low, high float64) Diagram {
	ends, err := limits("Limits", low, high)
	return Diagram{d.f.failWith(err)}.styled(func(s *style) { s.Limits = ends })
}
