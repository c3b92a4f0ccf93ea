package dataset

import (
	"fmt"
	"math"
	"testing"
)

func TestGroupByOrdersKeysAndKeepsTheOrderOfRows(t *testing.T) {
	keys := []float64{2, math.NaN(), -1, 2, math.NaN(), 10, -1}
	groups := GroupBy([]int{0, 1, 2, 3, 4, 5, 6}, func(i int) float64 { return keys[i] })
	if got, want := fmt.Sprint(groups), "[{NaN [1 4]} {-1 [2 6]} {2 [0 3]} {10 [5]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
