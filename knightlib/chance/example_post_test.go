package chance_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"example.com/knightbook/knightlib"
	"example.com/knightbook/knightlib/chance"
	"example.com/knightbook/knightlib/markov"
	"example.com/knightbook/knightlib/plot"
	"example.com/knightbook/knightlib/show"
)

// hired returns the rank, from 1, of the first of eight applicants who beats all those before the cut-off.
func hired(cutoff int) func(*chance.Dice) int {
	return func(d *chance.Dice) int {
		ranks := d.Perm(8)
		for _, rank := range ranks[cutoff:] {
			if rank < slices.Min(ranks[:cutoff]) {
				return rank + 1
			}
		}
		return ranks[7] + 1
	}
}

// A whole post: a mean with its interval, a histogram, a slider, and both routes by cut-off.
func Example_secretary() {
	s, cutoffs := chance.Simulation{Trials: 10_000, Seed: 1}, plot.Range(1, 7)
	run := func(cutoff int) markov.Counts[int] {
		return show.Must(chance.Run(context.Background(), s, hired(cutoff)))
	}
	ranks := run(show.Slider("cut-off", 1, 7, 3))
	fmt.Println(chance.EstimateMoments(ranks))
	simulated := plot.Each(cutoffs, func(k int) knightlib.Estimate { return run(k).At(1) })
	exact := plot.Each(cutoffs, func(k int) *big.Rat { return show.Must(chance.Exact(hired(k))).At(1) })
	show.Figure(plot.Distribution("simulated", ranks).Axes("rank", "share").Percent())
	show.Figure(plot.Line("simulated", cutoffs, simulated).And(plot.Points("exact", cutoffs, exact)).Axes("cut-off", "hires the best"))
	fmt.Println(simulated[2], "against", exact[2])
	// Output:
	// cut-off = 3
	// mean 2.80 (95%: 2.76 to 2.85), variance 4.70 (95%: 4.57 to 4.83), from 10,000 trials
	// [A bar chart]
	// [A line chart]
	// 40.9% (95%: 40.0% to 41.9%), 4,094 of 10,000 against 459/1120
}
