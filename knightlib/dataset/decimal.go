package dataset

import (
	"errors"
	"fmt"
	"strings"
)

var markNames = map[Option]string{DecimalPoint: "a decimal point", DecimalComma: "a decimal comma"}

// decimalMark returns the mark that the options give, or else the one that the numbers show.
func (t *table) decimalMark(options []Option) (mark Option, err error) {
	for _, option := range options {
		if markNames[option] == "" || option != options[0] {
			return 0, errors.New("the option must be either dataset.DecimalPoint or dataset.DecimalComma")
		}
		mark = option
	}
	source := "ReadCSV was told of"
	var doubt error // about the first number that needs the mark to be known
	for _, r := range t.rows {
		for _, c := range t.columns {
			cell := r.cell(c.index)
			if !c.isNumber() || !strings.ContainsAny(cell, ".,") {
				continue
			}
			_, withPoint := parseNumber(cell, DecimalPoint)
			_, withComma := parseNumber(cell, DecimalComma)
			if withPoint == withComma {
				if withPoint && doubt == nil && !t.isUsual(cell, c) {
					doubt = t.cellError(r, c, errors.New("may have decimals or thousands: give ReadCSV the option dataset.DecimalPoint or dataset.DecimalComma"))
				}
				continue
			}
			shown := DecimalPoint
			if withComma {
				shown = DecimalComma
			}
			if mark == 0 {
				mark, source = shown, fmt.Sprintf("%q on line %d implies", cell, r.lineOf(c.index))
			} else if shown != mark {
				return 0, t.cellError(r, c, fmt.Errorf("implies %s, but %s %s: write all numbers alike", markNames[shown], source, markNames[mark]))
			}
		}
	}
	if mark == 0 {
		return DecimalPoint, doubt
	}
	return mark, nil
}

// isUsual reports whether a number that reads both ways has a form that is usual in a file with decimal points.
func (t *table) isUsual(cell string, c column) bool {
	if strings.Contains(cell, ".") {
		return t.separator == ',' || len(t.headings.cells) == 1
	}
	return t.separator == ',' && c.kind == integer
}
