package plot_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

func draws[T any](n int, draw func(*rand.Rand) T) []T {
	r := rand.New(rand.NewPCG(1, 2))
	return plot.Each(plot.Range(1, n), func(int) T { return draw(r) })
}

func twoDice(r *rand.Rand) int { return 2 + r.IntN(6) + r.IntN(6) }

func twoDiceLaw(sum int) *big.Rat { return big.NewRat(int64(6-max(sum-7, 7-sum)), 36) }

func bellCurve(x float64) float64 { return math.Exp(-x*x/2) / math.Sqrt(2*math.Pi) }

func coinWalk(r *rand.Rand) []int {
	path := []int{0}
	for i := range 100 {
		path = append(path, path[i]+2*r.IntN(2)-1)
	}
	return path
}

func statistics() []show.Drawing {
	normal := func(n int) plot.Chart {
		return plot.Histogram("simulated", draws(n, (*rand.Rand).NormFloat64)).Law("exact", bellCurve).Title(fmt.Sprint(n, " samples"))
	}
	geometric := func(p float64) plot.Chart {
		return plot.Stairs("chance", plot.Range(0, 12), plot.Each(plot.Range(0, 12), func(k int) float64 { return 1 - math.Pow(1-p, float64(k)) }))
	}
	estimates := draws(100, func(r *rand.Rand) knightlib.Estimate {
		return knightlib.Estimate{Hits: 50 + int(5*r.NormFloat64()), Trials: 100}
	})
	return []show.Drawing{
		plot.Histogram("simulated", draws(2000, twoDice)).Law("exact", twoDiceLaw).Axes("sum", "share").Percent(),
		plot.Grid(2, plot.Each([]int{10, 100, 1000, 100_000}, normal)...),
		plot.Beside(
			plot.ECDF("simulated", draws(40, (*rand.Rand).ExpFloat64)).Law("exact", func(x float64) float64 { return 1 - math.Exp(-x) }),
			plot.Sweep("p", []float64{0.1, 0.25, 0.5}, geometric).Colour("green").Axes("tries", "by then"),
		),
		plot.Paths("walks", draws(200, coinWalk)).
			And(plot.Curve(show.Math(`$2\sqrt{t}$`), 0, 100, func(t float64) float64 { return 2 * math.Sqrt(t) }).Colour("red")).
			Axes("turn", "place").XLimits(0, 80).Title(show.Math(`Spread $\sigma^2 = t$`)).Caption(show.Math(`Within $\frac{1}{n+1}$.`)),
		plot.Intervals(estimates, 0.5).Axes("seed", "share"),
		plot.Histogram("simulated", draws(2000, func(r *rand.Rand) float64 { return math.Exp(r.NormFloat64()) })).
			Law("exact", func(x float64) float64 { return bellCurve(math.Log(x)) / x }).LogX(),
	}
}

func boards(t testing.TB) []show.Drawing {
	_, exact := simulate(t, knightlib.Walk{Board: chessboard, From: sq(2, 2), Turns: 6, Trials: 1})
	_, open := simulate(t, knightlib.Walk{Turns: 20, Trials: 1, Final: true})
	chances := plot.Each(plot.Range(0, 6), func(turn int) map[square]float64 {
		shares := map[square]float64{}
		for s, p := range exact.Shares(turn) {
			shares[s] = p
		}
		return shares
	})
	board, home := plot.Board(chessboard), plot.Line("at home", plot.Range(0, 6), plot.Each(plot.Range(0, 6), exact.Home)).Axes("turn", "chance")
	return []show.Drawing{
		board.Trail([]square{sq(1, 1), sq(2, 2), sq(3, 2), sq(4, 3)}).Piece("king").Trail([]square{sq(1, 1), sq(1, 5), sq(6, 5)}).Piece("rook").
			Pieces("queen", sq(2, 7)).Pieces("bishop", sq(3, 7)).Colour("red").Pieces("counter", sq(4, 7)).Pieces("knight", sq(7, 7), sq(4, 3)),
		plot.Sweep("Step", []int{0, 7, 90}, func(n int) plot.Diagram {
			queue := plot.Each(plot.Range(1, n), func(i int) square { return sq(i%8+1, i/8%8+1) })
			return plot.Beside(board.Mark("in the queue", queue...), plot.List("Queue", queue))
		}).StartAt(7),
		plot.HeatByTurn(chessboard, chances).Home(sq(2, 2)).Knight(sq(5, 5)).
			Beside(plot.Sweep("Turn", plot.Range(0, 6), func(turn int) plot.Chart { return home.And(plot.VLine("", turn)) })),
		plot.Spread(open).Home(square{}),
		plot.Grid(3, plot.Each(plot.Range(1, 6), func(turn int) plot.Diagram { return plot.Spread(exact).At(turn).Title(fmt.Sprint("Turn ", turn)) })...),
	}
}

