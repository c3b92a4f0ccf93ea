// Package raster paints the SVG that figures are drawn in: shapes, lines, text,
// gradients and rectangular clips. It is no general SVG renderer, and passes
// over filters, patterns and embedded images.
package raster

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/vector"

	"example.com/knightbook/internal/colour"
)

// Version is raised by any change to how this package paints, so that pictures
// in users' caches are painted again.
const Version = 4

const (
	maxPixels = 40_000_000
	maxDepth  = 100 // of elements within elements
)

// Paint returns an SVG document on white, with zoom pixels for each of its own.
func Paint(ctx context.Context, svg string, zoom float64) (*image.RGBA, error) {
	root, byID, err := parse(svg)
	if err != nil {
		return nil, fmt.Errorf("reading the drawing: %w", err)
	}
	width, height := math.Ceil(root.number("width")*zoom), math.Ceil(root.number("height")*zoom)
	if width < 1 || height < 1 || width*height > maxPixels {
		return nil, fmt.Errorf("a picture of %g by %g pixels cannot be painted: the limit is %d in all", width, height, maxPixels)
	}
	c := canvas{image: image.NewRGBA(image.Rect(0, 0, int(width), int(height))), byID: byID}
	draw.Draw(c.image, c.image.Rect, image.White, image.Point{}, draw.Src)
	c.element(ctx, root, setting{scaling(zoom, zoom), c.image.Rect, 1, style{"fill": "black"}})
	return c.image, context.Cause(ctx)
}

type element struct {
	tag        string
	attributes map[string]string // with the declarations of its style attribute
	children   []*element
	text       string
}

func (e *element) number(name string) float64 { return number(e.attributes[name], 0) }

func parse(svg string) (root *element, byID map[string]*element, err error) {
	byID = map[string]*element{}
	open := []*element{{}}
	for decoder := xml.NewDecoder(strings.NewReader(svg)); len(open) < maxDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(open[0].children) == 1 {
			return open[0].children[0], byID, nil
		} else if err != nil {
			return nil, nil, err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{tag: token.Name.Local, attributes: map[string]string{}}
			for _, a := range token.Attr {
				e.attributes[a.Name.Local] = a.Value
			}
			for declaration := range strings.SplitSeq(e.attributes["style"], ";") {
				if name, value, ok := strings.Cut(declaration, ":"); ok {
					e.attributes[strings.TrimSpace(name)] = strings.TrimSpace(value)
				}
			}
			if id := e.attributes["id"]; id != "" {
				byID["url(#"+id+")"] = e
			}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text += string(token)
		}
	}
	return nil, nil, errors.New("its elements nest too deeply")
}

// A style holds the attributes of an element, and those that it inherits from its ancestors.
type style map[string]string

// A setting is the drawing state that an element inherits.
type setting struct {
	toPixels matrix
	clip     image.Rectangle
	opacity  float64
	style    style
}

type canvas struct {
	image      *image.RGBA
	byID       map[string]*element // by the "url(#id)" that refers to them
	rasterizer vector.Rasterizer
}

func (c *canvas) element(ctx context.Context, e *element, s setting) {
	s.style = maps.Clone(s.style)
	maps.Copy(s.style, e.attributes)
	s.opacity *= number(e.attributes["opacity"], 1)
	s.toPixels = s.toPixels.after(parseTransform(e.attributes["transform"]))
	if clip := c.byID[e.attributes["clip-path"]]; clip != nil && len(clip.children) > 0 {
		shape := clip.children[0]
		s.clip = boxOf(outline(shape, s.toPixels.after(parseTransform(shape.attributes["transform"])))).pixelsIn(s.clip)
	}
	switch e.tag {
	case "svg":
		s = s.within(e)
		fallthrough
	case "g":
		for _, child := range e.children {
			if ctx.Err() == nil {
				c.element(ctx, child, s)
			}
		}
	case "text":
		c.shape(lettering(e, s.style, s.toPixels), s)
	default:
		lines := outline(e, s.toPixels)
		if s.style["shape-rendering"] == "crispEdges" {
			for _, line := range lines {
				for i, p := range line.points {
					line.points[i] = point{math.Round(p.x), math.Round(p.y)}
				}
			}
		}
		c.shape(lines, s)
	}
}

