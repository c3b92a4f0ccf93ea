package parameters

import (
	"encoding/csv"
	"errors"
	"fmt"
	"go/types"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/knightbook/internal/text/number"
)

// literal reads text as a value of the parameter's type and spells it in Go.
// Nothing of text is copied: the result is made from the parsed value.
func (p parameter) literal(text string) (string, error) {
	if p.fixed != nil {
		return "", p.fixed
	}
	if slice, ok := p.typ.Underlying().(*types.Slice); ok {
		return p.list(slice.Elem(), text)
	}
	literal, err := p.scalar(p.typ, text)
	if err != nil {
		return "", err
	}
	switch name := typeName(p.typ); name {
	case "int", "float64", "string", "bool", "rune", "time.Duration": // the literal's own type
	default:
		if p.convert {
			literal = name + "(" + literal + ")"
		}
	}
	return literal, nil
}

// list reads values separated by commas, quoted as in CSV, with or without brackets.
func (p parameter) list(elem types.Type, text string) (string, error) {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.TrimLeadingSpace = true
	rows, err := reader.ReadAll()
	if err != nil || len(rows) > 1 {
		return "", fmt.Errorf("%q is not a list: separate the values with commas, such as 1,2,3", text)
	}
	var items []string
	for _, row := range rows {
		for _, field := range row {
			item, err := p.scalar(elem, field)
			if err != nil {
				return "", err
			}
			items = append(items, item)
		}
	}
	return typeName(p.typ) + "{" + strings.Join(items, ", ") + "}", nil
}

func (p parameter) scalar(t types.Type, text string) (literal string, err error) {
	basic := types.Default(t).Underlying().(*types.Basic)
	word := strings.TrimSpace(text)
	switch {
	case basic.Info()&types.IsString != 0:
		return strconv.Quote(text), nil
	case basic.Info()&types.IsBoolean != 0:
		literal, err = boolLiteral(word)
	case basic.Info()&types.IsFloat != 0:
		literal, err = floatLiteral(word, basic)
	case typeName(t) == "time.Duration":
		literal, err = durationLiteral(word)
	case typeName(t) == "rune":
		literal, err = runeLiteral(text)
	default:
		literal, err = intLiteral(word, basic, p.grouped)
	}
	if err != nil {
		return "", fmt.Errorf("%q is not of type %s: %w", text, typeName(t), err)
	}
	return literal, nil
}

func boolLiteral(text string) (string, error) {
	b, err := strconv.ParseBool(text)
	if err != nil {
		return "", errors.New("want true or false")
	}
	return strconv.FormatBool(b), nil
}

func runeLiteral(text string) (string, error) {
	if !utf8.ValidString(text) || utf8.RuneCountInString(text) != 1 {
		return "", errors.New("want one character")
	}
	return strconv.QuoteRune([]rune(text)[0]), nil
}

var (
	decimal = regexp.MustCompile(`^[+-]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)
	// goInteger is what Go source may hold and package number does not read: other
	// bases, and the upper half of uint64.
	goInteger = regexp.MustCompile(`^[+-]?(0[xXoObB][[:xdigit:]_]+|[1-9][\d_]*)$`)
)

func intLiteral(text string, t *types.Basic, grouped bool) (string, error) {
	low, high := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(bitsOf(t)))
	if t.Info()&types.IsUnsigned == 0 {
		low.Neg(high.Rsh(high, 1))
	}
	high.Sub(high, big.NewInt(1))

	var n *big.Int
	if small, err := number.Parse(text); err == nil {
		n = big.NewInt(int64(small))
	} else if goInteger.MatchString(text) {
		n, _ = new(big.Int).SetString(text, 0)
	}
	if n == nil || n.Cmp(low) < 0 || n.Cmp(high) > 0 {
		return "", fmt.Errorf("want a whole number, such as 20, 1e7 or 1_000_000, from %v to %v", low, high)
	}

	if grouped {
		return number.Group(n.String(), "_"), nil
	}
	return n.String(), nil
}

// floatLiteral always writes a point or an exponent, so that a variable with no declared type stays
// a float. It refuses commas, since 1,500 may mean one and a half.
func floatLiteral(text string, t *types.Basic) (string, error) {
	if !decimal.MatchString(text) {
		return "", errors.New("want a number, such as 0.25 or 1e-3")
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), bitsOf(t))
	if err != nil {
		return "", errors.New("the number is too large")
	}
	literal := strconv.FormatFloat(f, 'g', -1, bitsOf(t))
	if !strings.ContainsAny(literal, ".e") {
		literal += ".0"
	}
	return literal, nil
}

func bitsOf(t *types.Basic) int {
	return 8 * int((&types.StdSizes{WordSize: strconv.IntSize / 8}).Sizeof(t))
}

var units = []struct {
	name   string
	length time.Duration
}{
	{"Hour", time.Hour}, {"Minute", time.Minute}, {"Second", time.Second},
	{"Millisecond", time.Millisecond}, {"Microsecond", time.Microsecond}, {"Nanosecond", time.Nanosecond},
}

func durationLiteral(text string) (string, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		return "", errors.New("want a duration, such as 250ms or 1m30s")
	}
	i := 0
	for d%units[i].length != 0 {
		i++
	}
	return fmt.Sprintf("%d * time.%s", d/units[i].length, units[i].name), nil
}
