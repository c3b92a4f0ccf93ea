package markov

import (
	"example.com/knightbook/internal/text/number"
	"example.com/knightbook/knightlib/internal/exact"
	"example.com/knightbook/knightlib/internal/limits"
)

// A graph numbers the states of a chain as they are met, with the start as 0.
type graph[S comparable] struct {
	chain  Chain[S]
	states []S
	index  map[S]int
	steps  [][]exact.Step // nil for a state that has not been expanded
	totals []int          // the weight of each state's steps
	size   int            // the number of all steps
}

func newGraph[S comparable](c Chain[S]) *graph[S] {
	g := &graph[S]{chain: c, index: map[S]int{}}
	g.number(c.From)
	return g
}

func (g *graph[S]) number(s S) int {
	i, known := g.index[s]
	if !known {
		i = len(g.states)
		g.index[s] = i
		g.states, g.steps, g.totals = append(g.states, s), append(g.steps, nil), append(g.totals, 0)
	}
	return i
}

// expand finds the steps from state i, unless they are known.
func (g *graph[S]) expand(i int) error {
	if g.steps[i] != nil {
		return nil
	}
	steps, total, err := g.chain.steps(g.states[i])
	if err != nil {
		return err
	}
	numbered := make([]exact.Step, len(steps))
	for k, step := range steps {
		numbered[k] = exact.Step{To: g.number(step.To), Weight: step.Weight}
	}
	g.steps[i], g.totals[i] = numbered, total
	if g.size += len(steps); len(g.states) > maxListedStates || g.size > maxListedSteps {
		return limits.Errorf("the question covers more than %s states or %s steps, and perhaps endlessly many",
			number.Commas(maxListedStates), number.Commas(maxListedSteps))
	}
	return nil
}

// explore returns the graph of all the states that the chain can reach, nearest
// first. It does not go on from the states at which the question is decided,
// and lists those as ends.
func (c Chain[S]) explore(decided func(S) bool) (g *graph[S], ends []int, err error) {
	g = newGraph(c)
	var undecided []int
	for expanded := 0; ; expanded++ {
		for i := len(ends) + len(undecided); i < len(g.states); i++ { // the states that are new
			switch {
			case decided(g.states[i]):
				ends = append(ends, i)
			case len(undecided) < maxSolvedStates:
				undecided = append(undecided, i)
			default:
				return nil, nil, limits.Errorf("the chain reaches more than %s states, and perhaps endlessly many (one is %v): "+
					"bound its states, or simulate it", number.Commas(maxSolvedStates), g.states[i])
			}
		}
		if expanded == len(undecided) {
			return g, ends, nil
		}
		if err := g.expand(undecided[expanded]); err != nil {
			return nil, nil, err
		}
	}
}

// reversed returns, for each state, the steps into it, turned round.
func (g *graph[S]) reversed() [][]exact.Step {
	back := make([][]exact.Step, len(g.states))
	for i, steps := range g.steps {
		for _, step := range steps {
			back[step.To] = append(back[step.To], exact.Step{To: i, Weight: step.Weight})
		}
	}
	return back
}

// leadingTo reports, for each state, whether it is one of the targets or can reach one.
func (g *graph[S]) leadingTo(targets ...int) []bool {
	leads := make([]bool, len(g.states))
	flood(g.reversed(), leads, targets...)
	return leads
}

// flood marks the unmarked states that steps lead to from the given ones, those
// included, and returns them, nearest first.
func flood(steps [][]exact.Step, marked []bool, from ...int) (found []int) {
	visit := func(i int) {
		if !marked[i] {
			marked[i], found = true, append(found, i)
		}
	}
	for _, i := range from {
		visit(i)
	}
	for next := 0; next < len(found); next++ {
		for _, step := range steps[found[next]] {
			visit(step.To)
		}
	}
	return found
}

// where returns the numbers of the states that pass a test, in order.
func (g *graph[S]) where(test func(i int) bool) (found []int) {
	for i := range g.states {
		if test(i) {
			found = append(found, i)
		}
	}
	return found
}

// within returns the chain that starts at the first of the given states and ends
// when it leaves them, or comes back to the first if stopAtReturn is set.
func (g *graph[S]) within(states []int, stopAtReturn bool) exact.Chain {
	place := make(map[int]int, len(states))
	for k, i := range states {
		place[i] = k
	}
	chain := make(exact.Chain, len(states))
	for k, i := range states {
		for _, step := range g.steps[i] {
			to, inside := place[step.To]
			if !inside || to == 0 && stopAtReturn {
				to = exact.Exit
			}
			chain[k] = append(chain[k], exact.Step{To: to, Weight: step.Weight})
		}
	}
	return chain
}

// closedClasses returns each set of states that all reach one another and that
// the chain cannot leave.
func (g *graph[S]) closedClasses() (classes [][]int) {
	// Cover the states by backward searches. No root can reach an earlier root,
	// so one that reaches no later root either is in a closed class.
	back, covered := g.reversed(), make([]bool, len(g.states))
	var roots []int
	for i := range g.states {
		if len(flood(back, covered, i)) > 0 {
			roots = append(roots, i)
		}
	}
	leadsToClass, inClass := make([]bool, len(g.states)), make([]bool, len(g.states))
	for k := len(roots) - 1; k >= 0; k-- {
		if len(flood(back, leadsToClass, roots[k])) > 0 {
			classes = append(classes, flood(g.steps, inClass, roots[k]))
		}
	}
	return classes
}
