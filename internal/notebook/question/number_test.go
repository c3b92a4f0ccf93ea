package question

import (
	"errors"
	"testing"
)

func TestNumbers(t *testing.T) {
	var cases struct {
		Read  []struct{ Text, Value, Thousands, Decimal string }
		Right []struct {
			Answer, Value, Within string
			Right                 bool
		}
	}
	readCases(t, "numbers.json", &cases)
	for _, c := range cases.Read {
		n, err := ReadNumber(c.Text)
		want := ErrNoNumber
		if c.Thousands != "" {
			want = AmbiguousError{c.Thousands, c.Decimal}
		}
		if c.Value == "" && !errors.Is(err, want) || c.Value != "" && (err != nil || n.RatString() != c.Value) {
			t.Errorf("%+v: got %v, %v", c, n, err)
		}
	}
	for _, c := range cases.Right {
		answer, _ := ReadNumber(c.Answer)
		value, _ := ReadValue(c.Value)
		within, _ := ReadNumber(c.Within)
		if IsRight(answer, value, within) != c.Right {
			t.Errorf("wrong verdict on %+v", c)
		}
	}
}

// A value reads as itself, and the readings that are offered leave no doubt.
func FuzzReadNumber(f *testing.F) {
	for _, text := range []string{"1,250", "-2.5e-1 %", "11,000.5/1,000", "1,000,000/1,000"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ReadNumber(text)
		if both, ok := errors.AsType[AmbiguousError](err); ok {
			for _, reading := range []string{both.Thousands, both.Decimal} {
				if _, err := ReadNumber(reading); err != nil {
					t.Errorf("%q: %v", reading, err)
				}
			}
		} else if err == nil && len(text) < 1000 {
			if again, err := ReadNumber(n.RatString()); err != nil || again.Cmp(n) != 0 {
				t.Errorf("%v reads as %v, %v", n, again, err)
			}
		}
	})
}
