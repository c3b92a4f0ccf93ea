//go:build !purego

package sim

import (
	"golang.org/x/sys/cpu"

	"example.com/knightbook/knightlib/internal/random"
)

// lanes is the number of walkers in a vector: one to a byte.
const lanes = 32

// vectorTables holds what the assembly needs to know of a job, each value
// repeated across a vector.
type vectorTables struct {
	dx, dy  [lanes]byte                       // the move of each digit
	x, y    [lanes]byte                       // the start
	weights [lanes]byte                       // 1 and the grid's side, by turns
	digits  [random.DigitsPerWord][lanes]byte // 7 for each turn that is walked, else 0
}

func newVectorTables(j *Job, start Point, side int) *vectorTables {
	if !cpu.X86.HasAVX2 || side > 127 { // a weight is a signed byte
		return nil
	}
	t := new(vectorTables)
	x, y := start.XY()
	for i := range lanes {
		dx, dy := j.move(uint64(i)).XY()
		t.dx[i], t.dy[i], t.x[i], t.y[i] = byte(dx), byte(dy), byte(x), byte(y)
		t.weights[i] = [2]byte{1, byte(side)}[i%2]
		for turn := range j.Turns {
			t.digits[turn][i] = 7
		}
	}
	return t
}

// countFinal does the work of finalCounter.countWords for as many of the n
// trials as fill whole vectors, and returns that number.
func (t *vectorTables) countFinal(cells *[1 << 16]uint32, words random.Source, n int) int {
	if t == nil || n < lanes {
		return 0
	}
	finalAVX2(t, cells, firstStates(words), n/lanes)
	return n - n%lanes
}

// pairKeys works out the keys for as many of the n trials as fill whole
// vectors, and returns that number.
func (t *vectorTables) pairKeys(keys *pairKeys, words random.Source, n int) int {
	if t == nil || n < lanes {
		return 0
	}
	pairKeysAVX2(t, keys, firstStates(words), n/lanes)
	return n - n%lanes
}

func firstStates(words random.Source) *[4]random.Source {
	return &[4]random.Source{words.Skip(1), words.Skip(2), words.Skip(3), words.Skip(4)}
}

//go:noescape
func finalAVX2(t *vectorTables, cells *[1 << 16]uint32, states *[4]random.Source, vectors int)

//go:noescape
func pairKeysAVX2(t *vectorTables, keys *pairKeys, states *[4]random.Source, vectors int)
