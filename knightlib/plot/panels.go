package plot

import (
	"cmp"
	"slices"
)

// Beside puts figures of one kind side by side, and under each other on a
// narrow screen; [Diagram.Beside] mixes kinds. Those that are animated share one
// slider, and must have the same steps. Heat maps with the same [Diagram.Legend]
// share one colour scale. Name each with Title, and give the result a Caption.
func Beside[F Diagram | Chart | Custom](figures ...F) F {
	return F(Diagram{beside(Each(figures, inner))})
}

// Grid draws small multiples: it is like [Beside], with so many columns, or
// fewer on a narrow screen. Charts share their axes, heat maps their colour
// scale. An entry that is in every panel's key stands once, under them all; any
// other stands under its panel. A [Custom] chart keeps its own axes and legend.
func Grid[F Diagram | Chart | Custom](columns int, figures ...F) F {
	f := beside(Each(figures, inner))
	if columns < 1 {
		f = f.fail("Grid: want at least 1 column, got %d", columns)
	}
	f.columns, f.shared = columns, true
	return F(Diagram{f})
}

func (f drawing) beside(others []Figure) drawing {
	if slices.ContainsFunc(others, func(o Figure) bool { return isNil(o) }) {
		return f.fail("Beside: a figure is nil")
	}
	return beside(append([]drawing{f}, Each(others, Figure.drawing)...))
}

func beside(figures []drawing) drawing {
	var out drawing
	for _, f := range figures {
		switch {
		case f.check() != nil:
			return drawing{err: f.check()}
		case len(out.steps) <= 1 && len(f.steps) > len(out.steps): // one step, as of a Final walk, is a still picture
			out.slider, out.steps, out.labels, out.start = f.slider, f.steps, f.labels, f.start
		case len(f.steps) > 1 && (!slices.Equal(f.steps, out.steps) || !slices.Equal(f.labels, out.labels)):
			return failed("Beside: the sliders differ: one has %d steps up to %s, another %d up to %s",
				len(out.steps), out.step(len(out.steps)-1), len(f.steps), f.step(len(f.steps)-1))
		}
		out.panels = append(out.panels, f.panels...)
		out.caption = cmp.Or(out.caption, f.caption)
	}
	return out
}
