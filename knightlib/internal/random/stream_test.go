package random

import "testing"

// The first outputs for seed 1234567, which other implementations publish as their test.
func TestSplitMix64(t *testing.T) {
	s := Source(1234567)
	for i, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821} {
		if got := s.Next(); got != want {
			t.Errorf("output %d is %d, want %d", i, got, want)
		}
		if got := Source(1234567).Child(uint64(i)); uint64(got) != want {
			t.Errorf("child %d is %d, want %d", i, got, want)
		}
	}
}

func TestDigitsFollowTheDefinition(t *testing.T) {
	const trial = 5
	digits, seeds := NewDigits(7, trial), Source(7)
	for k := range 4 {
		words, word := Source(seeds.Next()), uint64(0)
		for range trial + 1 {
			word = words.Next()
		}
		for i := range 20 {
			if got, want := digits.Next(), word%8; got != want {
				t.Fatalf("digit %d of word %d is %d, want %d", i, k, got, want)
			}
			word /= 8
		}
	}
}
