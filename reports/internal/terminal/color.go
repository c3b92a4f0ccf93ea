package terminal

import sheet "example.com/knightbook/reports/internal/style"

type rgb = sheet.RGB

// A color has a value in each theme. The zero value is the terminal's default.
type color struct {
	light, dark rgb
	set         bool
}

func themed(light, dark uint32) color { return color{sheet.Hex(light), sheet.Hex(dark), true} }

func fixed(c rgb) color { return color{c, c, true} }

// Ink is the colour of plain output, and paper is what lies behind it.
var (
	ink   = themed(0x1f2328, 0xdfe2e6)
	paper = color{sheet.LightPaper, sheet.DarkPaper, true}
)

// palette holds the sixteen named colours: black, red, green, yellow, blue,
// magenta, cyan and white, and then their bright forms.
var palette = [16]color{
	themed(0x1f2328, 0x3b4048), themed(0xc0262d, 0xf47c7c), themed(0x17752f, 0x62c574), themed(0xb58900, 0xdcb04a),
	themed(0x1a5fc8, 0x6fabf7), themed(0x9333b8, 0xce93ee), themed(0x0f7280, 0x4cc5d0), themed(0xc9ccd1, 0xc9ccd1),
	themed(0x62686f, 0x949ba5), themed(0xe0383f, 0xffa198), themed(0x22a044, 0x85e396), themed(0xe5c000, 0xf2d56b),
	themed(0x2f7df0, 0x9cc7ff), themed(0xb84fe0, 0xe3b8fa), themed(0x1599ab, 0x7fe0e8), themed(0xffffff, 0xffffff),
}

// indexed returns one of xterm's 256 colours: the named ones, a cube of six
// levels, and a ramp of greys.
func indexed(n int) color {
	switch {
	case n < 16:
		return palette[n]
	case n < 232:
		levels := [6]uint8{0, 95, 135, 175, 215, 255}
		n -= 16
		return fixed(rgb{levels[n/36], levels[n/6%6], levels[n%6]})
	}
	grey := uint8(8 + 10*(n-232))
	return fixed(rgb{grey, grey, grey})
}

func (c color) or(otherwise color) color {
	if c.set {
		return c
	}
	return otherwise
}

func (c color) css() string {
	if c.light == c.dark {
		return c.light.String()
	}
	return sheet.Themed(c.light.String(), c.dark.String())
}

// legibleOn adjusts the colour to be readable on the background in both themes.
// A program chooses its colours for only one.
func (c color) legibleOn(ground color) color {
	return color{c.light.LegibleOn(ground.light), c.dark.LegibleOn(ground.dark), true}
}
