package number

import (
	"math/big"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]int{
		"1000000": 1e6, "1e6": 1e6, "1E+06": 1e6, "1_000_000": 1e6, " 1,000,000 ": 1e6, "2.50e1": 25, "-7": -7, "010": 10,
		"0e99999999999999999999": 0, "9223372036854775807": 1<<63 - 1,
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "e", "1e", "1,5", "1.000", "1000,000", "1.25e1", "1e-3", "1__0", "0x10", "--1", "1 2", "1.e3"} {
		if got, err := Parse(text); err == nil || !strings.Contains(err.Error(), "not a whole number") {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"9223372036854775808", "1e19", "1e99999999999999999999"} {
		if got, err := Parse(text); err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-1,234.50e3")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Parse(text)
		if err != nil || got == 0 { // 0 may have an exponent too large for big.Rat
			return
		}
		want, ok := new(big.Rat).SetString(strings.NewReplacer(",", "", "_", "").Replace(strings.TrimSpace(text)))
		if !ok || want.Cmp(big.NewRat(int64(got), 1)) != 0 {
			t.Errorf("%q: got %d, want %v", text, got, want)
		}
	})
}

func TestGroup(t *testing.T) {
	for _, want := range []string{"0", "999", "-999", "1_000", "-100_000", "1_234_567.8901"} {
		if got := Group(strings.ReplaceAll(want, "_", ""), "_"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRoundInventsNoDigit(t *testing.T) {
	for value, want := range map[float64]float64{1.0 / 3: 0.33333, 12345678.9: 12345679, -99999.7: -100000, 1 << 53: 1 << 53, 1.234567e20: 1.2346e20} {
		if got := Round(value, 5); got != want {
			t.Errorf("Round(%v, 5) = %v, want %v", value, got, want)
		}
	}
}

func TestResolving(t *testing.T) {
	for ends, want := range map[[2]float64]int{{1000, 1002}: 5, {-1, 1}: 2, {1, 1}: 0, {1, 1 + 1e-15}: 0, {1700000000, 1700000060}: 10} {
		if got := Resolving(ends[0], ends[1], 2); got != want {
			t.Errorf("Resolving(%v, 2) = %d, want %d", ends, got, want)
		}
	}
}

func TestInText(t *testing.T) {
	for text, want := range map[string]string{
		"100000": "100,000", "-12345.6789": "-12,345.6789", "1e+06": "1,000,000", "-1.2345675e+06": "-1,234,567.5",
		"24535017440445455216": "24,535,017,440,445,455,216",
	} {
		if got := InText(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"", "2026", "-9999.99999", "0.000012345", "1e-07", "1e+21", "+Inf", "NaN", "100,000", "12345.x", "<nil>"} {
		if got := InText(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}