func ownHeatMap(turn int) plot.Custom {
	heat := charts.NewHeatMap()
	heat.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{Name: "file", Type: "category", Data: []string{"a", "b", "c"}}),
		charts.WithYAxisOpts(opts.YAxis{Name: "rank", Type: "category", Data: []string{"1", "2"}}))
	heat.AddSeries("share", plot.Each(plot.Range(0, 5), func(i int) opts.HeatMapData {
		return opts.HeatMapData{Value: [3]any{i % 3, i / 3, float64((i+turn)%6) / 15}}
	}))
	return plot.ECharts(heat)
}

func ownCharts() []show.Drawing {
	line := charts.NewLine()
	line.SetGlobalOptions(charts.WithTitleOpts(opts.Title{Title: "At home", Subtitle: "by turn"}),
		charts.WithXAxisOpts(opts.XAxis{Name: "turn"}), charts.WithYAxisOpts(opts.YAxis{Name: "share"}))
	line.SetXAxis([]int{0, 2, 4}).AddSeries("exact", []opts.LineData{{Value: 1}, {Value: 0.125}, {Value: 0.041}})
	scatter := charts.NewScatter().AddSeries("dots", []opts.ScatterData{{Value: []int{1, 2}}, {Value: []int{3, 1}}})
	scatter.SetGlobalOptions(charts.WithXAxisOpts(opts.XAxis{Type: "value"}))
	box := charts.NewBoxPlot().SetXAxis([]string{"a"}).AddSeries("times", []opts.BoxPlotData{{Value: []int{1, 2, 3, 5, 9}}})
	pie := charts.NewPie().AddSeries("moves", []opts.PieData{{Name: "legal", Value: 2}, {Name: "off", Value: 6}})
	return []show.Drawing{
		plot.Sweep("Turn", plot.Range(1, 3), ownHeatMap).Beside(plot.ECharts(line)),
		plot.Grid(3, plot.ECharts(scatter), plot.ECharts(box), plot.ECharts(pie).Title("Moves")),
	}
}

func extremes() []show.Drawing {
	seconds := plot.Each(plot.Range(0, 599), func(i int) float64 { return 1700000000 + float64(i)/10 })
	return []show.Drawing{
		plot.Line("signal", seconds, plot.Each(seconds, func(t float64) float64 { return 12345678 + math.Sin((t-seconds[0])/5)/10 })),
		plot.Heat(knightlib.Rect(2, 1), map[square]float64{sq(1, 1): 12345678.9, sq(2, 1): 12345650.25}),
		plot.Beside(plot.Histogram("one", []int{7}), plot.Histogram("equal", slices.Repeat([]float64{0.3}, 9)),
			plot.ECDF("one", []float64{2.5}), plot.Paths("", [][]float64{{1}, {}, {0, 2, math.NaN(), 1, 3}})),
		plot.Beside(
			plot.Histogram("tails", draws(10_000, func(r *rand.Rand) float64 { return r.NormFloat64() / r.NormFloat64() })).XLimits(-8, 8),
			plot.Histogram("even", draws(3000, func(r *rand.Rand) int { return 2 * int(300*r.ExpFloat64()) })).LogY()),
	}
}
