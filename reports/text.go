package reports

import (
	"strings"
)

// oneLine turns each run of white space into one space.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// abridge cuts a text to at most limit characters, and marks the cut.
func abridge(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// trimBlankLines is [strings.TrimSpace], but keeps the first line's indentation.
func trimBlankLines(s string) string {
	s = strings.TrimRight(s, " \t\r\n")
	indent := len(s) - len(strings.TrimLeft(s, " \t\r\n"))
	return s[strings.LastIndexByte(s[:indent], '\n')+1:]
}
