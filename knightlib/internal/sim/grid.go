package sim

import (
	"math"

	"example.com/knightbook/knightlib/internal/random"
)

const (
	maxGridCells     = 1 << 25 // for one worker
	gridCellsPerMove = 8       // beyond this, clearing and reading the grids costs more than they save
)

// A grid numbers the points within a radius of the start. Its side is odd, so
// on a given turn y*side + x is always even or always odd, and half of it will
// do as a cell number: no cell is wasted on the colour that cannot be reached.
type grid struct {
	radius, side int
	cells        int
	odd          int // 1 if a move changes the colour
}

func newGrid(j *Job, radius int) grid {
	x, y := j.Moves[0].XY()
	side := 2*radius + 1
	return grid{radius, side, (side*side + 1) / 2, (x + y) & 1}
}

func (g grid) index(p Point) int {
	x, y := p.XY()
	return y*g.side + x
}

// cell returns the cell of a point that is reached on an even turn.
func (g grid) cell(p Point) int { return (g.index(p) + g.side*g.side/2) / 2 }

// jump returns what a move adds to the cell. It rounds down when the colour
// changes, so that cells drift by half a cell a turn; point undoes that.
func (g grid) jump(move Point) int { return g.index(move) >> 1 }

// point returns the point of a cell, so many turns after an even one.
func (g grid) point(cell, turns int) Point {
	i := 2*cell + turns*g.odd
	return At(i%g.side-g.radius, i/g.side-g.radius)
}

// drain adds the counts of a layer of cells, of which the first is given, to a tally.
func (g grid) drain(t *Tally, layer []uint32, first, turns int) {
	used := 0
	for _, n := range layer {
		used += int(min(n, 1))
	}
	t.reserve(used)
	for i, n := range layer {
		if n != 0 {
			t.Add(g.point(first+i, turns), int(n))
		}
	}
}

// gridCounter counts every turn of walks on the open plane, a word at a time.
type gridCounter struct {
	job     *Job
	stages  []stage // one for each word
	tallies []Tally
	at      []Point
}

// A stage holds the layers of cells for the turns of one word. Its grid covers
// nearly all walkers; the few that could leave it are counted step by step.
type stage struct {
	grid
	safe   int      // how far out a walker may begin
	turns  int      // at most 20
	layers []uint32 // turn after turn
}

// stride is the length of a layer: the grid, after room for the drift.
func (s *stage) stride() int { return s.cells + random.DigitsPerWord }

func planStages(j *Job) []stage {
	x, y := j.Moves[0].XY()
	var stages []stage
	for turn := 0; turn < j.Turns; turn += random.DigitsPerWord {
		deviation := math.Sqrt(float64(turn*(x*x+y*y)) / 2)
		s := stage{safe: int(4 * deviation), turns: min(j.Turns-turn, random.DigitsPerWord)}
		s.grid = newGrid(j, s.safe+s.turns*j.leap())
		stages = append(stages, s)
	}
	return stages
}

func gridCells(j *Job) (cells int) {
	for _, s := range planStages(j) {
		cells += s.turns * s.stride()
	}
	return cells
}

func newGridCounter(j *Job) *gridCounter {
	c := &gridCounter{job: j, stages: planStages(j), tallies: j.tallies()}
	for i := range c.stages {
		s := &c.stages[i]
		s.layers = make([]uint32, s.turns*s.stride())
	}
	return c
}

func (c *gridCounter) count(first, n int) {
	if len(c.stages) > 1 {
		c.at = append(c.at[:0], make([]Point, n)...)
	}
	for k := range c.stages {
		s := &c.stages[k]
		var jumps [8]int // from a cell of one layer to a cell of the next
		for digit := range jumps {
			jumps[digit] = s.jump(c.job.move(uint64(digit))) + s.stride()
		}
		origin, words := random.DigitsPerWord-s.stride(), random.Words(c.job.Seed, k, first)
		if c.at == nil {
			for start := origin + s.cell(0); n > 0; n-- {
				s.walk(start, &jumps, words.Next())
			}
			return
		}
		for i, p := range c.at {
			if x, y := p.XY(); max(x, -x, y, -y) > s.safe {
				c.at[i] = c.stray(p, c.tallies[k*random.DigitsPerWord:][:s.turns], words.Next())
				continue
			}
			end := s.walk(origin+s.cell(p), &jumps, words.Next())
			c.at[i] = s.point(end-origin-s.turns*s.stride(), s.turns)
		}
	}
}

// walk counts the turns of one word, and returns the index of the last cell.
func (s *stage) walk(at int, jumps *[8]int, word uint64) int {
	layers, turns := s.layers, s.turns
	for ; turns >= 4; turns -= 4 {
		a := at + jumps[word&7]
		b := a + jumps[word>>3&7]
		c := b + jumps[word>>6&7]
		at = c + jumps[word>>9&7]
		layers[a]++
		layers[b]++
		layers[c]++
		layers[at]++
		word >>= 12
	}
	for ; turns > 0; turns-- {
		at += jumps[word&7]
		layers[at]++
		word >>= 3
	}
	return at
}

// stray counts the turns of one word for a walker that is far out.
func (c *gridCounter) stray(p Point, tallies []Tally, word uint64) Point {
	for turn := range tallies {
		p += c.job.move(word >> (turn * random.DigitBits))
		tallies[turn].Add(p, 1)
	}
	return p
}

func (c *gridCounter) result() []Tally {
	for k, s := range c.stages {
		for turn := range s.turns {
			layer := s.layers[turn*s.stride():][:s.stride()]
			s.drain(&c.tallies[k*random.DigitsPerWord+turn], layer, -random.DigitsPerWord, turn+1)
		}
	}
	return c.tallies
}
