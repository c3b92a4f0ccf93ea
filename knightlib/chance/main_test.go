package chance_test

import (
	_ "embed"
	"encoding/json"
	"flag"
	"os"
	"testing"

	"example.com/knightbook/knightlib/chance"
)

// TestMain seeds the property tests. Give -rapid.seed to try other cases.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	must(0, flag.Set("rapid.nofailfile", "true"))
	must(0, json.Unmarshal(oracleJSON, &oracle))
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

//go:embed testdata/oracle.json
var oracleJSON []byte

// oracle is what testdata/oracle.py prints.
var oracle struct {
	Draws []draws
	Exact map[string]map[int]string
}

type draws struct {
	Whole  []int
	Floats []float64
}

func die(d *chance.Dice) int { return d.IntN(6) + 1 }

func dice(n int) func(*chance.Dice) int {
	return func(d *chance.Dice) (total int) {
		for range n {
			total += die(d)
		}
		return total
	}
}

// untilSix can go on for ever.
func untilSix(d *chance.Dice) int {
	throws := 1
	for die(d) != 6 {
		throws++
	}
	return throws
}
