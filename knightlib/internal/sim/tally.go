package sim

import (
	"iter"
	"math/bits"

	"example.com/knightbook/knightlib/internal/random"
)

// A Point is an offset from the start of a walk, as x<<32 + y. Points add as
// numbers do, and sort by x and then y.
type Point int64

// MaxOffset is the largest x or y that a Point holds.
const MaxOffset = 1<<31 - 1

// At returns the point (x, y).
func At(x, y int) Point { return Point(x<<32 + y) }

// XY returns the point's coordinates.
func (p Point) XY() (x, y int) {
	y = int(int32(p))
	return (int(p) - y) >> 32, y
}

// A Tally counts walkers by point, in memory that follows the points reached.
// It is a hash table that only grows, which makes it a few times faster than a
// map. The zero Tally is empty.
type Tally struct {
	slots []slot // a power of two of them, at most half in use
	used  int
	shift int
}

const slotsPerPage = 256

type slot struct {
	at Point
	n  int // 0 if the slot is free
}

// Add counts n more walkers at p.
func (t *Tally) Add(p Point, n int) {
	if n == 0 {
		return
	}
	if 2*t.used >= len(t.slots) {
		t.reserve(t.used + 1)
	}
	s := t.find(p)
	if s.n == 0 {
		s.at = p
		t.used++
	}
	s.n += n
}

// Get returns the count at p.
func (t *Tally) Get(p Point) int {
	if t.used == 0 {
		return 0
	}
	return t.find(p).n
}

// All yields each point that has walkers, in no particular order.
func (t *Tally) All() iter.Seq2[Point, int] {
	return func(yield func(Point, int) bool) {
		for _, s := range t.slots {
			if s.n != 0 && !yield(s.at, s.n) {
				return
			}
		}
	}
}

// absorb adds the counts of other to t, and leaves other empty.
func (t *Tally) absorb(other *Tally) {
	if t.used < other.used {
		*t, *other = *other, *t
	}
	for p, n := range other.All() {
		t.Add(p, n)
	}
	*other = Tally{}
}

// find returns the slot of p, or the free slot where it belongs.
func (t *Tally) find(p Point) *slot {
	h := uint64(p) * random.Gamma
	for i := (h ^ h>>32) * random.Gamma >> (t.shift & 63); ; i++ {
		if s := &t.slots[int(i)&(len(t.slots)-1)]; s.at == p || s.n == 0 {
			return s
		}
	}
}

// reserve makes room for n points.
func (t *Tally) reserve(n int) {
	if 2*n <= len(t.slots) {
		return
	}
	old, size := t.slots, max(4, bits.Len(uint(2*n-1)))
	t.slots, t.shift = make([]slot, 1<<size), 64-size
	for i := 0; i < len(t.slots); i += slotsPerPage {
		t.slots[i].n = 0 // a fresh page that is read before it is written faults twice
	}
	for _, s := range old {
		if s.n != 0 {
			*t.find(s.at) = s
		}
	}
}