// within returns the setting inside an svg element, whose view box is stretched to fill it.
func (s setting) within(e *element) setting {
	x, y, width, height := e.number("x"), e.number("y"), e.number("width"), e.number("height")
	frame := tracer{toPixels: s.toPixels}
	frame.rectangle(x, y, width, height, 0, 0)
	s.clip = boxOf(frame.lines).pixelsIn(s.clip)
	s.toPixels = s.toPixels.after(translation(x, y))
	if view := numbers(e.attributes["viewBox"]); len(view) == 4 {
		s.toPixels = s.toPixels.after(scaling(width/view[2], height/view[3])).after(translation(-view[0], -view[1]))
	}
	return s
}

// shape fills and strokes lines.
func (c *canvas) shape(lines []polyline, s setting) {
	order := []string{"fill", "stroke"}
	if strings.HasPrefix(s.style["paint-order"], "stroke") {
		order = []string{"stroke", "fill"}
	}
	for _, part := range order {
		var p paint
		if e := c.byID[s.style[part]]; e != nil {
			p = gradient(e, lines, s.toPixels)
		} else if solid, _ := colour.Parse(s.style[part]); solid[3] > 0 {
			p = flat(solid)
		} else {
			continue
		}
		var mask *image.Alpha
		switch {
		case part == "stroke":
			mask = c.cover(s.pen().stroke(lines, s.clip), s.clip)
		case s.style["fill-rule"] == "evenodd":
			mask = c.coverOddly(closed(lines), s.clip)
		default:
			mask = c.cover(closed(lines), s.clip)
		}
		c.blend(mask, p, s.opacity*number(s.style[part+"-opacity"], 1))
	}
}

func (s setting) pen() pen {
	zoom := s.toPixels.zoom()
	p := pen{number(s.style["stroke-width"], 1) * zoom, s.style["stroke-linecap"], s.style["stroke-linejoin"], nil}
	for _, length := range numbers(s.style["stroke-dasharray"]) {
		p.dashes = append(p.dashes, min(length*zoom, reach))
	}
	return p
}

// closed returns the lines as polygons, which is how SVG fills them.
func closed(lines []polyline) []polyline {
	polygons := slices.Clone(lines)
	for i := range polygons {
		polygons[i].closed = true
	}
	return polygons
}

// cover returns how much of each pixel lies inside an outline, by the non-zero rule.
// The outline may come in open pieces, as long as they join up.
func (c *canvas) cover(pieces []polyline, clip image.Rectangle) *image.Alpha {
	r := boxOf(pieces).pixelsIn(clip)
	mask := image.NewAlpha(r)
	if r.Empty() {
		return mask
	}
	z := &c.rasterizer
	z.Reset(r.Dx(), r.Dy())
	for _, piece := range pieces {
		for i, p := range confined(piece.whole(), r) {
			x, y := float32(p.x-float64(r.Min.X)), float32(p.y-float64(r.Min.Y))
			if i == 0 {
				z.MoveTo(x, y)
			} else {
				z.LineTo(x, y)
			}
		}
	}
	z.DrawOp = draw.Src
	z.Draw(mask, r, image.Opaque, image.Point{})
	return mask
}

// coverOddly is like cover, for the pixels that lie in an odd number of the polygons.
func (c *canvas) coverOddly(polygons []polyline, clip image.Rectangle) *image.Alpha {
	mask := image.NewAlpha(boxOf(polygons).pixelsIn(clip))
	for i := range polygons {
		one := c.cover(polygons[i:i+1], mask.Rect)
		for y := one.Rect.Min.Y; y < one.Rect.Max.Y; y++ {
			row := mask.Pix[mask.PixOffset(one.Rect.Min.X, y):]
			for x, b := range one.Pix[one.PixOffset(one.Rect.Min.X, y):][:one.Stride] {
				row[x] = max(row[x], b) - min(row[x], b)
			}
		}
	}
	return mask
}

// edgeShades is how many degrees of cover a pixel can have, besides none. More
// look no smoother, and make a larger file.
const edgeShades = 8

func (c *canvas) blend(mask *image.Alpha, p paint, opacity float64) {
	r := mask.Rect
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.image.Pix[c.image.PixOffset(r.Min.X, y):]
		for x, cover := range mask.Pix[mask.PixOffset(r.Min.X, y):][:mask.Stride] {
			shade := (int(cover)*edgeShades + 127) / 255
			if shade == 0 {
				continue
			}
			ink := p(point{float64(r.Min.X+x) + 0.5, float64(y) + 0.5})
			part := ink[3] * opacity * float64(shade) / edgeShades
			for k, old := range row[4*x:][:3] {
				row[4*x+k] = uint8(within(float64(old)+(ink[k]-float64(old))*part+0.5, 0, 255))
			}
		}
	}
}
