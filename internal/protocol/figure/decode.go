package figure

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

var errTooLarge = errors.New("it is too large")

// Decode reads a figure's JSON, in any format up to [Version]. In what it
// returns, every index is in range and the limits of size hold.
func Decode(data []byte) (*Document, error) {
	d, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("cannot read the figure: %w", err)
	}
	return d, nil
}

// Upgrade rewrites a figure that [Decode] returned as it would be saved today.
// It reports whether that changed anything.
func (d *Document) Upgrade() (changed bool) {
	changed, d.Version = d.Version != Version, Version
	for i := range d.Panels {
		p := &d.Panels[i]
		if p.Option == nil {
			continue
		}
		changed = true
		p.Layers, p.Option = slices.Insert(p.Layers, 0, Layer{Kind: Option, Option: p.Option}), nil
		for j, frame := range p.Frames {
			p.Frames[j] = []int{0}
			for _, index := range frame {
				p.Frames[j] = append(p.Frames[j], index+1)
			}
		}
	}
	return changed
}

func decode(data []byte) (*Document, error) {
	if err := checkOutline(data); err != nil {
		return nil, err
	}
	var d Document
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, err
	}
	if len(d.Panels) == 0 {
		return nil, errors.New("it has no panels")
	}
	if s := d.Slider; s != nil && (s.Start < 0 || s.Start >= len(s.Steps) || s.Labels != nil && len(s.Labels) != len(s.Steps)) {
		return nil, errors.New("its slider is damaged")
	}
	for i, p := range d.Panels {
		if err := p.check(); err != nil {
			return nil, fmt.Errorf("panel %d: %w", i+1, err)
		}
	}
	return &d, nil
}

// checkOutline checks the version, and counts the squares before any are
// unpacked: a few bytes of runs can stand for gigabytes.
func checkOutline(data []byte) error {
	var outline struct {
		Version int
		Panels  []struct {
			Layers []struct{ Squares, Masked runs }
		}
	}
	err := json.Unmarshal(data, &outline)
	switch {
	case outline.Version > Version:
		return fmt.Errorf("it has format %d, and this Knightbook reads up to format %d: update Knightbook, or run the cell again", outline.Version, Version)
	case err != nil:
		return err
	case outline.Version < 1:
		return errors.New("it has no version")
	}
	total := 0
	for _, p := range outline.Panels {
		for _, l := range p.Layers {
			for _, r := range []runs{l.Squares, l.Masked} {
				n, err := r.count()
				if err != nil {
					return err
				}
				if total += n; total > MaxValues {
					return errTooLarge
				}
			}
		}
	}
	return nil
}

func (p Panel) check() error {
	if !slices.Contains([]PanelKind{Diagram, Chart, ECharts, List}, p.Kind) {
		return fmt.Errorf("unknown kind %q", p.Kind)
	}
	for _, l := range p.Layers {
		if !slices.Contains(layerKinds, l.Kind) {
			return fmt.Errorf("unknown kind of layer %q", l.Kind)
		}
		if l.Edges != nil && len(l.Edges) != len(l.X) {
			return errors.New("its bins are damaged")
		}
	}
	if len(p.Frames) == 0 {
		return errors.New("it has no frames")
	}
	for i, frame := range p.Frames {
		if slices.ContainsFunc(frame, func(l int) bool { return l < 0 || l >= len(p.Layers) }) {
			return fmt.Errorf("frame %d names a layer that is not there", i)
		}
		if p.Kind == Diagram && (len(frame) == 0 || p.Layers[frame[0]].Kind != Board) {
			return fmt.Errorf("frame %d has no board", i)
		}
	}
	if w := p.Window; p.Kind == Diagram && (w == nil || !fits(w.Left, w.Right) || !fits(w.Bottom, w.Top)) {
		return errors.New("its window is missing or too large")
	}
	return nil
}

func fits(low, high int) bool { return low <= high && uint(high-low) < MaxSide }
