package formula

import (
	"regexp"
	"strings"
)

var (
	amount       = regexp.MustCompile(`^\.?\d`)
	spacedAmount = regexp.MustCompile(`^ \d`)
	opens        = regexp.MustCompile(`^[\pL\pN\\$]`)
	word         = regexp.MustCompile(`\pL\pL`)
)

// prices reports whether the two dollar signs in before + "$" + body + "$" + after
// belong to the prose, and do not enclose a formula.
func prices(before, body, after string) bool {
	first, last := body[0], body[len(body)-1]
	plain := !strings.ContainsAny(body, `\^_={`)
	switch {
	case amount.MatchString(body) && amount.MatchString(after):
		return true // $5 to $10
	case !isSpace(first) && (isSpace(last) || last == '(') && opens.MatchString(after):
		return true // $5 for each $x$; $HOME and $PATH
	case plain && amount.MatchString(body) && isSpace(last) && word.MatchString(body):
		return true // $5, or less in $.
	case plain && endsInDigit(before) && endsInDigit(body) && !opens.MatchString(body):
		return true // 5$ to 10$
	case plain && endsInCapital(before) && endsInCapital(body) && spacedAmount.MatchString(body) && spacedAmount.MatchString(after):
		return true // R$ 5 or US$ 1
	}
	return first == ')' && last == '(' // cost ($) and price ($)
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }

func endsInDigit(s string) bool {
	s = strings.TrimSuffix(s, " ")
	return s != "" && '0' <= s[len(s)-1] && s[len(s)-1] <= '9'
}

func endsInCapital(s string) bool { return s != "" && 'A' <= s[len(s)-1] && s[len(s)-1] <= 'Z' }
