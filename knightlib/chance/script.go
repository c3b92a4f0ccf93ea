package chance

import (
	"fmt"
	"math/big"
	"slices"

	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/limits"
)

// A script is a series of draws: one path through an experiment's tree. It turns
// like an odometer, whose wheels are added as the experiment asks for them.
type script struct {
	choices []choice
	made    int // how many of them the run under way has made

	denominators []*big.Int     // each once
	index        map[string]int // into denominators, by their bytes
	products     map[[2]int]int // what times has returned

	pick func(branches int) int // if set, it chooses a new draw's branch in place of the first
}

// A choice is one draw. The chance of the path so far is numerator / denominators[denominator].
type choice struct {
	total   int
	weights []int // nil if there are total branches of weight 1
	branch  int

	numerator   *big.Int
	denominator int
}

var one = big.NewInt(1)

func newScript() *script {
	return &script{denominators: []*big.Int{one}, index: map[string]int{"\x01": 0}, products: map[[2]int]int{}}
}

// again returns the run's next draw if that is one of n equal branches that the script has already, as most are.
func (s *script) again(n int) (draw int, ok bool) {
	if s.made < len(s.choices) {
		if c := &s.choices[s.made]; c.total == n && c.weights == nil {
			s.made++
			return c.branch, true
		}
	}
	return 0, false
}

// next returns the run's next draw.
func (s *script) next(total int, weights []int) int {
	if s.made == len(s.choices) {
		s.extend(total, weights)
	}
	c := &s.choices[s.made]
	if c.total != total || !slices.Equal(c.weights, weights) {
		panic(refusal{errDrawsDifferently})
	}
	s.made++
	return c.branch
}

var errDrawsDifferently = unrepeatable("it drew")

var errEndless = limits.Errorf("it makes more than %s draws in one run, and can perhaps go on for ever. "+
	"Simulate it with Run, stop it after so many draws, or give one step of it to Chain", number.Commas(maxDraws))

// extend adds a draw, at its first branch.
func (s *script) extend(total int, weights []int) {
	if s.made == maxDraws {
		panic(refusal{errEndless})
	}
	numerator, denominator := s.chance()
	s.choices = append(s.choices, choice{total, slices.Clone(weights), 0, numerator, s.times(denominator, total)})
	if weights != nil {
		s.choices[s.made].branch = -1
		s.turn(s.made)
	}
	if s.pick == nil {
		return
	}
	if weights == nil {
		s.choices[s.made].branch = s.pick(total)
		return
	}
	for range s.pick(len(slices.DeleteFunc(slices.Clone(weights), func(w int) bool { return w == 0 }))) {
		s.turn(s.made)
	}
}

// chance returns that of the whole script, as a numerator and an index into denominators.
func (s *script) chance() (*big.Int, int) { return s.chanceOfFirst(len(s.choices)) }

func (s *script) chanceOfFirst(draws int) (*big.Int, int) {
	if draws == 0 {
		return one, 0
	}
	return s.choices[draws-1].numerator, s.choices[draws-1].denominator
}

// times returns the index of a denominator's multiple.
func (s *script) times(denominator, factor int) int {
	i, known := s.products[[2]int{denominator, factor}]
	if known {
		return i
	}
	product := new(big.Int).Mul(s.denominators[denominator], big.NewInt(int64(factor)))
	key := string(product.Bytes())
	if i, known = s.index[key]; !known {
		i = len(s.denominators)
		s.index[key], s.denominators = i, append(s.denominators, product)
	}
	s.products[[2]int{denominator, factor}] = i
	return i
}

// turn moves a draw on to its next possible branch, and reports whether it has one.
func (s *script) turn(draw int) bool {
	c := &s.choices[draw]
	c.branch++
	if c.weights == nil {
		return c.branch < c.total
	}
	for ; c.branch < len(c.weights); c.branch++ {
		if weight := c.weights[c.branch]; weight > 0 {
			before, _ := s.chanceOfFirst(draw)
			c.numerator = new(big.Int).Mul(before, big.NewInt(int64(weight)))
			return true
		}
	}
	return false
}

// advance moves on to the next path, and reports whether there is one.
func (s *script) advance() bool {
	for last := len(s.choices) - 1; last >= 0; last-- {
		if s.turn(last) {
			s.choices = s.choices[:last+1]
			return true
		}
	}
	return false
}

// drawn returns the draws that the run has made, for a message.
func (s *script) drawn() string {
	const most = 20
	branches := []any{}
	for _, c := range s.choices[:min(s.made, most)] {
		branches = append(branches, c.branch)
	}
	if s.made > most {
		branches = append(branches, "...")
	}
	return fmt.Sprint(branches)
}
