package knightlib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/internal/random"
	"example.com/knightbook/knightlib/internal/sim"
)

// An Edge is the rule for moves that leave the board or land on a blocked square.
type Edge int

const (
	// Legal picks among the legal moves only. A piece that has none stays put.
	Legal Edge = iota
	// Fall picks among all moves, and an illegal one ends the walk. Shares
	// remain shares of all the trials.
	Fall
)

// String returns "legal" or "fall".
func (e Edge) String() string {
	switch e {
	case Legal:
		return "legal"
	case Fall:
		return "fall"
	}
	return fmt.Sprintf("Edge(%d)", int(e))
}

// A Method is a way to simulate.
type Method int

const (
	// Walkers follows each trial on its own. The first n trials are the same
	// however many follow, and so are their first t turns.
	Walkers Method = iota
	// Split shares out each square's count among its moves by binomial draws,
	// turn by turn. Its counts have the same joint law as those of Walkers, at a
	// cost that hardly depends on the trials, but there are no single walks to
	// look at, and a seed gives other counts than with Walkers.
	Split
)

// String returns "walkers" or "split".
func (m Method) String() string {
	switch m {
	case Walkers:
		return "walkers"
	case Split:
		return "split"
	}
	return fmt.Sprintf("Method(%d)", int(m))
}

// A Walk is a piece that moves at random, every choice being equally likely.
// The fields from Trials on concern simulations only; exact answers ignore them.
type Walk struct {
	Board Board
	Piece Piece
	Edge  Edge
	From  Square
	Turns int  // from 0 to 200, or to 10,000 if Final
	Final bool // keep the last turn only

	Trials  int // from 1 to 10^12, or to 10^15 with Split
	Seed    int
	Method  Method
	Workers int // the most cores to use, or 0 for all; the counts are the same for any number

	// Progress, if not nil, is told how much of a simulation is done: often, by
	// one goroutine at a time, and last with done equal to total.
	Progress func(done, total int)
}

// Run simulates the walk and counts the trials on each square after each turn.
// Its memory follows the squares reached, not the trials. If ctx ends first, it
// returns the context's error.
func (w Walk) Run(ctx context.Context) (*Counts, error) {
	if err := w.checkRun(); err != nil {
		return nil, err
	}
	var (
		tallies []sim.Tally
		err     error
	)
	switch {
	case w.Turns == 0:
		w.report(1, 1)
	case w.Method == Split:
		tallies, err = w.job().Split(ctx, w.Trials, func(turn int) { w.report(turn, w.Turns) })
	default:
		tallies, err = w.job().Count(ctx, 0, w.Trials, w.pool())
	}
	if err != nil {
		return nil, err
	}
	if w.firstKept() == 0 {
		tallies = append(make([]sim.Tally, 1), tallies...)
		tallies[0].Add(0, w.Trials)
	}
	return &Counts{w, tallies}, nil
}

// Running returns the estimate of being home after the last turn as the trials
// accumulate: at about twenty points for each tenfold growth, from one trial to
// all of them. The last is the estimate that Run gives.
func (w Walk) Running(ctx context.Context) ([]Estimate, error) {
	w.Final = true
	if err := cmp.Or(w.checkRun(), w.checkWalkers("a running estimate")); err != nil {
		return nil, err
	}
	var all []Estimate
	job := w.job()
	for e := (Estimate{}); e.Trials < w.Trials; all = append(all, e) {
		more := min(nextCheckpoint(e.Trials), w.Trials) - e.Trials
		home := more
		if w.Turns > 0 {
			tallies, err := job.Count(ctx, e.Trials, more, w.pool())
			if err != nil {
				return nil, err
			}
			home = tallies[0].Get(0)
		} else {
			w.report(e.Trials+more, w.Trials)
		}
		e = Estimate{e.Hits + home, e.Trials + more}
	}
	return all, nil
}

// nextCheckpoint returns the next round number after n in a series that is
// nearly even on a logarithmic axis and holds every power of ten.
func nextCheckpoint(n int) int {
	for scale := 1; ; scale *= 10 {
		for _, step := range [...]int{10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 70, 80, 90} {
			if next := step * scale / 10; next > n {
				return next
			}
		}
	}
}

// A Row is one turn of one trial. Both count from 1.
type Row struct {
	Trial, Turn int
	Move        Square // (0,0) if the piece has no legal move
	Position    Square // after the move
}

// Rows returns the very walks that Run counts, trial by trial and turn by turn,
// for up to 10,000 turns. The rows of a trial that falls off end before its fall.
func (w Walk) Rows() (iter.Seq[Row], error) {
	w.Final = true // rows keep no counts, so the higher limit on turns applies
	if err := cmp.Or(w.checkScene(), w.checkTurns(), w.checkTrials(), w.checkWalkers("a table of rows")); err != nil {
		return nil, err
	}
	job := w.job()
	return func(yield func(Row) bool) {
		walker := job.Walker()
		for trial := range w.Trials {
			walker.Start(trial)
			for turn, at := 1, w.From; turn <= w.Turns && walker.Step(); turn++ {
				to := w.square(walker.At)
				if !yield(Row{trial + 1, turn, to.sub(at), to}) {
					return
				}
				at = to
			}
		}
	}, nil
}

