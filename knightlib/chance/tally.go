package chance

import (
	"fmt"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
)

var errTooManyOutcomes = limits.Errorf("the experiment has more than %s different outcomes: return less of each. "+
	"For floats, RunMoments gives the mean, and Samples the values for a histogram", number.Commas(maxOutcomes))

// A tally counts outcomes. Booleans and small numbers are counted in an array, several times as fast as in a map.
type tally[T comparable] struct {
	small  *[1024]int // from leastSmall up; false and true are its first two
	others map[T]int
}

const leastSmall = -256

func (t *tally[T]) add(outcomes []T) (err error) {
	if t.small == nil {
		t.small, t.others = new([1024]int), map[T]int{}
	}
	switch typed := any(outcomes).(type) {
	case []bool:
		hits := 0
		for _, hit := range typed {
			hits += oneIf(hit)
		}
		t.small[0], t.small[1] = t.small[0]+len(typed)-hits, t.small[1]+hits
	case []int:
		small := t.small
		for i, n := range typed {
			if at := uint(n - leastSmall); at < uint(len(small)) {
				small[at]++
			} else {
				t.others[outcomes[i]]++
			}
		}
	default:
		defer func() {
			if r := recover(); r != nil { // T is an interface, and holds a slice or the like
				err = fmt.Errorf("an outcome cannot be counted: %v. Return an array or a string in place of a slice", r)
			}
		}()
		for _, outcome := range outcomes {
			if err := checkOutcome(outcome); err != nil {
				return err
			}
			t.others[outcome]++
		}
	}
	if len(t.others) > maxOutcomes {
		return errTooManyOutcomes
	}
	return nil
}

// oneIf compiles to no branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// all yields each outcome with its count.
func (t *tally[T]) all(yield func(T, int) bool) {
	if t.small == nil {
		return
	}
	for at, n := range t.small {
		var outcome T
		switch p := any(&outcome).(type) {
		case *bool:
			*p = at == 1
		case *int:
			*p = at + leastSmall
		}
		if n > 0 && !yield(outcome, n) {
			return
		}
	}
	for outcome, n := range t.others {
		if !yield(outcome, n) {
			return
		}
	}
}

// checkOutcome refuses NaN, which a map would count anew each time.
func checkOutcome[T comparable](outcome T) error {
	if !equal(outcome, outcome) {
		return notFinite(outcome)
	}
	return nil
}

func notFinite(outcome any) error {
	return fmt.Errorf("an outcome is %v, as from a division by 0: return a number, or rule that case out with Given", outcome)
}
