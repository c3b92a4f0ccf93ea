package knightlib

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func digest(c *Counts) string {
	h := sha256.New()
	for turn := range c.Walk().Turns + 1 {
		for s, n := range c.Squares(turn) {
			fmt.Fprintf(h, "%d,%d,%d,%d\n", turn, s.X, s.Y, n)
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8])
}

// These counts are a promise to every notebook that shows a seed. A change that
// fails this test is wrong.
func TestGoldenCounts(t *testing.T) {
	walled, corner := Rect(8, 8).Block(Square{3, 3}), Square{1, 1}
	for _, c := range []struct {
		walk   Walk
		home   int
		digest string
	}{
		{Walk{Turns: 20, Trials: 100_000, Seed: 1}, 617, "fa9cd5049439326a"},
		{Walk{Turns: 20, Trials: 100_000, Seed: 1, Final: true}, 617, "e1a21d8205e5f120"},
		{Walk{Turns: 50, Trials: 30_000, Seed: -7, Piece: Zebra}, 22, "b878198abb8e0ec4"},
		{Walk{Turns: 44, Trials: 30_000, Seed: 2, Piece: Leaper(1, 1), Final: true}, 410, "d98d320e9c37f2fe"},
		{Walk{Turns: 30, Trials: 30_000, Seed: 3, Board: walled, From: corner}, 371, "656ab699dde2ab20"},
		{Walk{Turns: 6, Trials: 30_000, Seed: 4, Board: walled, From: corner, Edge: Fall}, 39, "907b9b68f3b2abbf"},
		{Walk{Turns: 20, Trials: 1e15, Seed: 1, Method: Split}, 6208754629203, "3cf065c0d317aa03"},
		{Walk{Turns: 30, Trials: 1e6, Seed: 5, Board: walled, From: corner, Method: Split}, 12617, "49482e416a399eb5"},
		{Walk{Turns: 10, Trials: 1e9, Seed: 6, Board: walled, From: corner, Edge: Fall, Method: Split}, 186076, "b3068612d0a598a9"},
	} {
		for _, c.walk.Workers = range []int{1, 3} {
			counts := must(c.walk.Run(t.Context()))
			if home := counts.Home(c.walk.Turns).Hits; home != c.home || digest(counts) != c.digest {
				t.Errorf("%+v: got %d, %q", c.walk, home, digest(counts))
			}
		}
	}
}

func TestRowsAreTheWalksThatRunCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, _ := drawScene(t, 9, 9)
		w := Walk{
			Board: rapid.SampledFrom([]Board{s.Board, Infinite, Infinite.Block(s.Board.Blocked()...)}).Draw(t, "board"),
			Piece: s.Piece, From: s.From, Seed: rapid.Int().Draw(t, "seed"), Final: rapid.Bool().Draw(t, "final"),
			Edge:  rapid.SampledFrom([]Edge{Legal, Fall}).Draw(t, "edge"),
			Turns: rapid.IntRange(1, 45).Draw(t, "turns"), Trials: rapid.SampledFrom([]int{1, 33, 555}).Draw(t, "trials"),
		}
		// The rows come from a longer run, whose beginning must be the same.
		longer := w
		longer.Trials, longer.Turns = w.Trials+3, w.Turns+2
		want, at := make([]map[Square]int, longer.Turns+1), w.From
		for turn := range want {
			want[turn] = map[Square]int{}
		}
		for row := range must(longer.Rows()) {
			if row.Turn == 1 {
				at = w.From
			}
			if at = at.Add(row.Move); at != row.Position || !w.Board.Open(at) {
				t.Fatalf("row %+v does not follow", row)
			}
			if row.Trial <= w.Trials {
				want[row.Turn][at]++
			}
		}
		counts := must(w.Run(context.Background()))
		for turn := max(w.firstKept(), 1); turn <= w.Turns; turn++ {
			if got := maps.Collect(counts.Squares(turn)); !maps.Equal(got, want[turn]) {
				t.Fatalf("turn %d: counted %v, but the rows hold %v", turn, got, want[turn])
			}
		}
	})
}

// Neither too poor nor too good a fit, on any turn.
func TestBothMethodsFitTheExactDistribution(t *testing.T) {
	if testing.Short() {
		t.Skip("runs 80 simulations")
	}
	const bound = 1e-6
	walled := Rect(8, 8).Block(Square{3, 3}, Square{5, 6})
	for _, w := range []Walk{
		{Turns: 20},
		{Turns: 45, Piece: Leaper(0, 1)},
		{Turns: 25, Board: walled, From: Square{2, 1}},
		{Turns: 15, Board: walled, From: Square{4, 4}, Edge: Fall},
		{Turns: 10, Board: Infinite.Block(Square{1, 3}), Piece: Camel},
	} {
		exact := must(w.Exact())
		for _, run := range []Walk{{Trials: 100_000}, {Trials: 3000, Method: Split}, {Trials: 1e7, Method: Split}, {Trials: 1e15, Method: Split}} {
			w.Trials, w.Method = run.Trials, run.Method
			for w.Seed = range 4 {
				counts := must(w.Run(t.Context()))
				for turn := 1; turn <= w.Turns; turn++ {
					if fit := must(counts.Fit(exact, turn)); fit.Degrees == 0 || !(bound < fit.P && fit.P < 1-bound) {
						t.Errorf("%+v, turn %d: %v", w, turn, fit)
					}
				}
			}
		}
	}
}

