package knightlib

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
)

// Times holds how long simulated walks took to arrive somewhere.
type Times struct {
	Trials int
	ByTurn []int // the trials that first arrived on each turn, up to the last on which any did
	CutOff int   // the trials that had not arrived when the turns ran out
	Fell   int   // the trials that fell off the board first
}

// ReturnTimes simulates the wait until the piece first moves back onto its
// start. A trial is cut off after the walk's Turns, which may be up to a million.
// A piece with no legal move never leaves, and so never returns.
func (w Walk) ReturnTimes(ctx context.Context) (Times, error) {
	if err := w.checkTimes(); err != nil {
		return Times{}, err
	}
	return w.arrivals(ctx, w.From)
}

// HittingTimes is like ReturnTimes for the wait until the piece first stands on
// a square. If that is the start, the wait is 0.
func (w Walk) HittingTimes(ctx context.Context, to Square) (Times, error) {
	if err := cmp.Or(w.checkTimes(), w.Board.checkOpen("target", to)); err != nil {
		return Times{}, err
	}
	if to == w.From {
		w.report(w.Trials, w.Trials)
		return Times{Trials: w.Trials, ByTurn: []int{w.Trials}}, nil
	}
	return w.arrivals(ctx, to)
}

func (w Walk) checkTimes() error {
	return cmp.Or(w.checkScene(), w.checkTrials(), w.checkWalkers("a waiting time"),
		limits.Check("turns", w.Turns, 1, maxWaitTurns, "before a wait is cut off"))
}

func (w Walk) arrivals(ctx context.Context, to Square) (Times, error) {
	target, near := w.point(to)
	if !near {
		target = math.MaxInt64 // a point that no walk reaches either
	}
	arrivals, err := w.job().Arrivals(ctx, target, w.Trials, w.pool())
	if err != nil {
		return Times{}, err
	}
	t := Times{Trials: w.Trials, ByTurn: arrivals.ByTurn, Fell: arrivals.Fell}
	t.CutOff = t.Trials - t.Fell - t.ArrivedBy(w.Turns).Hits
	return t, nil
}

// ArrivedBy estimates the chance of arriving on or before a turn.
func (t Times) ArrivedBy(last int) Estimate {
	e := Estimate{Trials: t.Trials}
	for turn, n := range t.ByTurn {
		if turn <= last {
			e.Hits += n
		}
	}
	return e
}

// Mean returns the mean wait of the trials that arrived, and its standard
// error. If any were cut off, the true mean is larger, and may be infinite.
// The mean is NaN without an arrival, and its error without two.
func (t Times) Mean() (mean, stdErr float64) {
	arrived, sum, squares := float64(t.ArrivedBy(len(t.ByTurn)).Hits), 0.0, 0.0
	for turn, n := range t.ByTurn {
		sum += float64(n) * float64(turn)
	}
	mean = sum / arrived
	for turn, n := range t.ByTurn {
		squares += float64(n) * (float64(turn) - mean) * (float64(turn) - mean)
	}
	return mean, math.Sqrt(squares / (arrived - 1) / arrived)
}

// String gives the mean wait and says what became of the other trials.
func (t Times) String() string {
	arrived := t.ArrivedBy(len(t.ByTurn)).Hits
	text := fmt.Sprintf("%s of %s arrived, %s cut off", number.Commas(arrived), number.Commas(t.Trials), number.Commas(t.CutOff))
	if t.Fell > 0 {
		text += fmt.Sprintf(", %s fell off", number.Commas(t.Fell))
	}
	if arrived < 2 {
		return text
	}
	mean, stdErr := t.Mean()
	return fmt.Sprintf("mean %.2f turns (standard error %.2f); %s", mean, stdErr, text)
}
