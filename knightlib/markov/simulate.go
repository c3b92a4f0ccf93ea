package markov

import (
	"cmp"
	"context"
	"sync"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/internal/sim"
)

// A Simulation says how much to simulate. A seed gives the same trials to every
// method, on every processor and in every release. The first trials are the same
// however many follow, and so are their first turns.
type Simulation struct {
	Turns   int // up to a million, or 10,000 for Run; a wait is cut off after them
	Trials  int // from 1 to 10^12
	Seed    int
	Workers int // the most cores to use, or 0 for all; results are the same for any number
}

func (s Simulation) check(leastTurns, mostTurns int, when string) error {
	return cmp.Or(limits.Check("turns", s.Turns, leastTurns, mostTurns, when), limits.CheckSimulation(s.Trials, s.Workers))
}

// Path simulates one trial, and returns its state after each turn from 0. It is
// the first of the Paths for the same seed.
func (c Chain[S]) Path(turns, seed int) ([]S, error) {
	paths, err := c.Paths(context.Background(), Simulation{Turns: turns, Trials: 1, Seed: seed})
	if err != nil {
		return nil, err
	}
	return paths[0], nil
}

// Paths returns, for each trial, its state after each turn from 0. They may hold
// 50 million states in all. Like every simulation, it gives up with an error when ctx ends.
func (c Chain[S]) Paths(ctx context.Context, s Simulation) ([][]S, error) {
	if err := cmp.Or(c.check(), s.check(0, maxTurns, "in a path")); err != nil {
		return nil, err
	}
	length := s.Turns + 1
	if err := limits.Check("states", s.Trials*length, 1, maxPathStates, "in all paths together (Run counts them without keeping them)"); err != nil {
		return nil, err
	}
	states, paths := make([]S, s.Trials*length), make([][]S, s.Trials)
	_, err := eachTrial(ctx, c, s, nil, func(w *walker[S], trial int, _ *struct{}) error {
		path := states[trial*length:][:length:length]
		paths[trial], path[0] = path, c.From
		for turn := 1; turn < length; turn++ {
			if err := w.step(); err != nil {
				return err
			}
			path[turn] = w.at.state
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return paths, nil
}

// Counts estimates a [Distribution]: it holds how many of the trials were in
// each state. States that no trial was in are left out, so read it with At.
type Counts[S comparable] map[S]knightlib.Estimate

// Trials returns how many trials were counted.
func (c Counts[S]) Trials() int {
	for _, e := range c { // any entry knows it
		return e.Trials
	}
	return 0
}

// At estimates the chance of a state.
func (c Counts[S]) At(s S) knightlib.Estimate {
	return knightlib.Estimate{Hits: c[s].Hits, Trials: c.Trials()}
}

// Chance estimates the total chance of the states where the event holds.
func (c Counts[S]) Chance(event func(S) bool) knightlib.Estimate {
	var total knightlib.Estimate
	for s, e := range c {
		total.Trials = e.Trials
		if event(s) {
			total.Hits += e.Hits
		}
	}
	return total
}

// Run counts the trials in each state after each turn from 0. Its memory follows
// the states that get a count, which may be two million over all turns.
func (c Chain[S]) Run(ctx context.Context, s Simulation) ([]Counts[S], error) {
	if err := cmp.Or(c.check(), s.check(0, maxKeptTurns, "with every turn kept")); err != nil {
		return nil, err
	}
	var (
		total tally[S]
		mu    sync.Mutex
	)
	tallies, err := eachTrial(ctx, c, s, nil, func(w *walker[S], _ int, t *tally[S]) error {
		// The limit is on all the workers' counts together, so each hands its own
		// over while they grow. It does so at ever larger sizes, and so seldom waits.
		if t.size > firstHandOver<<t.handOvers {
			mu.Lock()
			err := total.take(t)
			mu.Unlock()
			if err != nil {
				return err
			}
		}
		for turn := 0; ; turn++ {
			if err := t.add(turn, w.at.state, 1); err != nil || turn == s.Turns {
				return err
			}
			if err := w.step(); err != nil {
				return err
			}
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range tallies {
		if err := total.take(&tallies[i]); err != nil {
			return nil, err
		}
	}
	all := make([]Counts[S], len(total.byTurn))
	for turn, counts := range total.byTurn {
		all[turn] = make(Counts[S], len(counts))
		for state, n := range counts {
			all[turn][state] = knightlib.Estimate{Hits: n, Trials: s.Trials}
		}
	}
	return all, nil
}

// A tally counts trials by turn and state.
type tally[S comparable] struct {
	byTurn    []map[S]int
	size      int // the entries of all the maps
	handOvers int // how often another tally has taken its counts
}

// firstHandOver is the size at which a worker first hands its counts over.
const firstHandOver = 1 << 14

// take moves the counts of another tally into t.
func (t *tally[S]) take(other *tally[S]) error {
	for turn, counts := range other.byTurn {
		for state, n := range counts {
			if err := t.add(turn, state, n); err != nil {
				return err
			}
		}
	}
	*other = tally[S]{handOvers: other.handOvers + 1}
	return nil
}

func (t *tally[S]) add(turn int, s S, n int) error {
	if turn == len(t.byTurn) {
		t.byTurn = append(t.byTurn, map[S]int{})
	}
	counts := t.byTurn[turn]
	before := len(counts)
	counts[s] += n
	if t.size += len(counts) - before; t.size > maxCounted {
		return limits.Errorf("the trials are in more than %s states over all turns: simulate fewer turns or trials", number.Commas(maxCounted))
	}
	return nil
}

// HittingTimes simulates the wait that MeanTime averages: until the chain first
// reaches a state where until holds.
func (c Chain[S]) HittingTimes(ctx context.Context, s Simulation, until func(S) bool) (knightlib.Times, error) {
	if err := c.check(until); err != nil {
		return knightlib.Times{}, err
	}
	return c.wait(ctx, s, 0, until, nowhere)
}

// ReturnTimes simulates the wait that MeanReturn averages: until the chain is
// next in its starting state.
func (c Chain[S]) ReturnTimes(ctx context.Context, s Simulation) (knightlib.Times, error) {
	if err := c.check(); err != nil {
		return knightlib.Times{}, err
	}
	return c.wait(ctx, s, 1, func(state S) bool { return state == c.From }, nowhere)
}

// EstimateBefore estimates what ChanceBefore works out. A trial that is still
// undecided after the last turn has not won, so allow plenty of turns.
func (c Chain[S]) EstimateBefore(ctx context.Context, s Simulation, win, lose func(S) bool) (knightlib.Estimate, error) {
	if err := c.check(win, lose); err != nil {
		return knightlib.Estimate{}, err
	}
	times, err := c.wait(ctx, s, 0, win, lose)
	return times.ArrivedBy(s.Turns), err
}

func nowhere[S any](S) bool { return false }

// wait follows each trial until it wins or loses, on firstTurn or later.
func (c Chain[S]) wait(ctx context.Context, s Simulation, firstTurn int, win, lose func(S) bool) (knightlib.Times, error) {
	if err := s.check(1, maxTurns, "before a wait is cut off"); err != nil {
		return knightlib.Times{}, err
	}
	judge := func(state S) outcome {
		if lose(state) {
			return lost
		} else if win(state) {
			return arrived
		}
		return undecided
	}
	parts, err := eachTrial(ctx, c, s, judge, func(w *walker[S], _ int, t *sim.Arrivals) error {
		for turn := 0; ; turn++ {
			switch {
			case turn < firstTurn:
			case w.at.outcome == arrived:
				t.Add(turn, 1)
				return nil
			case w.at.outcome == lost:
				t.Fell++
				return nil
			case turn == s.Turns || w.at.absorbing:
				return nil
			}
			if err := w.step(); err != nil {
				return err
			}
		}
	})
	if err != nil {
		return knightlib.Times{}, err
	}
	var total sim.Arrivals
	for _, part := range parts {
		total.Merge(part)
	}
	t := knightlib.Times{Trials: s.Trials, ByTurn: total.ByTurn, Fell: total.Fell}
	t.CutOff = t.Trials - t.Fell - t.ArrivedBy(s.Turns).Hits
	return t, nil
}
