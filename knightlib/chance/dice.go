package chance

import (
	"fmt"
	"math"
	"math/bits"
	"sync/atomic"

	"example.com/knightbook/knightlib/internal/limits"
	"example.com/knightbook/knightlib/internal/random"
)

// Dice are an experiment's only source of chance. They are good for that one
// call, in the goroutine that got them. A bad argument to a draw ends the call,
// and is the error of [Run] or [Exact].
type Dice struct {
	state  uint64  // of the generator
	script *script // under Exact, it takes the generator's place

	// Halted has all bits set under Exact, and once a trial's context has ended. Until then it is 0.
	halted atomic.Uint64
}

// The generator is wyrand (Wang Yi, 2019). Unlike the library's other one, it is so short that the compiler
// puts IntN and Float64 in place of their calls, which makes experiments up to 1.6 times as fast.
// IntN is at the limit of that: check a change with go build -gcflags=-m.
const stride, mask = 0x2d358dccaa6c78a5, 0x8bb84b93962eacc9

// word returns the generator's output at a state.
func word(state uint64) uint64 {
	high, low := bits.Mul64(state, state^mask)
	return high ^ low
}

// origin returns the state of the generator whose words are the first states of a trial and of those after it.
func origin(seed, trial int) uint64 {
	return uint64(random.Source(seed).Child(0)) + uint64(trial)*stride
}

// A signal is the panic by which a draw ends an experiment's call, unless that is a refusal.
type signal string

const (
	ruledOut signal = "the condition of Given does not hold"
	noNumber signal = "the dice are halted"
)

// A refusal is a draw that cannot be made.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// IntN draws a whole number from 0 to n-1, each equally likely. A die is d.IntN(6) + 1.
func (d *Dice) IntN(n int) int { return int(d.intN(uint64(n), carefulIntN)) }

// intN leaves every unusual case to careful, which as a parameter counts for little against inlining.
func (d *Dice) intN(n uint64, careful func(*Dice, uint64) uint64) uint64 {
	high, low := bits.Mul64(d.state, d.state^mask)
	d.state += stride
	high, low = bits.Mul64(high^low, n)
	if low <= n|-(n>>63)|d.halted.Load() {
		return careful(d, n)
	}
	return high
}

func carefulIntN(d *Dice, n uint64) uint64 {
	switch {
	case int(n) < 1:
		refuse("IntN(%d) has no number to draw: n must be at least 1", int(n))
	case d.script != nil:
		if draw, ok := d.script.again(int(n)); ok {
			return uint64(draw)
		}
		return uint64(d.script.next(int(n), nil))
	case d.halted.Load() != 0:
		panic(noNumber)
	}
	for ; ; d.state += stride { // past the few words that would make some numbers likelier (Lemire, 2019)
		if draw, rest := bits.Mul64(word(d.state-stride), n); rest >= -n%n {
			return draw
		}
	}
}

// Weighted draws an index into the weights. Its chance is its weight over their
// total, so d.Weighted(7, 3) is 1 with chance 0.3. A weight may be 0, but not all of them.
func (d *Dice) Weighted(weights ...int) int {
	total := 0
	for i, weight := range weights {
		if weight < 0 {
			refuse("Weighted has the weight %d at index %d, but a weight cannot be negative", weight, i)
		}
		if total += weight; total < 0 {
			panic(refusal{limits.Errorf("the weights of Weighted add up to more than an int holds")})
		}
	}
	if total == 0 {
		refuse("Weighted has nothing to draw: give it a weight above 0")
	}
	if d.script != nil {
		return d.script.next(total, weights)
	}
	index := 0
	for draw := d.IntN(total); draw >= weights[index]; index++ {
		draw -= weights[index]
	}
	return index
}

// Pick draws one of the items, each equally likely.
func Pick[T any](d *Dice, items []T) T {
	if len(items) == 0 {
		refuse("Pick has nothing to draw: give it a slice that is not empty")
	}
	return items[d.IntN(len(items))]
}

// Perm draws an order of the numbers from 0 to n-1, each order equally likely. N may be up to ten million.
func (d *Dice) Perm(n int) []int { return d.perm(n, checkPerm, shuffle) }

// perm is inlined as intN is. So an order of a constant length lies on the experiment's stack, and makes no garbage.
func (d *Dice) perm(n int, check func(int), shuffle func(*Dice, []int)) []int {
	check(n)
	order := make([]int, n)
	shuffle(d, order)
	return order
}

func checkPerm(n int) {
	if n < 0 || n > maxPerm {
		panic(refusal{limits.Check("items of Perm", n, 0, maxPerm, "in one draw")})
	}
}

func shuffle(d *Dice, order []int) {
	for i := range order {
		order[i] = i
	}
	for i := len(order) - 1; i > 0; i-- {
		j := d.IntN(i + 1)
		order[i], order[j] = order[j], order[i]
	}
}

const bitsOfOne = 0x3ff << 52 // as a float64

// Float64 draws a number from 0 up to, but not including, 1. No float can be drawn under [Exact].
func (d *Dice) Float64() float64 {
	if d.halted.Load() != 0 {
		panic(noNumber)
	}
	state := d.state
	d.state += stride
	return math.Float64frombits(bitsOfOne|word(state)>>12) - 1
}

// ExpFloat64 draws from the exponential distribution with mean 1. Multiply it for another mean.
func (d *Dice) ExpFloat64() float64 { return math.Abs(random.Log(1 - d.Float64())) }

// NormFloat64 draws from the normal distribution with mean 0 and standard deviation 1.
func (d *Dice) NormFloat64() float64 {
	for { // Marsaglia's polar method
		x, y := 2*d.Float64()-1, 2*d.Float64()-1
		if s := float64(x*x) + float64(y*y); 0 < s && s < 1 {
			return float64(x * math.Sqrt(-2*random.Log(s)/s))
		}
	}
}

// Given conditions on an event. If that does not hold, the experiment ends here and
// does not count: results are shares of the trials, or of the chance, that is left.
func (d *Dice) Given(holds bool) {
	if !holds {
		panic(ruledOut)
	}
}
