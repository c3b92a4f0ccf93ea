// Package number reads and writes numbers as people do.
package number

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Parse reads a whole number such as 1000000, 1e6, 2.5e6, 1_000_000 or 1,000,000.
// It refuses 1,5 and 1.000, which mean different things in different countries.
func Parse(text string) (int, error) {
	t, sign := strings.ToLower(strings.TrimSpace(text)), ""
	if strings.HasPrefix(t, "-") || strings.HasPrefix(t, "+") {
		sign, t = t[:1], t[1:]
	}
	t, exponent, scientific := strings.Cut(t, "e")
	whole, fraction, point := strings.Cut(t, ".")
	whole, exponent = ungroup(whole), strings.TrimPrefix(exponent, "+")
	zeros, _ := strconv.Atoi(exponent) // the largest int if it overflows
	significant := strings.TrimRight(fraction, "0")
	if !digits(whole) || scientific && !digits(exponent) || point && (!scientific || !digits(fraction)) || zeros < len(significant) {
		return 0, fmt.Errorf("%q is not a whole number: write it as 1000000, 1e6, 1_000_000 or 1,000,000", text)
	}
	n, err := strconv.Atoi(sign + whole + significant + strings.Repeat("0", min(zeros-len(significant), 20)))
	if err != nil {
		return 0, fmt.Errorf("%q is too large: numbers end at about 9.2e18", text)
	}
	return n, nil
}

// ungroup takes out underscores between digits, or commas between thousands.
func ungroup(s string) string {
	mark := "_"
	if strings.Contains(s, ",") {
		mark = ","
	}
	groups := strings.Split(s, mark)
	for i, g := range groups {
		if g == "" || mark == "," && (len(g) > 3 || i > 0 && len(g) < 3) {
			return s
		}
	}
	return strings.Join(groups, "")
}

func digits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// Commas writes n with its thousands marked, as in 100,000.
func Commas(n int) string { return Group(strconv.Itoa(n), ",") }

// Group puts a mark between the thousands of a decimal such as -1234.5.
func Group(decimal, mark string) string {
	whole, _, _ := strings.Cut(decimal, ".")
	for i := len(whole) - 3; i > 0 && decimal[i-1] != '-'; i -= 3 {
		decimal = decimal[:i] + mark + decimal[i:]
	}
	return decimal
}

// InText rewrites a number, as fmt.Sprint gives it, for a sentence or a table:
// from five digits up its thousands are marked, and 1e+06 becomes 1,000,000.
// Four digits may be a year. Any other text stays as it is.
func InText(text string) string {
	decimal := text
	if f, err := strconv.ParseFloat(text, 64); err == nil && strings.Contains(text, "e+") && math.Abs(f) < 1e15 {
		decimal = strconv.FormatFloat(f, 'f', -1, 64)
	}
	whole, fraction, point := strings.Cut(strings.TrimPrefix(decimal, "-"), ".")
	if len(whole) < 5 || !digits(whole) || point && !digits(fraction) {
		return text
	}
	return Group(decimal, ",")
}

// Of returns a number of things in words, such as "1 move" or "1,000 moves".
func Of(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Commas(n) + " " + noun + "s"
}
