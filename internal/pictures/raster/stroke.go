package raster

import (
	"image"
	"math"
	"slices"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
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
	// reach is how far a line is followed outside the clip, in pixels. The numbers
	// of rasterx have 26 bits for whole pixels, and would overflow on a point far away.
	reach = 10_000
	// maxSegment is in pixels. To find a miter, rasterx multiplies the lengths of
	// two segments in 32 bits, which overflows from about 700 pixels each.
	maxSegment = 256
)

// An absent entry gives SVG's default: a butt cap, and a miter join.
var (
	caps  = map[string]rasterx.CapFunc{"round": rasterx.RoundCap, "square": rasterx.SquareCap}
	joins = map[string]rasterx.JoinMode{"round": rasterx.Round, "bevel": rasterx.Bevel}
)

// stroke returns the outline of what the pen draws along the lines. It comes in
// open pieces, which together enclose the ink.
func (p pen) stroke(lines []polyline, clip image.Rectangle) []polyline {
	join, ok := joins[p.join]
	if !ok {
		join = rasterx.Miter
	}
	var edges edgeList
	dasher := rasterx.NewDasher(0, 0, &edges)
	for _, line := range lines {
		if len(line.points) < 2 {
			continue
		}
		points := confined(line.whole(), clip.Inset(-reach))
		dasher.SetStroke(toFixed(within(p.width, 0, reach)), toFixed(miterLimit), caps[p.cap], nil, nil, join, p.dashesFor(points), 0)
		path := fixedPath(points)
		dasher.Start(path[0])
		for _, next := range path[1:] {
			dasher.Line(next)
		}
		if len(path) == 1 {
			dasher.Line(path[0]) // a dot, of which only the caps show
		}
		dasher.Stop(line.closed && len(path) > 1)
	}
	return edges.pieces
}

// fixedPath returns a line in rasterx's numbers, with no segment that is empty or too long.
func fixedPath(points []point) []fixed.Point26_6 {
	path := []fixed.Point26_6{points[0].fixed()}
	for i, to := range points[1:] {
		from := points[i]
		n := math.Ceil(to.minus(from).length() / maxSegment)
		for k := range int(n) {
			path = append(path, from.towards(to, float64(k+1)/n).fixed())
		}
	}
	return slices.Compact(path)
}

// dashesFor returns the pen's pattern, or nil if the line is to be drawn whole.
func (p pen) dashesFor(points []point) []float64 {
	if len(p.dashes) == 0 || slices.Min(p.dashes) < 0 {
		return nil
	}
	var length, period float64
	for i := 1; i < len(points); i++ {
		length += points[i].minus(points[i-1]).length()
	}
	for _, dash := range p.dashes {
		period += dash
	}
	if length/period*float64(len(p.dashes)) <= maxDashes {
		return p.dashes
	}
	return nil
}

func toFixed(x float64) fixed.Int26_6 { return fixed.Int26_6(math.Round(64 * x)) }

func (p point) fixed() fixed.Point26_6 { return fixed.Point26_6{X: toFixed(p.x), Y: toFixed(p.y)} }

// An edgeList is a rasterx.Scanner that keeps the outline, and paints nothing.
type edgeList struct {
	rasterx.Scanner // nil: stroking calls only the methods below
	pieces          []polyline
}

func (e *edgeList) Start(p fixed.Point26_6) {
	e.pieces = append(e.pieces, polyline{})
	e.Line(p)
}

func (e *edgeList) Line(p fixed.Point26_6) {
	piece := &e.pieces[len(e.pieces)-1]
	piece.points = append(piece.points, point{float64(p.X) / 64, float64(p.Y) / 64})
}

func (*edgeList) SetBounds(int, int) {}
func (*edgeList) SetWinding(bool)    {}
func (*edgeList) Clear()             {}
