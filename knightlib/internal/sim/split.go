package sim

import (
	"context"
	"math/bits"

	"example.com/knightbook/knightlib/internal/random"
)

// Split gives tallies as Count does, with the same joint law, but moves all the
// walkers of a point at once. Progress, if not nil, is told each turn done.
//
// Each point has a generator of its own on each turn, so the order in which
// the points are taken does not matter.
func (j *Job) Split(ctx context.Context, trials int, progress func(turn int)) ([]Tally, error) {
	tallies := j.tallies()
	var now Tally
	now.Add(0, trials)
	for turn := range j.Turns {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var next Tally
		next.reserve(now.used + now.used/4)
		seeds := j.Seed.Child(uint64(turn))
		for p, n := range now.All() {
			j.scatter(&next, p, n, seeds.Child(uint64(p)))
		}
		now = next
		tallies[min(turn, len(tallies)-1)] = now
		if progress != nil {
			progress(turn + 1)
		}
	}
	return tallies, nil
}

// scatter shares the n walkers at p among their moves.
func (j *Job) scatter(next *Tally, p Point, n int, source random.Source) {
	var room [8]Point
	targets := j.appendLegal(room[:0], p)
	switch {
	case j.Fall: // the heaps past the legal moves fall off
		heaps := halve(n, len(j.Moves), &source)
		for i, to := range targets {
			next.Add(to, heaps[i])
		}
	case len(targets) == 0:
		next.Add(p, n)
	default: // the heaps past the legal moves are shared out again
		for ways := 1 << bits.Len(uint(len(targets)-1)); n > 0; {
			heaps := halve(n, ways, &source)
			for i, to := range targets {
				next.Add(to, heaps[i])
				n -= heaps[i]
			}
		}
	}
}

// halve shares n among 1, 2, 4 or 8 heaps with equal chances, by fair coins.
func halve(n, ways int, source *random.Source) (heaps [8]int) {
	heaps[0] = n
	for made := 1; made < ways; made *= 2 {
		for i := range made {
			heaps[made+i] = source.Heads(heaps[i])
			heaps[i] -= heaps[made+i]
		}
	}
	return heaps
}
