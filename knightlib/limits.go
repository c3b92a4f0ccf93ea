package knightlib

import (
	"errors"
	"fmt"
	"strconv"
)

// ErrLimit is wrapped by the error for a sound question that is too large to
// answer. The error's text names the limit.
var ErrLimit = errors.New("past a limit")

const (
	maxCoordinate = 1_000_000_000_000_000
	maxLeap       = 1_000

	maxSearched  = 400_000_000 // squares
	maxDetour    = 1_000_000   // squares, after which a larger board than that is given up
	maxRoute     = 1_000_000   // moves
	maxRouteWork = 1e11        // see Search.CountRoutes

	maxTrials      = 1_000_000_000_000
	maxSplitTrials = 1_000_000_000_000_000
	maxKeptTurns   = 200
	maxFinalTurns  = 10_000
	maxWaitTurns   = 1_000_000  // for simulated return and hitting times
	maxTallied     = 50_000_000 // squares with a count, over all the turns kept
	maxWorkers     = 1_024

	maxFormulaTurns   = 2_000
	maxExactWork      = 40_000_000 // see Walk.checkExactWork
	maxChainSquares   = 1_000_000
	maxHittingSquares = 400
)

func limitError(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, args...))
}

// checkCount checks that a number of things lies between least and a limit,
// which applies in the case that when describes.
func checkCount(things string, n, least, limit int, when string) error {
	switch {
	case n < least:
		return fmt.Errorf("%s must be at least %d, not %s", things, least, commas(n))
	case n > limit:
		return limitError("%s %s, but at most %s are possible %s", commas(n), things, commas(limit), when)
	}
	return nil
}

// commas writes a count with its thousands marked, as in 100,000.
func commas(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
