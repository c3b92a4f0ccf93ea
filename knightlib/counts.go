package knightlib

import (
	"iter"
	"slices"

	"example.com/knightbook/knightlib/internal/sim"
)

// A Spread says where a walk is after each turn: [Counts] by simulation, or
// [Exact] in truth. Figures draw either.
type Spread interface {
	// Walk returns the walk. The turns run from 0 to its Turns, or are that one
	// alone if it is Final.
	Walk() Walk
	// Shares yields the squares that are occupied after a turn, ordered by X and
	// then Y, each with its share of all walks.
	Shares(turn int) iter.Seq2[Square, float64]
}

// Counts holds how many trials stood on each square after each turn. For a turn
// that was not kept there are no squares, and estimates have no trials.
// Goroutines may share it.
type Counts struct {
	walk    Walk
	tallies []sim.Tally // from the first turn kept
}

// Walk returns the walk that was simulated.
func (c *Counts) Walk() Walk { return c.walk }

// At estimates the chance of standing on a square after a turn.
func (c *Counts) At(turn int, s Square) Estimate {
	tally, trials := c.turn(turn)
	if p, ok := c.walk.point(s); ok {
		return Estimate{tally.Get(p), trials}
	}
	return Estimate{0, trials}
}

// Home estimates the chance of standing on the start after a turn.
func (c *Counts) Home(turn int) Estimate { return c.At(turn, c.walk.From) }

// Survivors estimates the chance of still being on the board after a turn.
func (c *Counts) Survivors(turn int) Estimate {
	tally, trials := c.turn(turn)
	e := Estimate{Trials: trials}
	for _, n := range tally.All() {
		e.Hits += n
	}
	return e
}

// Squares yields the squares that are occupied after a turn, ordered by X and
// then Y, each with its number of trials.
func (c *Counts) Squares(turn int) iter.Seq2[Square, int] {
	return func(yield func(Square, int) bool) {
		tally, _ := c.turn(turn)
		var points []sim.Point
		for p := range tally.All() {
			points = append(points, p)
		}
		slices.Sort(points)
		for _, p := range points {
			if !yield(c.walk.square(p), tally.Get(p)) {
				return
			}
		}
	}
}

// Shares is like Squares, with each count divided by the trials.
func (c *Counts) Shares(turn int) iter.Seq2[Square, float64] {
	return func(yield func(Square, float64) bool) {
		for s, n := range c.Squares(turn) {
			if !yield(s, float64(n)/float64(c.walk.Trials)) {
				return
			}
		}
	}
}

func (c *Counts) turn(turn int) (tally *sim.Tally, trials int) {
	if !c.walk.keeps(turn) || len(c.tallies) == 0 {
		return new(sim.Tally), 0
	}
	return &c.tallies[turn-c.walk.firstKept()], c.walk.Trials
}
