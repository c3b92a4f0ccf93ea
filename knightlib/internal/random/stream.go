// Package random defines the random numbers of every simulation. What a seed
// gives is a promise: nothing here may change its results.
//
// The generator is SplitMix64 (Steele, Lea and Flood, 2014), whose nth output
// is a function of its seed and n alone. Word k of trial i is output i of the
// generator that is seeded with output k of the generator with the user's seed.
// So any word of any trial is had in constant time, by any worker.
package random

// Gamma is what SplitMix64 adds to its state before each output.
const Gamma = 0x9E3779B97F4A7C15

// A word is read as 20 octal digits, lowest first; its top four bits are unused.
const (
	DigitsPerWord = 20
	DigitBits     = 3
)

// A Source is the state of a SplitMix64 generator. Converting a number to a
// Source seeds one.
type Source uint64

// Skip returns the generator as it is after n outputs.
func (s Source) Skip(n uint64) Source { return s + Source(n*Gamma) }

// Next returns the next output.
func (s *Source) Next() uint64 {
	*s += Gamma
	return Mix(*s)
}

// Mix returns the output that brought the generator to state s.
func Mix(s Source) uint64 { return Mix3(Mix2(Mix1(s))) }

// Mix1 is the first stage of Mix, for loops that overlap the stages of several outputs.
func Mix1(s Source) uint64 { return uint64(s^s>>30) * 0xBF58476D1CE4E5B9 }

// Mix2 is the second stage.
func Mix2(z uint64) uint64 { return (z ^ z>>27) * 0x94D049BB133111EB }

// Mix3 is the last stage.
func Mix3(z uint64) uint64 { return z ^ z>>31 }

// Child returns the generator that is seeded with output n of s, counting from 0.
func (s Source) Child(n uint64) Source { return Source(Mix(s.Skip(n + 1))) }

// Words returns the generator whose outputs are word k of the given trial and
// of the trials after it. Both count from 0.
func Words(seed Source, k, trial int) Source {
	return seed.Child(uint64(k)).Skip(uint64(trial))
}

// Digits reads the octal digits of one trial, word after word.
type Digits struct {
	seed        Source
	trial, word int
	bits        uint64 // the unread digits, below a single 1 that marks their end
}

// NewDigits returns the digits of the given trial, counting from 0.
func NewDigits(seed Source, trial int) Digits { return Digits{seed: seed, trial: trial, bits: 1} }

// Next returns the next digit, from 0 to 7.
func (d *Digits) Next() uint64 {
	if d.bits == 1 {
		d.refill()
	}
	digit := d.bits & 7
	d.bits >>= DigitBits
	return digit
}

//go:noinline
func (d *Digits) refill() { // kept out of line so that Next is inlined
	const end = 1 << (DigitsPerWord * DigitBits)
	words := Words(d.seed, d.word, d.trial)
	d.bits = words.Next()&(end-1) | end
	d.word++
}