func TestFitRejectsAnotherWalk(t *testing.T) {
	w := Walk{Board: Rect(8, 8), From: Square{4, 4}, Turns: 6, Trials: 10_000}
	counts := must(w.Run(t.Context()))
	for _, w.From = range []Square{{1, 1}, {1, 2}} { // the same colour, then the other
		if fit := must(counts.Fit(must(w.Exact()), 2)); fit.P > 1e-9 {
			t.Errorf("from %v: %v", w.From, fit)
		}
	}
}

func TestRunningEndsAtRun(t *testing.T) {
	w := Walk{Turns: 4, Trials: 12_345, Seed: 9}
	all := must(w.Running(t.Context()))
	if all[0].Trials != 1 || all[len(all)-1].Trials != w.Trials {
		t.Fatalf("the estimates run from %v to %v", all[0], all[len(all)-1])
	}
	for _, got := range all {
		w.Trials = got.Trials
		if want := must(w.Run(t.Context())).Home(4); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestProgressAndCancellation(t *testing.T) {
	for _, w := range []Walk{{Turns: 20, Trials: 500_000, Workers: 3}, {Turns: 20, Trials: 1e9, Method: Split}} {
		calls, last, end := 0, 0, 0
		w.Progress = func(done, total int) {
			if done <= last {
				t.Errorf("progress went from %d to %d", last, done)
			}
			calls, last, end = calls+1, done, total
		}
		must(w.Run(t.Context()))
		if calls < 5 || last != end {
			t.Errorf("%d calls, ending at %d of %d", calls, last, end)
		}

		ctx, cancel := context.WithCancel(t.Context())
		w.Trials, w.Progress = maxTrials, func(int, int) { cancel() }
		if _, err := w.Run(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v after cancelling", err)
		}
	}
}

func TestProgressEndsWhenThereIsNothingToWalk(t *testing.T) {
	finished := 0
	w := Walk{Trials: 50, Progress: func(done, total int) { finished += done / total }}
	must(w.Run(t.Context()))
	must(w.Running(t.Context()))
	w.Turns = 1
	must(w.HittingTimes(t.Context(), w.From))
	if finished != 3 {
		t.Errorf("%d of 3 simulations said that they were done", finished)
	}
}

func TestTimesAgainstExactValues(t *testing.T) {
	w, to := Walk{Board: Rect(8, 8), From: Square{1, 1}, Turns: 100_000, Trials: 10_000, Seed: 1}, Square{4, 4}
	hitting, _ := must(w.MeanHitting(to))[w.From].Float64()
	for want, times := range map[float64]Times{168: must(w.ReturnTimes(t.Context())), hitting: must(w.HittingTimes(t.Context(), to))} {
		if mean, stdErr := times.Mean(); times.CutOff != 0 || !(math.Abs(mean-want) < 5*stdErr && stdErr < want/50) {
			t.Errorf("got %v, want a mean of %v", times, want)
		}
	}

	w.Turns, w.Edge, w.From = 6, Fall, to
	times, want := must(w.ReturnTimes(t.Context())), 0.0
	for _, chance := range must(w.FirstReturn()) {
		p, _ := chance.Float64()
		want += p
	}
	home := times.ArrivedBy(6)
	if math.Abs(home.Share()-want) > 5*home.StdErr() || times.Fell == 0 || times.CutOff == 0 || home.Hits+times.Fell+times.CutOff != w.Trials {
		t.Errorf("got %v, want a share of %v to arrive", times, want)
	}
}

func TestStuckPieceStaysButNeverReturns(t *testing.T) {
	w := Walk{Board: Rect(3, 3), From: Square{2, 2}, Turns: 3, Trials: 10}
	if times := must(w.ReturnTimes(t.Context())); times.CutOff != 10 || must(w.FirstReturn())[1].Sign() != 0 {
		t.Errorf("it returned: %v", times)
	}
	for _, w.Method = range []Method{Walkers, Split} {
		if home := must(w.Run(t.Context())).Home(3); home.Hits != 10 {
			t.Errorf("it moved: %v", home)
		}
	}
}

func TestTurnsThatWereNotKept(t *testing.T) {
	w := Walk{Turns: 4, Trials: 10, Final: true}
	counts, exact := must(w.Run(t.Context())), must(w.Exact())
	for _, turn := range []int{-1, 0, 3, 5} {
		_, err := counts.Fit(exact, turn)
		squares := len(maps.Collect(counts.Shares(turn))) + len(maps.Collect(exact.Shares(turn)))
		if counts.Home(turn).String() != "no estimate, 0 of 0" || exact.Home(turn) != nil || squares > 0 || err == nil {
			t.Errorf("turn %d has an answer", turn)
		}
	}
}
