package dataset

import (
	"errors"
	"fmt"
	"slices"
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
	isEnglish := t.separator == ',' && !t.hasUnreadDecimalComma()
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
				if withPoint && doubt == nil && (!isEnglish || !isUsual(cell, c)) {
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

// isUsual reports whether a number that reads both ways has the form that its field takes in English.
func isUsual(cell string, c column) bool { return strings.Contains(cell, ".") == (c.kind == float) }

// hasUnreadDecimalComma reports whether a column that no field takes has a number such as 2,5.
func (t *table) hasUnreadDecimalComma() bool {
	for _, r := range t.rows {
		for i := range r.cells {
			if !strings.Contains(r.cells[i], ",") || slices.ContainsFunc(t.columns, func(c column) bool { return c.index == i }) {
				continue
			}
			_, withPoint := parseNumber(r.cell(i), DecimalPoint)
			if _, withComma := parseNumber(r.cell(i), DecimalComma); withComma && !withPoint {
				return true
			}
		}
	}
	return false
}
