package dataset

import (
	"cmp"
	"errors"
	"strings"
)

// A numeral is a number taken apart, with no marks left in it.
type numeral struct {
	sign, whole, fraction string
	exponent              string // with its letter
}

// otherSpellings has the signs that some locales use in place of ASCII's.
var otherSpellings = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'")

// parseNumber reads a cell with the given decimal mark.
func parseNumber(cell string, mark Option) (n numeral, ok bool) {
	if isDigits(cell) {
		return numeral{whole: cell}, true
	}
	decimal, groupMarks := ".", ", '"
	if mark == DecimalComma {
		decimal, groupMarks = ",", ". '"
	}
	text, percent := strings.CutSuffix(otherSpellings.Replace(cell), "%")
	if percent {
		text = strings.TrimSuffix(text, " ")
	} else if i := strings.IndexAny(text, "eE"); i >= 0 {
		text, n.exponent = text[:i], text[i:]
		if _, digits := cutSign(n.exponent[1:]); !isDigits(digits) {
			return n, false
		}
	}
	n.sign, text = cutSign(text)
	n.whole, n.fraction, _ = strings.Cut(text, decimal)
	if i := strings.IndexAny(n.whole, groupMarks); i >= 0 {
		groups := strings.Split(n.whole, n.whole[i:i+1])
		if n.exponent != "" || !areThousands(groups) {
			return n, false
		}
		n.whole = strings.Join(groups, "")
	}
	if !isDigits(n.whole + n.fraction) {
		return n, false
	}
	if percent {
		padded := "00" + n.whole
		n.whole, n.fraction = padded[:len(padded)-2], padded[len(padded)-2:]+n.fraction
	}
	n.whole = cmp.Or(n.whole, "0")
	return n, true
}

func cutSign(text string) (sign, rest string) {
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "-", rest
	}
	return "", strings.TrimPrefix(text, "+")
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// areThousands reports whether groups of digits have the lengths that they have in 12,345,678.
func areThousands(groups []string) bool {
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return false
		}
	}
	return groups[0] != "" && len(groups[0]) <= 3 && groups[0][0] != '0'
}

func (n numeral) float() string { return n.sign + n.whole + "." + n.fraction + n.exponent }

func (n numeral) integer() (string, error) {
	switch {
	case n.exponent != "":
		return "", errors.New("has an exponent, so digits may be lost: write it in full, or make the field a float64")
	case strings.Trim(n.fraction, "0") != "":
		return "", errors.New("is not a whole number: make the field a float64")
	}
	return n.sign + n.whole, nil
}
