package plot

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"reflect"

	"example.com/knightbook/internal/protocol/figure"
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib"
)

// Frontiers animates a search ring by ring, under a slider named Moves. Each
// step lights up the squares at that distance, and leaves those found earlier pale.
func Frontiers(field *knightlib.Field) Diagram {
	if field == nil {
		return Diagram{failed("Frontiers: the field is nil")}
	}
	search := field.Search()
	distances := heat(func(yield func(knightlib.Square, float64) bool) {
		for moves, ring := range field.Frontiers() {
			for _, s := range ring {
				if !yield(s, float64(moves)) {
					return
				}
			}
		}
	}, 0)
	base := Board(search.Board).with(distances).Knight(search.From).Legend("moves")
	base = base.styled(func(s *style) { s.Scale = figure.Rings })
	var frames []drawing
	found := 0
	for moves, n := range field.Rings() {
		found += n
		if found > figure.MaxValues {
			return Diagram{failed("Frontiers: a figure holds at most %s squares: search fewer moves with Within", number.Commas(figure.MaxValues))}
		}
		note := fmt.Sprintf("%s at distance %d; %s found so far", number.Of(n, "square"), moves, number.Commas(found))
		frames = append(frames, base.with(fixed(figure.Layer{Kind: figure.Ring, Values: figure.Numbers{float64(moves)}})).Note(note).f)
	}
	return Diagram{animate("Moves", frames)}
}

// Spread animates where a simulated or exact walk is on each turn, as a heat
// map under a slider named Turn. [Diagram.At] picks out one turn. The colour
// scale follows each turn's peak.
//
// On the infinite board the window leaves out tails that are too faint to see,
// unless the scale is [Diagram.Log]. The figure's CSV has them all.
func Spread(spread knightlib.Spread) Diagram {
	if isNil(spread) {
		return Diagram{failed("Spread: the walk's result is nil")}
	}
	walk := spread.Walk()
	return byTurn(walk, func(turn int) *source {
		counts, simulated := spread.(*knightlib.Counts)
		if !simulated {
			return heat(later(func() iter.Seq2[knightlib.Square, float64] { return spread.Shares(turn) }), 0)
		}
		return heat(func(yield func(knightlib.Square, float64) bool) {
			for s, n := range counts.Squares(turn) {
				if !yield(s, float64(n)) {
					return
				}
			}
		}, walk.Trials)
	}).Percent().Legend("share of walks")
}

// HeatByTurn is [Spread] for any chances or shares on squares, such as those of
// a markov.Chain or a belief: turns[t] is the heat map of turn t.
func HeatByTurn[M ~map[knightlib.Square]N, N Number](b knightlib.Board, turns []M) Diagram {
	if len(turns) == 0 {
		return Diagram{failed("HeatByTurn: there are no turns")}
	}
	legend := "chance"
	if reflect.TypeFor[N]() == reflect.TypeFor[knightlib.Estimate]() {
		legend = "share of walks"
	}
	board := Board(b)
	frames := Each(turns, func(values M) Diagram { return heatMap(board, b, heatOf(values)) })
	return Animate("Turn", frames...).Percent().Legend(legend)
}

// later puts off making a sequence until it is read.
func later[K, V any](makeSeq func() iter.Seq2[K, V]) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { makeSeq()(yield) }
}

// Difference animates how far a simulation is from the exact chances, in
// standard errors: (count - np) / sqrt(np(1-p)) for n trials and chance p.
// Squares where fewer than 5 walks are expected are masked.
func Difference(counts *knightlib.Counts, exact *knightlib.Exact) Diagram {
	if counts == nil || exact == nil {
		return Diagram{failed("Difference: a walk's result is nil")}
	}
	walk, other := counts.Walk(), exact.Walk()
	if walk.Piece != other.Piece || walk.From != other.From || walk.Turns != other.Turns || walk.Final != other.Final ||
		walk.Edge != other.Edge || !walk.Board.Equal(other.Board) {
		return Diagram{failed("Difference: the two walks must have the same Board, Piece, Edge, From, Turns and Final")}
	}
	d := byTurn(walk, func(turn int) *source {
		return heat(func(yield func(knightlib.Square, float64) bool) {
			seen := maps.Collect(counts.Squares(turn))
			for s, p := range exact.Shares(turn) {
				if !yield(s, standardised(seen[s], walk.Trials, p)) {
					return
				}
			}
		}, 0)
	})
	return d.Diverging().Limits(-4, 4).Legend("standard errors").styled(func(s *style) { s.Masked = "fewer than 5 expected" })
}

// standardised is rounded to two decimals, and is NaN where it would mislead.
func standardised(hits, trials int, p float64) float64 {
	expected := float64(float64(trials) * p) // the conversion rules out a fused multiply-add
	switch {
	case expected < 5:
		return math.NaN()
	case p == 1:
		return 0
	}
	return math.Round(100*(float64(hits)-expected)/math.Sqrt(expected*(1-p))) / 100
}

// Compare shows a simulated walk, the exact one and their [Difference] side by
// side, under one slider.
func Compare(counts *knightlib.Counts, exact *knightlib.Exact) Diagram {
	return Beside(Spread(counts).Title("Simulated"), Spread(exact).Title("Exact"), Difference(counts, exact).Title("Difference"))
}

// byTurn animates a heat map for each turn that a walk keeps.
func byTurn(walk knightlib.Walk, values func(turn int) *source) Diagram {
	turns := Range(0, walk.Turns)
	if walk.Final {
		turns = []int{walk.Turns}
	}
	board := Board(walk.Board)
	frames := Each(turns, func(turn int) Diagram { return heatMap(board, walk.Board, values(turn)) })
	return Animate("Turn", frames...).Steps(turns...)
}

func isNil(v any) bool {
	r := reflect.ValueOf(v)
	return !r.IsValid() || r.Kind() == reflect.Pointer && r.IsNil()
}
