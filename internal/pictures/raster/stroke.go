package raster

import (
	"math"
	"slices"
)

// A pen says how a line is drawn. Its lengths are in pixels.
type pen struct {
	width     float64
	cap, join string
	dashes    []float64
}

const (
	miterLimit = 4      // SVG's default
	maxDashes  = 20_000 // on one line, beyond which it is drawn whole
)

// stroke returns polygons that together cover what the pen draws along the lines.
func (p pen) stroke(lines []polyline) []polyline {
	var polygons []polyline
	// All turn the same way, or the rasterizer would cancel them where they overlap.
	add := func(corners ...point) {
		area := 0.0
		for i := 2; i < len(corners); i++ {
			area += corners[i-1].minus(corners[0]).cross(corners[i].minus(corners[0]))
		}
		if area < 0 {
			slices.Reverse(corners)
		}
		polygons = append(polygons, polyline{corners, true})
	}
	for _, line := range lines {
		if len(line.points) < 2 {
			continue
		}
		for _, dash := range p.dashed(line) {
			p.follow(dash, add)
		}
	}
	return polygons
}

// follow covers each segment, the outside of each bend, and the two ends.
func (p pen) follow(line polyline, add func(...point)) {
	points := slices.CompactFunc(line.whole(), func(a, b point) bool { return a.minus(b).length() < 1e-6 })
	radius := p.width / 2
	first := point{0, radius} // from the line to its side
	last := first
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		along := b.minus(a)
		side := point{-along.y, along.x}.times(radius / along.length())
		add(a.plus(side), b.plus(side), b.minus(side), a.minus(side))
		if i == 1 {
			first = side
		} else {
			add(p.bend(a, last, side)...)
		}
		last = side
	}
	if line.closed {
		add(p.bend(points[0], last, first)...)
		return
	}
	for _, end := range [][2]point{{points[0], first}, {points[len(points)-1], last.times(-1)}} {
		at, side := end[0], end[1]
		switch out := side.turned(math.Pi / 2); p.cap {
		case "round":
			add(sector(at, side, math.Pi)...)
		case "square":
			add(at.plus(side), at.plus(side).plus(out), at.minus(side).plus(out), at.minus(side))
		}
	}
}

// whole returns a copy of the points, which ends where it starts if the line is closed.
func (l polyline) whole() []point {
	if l.closed {
		return slices.Concat(l.points, l.points[:1])
	}
	return slices.Clone(l.points)
}

// bend returns the wedge between two segments that meet at a point.
func (p pen) bend(at, before, after point) []point {
	angle := math.Atan2(before.cross(after), before.dot(after))
	if angle > 0 {
		before, after = before.times(-1), after.times(-1)
	}
	switch reach := 1 / math.Cos(angle/2); {
	case p.join == "round":
		return sector(at, before, angle)
	case p.join != "bevel" && reach <= miterLimit:
		return []point{at, at.plus(before), at.plus(before.turned(angle / 2).times(reach)), at.plus(after)}
	}
	return []point{at, at.plus(before), at.plus(after)}
}

func sector(centre, from point, angle float64) []point {
	n := piecesFor(angle * angle * from.length())
	points := []point{centre}
	for i := range n + 1 {
		points = append(points, centre.plus(from.turned(angle*float64(i)/float64(n))))
	}
	return points
}

// dashed cuts a line into its dashes.
func (p pen) dashed(line polyline) []polyline {
	if len(p.dashes) == 0 || slices.Min(p.dashes) < 0 {
		return []polyline{line}
	}
	points := line.whole()
	dashes := []polyline{{points: []point{points[0]}}}
	n, left := 0, p.dashes[0] // the even ones are drawn
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		for {
			length := to.minus(from).length()
			if from = to; length > left {
				from = to.towards(points[i-1], (length-left)/to.minus(points[i-1]).length())
			}
			if n%2 == 0 {
				dash := &dashes[len(dashes)-1]
				dash.points = append(dash.points, from)
			}
			if length <= left {
				left -= length
				break
			}
			if n++; n > maxDashes {
				return []polyline{line}
			}
			if left = p.dashes[n%len(p.dashes)]; n%2 == 0 {
				dashes = append(dashes, polyline{points: []point{from}})
			}
		}
	}
	return dashes
}
