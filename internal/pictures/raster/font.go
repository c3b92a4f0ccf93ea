package raster

import (
	"slices"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A face is one of the Go fonts. They are built in, so that a picture does not
// depend on the machine that draws it.
type face struct {
	font   func() (*sfnt.Font, error)
	glyphs sync.Map // from rune to glyph
}

var regular, bold = faceOf(goregular.TTF), faceOf(gobold.TTF)

func faceOf(ttf []byte) *face {
	return &face{font: sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(ttf) })}
}

// A glyph is a character's outline, and its width in ems.
type glyph struct {
	segments sfnt.Segments
	toEms    matrix
	advance  float64
}

// standIns draw characters of formulas that the fonts lack, by scaling and moving characters that
// they have.
var standIns = []struct {
	wanted, used string
	change       matrix // in ems, with y downwards
}{
	{"ⁱʲᵏᵐᵗˣ", "ijkmtx", matrix{0.65, 0, 0, 0.65, 0, -0.36}},
	{"ᵢⱼₖₘₜₓ", "ijkmtx", matrix{0.65, 0, 0, 0.65, 0, 0.16}},
	{"-", "-", scaling(0.62, 1)}, // the fonts' own is as long as a minus
	{"⌊⌋", "└┘", matrix{0.6, 0, 0, 1.2, 0, 0.5}},
	{"⌈⌉", "┌┐", matrix{0.6, 0, 0, 1.2, 0, -0.4}},
	{"∈∝∼∘⋯⋅⟨⟩∣‖ϵϕℝℕℤ\u0302\u0304\u0303", "єα~°…·‹›|║εφRNZˆ¯˜", identity},
}

func (f *face) glyph(r rune) glyph {
	if g, ok := f.glyphs.Load(r); ok {
		return g.(glyph)
	}
	g := f.compose(r)
	f.glyphs.Store(r, g)
	return g
}

func (f *face) compose(r rune) glyph {
	if unicode.IsSpace(r) {
		return f.load(' ')
	}
	g := f.load(r)
	for _, s := range standIns {
		if i := slices.Index([]rune(s.wanted), r); i >= 0 {
			g = f.load([]rune(s.used)[i])
			g.toEms, g.advance = s.change.after(g.toEms), g.advance*s.change[0]
		}
	}
	if unicode.Is(unicode.Mn, r) { // an accent stands over the letter before it
		g.toEms, g.advance = translation(-0.28-g.advance/2, 0).after(g.toEms), 0
	}
	return g
}

// load returns the font's mark for a missing character if it lacks r.
func (f *face) load(r rune) glyph {
	const size = 2048
	const unit = 1.0 / (64 * size) // of a fixed.Int26_6, in ems
	loaded, err := f.font()
	if err != nil {
		panic(err) // the fonts are built in
	}
	index, _ := loaded.GlyphIndex(nil, r)
	segments, _ := loaded.LoadGlyph(nil, index, fixed.I(size), nil)
	advance, _ := loaded.GlyphAdvance(nil, index, fixed.I(size), font.HintingNone)
	return glyph{segments, scaling(unit, unit), float64(advance) * unit}
}

func (f *face) width(text string) (ems float64) {
	for _, r := range text {
		ems += f.glyph(r).advance
	}
	return ems
}
