package plot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/figure"
)

// A Chart is one or more series against two axes, perhaps animated. The zero
// Chart is empty, and ready for [Chart.And].
//
// A series is known by its name. Series of one name share a colour and an entry
// in the key. The first name that holds the word "simulated" is always blue, and
// the first that holds "exact" always orange.
type Chart struct{ f drawing }

// And lays still charts over this one, whose axes and caption are kept. On an
// animated chart they appear in every frame.
func (c Chart) And(others ...Chart) Chart {
	for _, o := range others {
		switch {
		case c.f.err != nil:
		case o.f.err == nil && o.f.panels == nil: // the zero Chart adds nothing
		case o.f.check() != nil:
			c.f.err = o.f.check()
		case c.f.panels == nil:
			o.f.caption = cmp.Or(c.f.caption, o.f.caption)
			c = o
		case o.f.steps != nil || len(o.f.panels) > 1:
			c.f = c.f.fail("And: only a single still chart can be laid over another: use And first, then Animate or Beside")
		default:
			top := o.f.panels[0]
			c = Chart{c.f.with(figure.Chart, top.frames[0]...)}.styled(func(s *style) { s.what = cmp.Or(s.what, top.style.what) })
		}
	}
	return c
}

// Dashed draws the chart's lines dashed, as suits an approximation or a guide.
func (c Chart) Dashed() Chart {
	return Chart{c.f.edited(figure.Chart, func(l *figure.Layer) { l.Dashed = true })}
}

// Colour gives the chart's series a colour: "blue", "orange", "green", "purple",
// "yellow", "sky", "red", "grey" or "black", which have a shade for each theme,
// or one such as "#8a2be2", which stays as it is. Use it before And.
func (c Chart) Colour(colour string) Chart {
	colour, err := checkColour(colour)
	return Chart{c.f.failWith(err).edited(figure.Chart, func(l *figure.Layer) { l.Colour = colour })}
}

func checkColour(colour string) (string, error) {
	c := strings.Replace(strings.ToLower(colour), "gray", "grey", 1)
	if hex, ok := strings.CutPrefix(c, "#"); ok && strings.Trim(hex, "0123456789abcdef") == "" {
		switch len(hex) {
		case 3:
			return string([]byte{'#', hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]}), nil
		case 6:
			return c, nil
		}
	}
	if !slices.Contains(figure.ColourNames, c) {
		return "", fmt.Errorf("plot.Colour: %q is not a colour: use #rrggbb, or one of %s", colour, strings.Join(figure.ColourNames, ", "))
	}
	return c, nil
}

// Axes names the x axis and the y axis, and with them the columns of the CSV.
func (c Chart) Axes(x, y string) Chart { return c.styled(func(s *style) { s.XName, s.YName = x, y }) }

// Percent writes the y values as percentages: 0.125 is 12.5%.
func (c Chart) Percent() Chart { return c.styled(func(s *style) { s.Percent = true }) }

// LogX makes the x axis logarithmic. Points at 0 and below are left out, and a line breaks there.
func (c Chart) LogX() Chart { return c.styled(func(s *style) { s.LogX = true }) }

// LogY makes the y axis logarithmic. Points at 0 and below are left out, and a line breaks there.
func (c Chart) LogY() Chart { return c.styled(func(s *style) { s.LogY = true }) }

// Limits fixes the ends of the y axis, which otherwise follows each frame.
func (c Chart) Limits(low, high float64) Chart {
	ends, err := limits("Limits", low, high)
	return Chart{c.f.failWith(err)}.styled(func(s *style) { s.Limits = ends })
}

// XLimits fixes the ends of the x axis, which otherwise spans all frames. The y
// axis, and a histogram's bins, suit what lies between them.
func (c Chart) XLimits(low, high float64) Chart {
	ends, err := limits("XLimits", low, high)
	return Chart{c.f.failWith(err)}.styled(func(s *style) { s.XLimits = ends })
}

func (c Chart) styled(change func(*style)) Chart {
	return Chart{c.begun().styled(figure.Chart, change)}
}

// begun gives the zero Chart a panel, to keep what is set before its first series.
func (c Chart) begun() drawing {
	if c.f.panels == nil {
		c.f.panels = still(figure.Chart, "").panels
	}
	return c.f
}

// Title puts a heading above the chart. Each frame may have its own.
func (c Chart) Title(text string) Chart {
	return Chart{c.begun().written(figure.Chart, figure.Title, text)}
}

// Note puts a line under the chart. Each frame may have its own.
func (c Chart) Note(text string) Chart {
	return Chart{c.begun().written(figure.Chart, figure.Note, text)}
}

// Caption sets the plain text under the whole figure.
func (c Chart) Caption(text string) Chart {
	c.f.caption = text
	return c
}

// Steps sets the value that the slider shows for each frame.
func (c Chart) Steps(values ...int) Chart { return Chart{c.f.stepped(values)} }

// StartAt sets the step at which the slider first stands, and which is printed.
func (c Chart) StartAt(step int) Chart { return Chart{c.f.startAt("StartAt", step)} }

// Beside puts figures of any kind to the right of the chart, as [Diagram.Beside] does.
func (c Chart) Beside(others ...Figure) Chart { return Chart{c.f.beside(others)} }

func (c Chart) drawing() drawing { return c.f }

// HTML returns the figure as a <knight-figure> element, or the first mistake in building it.
func (c Chart) HTML() (string, error) { return c.f.html() }

// String describes the figure and gives its caption.
func (c Chart) String() string { return c.f.text() }

// checkAxes finds series that cannot stand on the axes that the panels share.
func checkAxes(panels ...*figure.Panel) error {
	categories, numbers := false, false
	for _, p := range panels {
		for _, l := range p.Layers {
			categories, numbers = categories || len(l.Texts) > 0, numbers || len(l.X)+len(l.Lengths) > 0
		}
		switch {
		case categories && numbers:
			return errors.New("plot: one chart cannot have both numbers and categories along x")
		case categories && p.LogX:
			return errors.New("plot.LogX: the x axis holds categories, not numbers")
		case categories && p.XLimits != nil:
			return errors.New("plot.XLimits: the x axis holds categories, not numbers")
		case p.LogX && p.XLimits != nil && p.XLimits[0] <= 0:
			return errors.New("plot.XLimits: a logarithmic scale must start above 0")
		case p.LogX != panels[0].LogX || p.LogY != panels[0].LogY || p.Percent != panels[0].Percent:
			return errors.New("plot.Grid: the charts share their axes, so use LogX, LogY and Percent on the whole grid")
		}
	}
	return nil
}
