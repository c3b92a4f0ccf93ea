package plot

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/mathtext"
	"example.com/knightbook/internal/text/number"
)

func (f drawing) html() (string, error) {
	doc, err := f.document()
	if err != nil {
		return "", err
	}
	markup, err := doc.HTML(f.caption, takeFormulas(doc))
	if err != nil {
		return "", fmt.Errorf("plot: %w", err)
	}
	return markup, nil
}

func (f drawing) document() (*figure.Document, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	doc := &figure.Document{
		Version: figure.Version, Description: f.description(), Columns: f.columns, Shared: f.shared, Panels: make([]figure.Panel, len(f.panels)),
	}
	if len(f.steps) > 1 {
		doc.Slider = &figure.Slider{Name: f.slider, Steps: f.steps, Labels: f.labels, Start: f.start}
	}
	room, byKind := figure.MaxValues, map[figure.PanelKind][]*figure.Panel{}
	for i, p := range f.panels {
		var err error
		if doc.Panels[i], err = p.encode(&room); err != nil {
			return nil, err
		}
		byKind[p.style.Kind] = append(byKind[p.style.Kind], &doc.Panels[i])
	}
	together := 1 // how many charts share their axes
	if f.shared {
		together = len(f.panels)
	}
	for charts := range slices.Chunk(byKind[figure.Chart], together) {
		if err := checkAxes(charts...); err != nil {
			return nil, err
		}
	}
	return doc, fitWindows(byKind[figure.Diagram])
}

// encode makes the panel's layers. Room is how many more values the figure may
// hold, and is lowered by those of these layers.
func (p panel) encode(room *int) (figure.Panel, error) {
	data := figure.Panel{Style: p.style.Style}
	if (data.LogY || data.Scale == figure.Log) && data.Limits != nil && data.Limits[0] <= 0 {
		return data, errors.New("plot.Limits: a logarithmic scale must start above 0")
	}
	made := map[*source]int{}
	for _, frame := range p.frames {
		if data.LogX {
			frame = notingLeftOut(frame)
		}
		for _, s := range frame {
			if _, ok := made[s]; ok {
				continue
			}
			l, err := s.layer(p.style)
			if err != nil {
				return data, err
			}
			if *room -= l.Len(); *room < 0 {
				return data, fmt.Errorf("plot: a figure holds at most %s values: draw fewer steps, or one step with At", number.Commas(figure.MaxValues))
			}
			made[s], data.Layers = len(data.Layers), append(data.Layers, l)
		}
		data.Frames = append(data.Frames, Each(frame, func(s *source) int { return made[s] }))
	}
	roundValues(&data)
	nameHeights(&data)
	return data, dropRepeats(&data)
}

// dropRepeats keeps one of each set of equal layers.
func dropRepeats(p *figure.Panel) error {
	kept, byText, moved := []figure.Layer{}, map[string]int{}, make([]int, len(p.Layers))
	for i, l := range p.Layers {
		text, err := json.Marshal(l)
		if err != nil {
			return fmt.Errorf("plot: %w", err)
		}
		index, seen := byText[string(text)]
		if !seen {
			index, kept = len(kept), append(kept, l)
			byText[string(text)] = index
		}
		moved[i] = index
	}
	p.Layers = kept
	for i, frame := range p.Frames {
		p.Frames[i] = Each(frame, func(old int) int { return moved[old] })
	}
	return nil
}

// takeFormulas turns the document's formulas into their plain readings. It
// returns, as they were, the texts that a page can show typeset.
func takeFormulas(doc *figure.Document) (marked []string) {
	take := func(texts ...*string) {
		for _, text := range texts {
			if mathtext.Has(*text) {
				marked, *text = append(marked, *text), mathtext.Plain(*text)
			}
		}
	}
	if s := doc.Slider; s != nil {
		if s.Name = mathtext.Plain(s.Name); s.Labels != nil {
			s.Labels = Each(s.Labels, mathtext.Plain)
		}
	}
	for i := range doc.Panels {
		p := &doc.Panels[i]
		take(&p.XName, &p.YName, &p.Legend)
		for j := range p.Layers {
			l := &p.Layers[j]
			take(&l.Name)
			l.Texts = Each(l.Texts, mathtext.Plain)
		}
	}
	slices.Sort(marked)
	return slices.Compact(marked)
}

// description says what is drawn, for those who cannot see it.
func (f drawing) description() string {
	what := slices.Compact(Each(f.panels, func(p panel) string { return p.style.what }))
	text := strings.Join(what, " beside ")
	if len(f.panels) > len(what) {
		text += fmt.Sprintf(", in %d panels", len(f.panels))
	}
	if n := len(f.steps); n > 1 {
		text += fmt.Sprintf(", with a slider (%s %s to %s)", f.slider, f.step(0), f.step(n-1))
	}
	return mathtext.Plain(strings.ToUpper(text[:1]) + text[1:] + ".")
}

func (f drawing) text() string {
	if err := f.check(); err != nil {
		return "error: " + err.Error()
	}
	return strings.TrimSpace("[" + strings.TrimSuffix(f.description(), ".") + "] " + mathtext.Plain(f.caption))
}
