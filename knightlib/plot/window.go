package plot

import (
	"cmp"
	"fmt"
	"math"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// grow returns the least window that holds w, which may be nil, and s.
func grow(w *figure.Window, s figure.Square) *figure.Window {
	if w == nil {
		return &figure.Window{Left: s.X, Bottom: s.Y, Right: s.X, Top: s.Y}
	}
	*w = figure.Window{Left: min(w.Left, s.X), Bottom: min(w.Bottom, s.Y), Right: max(w.Right, s.X), Top: max(w.Top, s.Y)}
	return w
}

// faint is the part of its frame's peak below which a value cannot be told
// from the background. Such squares do not widen a window.
const faint = 1.0 / 400

// fitWindows gives a window to each panel that has none: the whole of a finite
// board, and one common window for all that is drawn on the infinite one.
func fitWindows(panels []*figure.Panel) error {
	var common *figure.Window
	var endless []*figure.Panel
	for _, p := range panels {
		whole, err := wholeBoard(p)
		if err != nil {
			return err
		}
		if p.Window = cmp.Or(p.Window, whole); p.Window == nil {
			common, endless = extend(common, p), append(endless, p)
		}
	}
	for _, p := range endless {
		p.Window = withMargin(common)
	}
	for _, p := range panels {
		w := p.Window
		if width, height := w.Right-w.Left+1, w.Top-w.Bottom+1; max(width, height) > figure.MaxSide {
			return fmt.Errorf("plot: a diagram shows at most %s squares a side, not %s x %s: choose a part with Window",
				number.Commas(figure.MaxSide), number.Commas(width), number.Commas(height))
		}
	}
	return nil
}

// wholeBoard returns the window that holds the panel's boards, or nil if one is
// infinite. It checks that each frame's squares are on its board.
func wholeBoard(p *figure.Panel) (*figure.Window, error) {
	var whole *figure.Window
	endless := false
	checked := map[[2]int]bool{}
	for _, frame := range p.Frames {
		size := p.Layers[frame[0]].Size
		if size == nil {
			endless = true
		} else {
			whole = grow(grow(whole, figure.Square{X: 1, Y: 1}), figure.Square{X: size[0], Y: size[1]})
		}
		for _, i := range frame {
			if pair := [2]int{frame[0], i}; !checked[pair] {
				checked[pair] = true
				if err := checkSquares(p.Layers[i], size); err != nil {
					return nil, err
				}
			}
		}
	}
	if endless {
		return nil, nil
	}
	return whole, nil
}

func checkSquares(l figure.Layer, size *[2]int) error {
	for _, list := range []figure.Squares{l.Squares, l.Masked} {
		for _, s := range list {
			if !inRange(s) {
				return fmt.Errorf("plot: square %v of the %s is too far out to draw", knightlib.Square(s), l.Kind)
			}
			if size != nil && (min(s.X, s.Y) < 1 || s.X > size[0] || s.Y > size[1]) {
				return fmt.Errorf("plot: square %v of the %s is off the %d x %d board, whose squares count from 1", knightlib.Square(s), l.Kind, size[0], size[1])
			}
		}
	}
	return nil
}

func inRange(s figure.Square) bool {
	return min(s.X, s.Y) >= -figure.MaxCoordinate && max(s.X, s.Y) <= figure.MaxCoordinate
}

// extend grows w over all that shows in the panel.
func extend(w *figure.Window, p *figure.Panel) *figure.Window {
	for _, l := range p.Layers {
		if l.Kind == figure.Board && len(p.Layers) > 1 {
			continue // far walls are not what the picture is about
		}
		least := 0.0
		if l.Kind == figure.Heat && p.Scale == "" && p.Percent {
			for _, v := range l.Values {
				least = max(least, faint*math.Abs(v))
			}
		}
		for i, s := range l.Squares {
			if least == 0 || math.Abs(l.Values[i]) >= least {
				w = grow(w, s)
			}
		}
	}
	return w
}

// withMargin adds a ring of squares, so that the board is seen to go on, and
// makes a window that is nearly square quite so.
func withMargin(w *figure.Window) *figure.Window {
	if w == nil {
		return around(4)
	}
	// A window that is nearly centred on (0,0) is centred exactly.
	if reach := max(-w.Left, w.Right, -w.Bottom, w.Top); 4*min(-w.Left, w.Right, -w.Bottom, w.Top) >= 3*reach && reach > 0 {
		w = around(reach)
	}
	width, height := w.Right-w.Left+1, w.Top-w.Bottom+1
	side := max(width, height, 5)
	dx, dy := 1, 1
	if side <= 3*min(width, height) || side <= 9 {
		dx, dy = dx+(side-width)/2, dy+(side-height)/2
	}
	return &figure.Window{Left: w.Left - dx, Bottom: w.Bottom - dy, Right: w.Right + dx, Top: w.Top + dy}
}

func around(reach int) *figure.Window {
	return &figure.Window{Left: -reach, Bottom: -reach, Right: reach, Top: reach}
}
