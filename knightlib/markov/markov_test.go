package markov

import (
	"context"
	"errors"
	"flag"
	"maps"
	"math"
	"math/big"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"example.com/knightbook/knightlib"
)

type square = knightlib.Square

var chess, a1 = knightlib.Rect(8, 8), square{X: 1, Y: 1}

// TestMain seeds the property tests. Give -rapid.seed to try other cases.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	must(0, flag.Set("rapid.checks", "200"))
	must(0, flag.Set("rapid.nofailfile", "true"))
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func refusal[T any](_ T, err error) error { return err }

func is[S comparable](states ...S) func(S) bool {
	return func(s S) bool { return slices.Contains(states, s) }
}

func float(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}

// table returns the chain from state 0 with these steps from each state.
func table(rows ...[]Step[int]) Chain[int] {
	return Chain[int]{Next: func(s int) []Step[int] { return rows[s] }}
}

func line(from, up, down int) Chain[int] {
	return Chain[int]{From: from, Next: func(n int) []Step[int] { return []Step[int]{{n + 1, up}, {n - 1, down}} }}
}

func TestLeaperAgreesWithWalk(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 7).Draw(t, "width"), rapid.IntRange(1, 7).Draw(t, "height")
		anySquare := rapid.Custom(func(t *rapid.T) square {
			return square{X: rapid.IntRange(1, width).Draw(t, "x"), Y: rapid.IntRange(1, height).Draw(t, "y")}
		})
		from, to := anySquare.Draw(t, "from"), anySquare.Draw(t, "to")
		walls := slices.DeleteFunc(rapid.SliceOfN(anySquare, 0, 8).Draw(t, "walls"), is(from, to))
		w := knightlib.Walk{Board: knightlib.Rect(width, height).Block(walls...), From: from, Turns: 6}
		w.Piece = knightlib.Leaper(rapid.IntRange(0, 2).Draw(t, "a"), rapid.IntRange(1, 3).Draw(t, "b"))
		c := Leaper(w.Board, from, w.Piece)

		exact := must(w.Exact())
		for turn, got := range must(c.Exact(w.Turns)) {
			for s := range exact.Shares(turn) {
				if got.At(s).Cmp(exact.At(turn, s)) != 0 || len(got) != len(maps.Collect(exact.Shares(turn))) {
					t.Fatalf("turn %d, %v: got %v, want %v", turn, s, got, exact.At(turn, s))
				}
			}
		}
		// Walk has these two from the numbers of legal moves, without the solver.
		if got, want := must(c.Stationary()), must(w.Stationary()); !maps.EqualFunc(got, want, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }) {
			t.Fatalf("stationary: got %v, want %v", got, want)
		}
		if got, want := must(c.MeanReturn()), must(w.MeanReturn()); want != nil && got.Cmp(want) != 0 {
			t.Fatalf("mean return: got %v, want %v", got, want)
		}

		mean, meanErr := c.MeanTime(is(to))
		route, routeErr := c.Route(is(to))
		distance := must(knightlib.Search{Board: w.Board, Piece: w.Piece, From: from}.Distance(to))
		if distance < 0 {
			if !errors.Is(meanErr, ErrNever) || !errors.Is(routeErr, ErrNever) {
				t.Fatalf("there is no way, but the errors are %v and %v", meanErr, routeErr)
			}
			return
		}
		if want := must(w.MeanHitting(to))[from]; must(mean, meanErr).Cmp(want) != 0 || len(route) != distance+1 || route[0] != from || route[distance] != to {
			t.Fatalf("got %v and %v, want %v and %d moves", mean, route, want, distance)
		}
		for i := range distance {
			if !slices.Contains(w.Board.Neighbours(w.Piece, route[i]), route[i+1]) {
				t.Fatalf("move %d of %v is illegal", i, route)
			}
		}
	})
}

// drawTable draws a small chain, which is often periodic or reducible, and has
// absorbing states, repeated targets and zero weights.
func drawTable(t *rapid.T) [][]Step[int] {
	n := rapid.IntRange(2, 7).Draw(t, "states")
	step := rapid.Custom(func(t *rapid.T) Step[int] {
		return Step[int]{rapid.IntRange(0, n-1).Draw(t, "to"), rapid.SampledFrom([]int{1, 2, 3, 0}).Draw(t, "weight")}
	})
	rows := rapid.SliceOfN(rapid.SliceOfN(step, 0, 4), n, n).Draw(t, "rows")
	rows[0] = append(rows[0], Step[int]{1, 1}, Step[int]{n - 1, 1})
	return rows
}

