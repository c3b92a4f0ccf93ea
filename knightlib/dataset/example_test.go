package dataset_test

import (
	"fmt"

	"example.com/knightbook/knightlib/dataset"
	"example.com/knightbook/knightlib/show"
)

func Example() {
	type Goal struct {
		Team  string
		Goals int
	}
	goals := show.Must(dataset.ReadCSV[Goal]("testdata/goals.csv"))
	show.Table(dataset.Summarise(goals, func(g Goal) string { return g.Team }, func(g Goal) int { return g.Goals }))
	// Output:
	// Key        Count  Missing  Sum      Mean        SD  Min  Median  Max
	// Athletic      12        0    7  0.583333  0.792961    0       0    2
	// City          12        0   24         2   1.53741    1       1    6
	// Rovers        12        0   16   1.33333   1.61433    0       1    5
	// United        12        0   14   1.16667   1.40346    0     0.5    4
	// Wanderers     12        0   11  0.916667  0.996205    0       1    3
}

func ExampleReadCSV_badCell() {
	type Match struct{ ExpectedGoals int }
	_, err := dataset.ReadCSV[Match]("testdata/goals.csv")
	fmt.Println(err)
	// Output:
	// testdata/goals.csv: line 2, column 4 (Expected goals): "1.33" is not a whole number: make the field a float64
}

func ExampleGroupBy() {
	pieces := []string{"knight", "king", "rook", "bishop", "queen"}
	for _, group := range dataset.GroupBy(pieces, func(name string) int { return len(name) }) {
		fmt.Println(group.Key, group.Rows)
	}
	// Output:
	// 4 [king rook]
	// 5 [queen]
	// 6 [knight bishop]
}
