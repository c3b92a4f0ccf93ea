package question

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// ErrNoNumber says that a text cannot be read as a number.
var ErrNoNumber = errors.New("this is not a number such as 0.25, 1/4 or 25%")

// An AmbiguousError says that a comma, as in 1,250, may mark either thousands or decimals.
type AmbiguousError struct {
	Thousands, Decimal string // the two readings, each as a text that is not ambiguous
}

func (e AmbiguousError) Error() string {
	return fmt.Sprintf("this number may mean %s or %s: write one of those", e.Thousands, e.Decimal)
}

const (
	maxNumberLength = 10_000
	term            = `([\d.,]+)(e[-+]?\d{1,3})?`
)

var (
	plainSigns = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "E", "e")
	entry      = regexp.MustCompile(`^([-+]?)` + term + `(?: */ *` + term + `)?(?: *(%))?$`)

	digitRun      = regexp.MustCompile(`[\d.,]+`)
	withPoint     = regexp.MustCompile(`^(\d+|\d*\.\d+)$`)
	withComma     = regexp.MustCompile(`^\d*,\d+$`)
	withThousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
)

// ReadNumber reads a decimal, which may have an exponent, or a fraction of two. A sign may
// come before it, and % and a full stop after it. A point marks decimals. A comma marks
// decimals or thousands, and if it could do either, the error is an [AmbiguousError].
// Any other error is [ErrNoNumber].
func ReadNumber(text string) (*big.Rat, error) {
	text = strings.TrimSuffix(strings.TrimSpace(plainSigns.Replace(text)), ".")
	m := entry.FindStringSubmatch(text)
	if m == nil || len(text) > maxNumberLength {
		return nil, ErrNoNumber
	}
	sign, top, bottom, percent := m[1], m[2:4], m[4:6], m[6]
	if bottom[0] == "" {
		bottom[0] = "1"
	}
	a, aInDoubt := readTerm(top[0], top[1])
	b, bInDoubt := readTerm(bottom[0], bottom[1])
	switch {
	case a == nil || b == nil || b.Sign() == 0:
		return nil, ErrNoNumber
	case aInDoubt || bInDoubt:
		return nil, AmbiguousError{respelled(text, ""), respelled(text, ".")}
	}
	a.Quo(a, b)
	if percent != "" {
		a.Quo(a, big.NewRat(100, 1))
	}
	if sign == "-" {
		a.Neg(a)
	}
	return a, nil
}

// readTerm returns nil if the digits are no number.
func readTerm(digits, exponent string) (n *big.Rat, inDoubt bool) {
	switch {
	case withThousands.MatchString(digits):
		digits, inDoubt = strings.ReplaceAll(digits, ",", ""), withComma.MatchString(digits)
	case withComma.MatchString(digits):
		digits = strings.Replace(digits, ",", ".", 1)
	case !withPoint.MatchString(digits):
		return nil, false
	}
	n, _ = new(big.Rat).SetString(digits + exponent)
	return n, inDoubt
}

// respelled returns a text with another mark in the place of each comma that is in doubt.
func respelled(text, mark string) string {
	return digitRun.ReplaceAllStringFunc(text, func(digits string) string {
		if _, inDoubt := readTerm(digits, ""); inDoubt {
			return strings.Replace(digits, ",", mark, 1)
		}
		return digits
	})
}

// ReadValue reads a computed value as a page shows it, where a comma marks thousands.
func ReadValue(text string) (*big.Rat, bool) {
	n, err := ReadNumber(text)
	if both, ok := errors.AsType[AmbiguousError](err); ok {
		n, err = ReadNumber(both.Thousands)
	}
	return n, err == nil
}

// IsRight reports whether an answer lies within a distance of the value. If that is nil, it
// must be the value to about nine significant digits.
func IsRight(answer, value, within *big.Rat) bool {
	slack := big.NewRat(5, 1e9)
	allowed := new(big.Rat)
	if within == nil {
		allowed.Mul(allowed.Abs(value), slack)
	} else { // an answer on the very edge is right, whatever the last digit of a float
		allowed.Add(within, allowed.Mul(within, slack))
	}
	miss := new(big.Rat).Sub(answer, value)
	return miss.Abs(miss).Cmp(allowed) <= 0
}
