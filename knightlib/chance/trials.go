package chance

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/internal/sim"
)

// A Simulation says how much to simulate. A seed gives the same trials to every
// function, on every processor and in every release. The first trials are the
// same however many follow.
type Simulation struct {
	Trials  int // from 1 to 10^12, with those that Given rules out
	Seed    int
	Workers int // the most cores to use, or 0 for all; results are the same for any number
}

func (s Simulation) check() error { return limits.CheckSimulation(s.Trials, s.Workers) }

// batchSize depends on the trials alone, so that floats are added up alike on any number of workers.
func (s Simulation) batchSize() int { return min(max(s.Trials/256, 1), 8192) }

func (s Simulation) batches() int { return (s.Trials + s.batchSize() - 1) / s.batchSize() }

// Trial runs one trial of a seed, counting from 0, and reports whether Given kept
// it. A panic is not caught, so this is the way to see where a trial went wrong.
func Trial[T any](seed, trial int, experiment func(*Dice) T) (outcome T, kept bool) {
	defer func() {
		switch r := recover(); r := r.(type) {
		case nil:
		case refusal:
			panic(r.error)
		default:
			if r != ruledOut {
				panic(r)
			}
		}
	}()
	return experiment(&Dice{state: word(origin(seed, trial))}), true
}

// A worker runs trials in one goroutine.
type worker[T any] struct {
	dice       Dice
	seed       int
	experiment func(*Dice) T

	done     int
	outcomes []T // of the trials that Given kept

	_ [128]byte // so that two workers share no cache line
}

// newWorker returns a worker whose trial stops at its next draw once ctx ends.
func newWorker[T any](ctx context.Context, seed int, experiment func(*Dice) T) *worker[T] {
	w := &worker[T]{seed: seed, experiment: experiment}
	context.AfterFunc(ctx, func() { w.dice.halted.Store(math.MaxUint64) })
	return w
}

// run adds the outcomes of the trials from first up to end.
func (w *worker[T]) run(first, end int) error {
	w.outcomes = slices.Grow(w.outcomes, end-first)
	for trial := first; trial < end; trial++ { // past one that Given ruled out
		kept := len(w.outcomes)
		err := w.runUntilPanic(origin(w.seed, trial), w.outcomes[kept:kept+end-trial])
		w.outcomes, trial = w.outcomes[:kept+w.done], trial+w.done
		if err != nil {
			return fmt.Errorf("trial %d: %w. To repeat it, call chance.Trial(%d, %[1]d, experiment)", trial, err, w.seed)
		}
	}
	return nil
}

// runUntilPanic runs a trial for each outcome, from an origin, and counts those that return in w.done.
func (w *worker[T]) runUntilPanic(from uint64, outcomes []T) (err error) {
	defer func() {
		if r := recover(); r != nil && r != ruledOut {
			err = failure(r)
		}
	}()
	for i := range outcomes {
		w.done, w.dice.state, from = i, word(from), from+stride
		outcomes[i] = w.experiment(&w.dice)
	}
	w.done = len(outcomes)
	return nil
}

// A witness is a trial as it went while other workers were at theirs.
type witness[T any] struct {
	trial   int
	outcome []T    // empty if Given ruled it out
	state   uint64 // of the dice, after its last draw
}

// witness runs one trial as the first of a batch.
func (w *worker[T]) witness(trial int) (witness[T], error) {
	w.outcomes = w.outcomes[:0]
	err := w.run(trial, trial+1)
	return witness[T]{trial, slices.Clone(w.outcomes), w.dice.state}, err
}

// A job is a simulation and what becomes of its outcomes.
type job[T any] struct {
	Simulation
	experiment func(*Dice) T
	same       func(a, b T) bool
	// take gets the outcomes of a batch, which it must not keep. Batches count from 0, and come in any order.
	take func(worker, batch int, outcomes []T) error
}

// do runs the job, and returns how many trials Given kept. Of several errors it returns that of the first batch.
func (j job[T]) do(ctx context.Context) (kept int, err error) {
	if j.experiment == nil {
		return 0, errNoExperiment
	}
	ctx, release := context.WithCancel(ctx)
	defer release()
	noMoreBatches, stop := context.WithCancel(ctx) // those under way are finished, as one may fail earlier
	defer stop()

	pool := sim.Pool{Workers: sim.Workers(j.Workers)}
	workers := make([]*worker[T], pool.Workers)
	for i := range workers {
		workers[i] = newWorker(ctx, j.Seed, j.experiment)
	}
	var (
		mu          sync.Mutex
		failedBatch = math.MaxInt
		witnesses   []witness[T]
		size        = j.batchSize()
		every       = max(j.batches()/maxWitnesses, 16/size, 1) // and at most one trial in 16
	)
	// An experiment that uses up a slice soon has nothing left to change, so only its first trials show that.
	for trial := range min(firstWitnesses, 1+j.Trials/4) {
		seen, failed := workers[0].witness(trial)
		if failed != nil {
			return 0, cmp.Or(ctx.Err(), failed)
		}
		witnesses = append(witnesses, seen)
	}
	_ = pool.Share(noMoreBatches, 0, j.Trials, size, func(i, first, n int) {
		w, batch := workers[i], first/size
		seen, failed := w.witness(first)
		if failed == nil {
			failed = w.run(first+1, first+n)
		}
		if failed == nil {
			failed = j.take(i, batch, w.outcomes)
		}
		mu.Lock()
		defer mu.Unlock()
		if kept += len(w.outcomes); batch%every == 0 {
			witnesses = append(witnesses, seen)
		}
		if failed != nil && batch < failedBatch {
			err, failedBatch = failed, batch
			stop()
		}
	})
	if err == nil {
		err = j.replay(workers[0], witnesses)
	}
	if err == nil && kept == 0 {
		err = fmt.Errorf("the condition of Given held in none of %s: check it, or use more trials if it is rare", number.Of(j.Trials, "trial"))
	}
	return kept, cmp.Or(ctx.Err(), err)
}

// The trials that are replayed: so many at the start, and about so many spread over the batches.
const firstWitnesses, maxWitnesses = 32, 64

// replay runs the witnesses again, alone. That shows up other sources of chance, and variables that trials share.
func (j job[T]) replay(w *worker[T], witnesses []witness[T]) error {
	for _, before := range witnesses {
		now, err := w.witness(before.trial)
		if err != nil || now.state != before.state || !slices.EqualFunc(now.outcome, before.outcome, j.same) {
			return unrepeatable("a trial went")
		}
	}
	return nil
}
