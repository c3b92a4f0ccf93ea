package number

import (
	"math/big"
	"strings"
	"testing"
)

func TestFraction(t *testing.T) {
	for fraction, want := range map[string]string{
		"0": "0", "120000": "120,000", "7/2": "7/2 = 3.5", "-35/12": "-35/12 ≈ -2.91667", "1000000/3": "1000000/3 ≈ 333,333.33",
		"1/3" + strings.Repeat("0", 400): "≈ 3.33333e-401",
	} {
		r, _ := new(big.Rat).SetString(fraction)
		if got := Fraction(r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
