package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// Reduce returns an opaque picture in at most n colours, without dithering. The
// colours of large areas stay exact, and those of edges take the nearest.
func Reduce(picture *image.RGBA, n int) *image.Paletted {
	counts := map[uint32]int{}
	eachRun(picture, func(rgba uint32, _, length int) { counts[rgba] += length })
	colours := slices.Sorted(maps.Keys(counts))

	// Each round takes the colour that the palette serves worst, by area and distance.
	var palette color.Palette
	nearest, distances := make([]uint8, len(colours)), slices.Repeat([]int{1 << 20}, len(colours))
	areas := make([]int, len(colours))
	for i, rgba := range colours {
		areas[i] = counts[rgba]
	}
	for len(palette) < n {
		worst, harm := 0, 0
		for i, d := range distances {
			if d*areas[i] > harm {
				worst, harm = i, d*areas[i]
			}
		}
		if harm == 0 {
			break
		}
		taken := colours[worst]
		for i, rgba := range colours {
			if d := distance(rgba, taken); d < distances[i] {
				nearest[i], distances[i] = uint8(len(palette)), d
			}
		}
		palette = append(palette, color.RGBA{uint8(taken), uint8(taken >> 8), uint8(taken >> 16), 255})
	}

	reduced := image.NewPaletted(picture.Rect, palette)
	eachRun(picture, func(rgba uint32, start, length int) {
		i, _ := slices.BinarySearch(colours, rgba)
		for k := range length {
			reduced.Pix[start+k] = nearest[i]
		}
	})
	return reduced
}

// eachRun visits every stretch of pixels that have one colour.
func eachRun(picture *image.RGBA, visit func(rgba uint32, start, length int)) {
	pixel := func(i int) uint32 { return binary.LittleEndian.Uint32(picture.Pix[4*i:]) }
	for start, end, all := 0, 0, len(picture.Pix)/4; start < all; start = end {
		for end < all && pixel(end) == pixel(start) {
			end++
		}
		visit(pixel(start), start, end-start)
	}
}

// distance weighs red, green and blue roughly as the eye does.
func distance(a, b uint32) int {
	gap := func(shift int) int { return int(uint8(a>>shift)) - int(uint8(b>>shift)) }
	return 3*gap(0)*gap(0) + 4*gap(8)*gap(8) + 2*gap(16)*gap(16)
}
