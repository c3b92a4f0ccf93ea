package sim

import "example.com/knightbook/knightlib/internal/random"

// jointCounter counts every turn of a one-word walk on the open plane with six
// increments instead of twenty. The first counts the first five moves together.
// Each of the others counts a cell with the two moves that follow, which fixes
// the walker's place on three turns. The counts are unfolded at the end.
type jointCounter struct {
	job *Job
	grid
	sums [1 << 9]int // what three moves add to an index, the step to the next layer included

	// A count is 256*high + low. Single bytes keep the busy counts in the cache.
	low  []uint8
	high []uint32
}

const (
	minJointTrials = 500_000 // below this, unfolding costs more than it saves
	maxJointLeap   = 4

	prefixTurns = 5
	prefixes    = 1 << (prefixTurns * random.DigitBits) // their counts come first
	jointLayers = 5                                     // then those of turns 6, 9, 12, 15 and 18
	pairs       = 64                                    // in which a cell has a count for each two moves
)

func newJointCounter(j *Job) *jointCounter {
	c := &jointCounter{job: j, grid: newGrid(j, 18*j.leap()+1)} // one more row takes up the drift
	fillSums(c.sums[:], func(digit uint64) int { return c.jump(j.move(digit)) * pairs })
	for i := range c.sums {
		c.sums[i] += c.cells * pairs
	}
	size := prefixes + jointLayers*c.cells*pairs
	c.low, c.high = make([]uint8, size), make([]uint32, size)
	return c
}

func (c *jointCounter) count(first, n int) {
	words, low := random.Words(c.job.Seed, 0, first), c.low
	start := prefixes + (c.cell(0)-2*c.cells)*pairs // two layers before the first
	add := func(i int) {
		if low[i]++; low[i] == 0 {
			c.high[i]++
		}
	}
	for ; n > 0; n-- {
		words += random.Gamma
		w := int(random.Mix(words))
		add(w & (prefixes - 1))
		at := start + c.sums[w&511] + c.sums[w>>9&511]
		add(at + w>>18&63)
		at += c.sums[w>>18&511]
		add(at + w>>27&63)
		at += c.sums[w>>27&511]
		add(at + w>>36&63)
		at += c.sums[w>>36&511]
		add(at + w>>45&63)
		at += c.sums[w>>45&511]
		add(at + w>>54&63)
	}
}

func (c *jointCounter) result() []Tally {
	tallies := make([]Tally, random.DigitsPerWord)
	c.unfold(tallies[:prefixTurns], 0, 0, 1)
	for layer := range jointLayers {
		turn := prefixTurns + 1 + 3*layer
		for cell := range c.cells {
			first := prefixes + (layer*c.cells+cell)*pairs
			if [pairs]uint8(c.low[first:]) == [pairs]uint8{} && [pairs]uint32(c.high[first:]) == [pairs]uint32{} {
				continue
			}
			p := c.point(cell, turn)
			tallies[turn-1].Add(p, c.unfold(tallies[turn:turn+2], p, first, 1))
		}
	}
	return tallies[:c.job.Turns]
}

// unfold follows each way on from p for as many turns as there are tallies,
// and returns how many walkers took any. The count for a way stands at index,
// plus its digits as an octal number whose lowest digit is worth unit.
func (c *jointCounter) unfold(tallies []Tally, p Point, index, unit int) (total int) {
	if len(tallies) == 0 {
		return int(c.high[index])<<8 + int(c.low[index])
	}
	for digit := range 8 {
		to := p + c.job.move(uint64(digit))
		n := c.unfold(tallies[1:], to, index+digit*unit, 8*unit)
		tallies[0].Add(to, n)
		total += n
	}
	return total
}
