package style

import (
	"fmt"
	"math"
)

// An RGB is an opaque colour.
type RGB [3]uint8

// Hex returns the colour that CSS writes with the same digits.
func Hex(n uint32) RGB { return RGB{uint8(n >> 16), uint8(n >> 8), uint8(n)} }

func (c RGB) String() string { return fmt.Sprintf("#%02x%02x%02x", c[0], c[1], c[2]) }

// Of the backgrounds that the page puts behind text, these give the least contrast in each theme.
var (
	LightPaper = Hex(0xfcf1f0)
	DarkPaper  = Hex(0x2c1f22)
)

// Themed returns the CSS for a colour that has a value in each theme: see base.css.
func Themed(light, dark string) string { return "var(--light," + light + ") var(--dark," + dark + ")" }

// minContrast is WCAG's ratio for small text.
const minContrast = 4.5

// LegibleOn darkens or lightens the colour just enough to be read on the ground.
func (c RGB) LegibleOn(ground RGB) RGB {
	extreme := Hex(0x000000)
	if white := Hex(0xffffff); contrast(white, ground) > contrast(extreme, ground) {
		extreme = white
	}
	const steps = 32
	for step := range steps {
		var mixed RGB
		for i := range mixed {
			mixed[i] = uint8((int(c[i])*(steps-step) + int(extreme[i])*step) / steps)
		}
		if contrast(mixed, ground) >= minContrast {
			return mixed
		}
	}
	return extreme
}

func contrast(a, b RGB) float64 {
	x, y := a.luminance()+0.05, b.luminance()+0.05
	return max(x, y) / min(x, y)
}

// luminance is WCAG's relative luminance.
func (c RGB) luminance() float64 {
	return 0.2126*linear[c[0]] + 0.7152*linear[c[1]] + 0.0722*linear[c[2]]
}

// linear holds the intensity of light, from 0 to 1, for each value of an sRGB channel.
var linear = func() (table [256]float64) {
	for channel := range table {
		if v := float64(channel) / 255; v <= 0.04045 {
			table[channel] = v / 12.92
		} else {
			table[channel] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return table
}()
