// Package chance answers a question of probability by two routes, from one plain
// function. That function is an experiment: it takes [Dice], draws from them,
// and returns what came of it.
//
//	func twoSixes(d *chance.Dice) bool {
//		a, b := d.IntN(6)+1, d.IntN(6)+1
//		d.Given(a == 6 || b == 6)
//		return a == b
//	}
//
// [Run] hands it random draws, and counts the outcomes. [Exact] hands it every
// possible series of draws in turn, and adds up their chances as fractions.
// [EstimateMoments] and [ExactMoments] give the mean and variance of either result.
//
// For outcomes that are too many to count, such as floats, there are [RunMoments]
// and [Samples]. For an experiment that can go on for ever, [Chain] takes one step of it.
//
// # What an experiment may do
//
// Its outcome must follow from its draws alone. It is called from several
// goroutines at once, and more often than there are trials, so it must change
// nothing outside itself. Both routes repeat some calls, and give an error if
// those come out differently. With Workers: 1 an experiment may keep a cache.
//
// # The random stream
//
// Let wy(s, k) be the high 64 bits xor the low 64 bits of x * (x xor 0x8bb84b93962eacc9),
// where x = s + k * 0x2d358dccaa6c78a5 modulo 2^64. With out as package knightlib defines it,
// trial i reads the words wy(wy(out(seed, 0), i), k) for k = 0, 1, 2, ... With w the next word:
//
//   - IntN(n) is floor(w * n / 2^64). While w * n mod 2^64 < 2^64 mod n, it takes
//     another word, which makes it exactly uniform.
//   - Pick takes the item at IntN(len(items)). Weighted takes the first index at
//     which the weights so far add up to more than IntN(their total).
//   - Perm starts from 0, 1, ..., n-1. For i from n-1 down to 1, it swaps the
//     items at i and IntN(i+1).
//   - Float64 is floor(w / 2^12) / 2^52, and ExpFloat64 is -ln(1 - Float64()).
//   - NormFloat64 draws x and then y as 2*Float64() - 1, until s = x² + y² is above
//     0 and below 1. It returns x * sqrt(-2 ln(s) / s).
//
// The draws have the same bits on every platform. In your own code, Go may fuse
// a*b + c into one rounding on some processors, and float64(a*b) + c prevents that.
package chance
