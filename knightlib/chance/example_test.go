package chance_test

import (
	"context"
	"fmt"
	"slices"

	"example.com/knightbook/knightlib/chance"
	"example.com/knightbook/knightlib/show"
)

func Example() {
	twoSixes := func(d *chance.Dice) bool {
		a, b := d.IntN(6)+1, d.IntN(6)+1
		d.Given(a == 6 || b == 6)
		return a == b
	}
	s := chance.Simulation{Trials: 1_000_000, Seed: 1}
	fmt.Println(show.Must(chance.Exact(twoSixes)).At(true))
	fmt.Println(show.Must(chance.Run(context.Background(), s, twoSixes)).At(true))
	// Output:
	// 1/11
	// 9.10% (95%: 9.00% to 9.20%), 27,813 of 305,627
}

func ExampleExact() {
	secretary := func(d *chance.Dice) bool {
		ranks := d.Perm(10)
		bar := slices.Max(ranks[:3])
		for _, rank := range ranks[3:] {
			if rank > bar {
				return rank == 9
			}
		}
		return false
	}
	fmt.Println(show.Must(chance.Exact(secretary)).At(true))
	// Output: 3349/8400
}

func ExampleMoments() {
	die := func(d *chance.Dice) int { return d.IntN(6) + 1 }
	s := chance.Simulation{Trials: 1_000_000, Seed: 1}
	fmt.Println(chance.ExactMoments(show.Must(chance.Exact(die))))
	fmt.Println(chance.EstimateMoments(show.Must(chance.Run(context.Background(), s, die))))
	// Output:
	// mean 7/2 = 3.5, variance 35/12 ≈ 2.91667
	// mean 3.499 (95%: 3.496 to 3.503), variance 2.919 (95%: 2.914 to 2.924), from 1,000,000 trials
}

func ExampleChain() {
	album := chance.Chain(0, func(d *chance.Dice, stickers int) int {
		if d.IntN(6) >= stickers { // a new one
			stickers++
		}
		return stickers
	})
	fmt.Println(show.Must(album.MeanTime(func(stickers int) bool { return stickers == 6 })))
	// Output: 147/10
}
