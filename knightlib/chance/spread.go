package chance

import (
	"math"

	"example.com/knightbook/knightlib"
)

// A spread sums up n values: their mean, and the sums of the 2nd to 4th powers of their distances from it.
// Every product that is added to something is converted, which keeps the bits the same on all processors.
type spread struct{ n, mean, m2, m3, m4 float64 }

func spreadOf[N Number](values []N) (s spread) {
	if len(values) == 0 {
		return s
	}
	first, sum := float64(values[0]), 0.0
	for _, v := range values {
		sum += float64(v) - first // so that equal values have exactly that mean
	}
	s.n = float64(len(values))
	s.mean = first + sum/s.n
	for _, v := range values {
		d := float64(v) - s.mean
		dd := float64(d * d)
		s.m2, s.m3, s.m4 = s.m2+dd, s.m3+float64(dd*d), s.m4+float64(dd*dd)
	}
	return s
}

// merge adds the values of another spread.
func (s *spread) merge(other spread) {
	if other.n == 0 {
		return
	}
	n := s.n + other.n
	mean := s.mean + float64((other.mean-s.mean)*(other.n/n))
	a, b := s.around(mean), other.around(mean)
	*s = spread{n, mean, a.m2 + b.m2, a.m3 + b.m3, a.m4 + b.m4}
}

// around returns the sums for the distances from another centre, by the binomial theorem.
func (s spread) around(centre float64) spread {
	d := s.mean - centre
	m2 := float64(s.n * d * d)
	m3 := float64(d * (float64(3*s.m2) + m2))
	m4 := float64(d * (float64(4*s.m3) + float64(d*(float64(6*s.m2)+m2))))
	return spread{s.n, centre, s.m2 + m2, s.m3 + m3, s.m4 + m4}
}

// moments returns the mean and the unbiased variance. The variance's standard error assumes no normal
// distribution. It is sqrt((m - v²(n-3)/(n-1)) / n), where v and m are the means of the 2nd and 4th powers.
func (s spread) moments() Moments[knightlib.Measure] {
	if s.n == 0 {
		s.mean = math.NaN()
	}
	variance, v := s.m2/max(s.n-1, 0), s.m2/s.n
	ofVariance := (s.m4/s.n - v*v*(s.n-3)/(s.n-1)) / s.n
	return Moments[knightlib.Measure]{
		knightlib.Measure{Value: s.mean, StdErr: math.Sqrt(variance / s.n), Trials: int(s.n)},
		knightlib.Measure{Value: variance, StdErr: math.Sqrt(max(ofVariance, 0)), Trials: int(s.n), NonNegative: true},
	}
}