// job describes the walk to the simulation loops, which place the start at 0.
func (w Walk) job() *sim.Job {
	j := &sim.Job{Fall: w.Edge == Fall, Turns: w.Turns, Final: w.Final, Seed: random.Source(w.Seed)}
	for _, m := range w.Piece.Moves() {
		j.Moves = append(j.Moves, sim.At(m.X, m.Y))
	}
	if w.Board.plane() {
		return j
	}
	area := w.Board.window(w.From, w.From, 2*sim.MaxOffset)
	low, high := area.low.sub(w.From), area.high.sub(w.From)
	j.Ground = &sim.Ground{MinX: low.X, MinY: low.Y, MaxX: high.X, MaxY: high.Y}
	for s := range w.Board.blocked {
		if p, ok := w.point(s); ok {
			j.Ground.Blocked.Add(p, 1)
		}
	}
	return j
}

// point converts a square for the simulation loops. It reports false for a square
// too far away for a Point to hold, which no walk can reach.
func (w Walk) point(s Square) (p sim.Point, ok bool) {
	d := s.sub(w.From)
	return sim.At(d.X, d.Y), min(d.X, d.Y) >= -sim.MaxOffset && max(d.X, d.Y) <= sim.MaxOffset
}

func (w Walk) square(p sim.Point) Square {
	x, y := p.XY()
	return w.From.Add(Square{x, y})
}

func (w Walk) pool() sim.Pool {
	return sim.Pool{Workers: sim.Workers(w.Workers), Progress: func(done int) { w.report(done, w.Trials) }}
}

func (w Walk) report(done, total int) {
	if w.Progress != nil {
		w.Progress(done, total)
	}
}

// firstKept returns the first turn that results hold.
func (w Walk) firstKept() int {
	if w.Final {
		return w.Turns
	}
	return 0
}

func (w Walk) keeps(turn int) bool { return w.firstKept() <= turn && turn <= w.Turns }

func (w Walk) checkScene() error {
	if w.Edge != Legal && w.Edge != Fall {
		return fmt.Errorf("edge rule %d is neither Legal nor Fall", w.Edge)
	}
	return checkStart(w.Board, w.Piece, w.From)
}

func (w Walk) checkTurns() error {
	if w.Final {
		return limits.Check("turns", w.Turns, 0, maxFinalTurns, "in a walk")
	}
	return limits.Check("turns", w.Turns, 0, maxKeptTurns, "with every turn kept (10,000 with the final turn only)")
}

func (w Walk) checkTrials() error {
	if err := limits.Check("workers", w.Workers, 0, maxWorkers, "in a simulation"); err != nil {
		return err
	}
	switch w.Method {
	case Walkers:
		return limits.Check("trials", w.Trials, 1, maxTrials, "with single walkers (10^15 with the split method)")
	case Split:
		return limits.Check("trials", w.Trials, 1, maxSplitTrials, "with the split method")
	}
	return fmt.Errorf("method %d is neither Walkers nor Split", w.Method)
}

func (w Walk) checkWalkers(what string) error {
	if w.Method == Split {
		return errors.New(what + " needs single walkers, which the split method does not have")
	}
	return nil
}

func (w Walk) checkRun() error {
	if err := cmp.Or(w.checkScene(), w.checkTurns(), w.checkTrials()); err != nil {
		return err
	}
	// Among n trials, the farthest is about sqrt(2 ln n) standard deviations out.
	a, b := w.Piece.leap()
	tallied, trials := 0.0, float64(w.Trials)
	for turn := w.firstKept(); turn <= w.Turns; turn++ {
		disc := math.Pi * float64((a*a+b*b)*turn) * math.Log(trials)
		tallied += min(trials, w.squaresInReach(turn), disc/2)
	}
	if tallied > maxTallied {
		return limits.Errorf("the walk would count on about %s squares over the turns kept, but at most %s are possible",
			number.Commas(int(tallied)), number.Commas(maxTallied))
	}
	return nil
}

// squaresInReach bounds the number of squares on which the piece may stand after a turn.
func (w Walk) squaresInReach(turn int) float64 {
	a, b := w.Piece.leap()
	t := float64(turn)
	side := 2*t*float64(b/gcd(a, b)) + 1
	bound := min(
		side*side/2+1, // one colour of a square around the start
		(t+1)*(t+1)*((t+1)*(t+1)+2)/3, // the distinct sums of four moves and their opposites
	)
	if w.Board.finite {
		return min(bound, float64(w.Board.width)*float64(w.Board.height))
	}
	return bound
}