// lazyPowers returns the row for state 0 of the limit of the powers of (I+P)/2,
// where P is the chain stopped at some states, and of the sum of those powers.
func lazyPowers(rows [][]Step[int], stop func(int) bool) (limit, sum []float64) {
	n := len(rows)
	p, total := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	for i, steps := range rows {
		weight := 0
		for _, s := range steps {
			weight += s.Weight
		}
		if weight == 0 || stop(i) {
			steps, weight = []Step[int]{{i, 1}}, 1
		}
		p.Set(i, i, 0.5)
		total.Set(i, i, 1)
		for _, s := range steps {
			p.Set(i, s.To, p.At(i, s.To)+float64(s.Weight)/float64(2*weight))
		}
	}
	for range 20 {
		var later mat.Dense
		later.Mul(total, p)
		total.Add(total, &later)
		p.Mul(p, p)
	}
	return p.RawRowView(0), total.RawRowView(0)
}

func TestAnyChainAgainstMatrixPowers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := drawTable(t)
		c, win, lose := table(rows...), rapid.IntRange(0, len(rows)-1).Draw(t, "win"), rapid.IntRange(0, len(rows)-1).Draw(t, "lose")
		near := func(what string, got *big.Rat, want float64) {
			if math.Abs(float(got)-want) > 1e-6*max(want, 1) {
				t.Fatalf("%s: got %v, want %v", what, got, want)
			}
		}
		longRun, _ := lazyPowers(rows, is[int]())
		shares := must(c.Stationary())
		for s, want := range longRun {
			near("stationary", shares.At(s), want)
		}
		if mean, err := c.MeanReturn(); longRun[0] > 1e-9 {
			near("mean return", must(mean, err), 1/longRun[0])
		} else if !errors.Is(err, ErrNever) {
			t.Fatalf("the start is transient, but the mean return is %v, %v", mean, err)
		}

		ends, _ := lazyPowers(rows, is(win, lose))
		if win == lose {
			ends[win] = 0
		}
		near("chance before", must(c.ChanceBefore(is(win), is(lose))), ends[win])

		ends, visits := lazyPowers(rows, is(win))
		if mean, err := c.MeanTime(is(win)); ends[win] > 1-1e-8 {
			visits[win] = 0
			near("mean time", must(mean, err), mat.Sum(mat.NewVecDense(len(visits), visits))/2) // the lazy chain takes twice as long
		} else if !errors.Is(err, ErrNever) {
			t.Fatalf("it arrives with chance %v, but the mean time is %v, %v", ends[win], mean, err)
		}
	})
}

// plainPath follows the definition in doc.go, remembering nothing.
func plainPath[S comparable](c Chain[S], seed, trial, turns int) []S {
	out := func(s, n uint64) uint64 {
		z := s + (n+1)*0x9E3779B97F4A7C15
		z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
		z = (z ^ z>>27) * 0x94D049BB133111EB
		return z ^ z>>31
	}
	path := []S{c.From}
	for turn := range turns {
		at, total := path[turn], 0
		for _, step := range c.Next(at) {
			total += step.Weight
		}
		word := new(big.Int).SetUint64(out(out(uint64(seed), uint64(trial)), uint64(turn)))
		draw := int(word.Rsh(word.Mul(word, big.NewInt(int64(total))), 64).Int64())
		for _, step := range c.Next(at) {
			if draw -= step.Weight; draw < 0 {
				at = step.To
				break
			}
		}
		path = append(path, at)
	}
	return path
}

