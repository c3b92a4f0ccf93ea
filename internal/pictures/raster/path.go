package raster

import (
	"math"
	"slices"
	"strings"
)

// A polyline is one piece of a shape, with its curves made of straight lines.
type polyline struct {
	points []point
	closed bool
}

// whole returns the points, with the first again at the end if the line is closed.
func (l polyline) whole() []point {
	if l.closed {
		return slices.Concat(l.points, l.points[:1])
	}
	return l.points
}

// A tracer collects polylines in pixels, from points in a shape's own units.
type tracer struct {
	toPixels  matrix
	lines     []polyline
	at, start point
}

func (t *tracer) moveTo(p point) {
	t.lines = append(t.lines, polyline{points: []point{t.toPixels.apply(p)}})
	t.at, t.start = p, p
}

func (t *tracer) lineTo(p point) {
	if len(t.lines) == 0 || t.lines[len(t.lines)-1].closed {
		t.moveTo(t.at)
	}
	line := &t.lines[len(t.lines)-1]
	line.points, t.at = append(line.points, t.toPixels.apply(p)), p
}

func (t *tracer) close() {
	if len(t.lines) > 0 {
		t.lines[len(t.lines)-1].closed, t.at = true, t.start
	}
}

// piecesFor says how many straight lines pass for a curve of so many pixels.
func piecesFor(length float64) int {
	if n := 1.5 * math.Sqrt(length); n < 100 {
		return int(n) + 2
	}
	return 100
}

func (t *tracer) cubicTo(b, c, d point) {
	a := t.at
	n := piecesFor((b.minus(a).length() + c.minus(b).length() + d.minus(c).length()) * t.toPixels.zoom())
	for i := 1; i <= n; i++ {
		k := float64(i) / float64(n)
		middle := b.towards(c, k)
		t.lineTo(a.towards(b, k).towards(middle, k).towards(middle.towards(c.towards(d, k), k), k))
	}
}

func (t *tracer) quadraticTo(control, end point) {
	t.cubicTo(t.at.towards(control, 2.0/3), end.towards(control, 2.0/3), end)
}

// arcTo follows "Conversion from endpoint to center parameterization" in SVG's specification.
func (t *tracer) arcTo(rx, ry, tilt float64, large, clockwise bool, end point) {
	if rx == 0 || ry == 0 || end == t.at {
		t.lineTo(end)
		return
	}
	// In units of the radii the ellipse is a circle, and the chord's middle is the origin.
	rx, ry = math.Abs(rx), math.Abs(ry)
	middle := t.at.towards(end, 0.5)
	half := t.at.minus(middle).turned(-tilt)
	half = point{half.x / rx, half.y / ry}
	if excess := half.length(); excess > 1 {
		rx, ry, half = rx*excess, ry*excess, half.times(1/excess)
	}
	centre := point{half.y, -half.x}.times(math.Sqrt(max(0, 1/half.dot(half)-1)))
	if large == clockwise {
		centre = centre.times(-1)
	}
	from, to := half.minus(centre), half.times(-1).minus(centre)
	sweep := math.Atan2(from.cross(to), from.dot(to))
	if clockwise && sweep < 0 {
		sweep += 2 * math.Pi
	} else if !clockwise && sweep > 0 {
		sweep -= 2 * math.Pi
	}
	n := piecesFor(sweep * sweep * max(rx, ry) * t.toPixels.zoom())
	for i := 1; i < n; i++ {
		p := centre.plus(from.turned(sweep * float64(i) / float64(n)))
		t.lineTo(middle.plus(point{p.x * rx, p.y * ry}.turned(tilt)))
	}
	t.lineTo(end)
}

// rectangle traces a rectangle whose corners have the radii rx and ry.
func (t *tracer) rectangle(x, y, width, height, rx, ry float64) {
	if width <= 0 || height <= 0 {
		return
	}
	rx, ry = min(rx, width/2), min(ry, height/2)
	right, bottom := x+width, y+height
	t.moveTo(point{x + rx, y})
	for _, corner := range [][2]point{
		{{right - rx, y}, {right, y + ry}}, {{right, bottom - ry}, {right - rx, bottom}},
		{{x + rx, bottom}, {x, bottom - ry}}, {{x, y + ry}, {x + rx, y}},
	} {
		t.lineTo(corner[0])
		t.arcTo(rx, ry, 0, false, true, corner[1])
	}
	t.close()
}

// argumentCounts has an entry for each command of path data.
var argumentCounts = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7, 'z': 0}

// path traces path data. As a browser does, it stops at the first mistake.
func (t *tracer) path(data string) {
	const lowerCase = 'a' - 'A'
	var command byte
	var mirrored point // the control point that a smooth curve would start with
	for data = strings.TrimSpace(data); data != ""; data = strings.TrimLeft(data, " ,\t\r\n") {
		if c := data[0]; c >= 'A' {
			command, data = c, data[1:]
		} else if command|lowerCase == 'z' {
			return
		}
		count, known := argumentCounts[command|lowerCase]
		var v [7]float64
		for i := 0; known && i < count; i++ {
			v[i], data, known = cutNumber(data)
		}
		if !known {
			return
		}
		var origin point
		if command >= 'a' {
			origin = t.at
		}
		at := func(i int) point { return origin.plus(point{v[i], v[i+1]}) }
		var control *point
		switch command | lowerCase {
		case 'm':
			t.moveTo(at(0))
			command -= 'M' - 'L' // further points are joined by lines
		case 'l':
			t.lineTo(at(0))
		case 'h':
			t.lineTo(point{origin.x + v[0], t.at.y})
		case 'v':
			t.lineTo(point{t.at.x, origin.y + v[0]})
		case 'c':
			control = new(at(2))
			t.cubicTo(at(0), *control, at(4))
		case 's':
			control = new(at(0))
			t.cubicTo(mirrored, *control, at(2))
		case 'q':
			control = new(at(0))
			t.quadraticTo(*control, at(2))
		case 't':
			control = new(mirrored)
			t.quadraticTo(*control, at(0))
		case 'a':
			t.arcTo(v[0], v[1], v[2]*math.Pi/180, v[3] != 0, v[4] != 0, at(5))
		case 'z':
			t.close()
		}
		if mirrored = t.at; control != nil {
			mirrored = control.towards(t.at, 2)
		}
	}
}

// outline traces an element that is a shape, and nothing for any other.
func outline(e *element, toPixels matrix) []polyline {
	t := tracer{toPixels: toPixels}
	at := e.number
	switch e.tag {
	case "path":
		t.path(e.attributes["d"])
	case "polyline":
		t.path("M" + e.attributes["points"])
	case "polygon":
		t.path("M" + e.attributes["points"] + "Z")
	case "line":
		t.moveTo(point{at("x1"), at("y1")})
		t.lineTo(point{at("x2"), at("y2")})
	case "rect":
		t.rectangle(at("x"), at("y"), at("width"), at("height"), at("rx"), number(e.attributes["ry"], at("rx")))
	case "circle", "ellipse":
		rx, ry := at("r")+at("rx"), at("r")+at("ry")
		t.rectangle(at("cx")-rx, at("cy")-ry, 2*rx, 2*ry, rx, ry)
	}
	return t.lines
}
