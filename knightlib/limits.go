package knightlib

import "strconv"

// The limits of the package. A question past one is refused before any work.
const (
	maxCoordinate = 1_000_000_000_000_000
	maxLeap       = 1_000
)

// commas writes a count with its thousands marked, as in 100,000.
func commas(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
