// Package habits knows what people who come from Python write in Go, and gives
// hints that say the same in Go. It has a table for each time at which a habit shows:
//
//	syntax.go   the parser refuses a line
//	compile.go  the compiler refuses the program
//	run.go      the program runs, and does something else than was meant
//
// A wrong hint is worse than none, so a row stays silent when in doubt.
//
// A page starts this code anew for every cell, so patterns are compiled only when they are needed.
package habits

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Parts of patterns.
const (
	name = `[\pL_][\pL\pN_]*`

	// operand is a name with its selectors, indexes and calls, or a literal.
	operand = `(?:[\pL\pN_.]+|"[^"]*"|'[^']*')(?:\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]|\.` + name + `)*`
)

var patterns sync.Map

// pattern compiles a regular expression on its first use.
func pattern(text string) *regexp.Regexp {
	compiled, ok := patterns.Load(text)
	if !ok {
		compiled = regexp.MustCompile(text)
		patterns.Store(text, compiled)
	}
	return compiled.(*regexp.Regexp)
}

// maxQuoted is the length of the longest code that a hint repeats.
const maxQuoted = 60

// quote returns the student's code for use in a hint, or an ellipsis if it is long or is not Go.
func quote(code string) string {
	python := pattern(`\b(and|or|not|in|is|lambda|True|False|None)\b|\*\*|['^\n]|^\[[^\]]`)
	if len(code) > maxQuoted || python.MatchString(code) {
		return "…"
	}
	return code
}

// fill returns a hint with the groups of a match in place of $1 to $9.
func fill(hint, text string, match []int) string {
	return pattern(`\$\d`).ReplaceAllStringFunc(hint, func(group string) string {
		i := 2 * int(group[1]-'0')
		if match[i] < 0 {
			return ""
		}
		return quote(strings.TrimSpace(text[match[i]:match[i+1]]))
	})
}

// isOneOf reports whether a word is in a list that has spaces between its words.
func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
