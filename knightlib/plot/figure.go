package plot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/knightbook/internal/protocol/figure"
)

// A Figure is a [Diagram], a [Chart] or a [Custom] chart.
type Figure interface {
	HTML() (string, error)
	String() string
	drawing() drawing
}

// A drawing is what all figures have in common: panels side by side, each with
// one frame, or with one for every step of the slider.
type drawing struct {
	panels  []panel
	columns int  // the most panels in a row, or 0 for as many as fit
	shared  bool // the panels share their axes and key

	slider string   // the slider's word
	steps  []int    // its values; nil if there is no slider
	labels []string // shown in place of the steps, if not nil
	start  int      // index of the step shown first

	caption string
	err     error
}

type panel struct {
	style  style
	frames []frame
}

// A style is what all frames of a panel share.
type style struct {
	figure.Style
	what     string  // the panel in words, such as "a heat map"
	binWidth float64 // of a histogram, or 0 to choose one
}

// A frame is the layers of one picture, from the bottom up.
type frame []*source

// A source makes a layer once the figure is encoded, so that frames which are
// never shown cost nothing. Frames share a source by its address.
type source struct {
	kind    figure.LayerKind
	layer   func(style) (figure.Layer, error)
	samples *samples // behind a histogram or an ECDF
}

func lazy(kind figure.LayerKind, layer func(style) (figure.Layer, error)) *source {
	return &source{kind: kind, layer: layer}
}

func fixed(l figure.Layer) *source {
	return lazy(l.Kind, func(style) (figure.Layer, error) { return l, nil })
}

// edited returns a source whose layer is changed once it is made.
func (s *source) edited(change func(*figure.Layer)) *source {
	return &source{s.kind, func(st style) (figure.Layer, error) {
		l, err := s.layer(st)
		change(&l)
		return l, err
	}, s.samples}
}

func still(kind figure.PanelKind, what string, layers ...*source) drawing {
	return drawing{panels: []panel{{style{Style: figure.Style{Kind: kind}, what: what}, []frame{layers}}}}
}

func failed(format string, args ...any) drawing { return drawing{}.fail(format, args...) }

func (f drawing) fail(format string, args ...any) drawing {
	return f.failWith(fmt.Errorf("plot."+format, args...))
}

// failWith keeps the first mistake.
func (f drawing) failWith(err error) drawing {
	f.err = cmp.Or(f.err, err)
	return f
}

func (f drawing) check() error {
	if f.err == nil && (len(f.panels) == 0 || f.panels[0].style.what == "") {
		return errors.New("plot: the figure is empty: start from a function such as plot.Board or plot.Line")
	}
	return f.err
}

func (f drawing) has(kind figure.PanelKind) bool {
	return slices.ContainsFunc(f.panels, func(p panel) bool { return p.style.Kind == kind })
}

// changed returns f with every panel of a kind changed.
func (f drawing) changed(kind figure.PanelKind, change func(*panel)) drawing {
	if len(f.panels) > 0 && !f.has(kind) {
		return f.fail("List: a list has no squares: draw on the board that stands beside it")
	}
	f.panels = slices.Clone(f.panels)
	for i := range f.panels {
		if f.panels[i].style.Kind == kind {
			change(&f.panels[i])
		}
	}
	return f
}

func (f drawing) styled(kind figure.PanelKind, change func(*style)) drawing {
	return f.changed(kind, func(p *panel) { change(&p.style) })
}

// framed returns f with every frame replaced.
func (f drawing) framed(kind figure.PanelKind, change func(frame) frame) drawing {
	return f.changed(kind, func(p *panel) { p.frames = Each(p.frames, change) })
}

// with returns f with more layers on top of every frame.
func (f drawing) with(kind figure.PanelKind, layers ...*source) drawing {
	return f.framed(kind, func(old frame) frame { return slices.Concat(old, layers) })
}

// replaced returns f with every source replaced. Frames that shared one still do.
func (f drawing) replaced(kind figure.PanelKind, replace func(*source) *source) drawing {
	made := map[*source]*source{}
	return f.framed(kind, func(old frame) frame {
		return Each(old, func(s *source) *source {
			if made[s] == nil {
				made[s] = replace(s)
			}
			return made[s]
		})
	})
}

// edited returns f with every layer changed.
func (f drawing) edited(kind figure.PanelKind, change func(*figure.Layer)) drawing {
	return f.replaced(kind, func(s *source) *source { return s.edited(change) })
}

// written adds a title or a note.
func (f drawing) written(kind figure.PanelKind, as figure.LayerKind, text string) drawing {
	if !f.has(kind) {
		kind = figure.List
	}
	return f.with(kind, fixed(figure.Layer{Kind: as, Name: text}))
}
