//go:build unix

package main

import (
	"context"
	"slices"

	"example.com/knightbook/knightlib/chance"
)

// Each job returns the mean outcome.
func init() {
	share := func(puzzle func(*chance.Dice) bool) func(int) float64 {
		return func(trials int) float64 {
			return must(chance.Run(context.Background(), chance.Simulation{Trials: trials, Seed: 1}, puzzle)).At(true).Share()
		}
	}
	puzzles["birthday"], puzzles["secretary"], puzzles["stick"] = share(birthday), share(secretary), share(stick)
	puzzles["coupons"] = func(trials int) float64 {
		return chance.EstimateMoments(must(chance.Run(context.Background(), chance.Simulation{Trials: trials, Seed: 1}, coupons))).Mean.Value
	}
}

// birthday reports whether two of 23 people share a birthday.
func birthday(d *chance.Dice) bool {
	var seen [365]bool
	for range 23 {
		day := d.IntN(365)
		if seen[day] {
			return true
		}
		seen[day] = true
	}
	return false
}

// secretary reports whether passing over 37 of 100 applicants, and then taking the first better one, gets the best.
func secretary(d *chance.Dice) bool {
	ranks := d.Perm(100)
	bar := slices.Max(ranks[:37])
	for _, rank := range ranks[37:] {
		if rank > bar {
			return rank == 99
		}
	}
	return false
}

// stick reports whether a stick that is broken in two places makes a triangle.
func stick(d *chance.Dice) bool {
	a, b := d.Float64(), d.Float64()
	low, high := min(a, b), max(a, b)
	return low < 0.5 && high > 0.5 && high-low < 0.5
}

// coupons returns the draws that it takes to see all of 50 coupons.
func coupons(d *chance.Dice) (draws int) {
	var seen [50]bool
	for left := 50; left > 0; draws++ {
		if coupon := d.IntN(50); !seen[coupon] {
			seen[coupon] = true
			left--
		}
	}
	return draws
}
