package dataset

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-13*math.Abs(b) }

func summaryOf[N Number](values ...N) Summary[int] {
	return Summarise(values, func(N) int { return 0 }, func(n N) N { return n })[0]
}

// testdata/summary.R wrote the figures.
func TestGoldenAgreesWithR(t *testing.T) {
	type match struct {
		Team                        string
		Goals, ExpectedGoals, Crowd float64
	}
	matches, err := ReadCSV[match]("testdata/goals.csv")
	if err != nil {
		t.Fatal(err)
	}
	var got Summaries[string]
	for column := range 3 {
		got = append(got, Summarise(matches, func(m match) string { return m.Team },
			func(m match) float64 { return []float64{m.Goals, m.ExpectedGoals, m.Crowd}[column] })...)
	}
	text, err := os.ReadFile("testdata/summary.txt")
	lines := slices.Collect(strings.Lines(string(text)))
	if err != nil || len(lines) != len(got) {
		t.Fatalf("%d summaries, and %d of R's: %v", len(got), len(lines), err)
	}
	figures := func(s Summary[string]) []float64 {
		return []float64{float64(s.Count), s.Sum, s.Mean, s.SD, s.Min, s.Median, s.Max}
	}
	for i, line := range lines {
		var column string
		var r Summary[string]
		_, err := fmt.Sscan(line, &column, &r.Key, &r.Count, &r.Sum, &r.Mean, &r.SD, &r.Min, &r.Median, &r.Max)
		if err != nil || got[i].Key != r.Key || !slices.EqualFunc(figures(got[i]), figures(r), near) {
			t.Errorf("%s: got %v, want %v (%v)", column, got[i], r, err)
		}
	}
}

// Where values cancel, a sum in another order would differ in its first digit.
func TestGoldenSumsAreExactInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var values []float64
		tenths, exact := 0, new(big.Rat)
		for range 1 + random.IntN(40) {
			n := random.IntN(2000) - 1000
			values, tenths = append(values, float64(n)/10), tenths+n
		}
		values = append(values, float64(-tenths)/10)
		for _, x := range values {
			exact.Add(exact, new(big.Rat).SetFloat64(x))
		}
		want, _ := exact.Float64()
		s := summaryOf(values...)
		random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		if shuffled := summaryOf(values...); s.Sum != want || s.Mean != want/float64(len(values)) || shuffled != s {
			t.Fatalf("%v: got %v, and shuffled %v; want the sum %v", values, s, shuffled, want)
		}
	}
}

func TestGoldenEdgesOfASummary(t *testing.T) {
	// The fields are Key, Count, Missing, Sum, Mean, SD, Min, Median and Max.
	for want, got := range map[string]Summary[int]{
		"{0 3 1 6 2 1 1 2 3}":                           summaryOf(3, math.NaN(), 1, 2),
		"{0 3 2 6 2 1 1 2 3}":                           summaryOf(nil, new(3), new(1), nil, new(2)),
		"{0 0 1 0 NaN NaN NaN NaN NaN}":                 summaryOf[*float64](nil),
		"{0 1 0 7 7 NaN 7 7 7}":                         summaryOf[uint8](7),
		"{0 3 0 0.30000000000000004 0.1 0 0.1 0.1 0.1}": summaryOf(0.1, 0.1, 0.1),
		"{0 3 0 +Inf +Inf NaN 1 2 +Inf}":                summaryOf(1, 2, math.Inf(1)),
		"{0 3 0 3e+15 1e+15 1 9.99999999999999e+14 1e+15 1.000000000000001e+15}": summaryOf[int64](1e15-1, 1e15, 1e15+1),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestMeans(t *testing.T) {
	parity, itself := func(n int) int { return n % 2 }, func(n int) int { return n }
	if got := fmt.Sprint(Summarise([]int{1, 2, 5, 10}, parity, itself).Means()); got != "map[0:6 1:3]" {
		t.Errorf("got %s", got)
	}
	if got := Summarise(nil, parity, itself).Means(); len(got) != 0 {
		t.Errorf("no rows gave %v", got)
	}
}
