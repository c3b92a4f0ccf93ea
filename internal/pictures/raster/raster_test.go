package raster

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
)

func painted(t *testing.T, content string) *image.RGBA {
	t.Helper()
	picture, err := Paint(t.Context(), `<svg width="100" height="100">`+content+`</svg>`, 4)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// Geometry says how much ink each shape takes.
func TestAreas(t *testing.T) {
	const pen = ` fill="none" stroke="#000" stroke-width="10" `
	for content, want := range map[string]float64{
		`<rect x="10" y="10" width="30" height="20"/>`:                                                      600,
		`<rect x="10" y="10" width="60" height="40" rx="10"/>`:                                              2400 - (4-math.Pi)*100,
		`<rect width="40" height="40" opacity=".5" style="fill-opacity: .5"/>`:                              400,
		`<rect width="40" height="40" fill="#00000080"/>`:                                                   803,
		`<rect x="-1e12" y="-1e12" width="2e12" height="2e12"/>`:                                            10000,
		`<circle cx="50" cy="50" r="30"/>`:                                                                  900 * math.Pi,
		`<ellipse cx="50" cy="50" rx="40" ry="10" transform="rotate(30 50 50)"/>`:                           400 * math.Pi,
		`<path d="M50 50h30A30 30 0 1 1 50 20z"/>`:                                                          675 * math.Pi,
		`<path d="M50 50h30A30 30 0 0 0 50 20z"/>`:                                                          225 * math.Pi,
		`<path d="M10 50a1 1 0 0 1 60 0"/>`:                                                                 450 * math.Pi,
		`<path d="M0 50Q25 0 50 50T100 50"/>`:                                                               2 * 50 * 25 * 2 / 3.0,
		`<path d="M0 50C0 10 50 10 50 50s50 40 50 0"/>`:                                                     2 * 0.6 * 50 * 40,
		`<path d="m10 10 20 0 0 20-20 0z bad"/>`:                                                            400,
		`<path d="M0 0h60v60H0zM30 30h60v60H30z"/>`:                                                         6300,
		`<path d="M0 0h60v60H0zM30 30h60v60H30z" fill-rule="evenodd"/>`:                                     5400,
		`<polygon points="0,0 10,0 0,10" transform="translate(5) scale(4 2)"/>`:                             400,
		`<line x1="10" y1="10" x2="40" y2="50"` + pen + `/>`:                                                500,
		`<path d="M20 20h50"` + pen + `stroke-linecap="square"/>`:                                           600,
		`<path d="M20 20h0"` + pen + `stroke-linecap="round"/>`:                                             25 * math.Pi,
		`<path d="M20 20h50v50"` + pen + `/>`:                                                               1000,
		`<path d="M20 70h50v-50"` + pen + `stroke-linejoin="bevel"/>`:                                       987.5,
		`<path d="M20 20h50v50"` + pen + `stroke-linejoin="round"/>`:                                        975 + 25*math.Pi/4,
		`<rect x="20" y="20" width="50" height="50"` + pen + `/>`:                                           2000,
		`<path d="M0 20h33h62"` + pen + `stroke-dasharray="20,10"/>`:                                        650,
		`<path d="M-1e12 20H1e12"` + pen + `/>`:                                                             1000,
		`<path d="M50 50L1e12 1e12"` + pen + `/>`:                                                           500*math.Sqrt2 - 25,
		`<path d="M0 20h100"` + pen + `stroke-dasharray="1e-9"/>`:                                           1000,
		`<circle cx="50" cy="50" r="30"` + pen + `/>`:                                                       600 * math.Pi,
		`<rect x="60" y="60" width="256" height="256"` + pen + `/>`:                                         45*45 - 35*35,
		`<svg x="9" width="20" height="30" viewBox="0 0 2 3"><circle r="99"/></svg>`:                        600,
		`<g clip-path="url(#c)"><circle r="999"/></g><clipPath id="c"><path d="M5 5h20v10H5z"/></clipPath>`: 200,
		`<rect width="80" height="10" fill="url(#g)"/><linearGradient id="g" x2="1">` +
			`<stop offset="50%" stop-color="black"/><stop offset="1" stop-color="white"/></linearGradient>`: 600,
	} {
		ink := 0.0
		for i, v := range painted(t, content).Pix {
			if i%4 == 0 {
				ink += float64(255-v) / 255 / 16
			}
		}
		if math.Abs(ink-want) > want*0.008 {
			t.Errorf("%s covers %.1f, want %.1f", content, ink, want)
		}
	}
}

func TestColours(t *testing.T) {
	for text, want := range map[string]color.RGBA{
		"#1a2B3c": {0x1a, 0x2b, 0x3c, 255}, "#f80": {255, 0x88, 0, 255}, "Teal": {0, 128, 128, 255},
		"rgb(1, 2, 3)": {1, 2, 3, 255}, "rgba(0,0,255,0.2)": {204, 204, 255, 255}, "hsl(120, 100%, 25%)": {0, 128, 0, 255},
		"none": {255, 255, 255, 255}, "#12": {255, 255, 255, 255},
	} {
		if got := painted(t, `<rect width="9" height="9" fill="`+text+`"/>`).RGBAAt(5, 5); got != want {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestTextLiesWhereItIsMeasured(t *testing.T) {
	for anchor, before := range map[string]float64{"start": 0, "middle": 0.5, "end": 1} {
		picture := painted(t, `<text x="50" y="50" text-anchor="`+anchor+`" style="font: normal bold 20px serif">VAV</text>`)
		var ink image.Rectangle
		for i := 0; i < len(picture.Pix); i += 4 {
			if x, y := i/4%400, i/4/400; picture.Pix[i] < 128 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		width := TextWidth("VAV", "600 20px x")
		left := 50 - before*width
		if math.Abs(float64(ink.Min.X)/4-left) > 1 || math.Abs(float64(ink.Max.X)/4-left-width) > 1 || ink.Max.Y != 200 {
			t.Errorf("text of width %.1f, anchored at its %s, lies in %v", width, anchor, ink)
		}
	}
}

func TestReduceKeepsAreasExact(t *testing.T) {
	var content strings.Builder
	for i := range 100 {
		fmt.Fprintf(&content, `<circle cx="%d" cy="%d" r="4" fill="rgb(%d,%d,90)"/>`, i%10*10+5, i/10*10+5, 2*i, 255-i)
	}
	picture := painted(t, content.String())
	reduced := Reduce(picture, 256)
	for i := range 100 {
		if x, y := i%10*40+20, i/10*40+20; reduced.At(x, y) != picture.At(x, y) {
			t.Errorf("disc %d was %v, and is %v", i, picture.At(x, y), reduced.At(x, y))
		}
	}
	if len(reduced.Palette) != 256 || !bytes.Equal(reduced.Pix, Reduce(picture, 256).Pix) {
		t.Errorf("the palette has %d colours, or does not repeat", len(reduced.Palette))
	}
}

func TestRefusals(t *testing.T) {
	for svg, want := range map[string]string{
		`<svg width="1e5" height="1e5"/>`: "the limit is",
		`<svg/>`:                          "0 by 0",
		`<svg><g>`:                        "unexpected EOF",
		strings.Repeat("<g>", 200):        "too deeply",
	} {
		if _, err := Paint(t.Context(), svg, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gives %v, want %q", svg, err, want)
		}
	}
}

func FuzzPaint(f *testing.F) {
	f.Add("M1 1h9a3 3 0 1 0 4 4c1 2 3 4 5 6z", "rotate(9) scale(2)", "3 1", "rgba(1,2,3,.5)")
	f.Add("M1e308 1L-1e308 5 3 3", "scale(1e308)", "0", "#abc")
	f.Fuzz(func(_ *testing.T, path, transform, dashes, colour string) {
		const svg = `<svg width="20" height="20"><g transform="%s" stroke-dasharray="%s" stroke="%s"><path d="%s"/><text>%[3]s</text></g></svg>`
		_, _ = Paint(context.Background(), fmt.Sprintf(svg, transform, dashes, colour, path), 1) // it must end, and not panic
	})
}
