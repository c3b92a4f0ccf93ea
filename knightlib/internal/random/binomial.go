package random

import (
	"math"
	"math/bits"
)

// The results in this file must be the same on every processor. So it uses
// only operations that IEEE 754 defines exactly, and wraps each product that is
// added to in float64(), which forbids the compiler a fused multiply-add.

// maxTossed is the most coins that Heads tosses one by one.
const maxTossed = 256

// Heads returns the number of heads among n fair coins, for n from 0 to 2^53.
func (s *Source) Heads(n int) int {
	if n > maxTossed {
		return s.manyHeads(n)
	}
	heads := 0
	for ; n > 0; n -= 64 {
		heads += bits.OnesCount64(s.Next() >> max(64-n, 0))
	}
	return heads
}

// manyHeads is the transformed rejection method BTRS of Hörmann, "The
// generation of binomial random variates" (1993), for p = 1/2.
func (s *Source) manyHeads(n int) int {
	sd := float64(math.Sqrt(float64(n)) * 0.5)
	b := 1.15 + float64(2.53*sd)
	a := -0.0823 + float64(0.0248*b)
	// Draws are offsets from n/2, as a float64 near 10^15 has few bits to spare.
	centre := 0.5 + float64(0.5*float64(n&1))
	for {
		u, v := s.uniform()-0.5, s.uniform()
		edge := 0.5 - math.Abs(u)
		offset := math.Floor(float64(((a+a)/edge+b)*u) + centre)
		if edge >= 0.07 && float64(v*b) <= float64(0.92*b)-4.2 {
			return n/2 + int(offset)
		}
		// This far out the chance is below 10^-34, and logMass converges slowly.
		if math.Abs(offset) > 0.375*float64(n) {
			continue
		}
		k := n/2 + int(offset)
		hat := (2.83 + 5.1/b) * sd / (a/(edge*edge) + b)
		if Log(v*hat) <= logMass(n, k)-logMass(n, (n+1)/2) {
			return k
		}
	}
}

// uniform returns a number strictly between 0 and 1.
func (s *Source) uniform() float64 {
	return float64(float64(int64(s.Next()>>11|1)) * 0x1p-53)
}

// logMass returns the logarithm of C(n,k), less a term that depends on n alone.
// With z = 2k/n - 1, Stirling's formula gives a series in z whose leading terms
// have one sign, where a difference of log-factorials would cancel to nothing.
func logMass(n, k int) float64 {
	z := float64(2*k-n) / float64(n)
	sum, power := -stirling(k)-stirling(n-k), 1.0
	for j := 2.0; float64(power*float64(n)) > 1e-15; j += 2 {
		power = float64(power * float64(z*z))
		sum -= float64(power*(float64(n)-j+1)) / float64(j*(j-1))
	}
	return sum
}

// stirling returns log(k!) less Stirling's formula for it, for k above 30.
func stirling(k int) float64 {
	r := 1 / float64(k)
	r2 := float64(r * r)
	return float64(r * (1.0/12 - float64(r2*(1.0/360-float64(r2*(1.0/1260))))))
}
