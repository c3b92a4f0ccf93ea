package verify

import (
	"math"
	"math/big"
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.com/knightbook/knightlib"
)

func Example() {
	That("a knight has eight moves", len(knightlib.Knight.Moves()) == 8)
	Near("22/7 is close to pi", 22.0/7, math.Pi, 0.002)
	Mean("the mean agrees with 168", 171, 2, 168)
	Share("the coin is fair", knightlib.Estimate{Hits: 5100, Trials: 10_000}, big.NewRat(1, 2))
	// Output:
	// ✓ a knight has eight moves
	// ✓ 22/7 is close to pi
	// ✓ the mean agrees with 168 (1.5 standard errors apart)
	// ✓ the coin is fair (2.0 standard errors apart)
}

func TestFalseClaimsEndTheProgram(t *testing.T) {
	const variable = "VERIFY_TEST_CLAIM"
	claims := map[string]func(string){
		"that":     func(claim string) { That(claim, false) },
		"near":     func(claim string) { Near(claim, 1, 1.2, 0.1) },
		"near NaN": func(claim string) { Near(claim, math.NaN(), 1, 0.1) },
		"mean":     func(claim string) { Mean(claim, 157, 2, 168) },
		"mean NaN": func(claim string) { Mean(claim, 170, math.NaN(), 168) },
		"share":    func(claim string) { Share(claim, knightlib.Estimate{Hits: 60, Trials: 100}, 0.1) },
		"no truth": func(claim string) { Share(claim, knightlib.Estimate{Trials: 100}, (*big.Rat)(nil)) },
	}
	if name := os.Getenv(variable); name != "" {
		claims[name](name)
		return
	}
	for name := range claims {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), variable+"="+name)
		out, err := cmd.CombinedOutput()
		if err == nil || !strings.HasPrefix(string(out), "error: this does not hold: "+name) {
			t.Errorf("%s: error %v, output %q", name, err, out)
		}
	}
}

func TestAgrees(t *testing.T) {
	for _, c := range []struct {
		hits, trials int
		chance       float64
		want         bool
	}{
		{5249, 10_000, 0.5, true}, // the standard error is 50 hits
		{5251, 10_000, 0.5, false},
		{4749, 10_000, 0.5, false},
		{1, 1, 0.01, true},
		{0, 1, 0.99, true},
		{5, 5, 0.01, false},
		{0, 1000, 0, true},
		{1, 1000, 0, false},
		{999, 1000, 1, false},
		{0, 0, 0.5, false},
	} {
		if detail, got := agrees(knightlib.Estimate{Hits: c.hits, Trials: c.trials}, c.chance); got != c.want {
			t.Errorf("%d of %d at chance %g: %v (%s)", c.hits, c.trials, c.chance, got, detail)
		}
	}
}

func TestSoundSimulationsAreRarelyRefused(t *testing.T) {
	const p = 0.0062
	for _, trials := range []int{1, 2, 10, 100, 1000, 20_000, 100_000} {
		refused, chance := 0.0, math.Pow(1-p, float64(trials))
		for hits := range trials + 1 {
			if _, ok := agrees(knightlib.Estimate{Hits: hits, Trials: trials}, p); !ok {
				refused += chance
			}
			chance *= float64(trials-hits) / float64(hits+1) * p / (1 - p)
		}
		if refused > 3e-6 {
			t.Errorf("a sound simulation of %d trials is refused with chance %g", trials, refused)
		}
	}
}
