package exercise

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"testing"
	"time"

	"example.com/knightbook/knightlib"
)

func TestVerdict(t *testing.T) {
	for want, try := range map[string]func() error{
		"Correct.":                           func() error { return nil },
		"Not yet: look again.":               func() error { return errors.New("look again") },
		"Not yet: your code panicked: oops.": func() error { panic("oops") },
	} {
		if got := verdict(try, time.Minute); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestVerdictGivesUp(t *testing.T) {
	const want = "Not yet: your code is too slow, or has a loop that never ends."
	if got := verdict(func() error { <-t.Context().Done(); return nil }, time.Millisecond); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func ExampleCheck() {
	double := func(n int) int { return n * n } // the student's answer
	Check(func() error {
		for _, n := range []int{2, 3} {
			if got := double(n); got != n+n {
				return fmt.Errorf("for %d, the answer is not %d", n, got)
			}
		}
		return nil
	})
	// Output: Not yet: for 3, the answer is not 9.
}

func Example() {
	Diameter(func(n int) int { return n })
	Routes(func(n int, _, _ knightlib.Square) int { return make([]int, n)[n] })
	// Output:
	// Not yet: on 4 x 4, the answer is not 4.
	// Not yet: your code panicked: runtime error: index out of range [8] with length 8.
}

// Values that are not numbers are wrong answers like any other.
func Example_noNumber() {
	Patient(math.NaN())
	NoHits(func(int) float64 { return math.Inf(1) })
	RelativeError(func(_, _ float64) int { return 0 })
	Lazy(func(int) *big.Rat { return nil })
	// Output:
	// Not yet: for the patient knight, the answer is not NaN.
	// Not yet: for n = 100, the answer is not +Inf.
	// Not yet: for p = 0.5 and a fraction of 0.01, the answer is not 0.
	// Not yet: for t = 0, your function returned nil.
}

// A belief must also be right about the squares that the knight cannot be on.
func Example_strayBelief() {
	Hindsight(func(clues []int, noise float64) map[knightlib.Square]float64 {
		belief := map[square]float64{{X: 8, Y: 8}: 0.5}
		for _, s := range []square{{X: 1, Y: 3}, {X: 3, Y: 3}, {X: 4, Y: 2}} {
			belief[s] = chanceOfClue(s, clues[0], noise) * chanceOfClues(s, clues[1:], noise) / (3 * chanceOfClues(square{X: 2, Y: 1}, clues, noise))
		}
		return belief
	})
	// Output: Not yet: on (8,8), for the clues [1 6 8] and noise 0.3, the answer is not 0.5.
}
