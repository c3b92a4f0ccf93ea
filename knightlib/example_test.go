package knightlib_test

import (
	"context"
	"fmt"
	"log"

	"example.com/knightbook/knightlib"
)

var (
	ctx   = context.Background()
	chess = knightlib.Rect(8, 8)
	a1    = knightlib.Square{X: 1, Y: 1}
	h8    = knightlib.Square{X: 8, Y: 8}
)

// must stops on an error. In a notebook, show.Must does that.
func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// How likely is a knight on the infinite board to be home after 20 random moves?
func Example() {
	walk := knightlib.Walk{Turns: 20, Trials: 100_000, Seed: 1}
	fmt.Println(must(walk.Run(ctx)).Home(20))
	fmt.Println(must(walk.Chance(walk.From)).FloatString(10))
	// Output:
	// 0.62% (95%: 0.57% to 0.67%), 617 of 100,000
	// 0.0062087546
}

func ExampleParseSquare() {
	fmt.Println(must(knightlib.ParseSquare("c1")), must(knightlib.ParseSquare("(-3, 7)")))
	// Output: (3,1) (-3,7)
}

func ExampleSquare_Add() {
	fmt.Println(a1.Add(knightlib.Square{X: 1, Y: 2}))
	// Output: (2,3)
}

func ExampleLeaper() {
	fmt.Println(knightlib.Leaper(3, 1), knightlib.Leaper(1, 1))
	// Output: camel (1,1) leaper
}

func ExampleParsePiece() {
	fmt.Println(must(knightlib.ParsePiece("2,3")))
	// Output: zebra
}

func ExamplePiece_Moves() {
	fmt.Println(knightlib.Knight.Moves())
	fmt.Println(knightlib.Leaper(0, 2).Moves())
	// Output:
	// [(1,2) (2,1) (2,-1) (1,-2) (-1,-2) (-2,-1) (-2,1) (-1,2)]
	// [(0,2) (2,0) (0,-2) (-2,0)]
}

func ExampleRect() {
	fmt.Println(knightlib.Rect(8, 12))
	// Output: 8 x 12 board
}

func ExampleParseBoard() {
	fmt.Println(must(knightlib.ParseBoard("8x12")).Size())
	// Output: 8 12
}

func ExampleBoard_Block() {
	board := chess.Block(h8)
	fmt.Println(board, board.Blocked())
	// Output: 8 x 8 board with 1 blocked square [(8,8)]
}

func ExampleBoard_Open() {
	fmt.Println(chess.Open(h8), chess.Block(h8).Open(h8), chess.Open(knightlib.Square{}))
	// Output: true false false
}

func ExampleBoard_Neighbours() {
	fmt.Println(chess.Neighbours(knightlib.Knight, a1))
	// Output: [(2,3) (3,2)]
}

func ExampleParseMap() {
	m := must(knightlib.ParseMap(`
		...T
		.#..
		....
		S...`))
	fmt.Println(must(knightlib.Search{Board: m.Board, From: m.Start}.Route(m.Target)))
	// Output: [(1,1) (3,2) (4,4)]
}

func ExampleSearch_Distance() {
	fmt.Println(must(knightlib.Search{Board: chess, From: a1}.Distance(h8)))
	fmt.Println(must(knightlib.Search{Board: knightlib.Rect(3, 3), From: a1}.Distance(knightlib.Square{X: 2, Y: 2})))
	fmt.Println(must(knightlib.Search{}.Distance(knightlib.Square{X: 1e15})))
	// Output:
	// 6
	// -1
	// 500000000000000
}

func ExampleSearch_Route() {
	fmt.Println(must(knightlib.Search{Board: chess, From: a1}.Route(h8)))
	// Output: [(1,1) (3,2) (5,1) (7,2) (8,4) (7,6) (8,8)]
}

func ExampleSearch_CountRoutes() {
	fmt.Println(must(knightlib.Search{Board: chess, From: a1}.CountRoutes(h8)))
	// Output: 108
}

func ExampleSearch_Field() {
	field := must(knightlib.Search{Board: chess, From: a1}.Field())
	fmt.Println(field.Distance(h8), field.Route(knightlib.Square{X: 2, Y: 2}))
	// Output: 6 [(1,1) (3,2) (5,3) (3,4) (2,2)]
}

func ExampleSearch_Within() {
	fmt.Println(must(knightlib.Search{}.Within(5)).Rings())
	// Output: [1 8 32 68 96 120]
}

func ExampleField_Rings() {
	fmt.Println(must(knightlib.Search{Board: chess, From: a1}.Field()).Rings())
	// Output: [1 2 9 20 21 10 1]
}

func ExampleField_Frontiers() {
	for moves, squares := range must(knightlib.Search{Board: knightlib.Rect(3, 3), From: a1}.Field()).Frontiers() {
		fmt.Println(moves, squares)
	}
	// Output:
	// 0 [(1,1)]
	// 1 [(2,3) (3,2)]
	// 2 [(1,3) (3,1)]
	// 3 [(1,2) (2,1)]
	// 4 [(3,3)]
}

func ExampleWalk_Run() {
	counts := must(knightlib.Walk{Turns: 20, Trials: 1e15, Seed: 1, Method: knightlib.Split}.Run(ctx))
	fmt.Println(counts.Home(20))
	// Output: 0.6208755% (95%: 0.6208750% to 0.6208759%), 6,208,754,629,203 of 1,000,000,000,000,000
}