func TestEverySimulationSeesTheDefinedPaths(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		c := table(drawTable(t)...)
		s := Simulation{Turns: rapid.IntRange(1, 9).Draw(t, "turns"), Trials: 40, Seed: rapid.Int().Draw(t, "seed")}
		target := rapid.IntRange(0, 3).Draw(t, "target")
		paths, counts := must(c.Paths(ctx, s)), must(c.Run(ctx, s))
		hitting, returns, wins := knightlib.Times{Trials: s.Trials}, knightlib.Times{Trials: s.Trials}, 0
		record := func(times *knightlib.Times, turn, offset int) {
			if turn < 0 {
				times.CutOff++
			} else {
				times.ByTurn = append(times.ByTurn, make([]int, max(turn+offset+1-len(times.ByTurn), 0))...)
				times.ByTurn[turn+offset]++
			}
		}
		last := map[int]int{}
		for trial, path := range paths {
			if want := plainPath(c, s.Seed, trial, s.Turns); !slices.Equal(path, want) {
				t.Fatalf("trial %d is %v, want %v", trial, path, want)
			}
			last[path[s.Turns]]++
			record(&hitting, slices.Index(path, target), 0)
			record(&returns, slices.Index(path[1:], 0), 1)
			if end := slices.IndexFunc(path, is(target, 2)); end >= 0 && path[end] != 2 {
				wins++
			}
		}
		for state := range 8 {
			if got := counts[s.Turns].At(state); got != (knightlib.Estimate{Hits: last[state], Trials: s.Trials}) || got != counts[s.Turns].Chance(is(state)) {
				t.Fatalf("state %d: counted %v, but the paths hold %d", state, got, last[state])
			}
		}
		got := []any{must(c.HittingTimes(ctx, s, is(target))), must(c.ReturnTimes(ctx, s)), must(c.EstimateBefore(ctx, s, is(target), is(2))).Hits, must(c.Path(s.Turns, s.Seed))}
		if want := []any{hitting, returns, wins, paths[0]}; !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestLongPathOutgrowsWhatAWalkerRemembers(t *testing.T) {
	c := line(0, 9, 1)
	if !slices.Equal(must(c.Path(maxRemembered, 5)), plainPath(c, 5, 0, maxRemembered)) {
		t.Error("the path differs from its definition")
	}
}

func TestWorkersChangeNothingAndEstimatesFit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	calls := 0 // the race detector watches this
	c := Chain[int]{From: 5, Next: func(n int) []Step[int] { calls++; return line(0, 9, 10).Next(n) }}
	var first []any
	for _, workers := range []int{1, 4} {
		s := Simulation{Turns: 1000, Trials: 20_000, Seed: 3, Workers: workers}
		times, won := must(c.HittingTimes(t.Context(), s, is(0, 10))), must(c.EstimateBefore(t.Context(), s, is(10), is(0)))
		s.Turns = 10
		counts := must(c.Run(t.Context(), s))
		if all := []any{times, won, counts, must(c.Paths(t.Context(), s))}; first == nil {
			first = all
		} else if !reflect.DeepEqual(all, first) {
			t.Errorf("%d workers give other results", workers)
		}
		mean, stdErr := times.Mean()
		home := counts[10].At(5)
		for _, z := range []float64{
			(mean - 204755.0/8371) / stdErr,
			(won.Share() - 59049.0/159049) / won.StdErr(),
			(home.Share() - float(must(c.Exact(10))[10].At(5))) / home.StdErr(),
		} {
			if !(math.Abs(z) < 5) {
				t.Errorf("an estimate is %v standard errors out", z)
			}
		}
	}
}

func TestLegalMoves(t *testing.T) {
	d4, walled := square{X: 4, Y: 4}, chess.Block(square{X: 4, Y: 6}, square{X: 2, Y: 2})
	for i, c := range []struct {
		chain Chain[square]
		want  int
	}{
		{King(knightlib.Infinite, square{}), 8},
		{King(walled, a1), 2},
		{Queen(chess, d4), 27},
		{Rook(walled, d4), 11},
		{Bishop(walled, d4), 11},
		{Torus(King(chess, a1)), 8},
		{Torus(King(knightlib.Rect(2, 2), a1)), 8},
		{Torus(Rook(chess, a1)), 14},
		{Torus(Rook(walled, d4)), 13},  // it goes round the other way
		{Torus(Bishop(chess, a1)), 13}, // its diagonals cross on e5
		{Torus(Bishop(knightlib.Rect(3, 4), a1)), 11},
		{Weighted(chess, a1, map[square]int{{}: 1, {X: -1}: 5, {X: 7}: 2}), 2},
	} {
		steps := c.chain.Next(c.chain.From)
		if len(steps) != c.want || c.chain.check() != nil {
			t.Errorf("case %d has the steps %v, want %d", i, steps, c.want)
		}
	}
}

func TestLongRuinAgainstItsFormula(t *testing.T) {
	const goal = 2000
	power := func(n int64) *big.Rat { // (10/9)^n - 1
		r := new(big.Rat).SetFrac(new(big.Int).Exp(big.NewInt(10), big.NewInt(n), nil), new(big.Int).Exp(big.NewInt(9), big.NewInt(n), nil))
		return r.Sub(r, big.NewRat(1, 1))
	}
	if got := must(line(700, 9, 10).ChanceBefore(is(goal), is(0))); got.Cmp(new(big.Rat).Quo(power(700), power(goal))) != 0 {
		t.Errorf("got %v", float(got))
	}
	if got := must(line(1, 1, 1).MeanTime(is(0, maxSolvedStates+1))); got.Cmp(big.NewRat(maxSolvedStates, 1)) != 0 {
		t.Errorf("the longest fair game takes %v turns", got)
	}
}

// twoKnights moves both knights on each turn.
func twoKnights(b knightlib.Board, first, second square) Chain[[2]square] {
	return Chain[[2]square]{From: [2]square{first, second}, Next: func(at [2]square) (steps []Step[[2]square]) {
		for _, s := range b.Neighbours(knightlib.Knight, at[0]) {
			for _, t := range b.Neighbours(knightlib.Knight, at[1]) {
				steps = append(steps, Step[[2]square]{[2]square{s, t}, 1})
			}
		}
		return steps
	}}
}

