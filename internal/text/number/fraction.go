package number

import (
	"fmt"
	"math/big"
)

// Fraction writes a fraction with its decimal: "3", "7/2 = 3.5" or "35/12 ≈ 2.91667".
// One too long to read gets its decimal alone: "≈ 224.96".
func Fraction(r *big.Rat) string {
	const digits, longest = 6, 40
	if r.IsInt() {
		return InText(r.RatString())
	}
	text := new(big.Float).SetRat(r).Text('g', digits) // a float64 would make 0 of a very small chance
	if f, _ := r.Float64(); f >= 1e4 || f <= -1e4 {
		text = r.FloatString(2)
	}
	sign := "≈"
	if written, _ := new(big.Rat).SetString(text); written.Cmp(r) == 0 {
		sign = "="
	}
	if len(r.String()) > longest {
		return fmt.Sprint("≈ ", InText(text))
	}
	return fmt.Sprint(r, " ", sign, " ", InText(text))
}
