package pictures

import (
	"context"
	"encoding/json"
	"fmt"
	"image"

	"example.com/knightbook/internal/pictures/raster"
	"example.com/knightbook/internal/protocol/figure"
)

// A Painter draws figures. The zero value is ready, and is safe for concurrent use.
type Painter struct {
	// Boards need no ECharts, so they do not wait for it, or for a network.
	boards, charts engine
}

// Warm starts to load ECharts, which takes about a second, and returns at once.
func (p *Painter) Warm() {
	go p.charts.warm()
}

// A subject is a figure to draw.
type subject struct {
	json   string
	engine *engine
	charts bool // whether it needs ECharts
	steps  int
	start  int
}

func (p *Painter) subject(text string) (subject, error) {
	data := []byte(text)
	doc, err := figure.Decode(data)
	if err == nil && thin(doc) {
		data, err = json.Marshal(doc)
	}
	if err != nil {
		return subject{}, err
	}
	s := subject{json: string(data), engine: &p.boards, steps: 1}
	if doc.Slider != nil {
		s.steps, s.start = len(doc.Slider.Steps), doc.Slider.Start
	}
	for _, panel := range doc.Panels {
		if panel.Kind == figure.Chart || panel.Kind == figure.ECharts {
			s.engine, s.charts = &p.charts, true
		}
	}
	return s, nil
}

func (p *Painter) drawStart(ctx context.Context, json string) (drawing, error) {
	s, err := p.subject(json)
	if err != nil {
		return drawing{}, err
	}
	return s.engine.draw(ctx, s, s.start)
}

// SVG returns the starting step of the figure with the given JSON.
func (p *Painter) SVG(ctx context.Context, json string) ([]byte, error) {
	d, err := p.drawStart(ctx, json)
	if err != nil {
		return nil, err
	}
	return []byte(d.svg + "\n"), nil
}

// PNG returns the starting step of the figure with the given JSON.
func (p *Painter) PNG(ctx context.Context, json string) ([]byte, error) {
	pic, err := p.picture(ctx, json)
	return pic.png, err
}

func (p *Painter) picture(ctx context.Context, json string) (picture, error) {
	if pic, ok := recall(json); ok {
		return pic, nil
	}
	d, err := p.drawStart(ctx, json)
	if err != nil {
		return picture{}, err
	}
	pixels, err := paint(ctx, d, zoom)
	if err != nil {
		return picture{}, err
	}
	pic, err := encodePicture(raster.Reduce(pixels, 256), d.description)
	if err != nil {
		return picture{}, fmt.Errorf("writing the PNG: %w", err)
	}
	remember(json, pic)
	return pic, nil
}

func paint(ctx context.Context, d drawing, zoom float64) (*image.RGBA, error) {
	ctx, cancel := withTimeLimit(ctx)
	defer cancel()
	return raster.Paint(ctx, d.svg, zoom)
}
