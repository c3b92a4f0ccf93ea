// Package colour reads the colours of CSS: names, #rgb and its longer forms, rgb() and hsl().
package colour

import (
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// RGBA is red, green and blue from 0 to 255, and opacity from 0 to 1.
type RGBA [4]float64

// Parse reads a colour. For anything else, such as "none", it returns
// transparent black and false.
func Parse(text string) (c RGBA, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[text]; ok {
		return RGBA{float64(named.R), float64(named.G), float64(named.B), 1}, true
	}
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return fromHex(digits)
	}
	function, list, _ := strings.Cut(text, "(")
	switch function {
	case "rgb", "rgba":
		c, ok = arguments(list, RGBA{255, 255, 255, 1})
	case "hsl", "hsla":
		c, ok = arguments(list, RGBA{360, 100, 100, 1})
		c = fromHSL(c[0], c[1]/100, c[2]/100, c[3])
	}
	for i, most := range (RGBA{255, 255, 255, 1}) {
		c[i] = min(max(c[i], 0), most)
	}
	return c, ok
}

func fromHex(digits string) (RGBA, bool) {
	if len(digits) <= 4 {
		var doubled []rune
		for _, digit := range digits {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	c, err := hex.DecodeString(digits + "ff")
	if err != nil || len(c) != 4 && len(c) != 5 {
		return RGBA{}, false
	}
	return RGBA{float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3]) / 255}, true
}

// arguments reads three numbers and an optional opacity, with angles in degrees.
// Whole gives the value that 100% has in each place.
func arguments(list string, whole RGBA) (RGBA, bool) {
	fields := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(" \t\r\n,/)", r) })
	if len(fields) != 3 && len(fields) != 4 {
		return RGBA{}, false
	}
	values := RGBA{3: 1}
	for i, field := range fields {
		digits := strings.TrimRight(field, "%abcdefghijklmnopqrstuvwxyz")
		value, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return RGBA{}, false
		}
		switch field[len(digits):] {
		case "%":
			value = value * whole[i] / 100
		case "turn":
			value *= 360
		case "rad":
			value *= 180 / math.Pi
		case "grad":
			value *= 0.9
		}
		values[i] = value
	}
	return values, true
}

// fromHSL follows "Converting HSL Colors to sRGB" in CSS Color 4.
func fromHSL(hue, saturation, light, opacity float64) RGBA {
	channel := func(n float64) float64 {
		k := math.Mod(n+math.Mod(hue, 360)/30+12, 12)
		return 255 * (light - saturation*min(light, 1-light)*max(-1, min(k-3, 9-k, 1)))
	}
	return RGBA{channel(0), channel(8), channel(4), opacity}
}
