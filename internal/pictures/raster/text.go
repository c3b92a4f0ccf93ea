package raster

import (
	"strings"

	"golang.org/x/image/font/sfnt"
)

// TextWidth returns the width in pixels of a line of text in a font, which is
// given as CSS gives it: "bold 12px serif". Its family makes no difference.
func TextWidth(text, font string) float64 {
	s := style{"font": font}
	return s.face().width(text) * s.fontSize()
}

func (s style) fontSize() float64 {
	for word := range strings.FieldsSeq(s["font-size"] + "px " + s["font"]) {
		if size, unit, ok := cutNumber(word); ok && strings.HasPrefix(unit, "px") {
			return size
		}
	}
	return 12
}

func (s style) face() *face {
	for word := range strings.FieldsSeq(s["font-weight"] + " " + s["font"]) {
		if strings.HasPrefix(word, "bold") || len(word) == 3 && number(word, 0) >= 600 {
			return bold
		}
	}
	return regular
}

// lettering traces a text element. Its x may list a place for each character.
func lettering(e *element, s style, toPixels matrix) []polyline {
	f, size, places := s.face(), s.fontSize(), numbers(e.attributes["x"])
	x, y := e.number("x"), e.number("y")
	x -= f.width(e.text) * size * map[string]float64{"middle": 0.5, "end": 1}[s["text-anchor"]]
	y += size * map[string]float64{"central": 0.35, "middle": 0.27, "hanging": 0.75}[s["dominant-baseline"]]
	var t tracer
	for i, r := range []rune(e.text) {
		if i > 0 && i < len(places) {
			x = places[i]
		}
		g := f.glyph(r)
		t.toPixels = toPixels.after(translation(x, y)).after(scaling(size, size)).after(g.toEms)
		for _, segment := range g.segments {
			at := func(i int) point { return point{float64(segment.Args[i].X), float64(segment.Args[i].Y)} }
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				t.moveTo(at(0))
			case sfnt.SegmentOpLineTo:
				t.lineTo(at(0))
			case sfnt.SegmentOpQuadTo:
				t.quadraticTo(at(0), at(1))
			case sfnt.SegmentOpCubeTo:
				t.cubicTo(at(0), at(1), at(2))
			}
		}
		x += g.advance * size
	}
	return t.lines
}
