package raster

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }

// towards returns the point at part t of the way from p to q.
func (p point) towards(q point, t float64) point { return p.plus(q.minus(p).times(t)) }

func (p point) turned(angle float64) point {
	sin, cos := math.Sincos(angle)
	return point{p.x*cos - p.y*sin, p.x*sin + p.y*cos}
}

// A matrix is an affine map, in the order of SVG's matrix(a b c d e f).
type matrix [6]float64

var identity = scaling(1, 1)

func scaling(x, y float64) matrix     { return matrix{x, 0, 0, y, 0, 0} }
func translation(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }

func (m matrix) apply(p point) point {
	return point{m[0]*p.x + m[2]*p.y + m[4], m[1]*p.x + m[3]*p.y + m[5]}
}

// after returns the map that applies n, and then m.
func (m matrix) after(n matrix) matrix {
	origin := m.apply(point{n[4], n[5]})
	return matrix{m[0]*n[0] + m[2]*n[1], m[1]*n[0] + m[3]*n[1], m[0]*n[2] + m[2]*n[3], m[1]*n[2] + m[3]*n[3], origin.x, origin.y}
}

func (m matrix) inverse() matrix {
	d := m[0]*m[3] - m[1]*m[2]
	return matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d, 0, 0}.after(translation(-m[4], -m[5]))
}

// zoom is how many times longer the map makes a line, on average.
func (m matrix) zoom() float64 { return math.Sqrt(math.Abs(m[0]*m[3] - m[1]*m[2])) }

// parseTransform reads a list such as "translate(1 2) rotate(45)".
func parseTransform(text string) matrix {
	m := identity
	for step := range strings.SplitSeq(text, ")") {
		name, arguments, _ := strings.Cut(step, "(")
		given := numbers(arguments)
		var v matrix
		copy(v[:], given)
		switch strings.Trim(name, " ,") {
		case "matrix":
			m = m.after(v)
		case "translate":
			m = m.after(translation(v[0], v[1]))
		case "scale":
			if len(given) == 1 {
				v[1] = v[0]
			}
			m = m.after(scaling(v[0], v[1]))
		case "rotate":
			sin, cos := math.Sincos(v[0] * math.Pi / 180)
			m = m.after(matrix{cos, sin, -sin, cos, v[1], v[2]}).after(translation(-v[1], -v[2]))
		}
	}
	return m
}

// cutNumber reads the number that text starts with, after any spaces and commas.
// Numbers need nothing between them, as in "1.5.5-2".
func cutNumber(text string) (value float64, rest string, ok bool) {
	text = strings.TrimLeft(text, " ,\t\r\n")
	end, fraction := 0, false
	for ; end < len(text); end++ {
		c := text[end]
		sign := (c == '-' || c == '+') && (end == 0 || text[end-1] == 'e')
		exponent := c == 'e' && end+1 < len(text) && strings.IndexByte("+-0123456789", text[end+1]) >= 0
		if (c < '0' || c > '9') && !sign && !exponent && (c != '.' || fraction) {
			break
		}
		fraction = fraction || c == '.' || exponent
	}
	value, err := strconv.ParseFloat(text[:end], 64)
	if err != nil {
		return 0, text, false
	}
	return value, text[end:], true
}

func numbers(text string) []float64 {
	var values []float64
	for {
		value, rest, ok := cutNumber(text)
		if !ok {
			return values
		}
		values, text = append(values, value), rest
	}
}

// number returns the number that text starts with, or else fallback.
func number(text string, fallback float64) float64 {
	if value, _, ok := cutNumber(text); ok {
		return value
	}
	return fallback
}

// A box is an upright rectangle.
type box struct{ min, max point }

func boxOf(lines []polyline) box { return boxAfter(identity, lines) }

// boxAfter returns the least box that holds the lines once they are mapped.
func boxAfter(m matrix, lines []polyline) box {
	b := box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}
	for _, line := range lines {
		for _, p := range line.points {
			p = m.apply(p)
			b = box{point{min(b.min.x, p.x), min(b.min.y, p.y)}, point{max(b.max.x, p.x), max(b.max.y, p.y)}}
		}
	}
	return b
}

// pixelsIn returns the pixels of r that the box touches.
func (b box) pixelsIn(r image.Rectangle) image.Rectangle {
	left, top := max(math.Floor(b.min.x), float64(r.Min.X)), max(math.Floor(b.min.y), float64(r.Min.Y))
	right, bottom := min(math.Ceil(b.max.x), float64(r.Max.X)), min(math.Ceil(b.max.y), float64(r.Max.Y))
	if left < right && top < bottom {
		return image.Rect(int(left), int(top), int(right), int(bottom))
	}
	return image.Rectangle{}
}

// confined returns a line whose parts outside r are moved onto the border of r.
// Inside r it runs as before, and encloses the same pixels. The rasterizer would
// overflow on points that lie far outside.
func confined(points []point, r image.Rectangle) []point {
	clamp := func(p point) point {
		return point{within(p.x, r.Min.X, r.Max.X), within(p.y, r.Min.Y, r.Max.Y)}
	}
	if !slices.ContainsFunc(points, func(p point) bool { return p != clamp(p) }) {
		return points
	}
	// Add a point wherever a segment crosses the line of a side, so that clamping bends it there.
	for _, side := range []struct {
		axis point
		at   int
	}{{point{1, 0}, r.Min.X}, {point{1, 0}, r.Max.X}, {point{0, 1}, r.Min.Y}, {point{0, 1}, r.Max.Y}} {
		split := append(make([]point, 0, len(points)+2), points[0])
		for i, q := range points[1:] {
			p := points[i]
			if from, to := p.dot(side.axis)-float64(side.at), q.dot(side.axis)-float64(side.at); (from < 0) != (to < 0) {
				split = append(split, p.towards(q, from/(from-to)))
			}
			split = append(split, q)
		}
		points = split
	}
	for i, p := range points {
		points[i] = clamp(p)
	}
	return points
}

// within returns the nearest value from low to high. For NaN it returns low.
func within(value float64, low, high int) float64 {
	if value > float64(low) {
		return min(value, float64(high))
	}
	return float64(low)
}
