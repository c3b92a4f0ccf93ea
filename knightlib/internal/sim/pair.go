package sim

import "example.com/knightbook/knightlib/internal/random"

// pairCounter counts every turn of a one-word walk on the open plane with nine
// increments instead of twenty. The first counts the first four moves together.
// Each of the others counts a point together with the move that led to it,
// which fixes the walker's place on two turns. The counts are unfolded at the end.
//
// It always walks 20 turns, and drops those that the job does not ask for.
type pairCounter struct {
	job *Job
	grid
	vector *vectorTables // nil if the processor or the job does not suit
	keys   *pairKeys

	// A layer holds the counts of an even turn, at 8*cell + digit.
	prefixes [1 << (prefixTurns * random.DigitBits)]uint32
	layers   []uint32
	sums     [64]int // what two moves add to a place in the layers, their last digit included
}

const (
	maxPairLeap = 8
	prefixTurns = 4
	pairLayers  = 8 // for turns 6, 8 and so on to 20

	// keyBatch trials are counted layer by layer, so that a layer's busy counts
	// stay in the first-level cache.
	keyBatch = 1 << 12
	keyRow   = keyBatch + 32 // the padding keeps rows in different cache sets
)

// pairKeys says where each trial of a batch is counted: among the prefixes,
// then in each layer.
type pairKeys [1 + pairLayers][keyRow]uint16

func newPairCounter(j *Job) *pairCounter {
	whole := *j
	whole.Turns = random.DigitsPerWord
	c := &pairCounter{job: j, grid: newGrid(j, whole.Turns*j.leap())}
	for digits := range uint64(len(c.sums)) {
		c.sums[digits] = 4*c.index(j.move(digits)+j.move(digits>>3)) + c.stride() + int(digits>>3)
	}
	c.layers = make([]uint32, pairLayers*c.stride()+1<<16) // any 16-bit key is in bounds
	if c.vector = newVectorTables(&whole, At(c.radius, c.radius), c.side); c.vector != nil {
		c.keys = new(pairKeys)
	}
	return c
}

func (c *pairCounter) stride() int { return 8 * c.cells }

func (c *pairCounter) count(first, n int) {
	for n > 0 {
		done := c.vector.pairKeys(c.keys, random.Words(c.job.Seed, 0, first), min(n, keyBatch))
		if done == 0 {
			break
		}
		for _, prefix := range c.keys[0][:done] {
			c.prefixes[int(prefix)%len(c.prefixes)]++
		}
		for layer := range pairLayers {
			countKeys((*[1 << 16]uint32)(c.layers[layer*c.stride():]), c.keys[1+layer][:done])
		}
		first, n = first+done, n-done
	}
	c.countWords(random.Words(c.job.Seed, 0, first), n)
}

// countKeys takes a multiple of 16 keys.
func countKeys(counts *[1 << 16]uint32, keys []uint16) {
	for i := 0; i < len(keys); i += 16 {
		k := (*[16]uint16)(keys[i : i+16 : i+16])
		counts[k[0]]++
		counts[k[1]]++
		counts[k[2]]++
		counts[k[3]]++
		counts[k[4]]++
		counts[k[5]]++
		counts[k[6]]++
		counts[k[7]]++
		counts[k[8]]++
		counts[k[9]]++
		counts[k[10]]++
		counts[k[11]]++
		counts[k[12]]++
		counts[k[13]]++
		counts[k[14]]++
		counts[k[15]]++
	}
}

func (c *pairCounter) countWords(words random.Source, n int) {
	layers, start := c.layers, 8*c.cell(0)-3*c.stride()
	for ; n > 0; n-- {
		words += random.Gamma
		w := random.Mix(words)
		c.prefixes[w&4095]++
		at := (start+c.sums[w&63])&^7 + c.sums[w>>6&63]
		count := func(digits uint64) {
			at = at&^7 + c.sums[digits&63]
			layers[at]++
		}
		count(w >> 12)
		count(w >> 18)
		count(w >> 24)
		count(w >> 30)
		count(w >> 36)
		count(w >> 42)
		count(w >> 48)
		count(w >> 54)
	}
}

func (c *pairCounter) result() []Tally {
	tallies := make([]Tally, random.DigitsPerWord)
	c.unfoldPrefixes(tallies[:prefixTurns], 0, 0, 1)
	// Only the cells within two moves of the last layer's are read, which leaves
	// the pages of the others untouched.
	reach := c.job.leap() * (c.side + 1) // in cells
	low, high := c.cell(0)-prefixTurns/2*reach, c.cell(0)+prefixTurns/2*reach
	var busy []int
	for i := range pairLayers {
		layer, turn := c.layers[i*c.stride():], prefixTurns+2*i+2
		busy = busy[:0]
		for cell := low - reach; cell <= high+reach; cell++ {
			if [8]uint32(layer[8*cell:]) != [8]uint32{} {
				busy = append(busy, cell)
			}
		}
		c.unfoldLayer(&tallies[turn-2], &tallies[turn-1], layer, busy)
		low, high = busy[0], busy[len(busy)-1]
	}
	return tallies[:c.job.Turns]
}

// unfoldPrefixes counts the ways on from p, where the digits of prefix lead,
// and returns how many walkers took any. The next digit is worth unit.
func (c *pairCounter) unfoldPrefixes(tallies []Tally, p Point, prefix, unit int) (total int) {
	if len(tallies) == 0 {
		return int(c.prefixes[prefix])
	}
	for digit := range 8 {
		to := p + c.job.move(uint64(digit))
		n := c.unfoldPrefixes(tallies[1:], to, prefix+digit*unit, 8*unit)
		tallies[0].Add(to, n)
		total += n
	}
	return total
}

// unfoldLayer counts the walkers of an even turn, and of the turn before.
func (c *pairCounter) unfoldLayer(before, after *Tally, layer []uint32, busy []int) {
	before.reserve(len(busy))
	after.reserve(len(busy))
	for _, cell := range busy {
		p, total := c.point(cell, 0), 0
		for digit, n := range layer[8*cell:][:8] {
			before.Add(p-c.job.move(uint64(digit)), int(n))
			total += int(n)
		}
		after.Add(p, total)
	}
}
