package exercise

import (
	"errors"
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
