package raster

import (
	"encoding/hex"
	"math"
	"strings"

	"golang.org/x/image/colornames"
)

// A colour is red, green and blue from 0 to 255, and opacity from 0 to 1.
type colour [4]float64

// parseColour reads a colour of CSS. Anything else, such as "none", is transparent.
func parseColour(text string) colour {
	text = strings.ToLower(strings.TrimSpace(text))
	if c, ok := colornames.Map[text]; ok {
		return colour{float64(c.R), float64(c.G), float64(c.B), 1}
	}
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		if len(digits) <= 4 {
			var doubled []rune
			for _, digit := range digits {
				doubled = append(doubled, digit, digit)
			}
			digits = string(doubled)
		}
		if c, err := hex.DecodeString(digits + "ff"); err == nil && len(c) >= 4 {
			return colour{float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3]) / 255}
		}
	}
	function, arguments, _ := strings.Cut(text, "(")
	v := append(numbers(strings.NewReplacer("%", "", "deg", "", "/", "").Replace(arguments)), 1)
	switch {
	case len(v) < 4:
	case strings.HasPrefix(function, "rgb"):
		return colour{v[0], v[1], v[2], v[3]}
	case strings.HasPrefix(function, "hsl"): // as in CSS Color 4
		hue, saturation, light := v[0], v[1]/100, v[2]/100
		channel := func(n float64) float64 {
			k := math.Mod(n+hue/30+12, 12)
			return 255 * (light - saturation*min(light, 1-light)*max(-1, min(k-3, 9-k, 1)))
		}
		return colour{channel(0), channel(8), channel(4), v[3]}
	}
	return colour{}
}

// A paint gives the colour at each pixel.
type paint func(point) colour

func flat(c colour) paint { return func(point) colour { return c } }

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
	var colours []colour
	for _, stop := range e.children {
		offset, c := stop.number("offset"), parseColour(stop.attributes["stop-color"])
		if strings.HasSuffix(stop.attributes["offset"], "%") {
			offset /= 100
		}
		c[3] *= number(stop.attributes["stop-opacity"], 1)
		offsets, colours = append(offsets, offset), append(colours, c)
	}
	return func(p point) (c colour) {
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
