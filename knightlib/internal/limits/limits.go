// Package limits words the errors for questions that are too large to answer.
package limits

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/knightbook/internal/text/number"
)

// Err is knightlib.ErrLimit.
var Err = errors.New("past a limit")

// The limits that all simulations and chains share.
const (
	MaxTrials  = 1_000_000_000_000
	MaxWorkers = 1_024
	MaxWeight  = 1_000_000_000_000 // of the steps from one state
)

// CheckSimulation returns an error unless the trials and the workers are within their limits.
func CheckSimulation(trials, workers int) error {
	return cmp.Or(Check("trials", trials, 1, MaxTrials, "in a simulation"), Check("workers", workers, 0, MaxWorkers, "in a simulation"))
}

// A BadStep is the panic by which a chain's Next, which returns no error, fails the question that called it.
type BadStep struct{ Err error }

func (b BadStep) Error() string { return b.Err.Error() }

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