func TestTwoKnights(t *testing.T) {
	if testing.Short() {
		t.Skip("solves 2,048 equations")
	}
	// They keep to the same colour, so both are home twice as often as if they were independent.
	if got := must(twoKnights(chess, a1, square{X: 8, Y: 8}).MeanReturn()); got.Cmp(big.NewRat(168*168/2, 1)) != 0 {
		t.Errorf("both are home after %v turns", got)
	}
}

func TestRefusals(t *testing.T) {
	ctx, ruin, some := t.Context(), line(5, 9, 10), Simulation{Turns: 5, Trials: 5}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	trap := table([]Step[int]{{1, 1}, {2, 1}}, nil, nil)
	for _, c := range []struct {
		err, is error
		want    string
	}{
		{refusal(Chain[int]{}.MeanReturn()), nil, "no Next function"},
		{refusal(ruin.MeanTime(nil)), nil, "the event is nil"},
		{refusal(line(0, 1, -2).Exact(1)), nil, "the step from 0 to -1 has weight -2"},
		{refusal(line(0, 1, -2).Run(ctx, some)), nil, "cannot be negative"},
		{refusal(line(0, 1, math.MaxInt).Stationary()), knightlib.ErrLimit, "more than 10^12"},
		{refusal(trap.MeanTime(is(1))), ErrNever, "not finite: the chain can be in state 2"},
		{refusal(trap.MeanReturn()), ErrNever, "no way back to 0"},
		{refusal(trap.Route(is(3))), ErrNever, "there is no route"},
		{refusal(ruin.MeanReturn()), knightlib.ErrLimit, "more than 10,000 states, and perhaps endlessly many"},
		{refusal(ruin.MeanTime(is(0))), knightlib.ErrLimit, "endlessly many"},
		{refusal(ruin.ChanceBefore(is(10), is(20))), knightlib.ErrLimit, "endlessly many"},
		{refusal(ruin.Route(is[int]())), knightlib.ErrLimit, "more than 1,000,000 states"},
		{refusal(Weighted(knightlib.Rect(1e4, 1), a1, map[square]int{{X: 1}: 1e11, {X: -1}: 7}).Stationary()), knightlib.ErrLimit, "too large to solve exactly"},
		{refusal(King(chess, a1).Exact(10_000)), knightlib.ErrLimit, "10,000 turns, but at most 1,"},
		{refusal(ruin.Exact(-1)), nil, "turns must be at least 0"},
		{refusal(ruin.Run(ctx, Simulation{Turns: 5})), nil, "trials must be at least 1"},
		{refusal(ruin.ReturnTimes(ctx, Simulation{Trials: 5})), nil, "turns must be at least 1"},
		{refusal(ruin.Paths(ctx, Simulation{Turns: 1e6, Trials: 1e12})), knightlib.ErrLimit, "in all paths together"},
		{refusal(ruin.Run(cancelled, some)), context.Canceled, "cancel"},
		{refusal(King(chess, square{}).Exact(1)), nil, "start (0,0) is off the 8 x 8 board"},
		{refusal(King(chess.Block(a1), a1).Path(1, 1)), nil, "start (1,1) is blocked"},
		{refusal(Torus(King(knightlib.Rect(0, 0), a1)).Exact(1)), nil, "a board cannot be 0 x 0"},
		{refusal(Rook(knightlib.Infinite, a1).Exact(1)), nil, "needs a finite board"},
		{refusal(Queen(knightlib.Rect(1e9, 2), a1).Exact(1)), knightlib.ErrLimit, "sides of at most 1,000"},
		{refusal(Leaper(chess, a1, knightlib.Leaper(0, 0)).Exact(1)), nil, "never moves"},
		{refusal(Weighted(chess, a1, map[square]int{{X: -9}: -1}).Exact(1)), nil, "move (-9,0) has weight -1"},
		{refusal(Weighted(chess, a1, map[square]int{{X: math.MinInt}: 1}).Exact(1)), knightlib.ErrLimit, "more than 1,000 squares"},
		{refusal(Torus(King(knightlib.Infinite, a1)).Exact(1)), nil, "a torus needs a finite board"},
		{refusal(Torus(Chain[square]{}).Exact(1)), nil, "a chain made by King"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || c.is != nil && !errors.Is(c.err, c.is) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
}

func BenchmarkTwoKnightsMeet(b *testing.B) {
	for b.Loop() {
		must(twoKnights(chess, a1, square{X: 8, Y: 8}).MeanTime(func(at [2]square) bool { return at[0] == at[1] }))
	}
}
