package knightlib

import "example.com/knightbook/knightlib/internal/limits"

// ErrLimit is wrapped by the error for a sound question that is too large to
// answer. The error's text names the limit.
var ErrLimit = limits.Err

const (
	maxCoordinate = 1_000_000_000_000_000
	maxLeap       = 1_000

	maxSearched  = 400_000_000 // squares
	maxDetour    = 1_000_000   // squares to which a search widens on a board beyond maxSearched
	maxRoute     = 1_000_000   // moves
	maxRouteWork = 1e11        // see Search.CountRoutes

	maxTrials      = limits.MaxTrials
	maxSplitTrials = 1_000_000_000_000_000
	maxKeptTurns   = 200
	maxFinalTurns  = 10_000
	maxWaitTurns   = 1_000_000  // for simulated return and hitting times
	maxTallied     = 50_000_000 // squares with a count, over all the turns kept
	maxWorkers     = limits.MaxWorkers

	maxFormulaTurns   = 2_000
	maxExactWork      = 40_000_000 // see Walk.checkExactWork
	maxChainSquares   = 1_000_000
	maxHittingSquares = 400
)
