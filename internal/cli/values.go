package cli

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// A parsedFlag is a flag whose text a function reads.
type parsedFlag[T any] struct {
	value T
	set   bool
	text  string // as it was given, or the default
	kind  string // names the value in --help
	parse func(string) (T, error)
}

func (f *parsedFlag[T]) String() string { return f.text }
func (f *parsedFlag[T]) Type() string   { return f.kind }

func (f *parsedFlag[T]) Set(text string) (err error) {
	f.value, err = f.parse(text)
	f.text, f.set = text, true
	return err
}

// or returns the flag's value if it was given, and else the fallback.
func (f *parsedFlag[T]) or(fallback T) T {
	if f.set {
		return f.value
	}
	return fallback
}

// numberFlag returns a flag for a whole number, with a default unless that is empty.
func numberFlag(fallback string) *parsedFlag[int] {
	value, _ := parseNumber(fallback)
	return &parsedFlag[int]{value: value, text: fallback, kind: "N", parse: parseNumber}
}

// choiceFlag returns a flag whose words stand for 0, 1 and so on. The first is the default.
func choiceFlag[T ~int](words ...string) *parsedFlag[T] {
	return &parsedFlag[T]{text: words[0], kind: strings.Join(words, "|"), parse: func(text string) (T, error) {
		for i, word := range words {
			if strings.EqualFold(text, word) {
				return T(i), nil
			}
		}
		return 0, fmt.Errorf("choose %s", strings.Join(words, " or "))
	}}
}

// Commas must mark thousands, as 1,5 may have been meant as one and a half.
var numberSyntax = regexp.MustCompile(`^([+-]?(?:\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)(?:\.\d+)?)(?:[eE]\+?(\d+))?$`)

// parseNumber reads a whole number such as 1000000, 1e6, 2.5e6, 1_000_000 or 1,000,000.
func parseNumber(text string) (int, error) {
	parts := numberSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || strings.Contains(parts[1], ".") && parts[2] == "" { // 1.000 is a thousand to some
		return 0, fmt.Errorf("%q is not a whole number: write it as 1000000, 1e6, 1_000_000 or 1,000,000", text)
	}
	exponent, _ := strconv.Atoi(parts[2])
	digits := strings.NewReplacer(",", "", "_", "").Replace(parts[1])
	n, ok := new(big.Rat).SetString(fmt.Sprintf("%se%d", digits, min(exponent, len(text)+20)))
	switch {
	case !ok || !n.IsInt():
		return 0, fmt.Errorf("%q is not a whole number", text)
	case !n.Num().IsInt64():
		return 0, fmt.Errorf("%q is too large: numbers end at %d", text, math.MaxInt64)
	}
	return int(n.Num().Int64()), nil
}
