package raster

import (
	"strings"

	"example.com/knightbook/internal/colour"
)

// A paint gives the colour at each pixel.
type paint func(point) colour.RGBA

func flat(c colour.RGBA) paint { return func(point) colour.RGBA { return c } }

// gradient returns the paint of a linearGradient or radialGradient element for a shape.
func gradient(e *element, shape []polyline, toPixels matrix) paint {
	if e.attributes["gradientUnits"] != "userSpaceOnUse" {
		bounds := boxAfter(toPixels.inverse(), shape)
		size := bounds.max.minus(bounds.min)
		toPixels = toPixels.after(matrix{size.x, 0, 0, size.y, bounds.min.x, bounds.min.y})
	}
	fromPixels := toPixels.inverse()
	place := func(x, y string) point { return point{e.number(x), e.number(y)} }
	from, along := place("x1", "y1"), place("x2", "y2").minus(place("x1", "y1"))
	progress := func(p point) float64 { return p.minus(from).dot(along) / along.dot(along) }
	if e.tag == "radialGradient" {
		centre, radius := place("cx", "cy"), e.number("r")
		progress = func(p point) float64 { return p.minus(centre).length() / radius }
	}
	var offsets []float64
	var colours []colour.RGBA
	for _, stop := range e.children {
		offset := stop.number("offset")
		c, _ := colour.Parse(stop.attributes["stop-color"]) // anything else is transparent
		if strings.HasSuffix(stop.attributes["offset"], "%") {
			offset /= 100
		}
		c[3] *= number(stop.attributes["stop-opacity"], 1)
		offsets, colours = append(offsets, offset), append(colours, c)
	}
	return func(p point) (c colour.RGBA) {
		t := progress(fromPixels.apply(p))
		for i, offset := range offsets {
			if i > 0 && t < offset {
				part := max(0, (t-offsets[i-1])/(offset-offsets[i-1]))
				for k := range c {
					c[k] += (colours[i][k] - c[k]) * part
				}
				break
			}
			c = colours[i]
		}
		return c
	}
}
