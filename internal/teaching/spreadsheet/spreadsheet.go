// Package spreadsheet writes CSV files that a spreadsheet shows as they are.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Encode returns rows as a CSV file.
func Encode(rows [][]string, separator rune) []byte {
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	w.Comma = separator
	_ = w.WriteAll(rows) // a buffer takes all
	// Excel reads UTF-8 only after this mark. Some scripts trip over it, so plain ASCII goes without.
	if slices.ContainsFunc(b.Bytes(), func(c byte) bool { return c >= utf8.RuneSelf }) {
		return append([]byte("\ufeff"), b.Bytes()...)
	}
	return b.Bytes()
}

var (
	// notText matches what a spreadsheet would take for a formula, a number, a date or a truth value.
	notText = regexp.MustCompile(`(?i)^\s*([=+\-@＝＋－＠]|([\d\s.,:/%$()-]*\d[\d\s.,:/%$()-]*(e[+-]?\d+)?|true|false|` +
		`(\d+[ -]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[ -]?\d{1,4}|\d+[ -]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))$)`)

	// Where the decimal mark is a comma, a spreadsheet starts a new cell at a semicolon.
	laterFormula = regexp.MustCompile(`;([\s"]*[=+\-@])`)
)

// AsText puts an apostrophe before what a spreadsheet would not leave as text.
func AsText(text string) string {
	if text = laterFormula.ReplaceAllString(text, ";'$1"); notText.MatchString(text) {
		return "'" + text
	}
	return text
}

// FromText undoes [AsText], whether or not a spreadsheet has kept the first apostrophe.
func FromText(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && notText.MatchString(rest) {
		text = rest
	}
	return guardedFormula.ReplaceAllString(text, ";$1")
}

var guardedFormula = regexp.MustCompile(`;'([\s"]*[=+\-@])`)
