package sim

import "example.com/knightbook/knightlib/internal/random"

// The counters in this file find where walks on the open plane end. They never
// take a step: a table holds the sum of each four moves, so five look-ups add up
// a word. Digits past the last turn are masked to 0, and the start is set back
// by as many of move 0.

const (
	minTableTrials = 500 // below this, filling the tables costs more than they save
	maxFinalReach  = 127 // the grid's cells must number at most 1<<16
)

// fillSums sets table[i] to the sum of the jumps named by the octal digits of
// i, of which there are as many as len(table), a power of 8, calls for.
func fillSums[T uint32 | Point](table []T, jump func(digit uint64) T) {
	table[0] = 0
	for size := 1; size < len(table); size *= 8 {
		for digit := 7; digit >= 0; digit-- {
			step, row := jump(uint64(digit)), table[digit*size:]
			for i, sum := range table[:size] {
				row[i] = sum + step
			}
		}
	}
}

// lastWord returns the mask of the digits that are used in a walk's last word,
// and the start that makes up for the others.
func (j *Job) lastWord() (mask uint64, start Point) {
	used := (j.Turns-1)%random.DigitsPerWord + 1
	return 1<<(used*random.DigitBits) - 1, -Point(random.DigitsPerWord-used) * j.move(0)
}

// finalCounter counts walks of one word, on a square grid.
type finalCounter struct {
	job         *Job
	reach, side int
	mask        uint64
	start       uint32
	vector      *vectorTables // nil if the processor or the job does not suit
	sums        [1 << 12]uint32
	cells       [1 << 16]uint32
}

func newFinalCounter(j *Job) *finalCounter {
	c := &finalCounter{job: j, reach: j.leap() * j.Turns}
	c.side = 2*c.reach + 1
	jump := func(p Point) uint32 {
		x, y := p.XY()
		return uint32(y*c.side + x)
	}
	mask, start := j.lastWord()
	start += At(c.reach, c.reach)
	c.mask, c.start = mask, jump(start)
	fillSums(c.sums[:], func(digit uint64) uint32 { return jump(j.move(digit)) })
	c.vector = newVectorTables(j, start, c.side)
	return c
}

func (c *finalCounter) count(first, n int) {
	done := c.vector.countFinal(&c.cells, random.Words(c.job.Seed, 0, first), n)
	c.countWords(random.Words(c.job.Seed, 0, first+done), n-done)
}

// countWords mixes each word in stages over the three trials before its own, so
// that the processor never waits for a multiplication. In a function of its own,
// its values all stay in registers.
//
//go:noinline
func (c *finalCounter) countWords(words random.Source, n int) {
	mask, start := c.mask, c.start
	w := words.Next() & mask
	twice, once := random.Mix2(random.Mix1(words.Skip(1))), random.Mix1(words.Skip(2))
	for ahead := words.Skip(2); n > 0; n-- {
		cell := start + c.sums[w&4095] + c.sums[w>>12&4095] + c.sums[w>>24&4095] + c.sums[w>>36&4095] + c.sums[w>>48&4095]
		ahead += random.Gamma
		w = random.Mix3(twice) & mask
		twice = random.Mix2(once)
		once = random.Mix1(ahead)
		c.cells[uint16(cell)]++
	}
}

func (c *finalCounter) result() []Tally {
	tallies := c.job.tallies()
	for cell, n := range c.cells[:c.side*c.side] {
		if n != 0 {
			tallies[0].Add(At(cell%c.side-c.reach, cell/c.side-c.reach), int(n))
		}
	}
	return tallies
}

// longCounter counts walks of any length and leap.
type longCounter struct {
	job     *Job
	tallies []Tally
	sums    [1 << 12]Point
	at      [1 << 10]Point
}

func newLongCounter(j *Job) *longCounter {
	c := &longCounter{job: j, tallies: j.tallies()}
	fillSums(c.sums[:], j.move)
	return c
}

func (c *longCounter) count(first, n int) {
	mask, start := c.job.lastWord()
	last := (c.job.Turns - 1) / random.DigitsPerWord
	for end := first + n; first < end; first += len(c.at) {
		at := c.at[:min(len(c.at), end-first)]
		clear(at)
		for k := range last {
			c.advance(at, random.Words(c.job.Seed, k, first), ^uint64(0))
		}
		c.advance(at, random.Words(c.job.Seed, last, first), mask)
		for _, p := range at {
			c.tallies[0].Add(start+p, 1)
		}
	}
}

// advance moves each walker by one word.
func (c *longCounter) advance(at []Point, words random.Source, mask uint64) {
	for i := range at {
		words += random.Gamma
		w := random.Mix(words) & mask
		at[i] += c.sums[w&4095] + c.sums[w>>12&4095] + c.sums[w>>24&4095] + c.sums[w>>36&4095] + c.sums[w>>48&4095]
	}
}

func (c *longCounter) result() []Tally { return c.tallies }
