package markov

import (
	"context"
	"math/bits"
	"sync"

	"example.com/knightbook/knightlib/internal/random"
	"example.com/knightbook/knightlib/internal/sim"
)

// maxRemembered is the most steps that a walker remembers before it starts afresh.
const maxRemembered = 1 << 18

// An outcome is what reaching a state means for a trial.
type outcome int

const (
	undecided outcome = iota
	arrived
	lost
)

// A walker follows the trials of one worker. It remembers the states that it
// has met, so that most turns call no function of the user's.
type walker[S comparable] struct {
	chain    Chain[S]
	seed     random.Source
	judge    func(S) outcome // nil if no state ends a trial
	userCode *sync.Mutex     // held, by any worker, while Next or judge runs

	known map[S]*node[S]
	size  int // the steps in known

	at     *node[S]
	stream random.Source
}

type node[S comparable] struct {
	state     S
	outcome   outcome
	absorbing bool
	total     uint64
	edges     []edge[S] // nil until a trial goes on from here
}

type edge[S comparable] struct {
	below uint64 // the weight of this step and all before it
	to    S
	node  *node[S] // nil until a trial takes the step
}

// start begins a trial, counting from 0.
func (w *walker[S]) start(trial int) {
	w.at, w.stream = w.find(w.chain.From), w.seed.Child(uint64(trial))
}

// step takes one turn. What it draws for a seed is a promise: see doc.go.
func (w *walker[S]) step() error {
	if w.at.edges == nil {
		if err := w.expand(w.at); err != nil {
			return err
		}
	}
	draw, _ := bits.Mul64(w.stream.Next(), w.at.total)
	edges := w.at.edges
	for len(edges) > 1 {
		if half := len(edges) / 2; draw < edges[half-1].below {
			edges = edges[:half]
		} else {
			edges = edges[half:]
		}
	}
	e := &edges[0]
	if e.node == nil {
		e.node = w.find(e.to)
	}
	w.at = e.node
	return nil
}

func (w *walker[S]) find(s S) *node[S] {
	n := w.known[s]
	if n != nil {
		return n
	}
	if w.known == nil || w.size > maxRemembered {
		w.known, w.size = map[S]*node[S]{}, 0
	}
	n = &node[S]{state: s}
	w.known[s] = n
	if w.judge != nil {
		w.userCode.Lock()
		defer w.userCode.Unlock()
		n.outcome = w.judge(s)
	}
	return n
}

func (w *walker[S]) expand(n *node[S]) error {
	w.userCode.Lock()
	defer w.userCode.Unlock()
	steps, _, err := w.chain.steps(n.state)
	if err != nil {
		return err
	}
	n.absorbing, n.edges = true, make([]edge[S], len(steps))
	for k, step := range steps {
		n.total += uint64(step.Weight)
		n.edges[k] = edge[S]{below: n.total, to: step.To}
		n.absorbing = n.absorbing && step.To == n.state
	}
	w.size += len(steps)
	return nil
}

// eachTrial shares the trials among workers, and calls follow with a walker at
// the start of each. A worker's calls all get the same result to add to.
func eachTrial[S comparable, R any](ctx context.Context, c Chain[S], s Simulation, judge func(S) outcome,
	follow func(w *walker[S], trial int, result *R) error) ([]R, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	pool := sim.Pool{Workers: sim.Workers(s.Workers)}
	var userCode sync.Mutex
	walkers, results := make([]walker[S], pool.Workers), make([]R, pool.Workers)
	for i := range walkers {
		walkers[i] = walker[S]{chain: c, seed: random.Source(s.Seed), judge: judge, userCode: &userCode}
	}
	// A turn may call Next, and so takes far longer than a knight's move.
	err := pool.Share(ctx, 0, s.Trials, sim.BatchSize(16*(s.Turns+1)), func(worker, first, n int) {
		w, result := walkers[worker], results[worker] // copies, as neighbours in a slice would share a cache line
		for trial := first; trial < first+n; trial++ {
			w.start(trial)
			if err := follow(&w, trial, &result); err != nil {
				cancel(err)
				return
			}
		}
		walkers[worker], results[worker] = w, result
	})
	if err != nil {
		return nil, context.Cause(ctx)
	}
	return results, nil
}
