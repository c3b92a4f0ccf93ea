package knightlib

import (
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"
)

func refusal[T any](_ T, err error) error { return err }

func TestRefusals(t *testing.T) {
	ctx, a1, chess := t.Context(), Square{1, 1}, Rect(8, 8)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	cases := []struct {
		err   error
		limit bool
		want  string
	}{
		{refusal(Search{Board: Rect(0, 0)}.Distance(a1)), false, "a board cannot be 0 x 0"},
		{refusal(Search{Board: Rect(8, -1), From: a1}.Field()), false, "a board cannot be 8 x -1"},
		{refusal(Search{Board: chess}.Distance(a1)), false, "start (0,0) is off the 8 x 8 board: squares count from 1"},
		{refusal(Search{Board: chess, From: a1}.Route(Square{9, 1})), false, "target (9,1) is off the 8 x 8 board"},
		{refusal(Search{Board: chess.Block(a1), From: a1}.Field()), false, "start (1,1) is blocked"},
		{refusal(Search{Board: chess.Block(Square{9, 9}), From: a1}.Field()), false, "blocked square (9,9) is off"},
		{refusal(Search{Piece: Leaper(0, 0)}.Distance(a1)), false, "leaper 0,0 never moves"},
		{refusal(Search{Piece: Leaper(1, math.MaxInt)}.Distance(a1)), false, "from 0 to 1,000"},
		{refusal(Search{}.Distance(Square{math.MinInt, 0})), false, "too far out"},
		{refusal(Search{}.Field()), false, "Within"},
		{refusal(Search{}.Within(-1)), false, "moves must be at least 0"},
		{refusal(Search{}.Within(5000)), true, "20,001 x 20,001 squares"},
		{refusal(Search{Piece: Leaper(1, 1000)}.Within(math.MaxInt)), true, "at most 400,000,000"},
		{refusal(Search{Board: Rect(1, maxSearched+1), From: a1}.Field()), true, "at most 400,000,000"},
		{refusal(Search{Piece: Zebra}.Distance(Square{1e15, 0})), true, "at most 400,000,000"},
		{refusal(Search{}.Route(Square{1e15, 0})), true, "at most 1,000,000"},
		{refusal(Search{}.CountRoutes(Square{2 * 4642, 4642})), true, "4,641"},
		{refusal(Walk{Turns: 2}.Run(ctx)), false, "trials must be at least 1, not 0"},
		{refusal(Walk{Turns: -2, Trials: 1}.Run(ctx)), false, "turns must be at least 0, not -2"},
		{refusal(Walk{Trials: 1, Workers: -1}.Run(ctx)), false, "workers must be at least 0"},
		{refusal(Walk{Trials: 1, Edge: 2}.Run(ctx)), false, "neither Legal nor Fall"},
		{refusal(Walk{Trials: 1, Method: 2}.Run(ctx)), false, "neither Walkers nor Split"},
		{refusal(Walk{Trials: maxTrials + 1}.Run(ctx)), true, "10^15 with the split method"},
		{refusal(Walk{Trials: maxSplitTrials + 1, Method: Split}.Run(ctx)), true, "with the split method"},
		{refusal(Walk{Trials: 1, Turns: 201}.Run(ctx)), true, "at most 200"},
		{refusal(Walk{Trials: 1, Turns: 10_001, Final: true}.Run(ctx)), true, "at most 10,000"},
		{refusal(Walk{Trials: 1e9, Turns: 200, Piece: Leaper(99, 100)}.Run(ctx)), true, "at most 50,000,000"},
		{refusal(Walk{Trials: 1, Method: Split}.Rows()), false, "needs single walkers"},
		{refusal(Walk{Trials: 1, Method: Split}.Running(ctx)), false, "needs single walkers"},
		{refusal(Walk{Trials: 1}.ReturnTimes(ctx)), false, "turns must be at least 1"},
		{refusal(Walk{Turns: 2001}.Chance(a1)), true, "at most 2,000"},
		{refusal(Walk{Turns: 2001}.FirstReturn()), true, "at most 2,000"},
		{refusal(Walk{Turns: 1000, Final: true}.Exact()), true, "at most 325"},
		{refusal(Walk{Board: Rect(1e9, 1e9), From: a1}.MeanHitting(Square{2, 2})), true, "more than 400 squares"},
		{refusal(Walk{Board: chess, From: a1, Edge: Fall}.MeanReturn()), false, "legal edge rule"},
	}
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
		t.Errorf("the refusals allocated %d bytes", spent)
	}
	for _, c := range cases {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || errors.Is(c.err, ErrLimit) != c.limit {
			t.Errorf("got %v, want %q (a limit: %v)", c.err, c.want, c.limit)
		}
	}
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	for _, p := range []Piece{Knight, Camel, Zebra, Giraffe} {
		for _, w := range []Walk{
			{Piece: p, Turns: maxKeptTurns, Trials: maxSplitTrials, Method: Split},
			{Piece: p, Turns: maxFinalTurns, Trials: maxTrials, Final: true},
		} {
			must(0, w.checkRun())
		}
		must(0, Walk{Piece: p, Turns: maxKeptTurns}.checkExactWork())
	}
	must(0, Walk{Board: Rect(8, 8), Turns: maxFinalTurns}.checkExactWork())
	if got := must(Search{}.CountRoutes(Square{2 * 4641, 4641})); got.String() != "1" {
		t.Errorf("a straight line has %v routes", got)
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// The first two guesses at this distance fit within the limit. Searching all of
// their windows would take gigabytes, only to end in the same refusal.
func TestLongLeapIsRefusedEarly(t *testing.T) {
	var err error
	got := allocated(func() { _, err = Search{Piece: Leaper(999, 1000)}.Distance(Square{1, 0}) })
	if !errors.Is(err, ErrLimit) || got > 100<<20 {
		t.Errorf("got %v after allocating %d bytes", err, got)
	}
}

func TestALargeChainIsRefusedWithoutListingIt(t *testing.T) {
	for _, p := range []Piece{Knight, Camel, Zebra} {
		var err error
		got := allocated(func() { _, err = Walk{Board: Rect(1e9, 1e9), Piece: p, From: Square{1, 1}}.MeanReturn() })
		if !errors.Is(err, ErrLimit) || got > 8<<20 {
			t.Errorf("%v: got %v after allocating %d bytes", p, err, got)
		}
	}
	// On two rows the knight reaches a quarter of the squares: here, exactly the limit.
	strip := Walk{Board: Rect(2*maxHittingSquares, 2), From: Square{1, 1}}
	if got := must(strip.reachable(maxHittingSquares, "")); len(got) != maxHittingSquares {
		t.Errorf("reached %d squares", len(got))
	}
}

func TestMemoryFollowsTheSquares(t *testing.T) {
	for _, w := range []Walk{{Turns: 20, Trials: 5e6}, {Turns: maxFinalTurns, Trials: 1000, Final: true}} {
		w.Workers = 1
		if got := allocated(func() { must(w.Run(t.Context())) }); got > 3<<20 {
			t.Errorf("%+v allocated %d bytes", w, got)
		}
	}
	few, many := Walk{Turns: 60, Trials: 1e6}, Walk{Turns: 60, Trials: 1e6, Workers: maxWorkers}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	if got, usual := allocated(func() { must(many.Run(t.Context())) }), allocated(func() { must(few.Run(t.Context())) }); got > 3*usual {
		t.Errorf("more workers than cores took %d bytes, against %d", got, usual)
	}
	const side = 1500
	s := Search{Board: Rect(side, side).Block(Square{9, 9}), From: Square{1, 1}}
	if got := allocated(func() { must(s.Field()) }); got > 3*side*side {
		t.Errorf("the field took %.2f bytes a square", float64(got)/side/side)
	}
}

// There is no way, but both ends reach without end along the strip.
func TestHopelessSearchOfAVastBoardIsGivenUp(t *testing.T) {
	var err error
	spent := allocated(func() { _, err = Search{Board: Rect(4, 1e9), Piece: Zebra, From: Square{1, 1}}.Distance(Square{1, 2}) })
	if !errors.Is(err, ErrLimit) || spent > 100<<20 {
		t.Errorf("got %v after allocating %d bytes", err, spent)
	}
}
