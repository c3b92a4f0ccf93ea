package plot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A figure is what diagrams and charts have in common: panels side by side,
// each with one frame, or with one for every step of the slider.
type figure struct {
	panels  []panel
	slider  string // the slider's word
	steps   []int  // its values; nil if there is no slider
	start   int    // index of the step shown first
	caption string
	err     error
}

type panel struct {
	style  style
	frames []frame
}

// A frame is the layers of one picture, from the bottom up.
type frame []*source

// A source makes a layer once the figure is encoded, so that frames which are
// never shown cost nothing. Frames share a source by its address.
type source func() (layer, error)

func fixed(l layer) *source { return lazy(func() (layer, error) { return l, nil }) }

func lazy(s source) *source { return &s }

func still(s style, layers ...*source) figure {
	return figure{panels: []panel{{s, []frame{layers}}}}
}

func failed(format string, args ...any) figure { return figure{}.fail(format, args...) }

func (f figure) fail(format string, args ...any) figure {
	f.err = cmp.Or(f.err, fmt.Errorf("plot."+format, args...))
	return f
}

// styled returns f with the style of every panel changed.
func (f figure) styled(change func(*style)) figure {
	f.panels = slices.Clone(f.panels)
	for i := range f.panels {
		change(&f.panels[i].style)
	}
	return f
}

// framed returns f with every frame replaced.
func (f figure) framed(change func(frame) frame) figure {
	f.panels = slices.Clone(f.panels)
	for i, p := range f.panels {
		f.panels[i].frames = Each(p.frames, change)
	}
	return f
}

// with returns f with more layers on top of every frame.
func (f figure) with(layers ...*source) figure {
	return f.framed(func(old frame) frame { return slices.Concat(old, layers) })
}

func (f figure) titled(text string) figure { return f.with(fixed(layer{Kind: "title", Name: text})) }

func (f figure) noted(text string) figure { return f.with(fixed(layer{Kind: "note", Name: text})) }

func (f figure) stepped(values []int) figure {
	if len(values) != len(f.steps) || len(values) == 0 {
		return f.fail("Steps: %d values for a slider with %d steps", len(values), len(f.steps))
	}
	f.steps = slices.Clone(values)
	return f
}

// startAt moves the slider to a step, for the method of the given name.
func (f figure) startAt(method string, step int) figure {
	i := slices.Index(f.steps, step)
	switch {
	case f.steps == nil:
		return f.fail("%s: the figure has no slider", method)
	case i < 0 && len(f.steps) == 1:
		return f.fail("%s: there is no step %d, only %d", method, step, f.steps[0])
	case i < 0:
		return f.fail("%s: there is no step %d: the slider runs from %d to %d", method, step, f.steps[0], f.steps[len(f.steps)-1])
	}
	f.start = i
	return f
}

func (f figure) at(step int) figure {
	if f = f.startAt("At", step); f.err != nil {
		return f
	}
	f.panels = slices.Clone(f.panels)
	for i, p := range f.panels {
		f.panels[i].frames = []frame{p.frames[min(f.start, len(p.frames)-1)]}
	}
	f.slider, f.steps, f.start = "", nil, 0
	return f
}

// Animate puts still diagrams, or still charts, under a slider that is labelled
// with a word such as "Turn", "Moves" or "Step". The slider counts from 0 and
// starts at the last frame; see [Diagram.Steps] and [Diagram.StartAt].
//
// The first frame sets the caption, the axes and the colour scale's kind. A
// method called on the result applies to every frame.
func Animate[F Diagram | Chart](word string, frames ...F) F {
	return F(Diagram{animate(word, Each(frames, inner))})
}

func animate(word string, frames []figure) figure {
	if len(frames) == 0 {
		return failed("Animate: there are no frames")
	}
	out := figure{slider: cmp.Or(word, "Step"), steps: Range(0, len(frames)-1), start: len(frames) - 1, caption: frames[0].caption}
	for _, p := range frames[0].panels {
		out.panels = append(out.panels, panel{style: p.style})
	}
	for i, f := range frames {
		switch {
		case f.check() != nil:
			return figure{err: fmt.Errorf("frame %d: %w", i, f.check())}
		case len(f.steps) > 1:
			return failed("Animate: frame %d has a slider of its own: take one step of it with At", i)
		case len(f.panels) != len(out.panels):
			return failed("Animate: frame %d has %d panels, but frame 0 has %d", i, len(f.panels), len(out.panels))
		}
		for j, p := range f.panels {
			out.panels[j].frames = append(out.panels[j].frames, p.frames[0])
		}
	}
	return out
}

// Beside puts diagrams, or charts, side by side, and under each other on a
// narrow screen. Those that are animated share one slider, and must have the
// same steps. Heat maps with the same [Diagram.Legend] share one colour scale.
// Name each with Title, and give the result a Caption.
func Beside[F Diagram | Chart](figures ...F) F {
	return F(Diagram{beside(Each(figures, inner))})
}

func beside(figures []figure) figure {
	var out figure
	for _, f := range figures {
		switch {
		case f.check() != nil:
			return figure{err: f.check()}
		case len(out.steps) <= 1 && len(f.steps) > len(out.steps): // one step, as of a Final walk, is a still picture
			out.slider, out.steps, out.start = f.slider, f.steps, f.start
		case len(f.steps) > 1 && !slices.Equal(f.steps, out.steps):
			return failed("Beside: the sliders differ: one has %d steps up to %d, another %d up to %d",
				len(out.steps), out.steps[len(out.steps)-1], len(f.steps), f.steps[len(f.steps)-1])
		}
		out.panels = append(out.panels, f.panels...)
		out.caption = cmp.Or(out.caption, f.caption)
	}
	return out
}

func inner[F Diagram | Chart](f F) figure { return Diagram(f).f }

func (f figure) check() error {
	if f.err == nil && len(f.panels) == 0 {
		return errors.New("plot: the figure is empty: start from a function such as plot.Board or plot.Line")
	}
	return f.err
}
