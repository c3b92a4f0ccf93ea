package sim

import "example.com/knightbook/knightlib/internal/random"

// jointCounter counts every turn of a one-word walk on the open plane with six
// increments instead of twenty. The first counts the first five moves together.
// Each of the others counts a point with the two moves that follow, which fixes
// the walker's place on three turns. The counts are unfolded at the end.
//
// It always walks 20 turns, and drops those that the job does not ask for.
type jointCounter struct {
	job    *Job
	stage  stage         // where the counts are unfolded to
	vector *vectorTables // nil if the processor or the job does not suit

	// The count for the point with grid index i on the turn of layer l, followed
	// by digits d and e, is at centres[l] + i*pairs/2 + d + 8e. The other half of
	// a point's counts take the place of its neighbour, which has the wrong colour.
	counts  []uint32
	centres [jointLayers]int
	sums    [1 << 9]int // what three moves add to that
}

const (
	minJointTrials = 50_000 // below this, unfolding costs more than it saves
	maxJointLeap   = 4

	prefixTurns = 5
	prefixes    = 1 << (prefixTurns * random.DigitBits) // their counts come first
	jointLayers = 5                                     // then those of turns 6, 9, 12, 15 and 18
	pairs       = 64
)

func layerTurn(layer int) int { return prefixTurns + 1 + 3*layer }

func newJointCounter(j *Job) *jointCounter {
	whole := *j
	whole.Turns = random.DigitsPerWord
	c := &jointCounter{job: j, stage: planStages(&whole)[0]}
	fillSums(c.sums[:], func(digit uint64) int { return c.stage.index(j.move(digit)) * pairs / 2 })
	size := prefixes
	for layer := range c.centres {
		half := c.span(layer) * pairs / 2
		c.centres[layer] = size + half
		size += 2*half + pairs
	}
	c.counts = make([]uint32, size)
	c.vector = newVectorTables(&whole, At(c.stage.radius, c.stage.radius), c.stage.side)
	return c
}

// span returns the largest grid index of a point on a layer's turn.
func (c *jointCounter) span(layer int) (most int) {
	for _, m := range c.job.Moves {
		most = max(most, c.stage.index(m), -c.stage.index(m))
	}
	return most * layerTurn(layer)
}

func (c *jointCounter) count(first, n int) {
	corners := c.centres // the vector loop measures from the grid's corner
	for layer := range corners {
		corners[layer] -= c.stage.side * c.stage.side / 2 * pairs / 2
	}
	done := c.vector.countJoint(c.counts, &corners, random.Words(c.job.Seed, 0, first), n)
	c.countWords(random.Words(c.job.Seed, 0, first+done), n-done)
}

func (c *jointCounter) countWords(words random.Source, n int) {
	counts := c.counts
	for ; n > 0; n-- {
		words += random.Gamma
		w := int(random.Mix(words))
		counts[w&(prefixes-1)]++
		at := c.sums[w&511] + c.sums[w>>9&511]
		counts[c.centres[0]+at+w>>18&63]++
		at += c.sums[w>>18&511]
		counts[c.centres[1]+at+w>>27&63]++
		at += c.sums[w>>27&511]
		counts[c.centres[2]+at+w>>36&63]++
		at += c.sums[w>>36&511]
		counts[c.centres[3]+at+w>>45&63]++
		at += c.sums[w>>45&511]
		counts[c.centres[4]+at+w>>54&63]++
	}
}

func (c *jointCounter) result() []Tally {
	s := &c.stage
	s.prepare(c.job)
	c.unfoldPrefixes(s.start(0), 0, 1)
	for layer, centre := range c.centres {
		turn, span := layerTurn(layer), c.span(layer)
		for i := -span; i <= span; i += 2 {
			counts := (*[pairs]uint32)(c.counts[centre+i*pairs/2:])
			if *counts != [pairs]uint32{} {
				c.unfoldPairs(s.start(0)+turn*s.stride()+(i-turn*s.odd)/2, counts)
			}
		}
	}
	tallies := c.job.tallies()
	s.drainInto(tallies)
	return tallies
}

// unfoldPrefixes counts the ways on from a place in the stage, after the digits
// of prefix, and returns how many walkers took any. The next digit is worth unit.
func (c *jointCounter) unfoldPrefixes(at, prefix, unit int) (total uint32) {
	for digit, jump := range &c.stage.jumps {
		n := c.counts[prefix+digit*unit]
		if 8*unit < prefixes {
			n = c.unfoldPrefixes(at+jump, prefix+digit*unit, 8*unit)
		}
		c.stage.layers[at+jump] += n
		total += n
	}
	return total
}

// unfoldPairs counts the walkers at a place in the stage, and their next two moves.
func (c *jointCounter) unfoldPairs(at int, counts *[pairs]uint32) {
	layers, jumps := c.stage.layers, &c.stage.jumps
	for d, first := range jumps {
		var sum uint32
		for e, second := range jumps {
			layers[at+first+second] += counts[d+8*e]
			sum += counts[d+8*e]
		}
		layers[at+first] += sum
		layers[at] += sum
	}
}
