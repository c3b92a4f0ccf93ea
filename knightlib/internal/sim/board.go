package sim

import "math/bits"

// maxBoardSquares is the most squares that a boardTable holds.
const maxBoardSquares = 1 << 18

// movesPerSquare is how many moves must be simulated, for each square of a
// boardTable, to make up for building it.
const movesPerSquare = 32

// Two states of a boardTable are not squares. They are absorbing: a walk that reaches one has ended.
const (
	fallen = iota
	arrived
	startSquare
)

// A boardTable describes a walk among edges and walls as a finite automaton
// that reads the trial's digits. It numbers the squares in reach, nearest first.
type boardTable struct {
	points []Point
	next   [][8]int32 // the square after each digit; the same square if the digit is passed over
	within []int      // for each turn, the squares in reach by then have numbers below this
}

// newBoardTable returns the table for a job, in which moving onto the target, if
// there is one, ends a walk. It returns nil where another loop is better: on the
// open plane, for a piece that cannot move, and for too many squares or too few trials.
func newBoardTable(j *Job, trials int, target *Point) *boardTable {
	most := min(maxBoardSquares, trials*j.Turns/movesPerSquare)
	if j.Ground == nil || j.Walker().stuck {
		return nil
	}
	t := &boardTable{points: make([]Point, startSquare+1), next: make([][8]int32, startSquare)}
	for digit := range 8 {
		t.next[fallen][digit], t.next[arrived][digit] = fallen, arrived
	}
	var numbers Tally
	numbers.Add(0, startSquare)
	after := func(square int, move Point) int {
		to := t.points[square] + move
		switch {
		case !j.Ground.open(to):
			if j.Fall {
				return fallen
			}
			return square
		case target != nil && to == *target:
			return arrived
		}
		number := numbers.Get(to)
		if number == 0 {
			number, t.points = len(t.points), append(t.points, to)
			numbers.Add(to, number)
		}
		return number
	}

	for turn := 0; turn <= j.Turns && len(t.next) < len(t.points); turn++ {
		t.within = append(t.within, len(t.points))
		for square := len(t.next); square < t.within[turn]; square++ {
			var next [8]int32
			for digit := range next {
				next[digit] = int32(square) // a walk that gets this far on the last turn is over
				if turn < j.Turns {
					next[digit] = int32(after(square, j.move(uint64(digit))))
				}
			}
			if t.next = append(t.next, next); len(t.points) > most {
				return nil
			}
		}
	}
	return t
}

// inReach returns a bound on the numbers of the squares that can be occupied after a turn.
func (t *boardTable) inReach(turn int) int { return t.within[min(turn, len(t.within)-1)] }

// squareBits returns the number of bits that hold any square's number.
func (t *boardTable) squareBits() int { return bits.Len(uint(len(t.next) - 1)) }

// read returns the square after one digit, and the turns taken: 0 or 1.
func (t *boardTable) read(square int, digit uint64) (to, turns int) {
	to = int(t.next[square][digit&7])
	if to != square {
		turns = 1
	}
	return to, turns
}
