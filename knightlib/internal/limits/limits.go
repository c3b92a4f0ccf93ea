// Package limits words the errors for questions that are too large to answer.
package limits

import (
	"errors"
	"fmt"

	"example.com/knightbook/internal/text/number"
)

// Err is knightlib.ErrLimit.
var Err = errors.New("past a limit")

// Errorf returns an error that wraps Err.
func Errorf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", Err, fmt.Sprintf(format, args...))
}

// Check returns an error unless n, a number of things, is from least to most.
// The last argument ends the message, and says when the upper limit applies.
func Check(things string, n, least, most int, when string) error {
	switch {
	case n < least:
		return fmt.Errorf("%s must be at least %d, not %s", things, least, number.Commas(n))
	case n > most:
		return Errorf("%s %s, but at most %s are possible %s", number.Commas(n), things, number.Commas(most), when)
	}
	return nil
}
