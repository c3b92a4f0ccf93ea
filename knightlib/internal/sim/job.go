package sim

import "example.com/knightbook/knightlib/internal/random"

// A Job describes the walks to simulate. They start at point 0.
type Job struct {
	Moves  []Point // the piece's 4 or 8 moves
	Ground *Ground // where it may land; nil for anywhere
	Fall   bool    // a move off the ground ends the walk, instead of being drawn again
	Turns  int
	Final  bool // count the last turn only
	Seed   random.Source
}

// Ground is a rectangle of points, less those that are blocked.
type Ground struct {
	MinX, MinY, MaxX, MaxY int
	Blocked                Tally
}

func (g *Ground) open(p Point) bool {
	x, y := p.XY()
	return min(x-g.MinX, g.MaxX-x, y-g.MinY, g.MaxY-y) >= 0 && g.Blocked.Get(p) == 0
}

// move returns the move that an octal digit names.
func (j *Job) move(digit uint64) Point { return j.Moves[int(digit)&(len(j.Moves)-1)] }

// leap returns the longer part of the piece's leap.
func (j *Job) leap() int {
	x, y := j.Moves[0].XY()
	return max(x, -x, y, -y)
}

// tallies returns one empty tally for each turn from 1 that is counted.
func (j *Job) tallies() []Tally {
	if j.Final {
		return make([]Tally, 1)
	}
	return make([]Tally, j.Turns)
}

// appendLegal appends the points that a walker at p may move to.
func (j *Job) appendLegal(dst []Point, p Point) []Point {
	for _, m := range j.Moves {
		if j.Ground == nil || j.Ground.open(p+m) {
			dst = append(dst, p+m)
		}
	}
	return dst
}

// A Walker walks one trial at a time, turn by turn.
type Walker struct {
	At Point

	job    *Job
	digits random.Digits
	stuck  bool // the start has no legal move; any other square has at least the move back
}

// Walker returns a walker, to be placed with Start.
func (j *Job) Walker() Walker {
	return Walker{job: j, stuck: !j.Fall && len(j.appendLegal(nil, 0)) == 0}
}

// Start begins the given trial, counting from 0.
func (w *Walker) Start(trial int) { w.At, w.digits = 0, random.NewDigits(w.job.Seed, trial) }

// Step takes one turn, and reports whether the walker is still on the board.
// Passing over the digits of illegal moves leaves the legal ones equally likely.
func (w *Walker) Step() bool {
	for j := w.job; !w.stuck; {
		to := w.At + j.move(w.digits.Next())
		if j.Ground == nil || j.Ground.open(to) {
			w.At = to
			break
		}
		if j.Fall {
			return false
		}
	}
	return true
}

// stepCounter counts any job, one step at a time.
type stepCounter struct {
	job     *Job
	tallies []Tally
}

func (c *stepCounter) count(first, n int) {
	w, skipped := c.job.Walker(), c.job.Turns-len(c.tallies)
	for trial := first; trial < first+n; trial++ {
		w.Start(trial)
		for turn := 0; turn < c.job.Turns && w.Step(); turn++ {
			if turn >= skipped {
				c.tallies[turn-skipped].Add(w.At, 1)
			}
		}
	}
}

func (c *stepCounter) result() []Tally { return c.tallies }