func ExampleWalk_Rows() {
	for row := range must(knightlib.Walk{Turns: 2, Trials: 2, Seed: 1}.Rows()) {
		fmt.Printf("%+v\n", row)
	}
	// Output:
	// {Trial:1 Turn:1 Move:(-2,1) Position:(-2,1)}
	// {Trial:1 Turn:2 Move:(1,-2) Position:(-1,-1)}
	// {Trial:2 Turn:1 Move:(-2,1) Position:(-2,1)}
	// {Trial:2 Turn:2 Move:(-2,-1) Position:(-4,0)}
}

func ExampleWalk_Running() {
	estimates := must(knightlib.Walk{Turns: 20, Trials: 1000, Seed: 1}.Running(ctx))
	for _, e := range estimates[len(estimates)-2:] {
		fmt.Println(e)
	}
	// Output:
	// 0.7% (95%: 0.3% to 1.4%), 6 of 900
	// 0.6% (95%: 0.3% to 1.3%), 6 of 1,000
}

func ExampleCounts_Squares() {
	counts := must(knightlib.Walk{Board: chess, From: a1, Turns: 1, Trials: 100, Seed: 1}.Run(ctx))
	for square, n := range counts.Squares(1) {
		fmt.Println(square, n, counts.At(1, square).Share())
	}
	// Output:
	// (2,3) 47 0.47
	// (3,2) 53 0.53
}

func ExampleCounts_Survivors() {
	walk := knightlib.Walk{Board: chess, Edge: knightlib.Fall, From: a1, Turns: 2, Trials: 10_000, Seed: 1}
	fmt.Println(must(walk.Run(ctx)).Survivors(2))
	fmt.Println(must(walk.Exact()).Survivors(2))
	// Output:
	// 18.2% (95%: 17.4% to 18.9%), 1,818 of 10,000
	// 3/16
}

func ExampleCounts_Fit() {
	walk := knightlib.Walk{Turns: 20, Trials: 100_000, Seed: 1}
	fmt.Println(must(must(walk.Run(ctx)).Fit(must(walk.Exact()), 20)))
	// Output: chi-square 734.9 on 749 degrees of freedom, p = 0.64
}

func ExampleEstimate() {
	e := knightlib.Estimate{Hits: 30, Trials: 1000}
	low, high := e.Interval()
	fmt.Printf("%.4f ± %.4f, from %.4f to %.4f\n", e.Share(), e.StdErr(), low, high)
	fmt.Println(e)
	// Output:
	// 0.0300 ± 0.0054, from 0.0211 to 0.0425
	// 3.0% (95%: 2.1% to 4.3%), 30 of 1,000
}

func ExampleTrialsFor() {
	fmt.Println(must(knightlib.TrialsFor(0.0062, 0.0001)))
	// Output: 2366938
}

func ExampleWalk_Exact() {
	exact := must(knightlib.Walk{Turns: 4}.Exact())
	fmt.Println(exact.Home(2), exact.Home(4), exact.At(3, knightlib.Square{X: 2, Y: 1}))
	// Output: 1/8 21/512 21/512
}

func ExampleExact_Shares() {
	for square, share := range must(knightlib.Walk{Board: chess, From: a1, Turns: 1}.Exact()).Shares(1) {
		fmt.Println(square, share)
	}
	// Output:
	// (2,3) 0.5
	// (3,2) 0.5
}

func ExampleWalk_Chance() {
	fmt.Println(must(knightlib.Walk{Turns: 1000}.Chance(knightlib.Square{})).FloatString(10))
	// Output: 0.0001272603
}

func ExampleWalk_FirstReturn() {
	chances := must(knightlib.Walk{Turns: 6}.FirstReturn())
	fmt.Println(chances[2], chances[4], chances[6])
	// Output: 1/8 13/512 229/16384
}

func ExampleWalk_Stationary() {
	fmt.Println(must(knightlib.Walk{Board: chess, From: a1}.Stationary())[h8])
	// Output: 1/168
}

func ExampleWalk_MeanReturn() {
	fmt.Println(must(knightlib.Walk{Board: chess, From: a1}.MeanReturn()).RatString())
	// Output: 168
}

func ExampleWalk_MeanHitting() {
	fmt.Println(must(knightlib.Walk{Board: chess, From: a1}.MeanHitting(h8))[a1].FloatString(2))
	// Output: 212.75
}

func ExampleWalk_ReturnTimes() {
	times := must(knightlib.Walk{Turns: 1000, Trials: 1000, Seed: 1}.ReturnTimes(ctx))
	fmt.Println(times.ArrivedBy(1000))
	fmt.Println(times.CutOff, "cut off")
	// Output:
	// 34% (95%: 31% to 37%), 336 of 1,000
	// 664 cut off
}

func ExampleWalk_HittingTimes() {
	times := must(knightlib.Walk{Board: chess, From: a1, Turns: 10_000, Trials: 1000, Seed: 1}.HittingTimes(ctx, h8))
	mean, stdErr := times.Mean()
	fmt.Printf("%.0f ± %.0f\n", mean, stdErr)
	// Output: 212 ± 6
}
