package sim

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/knightbook/knightlib/internal/random"
)

// A Crew says how trials are shared out. It has no effect on the counts.
type Crew struct {
	Workers  int
	Progress func(done int) // called by one goroutine at a time; may be nil
}

// A counter counts trials for one worker.
type counter interface {
	count(first, n int)
	result() []Tally // called once, at the end
}

const (
	// movesPerBatch is the work between two looks at the context: a few
	// milliseconds at most.
	movesPerBatch = 1 << 20
	// trialsPerRound keeps the counters' 32-bit cells from overflowing.
	trialsPerRound = 1<<32 - 1
)

// Count walks n trials from the given one, and returns a tally for each turn
// from 1, or for the last turn alone if the job is final. It needs a turn or more.
func (j *Job) Count(ctx context.Context, first, n int, crew Crew) ([]Tally, error) {
	total := j.tallies()
	for end := first + n; first < end; first += trialsPerRound {
		round := min(end-first, trialsPerRound)
		counters := make([]counter, crew.Workers)
		err := j.share(ctx, first, round, crew, func(worker, first, n int) {
			if counters[worker] == nil {
				counters[worker] = j.counter(round / crew.Workers)
			}
			counters[worker].count(first, n)
		})
		if err != nil {
			return nil, err
		}
		for _, c := range counters {
			if c == nil {
				continue
			}
			for turn, tally := range c.result() {
				total[turn].absorb(&tally)
			}
		}
	}
	return total, nil
}

// counter picks the fastest way to count about so many trials.
func (j *Job) counter(trials int) counter {
	oneWord := j.Turns <= random.DigitsPerWord
	switch {
	case j.Ground != nil || trials < minTableTrials && oneWord:
	case j.Final && oneWord && j.leap()*j.Turns <= maxFinalReach:
		return newFinalCounter(j)
	case j.Final:
		return newLongCounter(j)
	case oneWord && j.leap() <= maxPairLeap:
		return newPairCounter(j)
	case gridCells(j) <= min(maxGridCells, gridCellsPerMove*trials*j.Turns):
		return newGridCounter(j)
	}
	return &stepCounter{j, j.tallies()}
}

// share hands out the n trials from first in batches, until all are done or
// the context ends. Progress is told the number of the trial after those done.
func (j *Job) share(ctx context.Context, first, n int, crew Crew, work func(worker, first, n int)) error {
	batch := max(movesPerBatch/max(j.Turns, random.DigitsPerWord), 1)
	var (
		taken atomic.Int64
		mu    sync.Mutex
		done  = first
		wg    sync.WaitGroup
	)
	loop := func(worker int) {
		for ctx.Err() == nil {
			start := int(taken.Add(int64(batch))) - batch
			if start >= n {
				return
			}
			size := min(batch, n-start)
			work(worker, first+start, size)
			if crew.Progress != nil {
				mu.Lock()
				done += size
				crew.Progress(done)
				mu.Unlock()
			}
		}
	}
	for worker := 1; worker < crew.Workers && worker*batch < n; worker++ {
		wg.Go(func() { loop(worker) })
	}
	loop(0)
	wg.Wait()
	return ctx.Err()
}

// Arrivals walks n trials until they first move onto the target. It returns
// how many did so on each turn, up to the last on which any did, and how many
// fell off the board before.
func (j *Job) Arrivals(ctx context.Context, target Point, n int, crew Crew) (byTurn []int, fell int, err error) {
	var mu sync.Mutex
	err = j.share(ctx, 0, n, crew, func(_, first, n int) {
		turns, lost := j.arrivals(target, first, n)
		mu.Lock()
		defer mu.Unlock()
		fell += lost
		for _, turn := range turns {
			byTurn = append(byTurn, make([]int, max(turn+1-len(byTurn), 0))...)
			byTurn[turn]++
		}
	})
	return byTurn, fell, err
}

func (j *Job) arrivals(target Point, first, n int) (turns []int, fell int) {
	w := j.Walker()
	for trial := first; trial < first+n && !w.stuck; trial++ {
		w.Start(trial)
		for turn := 1; turn <= j.Turns; turn++ {
			if !w.Step() {
				fell++
				break
			}
			if w.At == target {
				turns = append(turns, turn)
				break
			}
		}
	}
	return turns, fell
}
