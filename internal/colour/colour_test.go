package colour

import (
	"math"
	"slices"
	"testing"
)

// The values are those of the named colours in CSS Color 4.
func TestEverySpellingOfAColour(t *testing.T) {
	for want, spellings := range map[RGBA][]string{
		{0, 128, 128, 1}:    {" Teal ", "#008080", "#008080FF", "rgb(0, 128, 128)", "rgb(0% 50.2% 50.2%)", "hsl(180, 100%, 25.1%)", "hsl(.5turn 100% 25.1%)"},
		{102, 51, 153, 0.2}: {"#6393", "#66339933", "rgba(102,51,153,.2)", "rgb(102 51 153 / 20%)", "hsla(270deg, 50%, 40%, 0.2)", "hsl(-450 50% 40% / 0.2)"},
		{255, 0, 0, 1}:      {"red", "#f00", "rgb(300 -5 0 / 2)"},
	} {
		for _, text := range spellings {
			got, ok := Parse(text)
			if !ok || !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) < 0.02 }) {
				t.Errorf("%q is %v (%v), want %v", text, got, ok, want)
			}
		}
	}
}

func TestWhatIsNoColour(t *testing.T) {
	for _, text := range []string{"", "none", "#", "#12", "#12345", "#1234567890", "#ggg", "rgb(1,2)", "rgb(nan 0 0)", "hsl(var(--h) 0% 0%)", "url(#a)"} {
		if got, ok := Parse(text); ok || got != (RGBA{}) {
			t.Errorf("%q is %v (%v)", text, got, ok)
		}
	}
}
