package show_test

import (
	"context"
	"fmt"
	"math/big"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/chance"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

func ExampleFigure() {
	board := plot.Board(knightlib.Rect(8, 8)).Knight(knightlib.Square{X: 4, Y: 4})
	show.Figure(board.Caption("A knight on d4."))
	// Output: [A diagram of the 8 x 8 board] A knight on d4.
}

func ExampleTable() {
	type Return struct {
		Turn, Walks int
		Chance      *big.Rat
	}
	show.Table([]Return{{2, 8, big.NewRat(8, 64)}, {8, 261_800, big.NewRat(261_800, 1<<24)}})
	// Output:
	// Turn    Walks         Chance
	//    2        8            1/8
	//    8  261,800  32725/2097152
}

func ExampleTable_headings() {
	show.Table([][]any{{knightlib.Knight, 1.0 / 3}, {knightlib.Camel, 0.5}}, "piece", "share")
	// Output:
	// piece      share
	// knight  0.333333
	// camel        0.5
}

func ExampleOutcomes() {
	prize := func(d *chance.Dice) int { return []int{0, 5, 100}[d.Weighted(900, 99, 1)] }
	show.Outcomes(show.Must(chance.Run(context.Background(), chance.Simulation{Trials: 100}, prize)), show.Must(chance.Exact(prize)))
	// Output:
	// outcome  simulated                         exact
	//       0  91% (95%: 84% to 95%), 91 of 100  9/10 = 0.9
	//       5  8% (95%: 4% to 15%), 8 of 100     99/1000 = 0.099
	//     100  1% (95%: 0% to 5%), 1 of 100      1/1000 = 0.001
}

func ExampleMarkdown() {
	show.Markdown(fmt.Sprintf("There are $8^2 = %d$ walks of two turns.", 8*8))
	// Output: There are $8^2 = 64$ walks of two turns.
}

func ExampleMust() {
	fmt.Println(show.Must(knightlib.ParseSquare("c1")))
	// Output: (3,1)
}

func ExampleProgress() {
	walk := knightlib.Walk{Turns: 1, Trials: 1000, Progress: show.Progress("Walking")}
	fmt.Println(show.Must(walk.Run(context.Background())).Home(1).Hits)
	// Output: 0
}

func ExampleSlider() {
	stickers := show.Slider("stickers", 2, 40, 20)
	bias := show.Slider("bias", 0, 1, 0.5, 0.05)
	fmt.Println(float64(stickers) * bias)
	// Output:
	// stickers = 20
	// bias = 0.5
	// 10
}

func ExampleLogSlider() {
	walk := knightlib.Walk{Turns: 20, Trials: show.LogSlider("trials", 10, 1_000_000, 100_000), Seed: show.Seed(1)}
	fmt.Println(show.Must(walk.Run(context.Background())).Home(20).Hits, "walks end at home")
	// Output:
	// trials = 100,000
	// seed = 1
	// 617 walks end at home
}

func ExampleChoice() {
	piece := show.Choice("piece", knightlib.Knight, knightlib.Camel)
	fmt.Println(piece.Moves()[0])
	// Output:
	// piece = knight
	// (1,2)
}
