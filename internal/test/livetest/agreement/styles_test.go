package agreement

// In the texts below, FORMULA is an exercise's formula in n, and VALUE(x) is the student's way to
// its value at x. OWN makes a name the exercise's own. REUSED does so only where it must, so that
// the name is otherwise declared again from one exercise to the next.

// A kind is one of the exercises of testdata/week.md. Each comes down to a formula.
type kind struct {
	name         string
	right, wrong string // the formula
	forms        []form
	trial        string // an expression that tries the answer
	atStart      bool   // the answer is worked out when a program starts
}

// A form is a way to declare a kind's answer.
type form struct {
	name, answer string
	given        [2]string // a text in the author's cell above, and what the student makes of it
	setUp        string    // statements above the check
}

var kinds = []kind{
	{name: "tri", right: "n * (n + 1) / 2", wrong: "n * (n - 1) / 2", trial: "tri(3)", forms: []form{
		{name: "a named result", answer: "func tri(n int) (total int) {\n\ttotal = VALUE(n)\n\treturn total\n}"},
		{name: "other names", answer: "func tri(last int) int { return VALUE(last) }"},
	}},
	{name: "pairs", right: "n * (n - 1) / 2", wrong: "n * (n - 1)", trial: "pairs(Board{W: 2, H: 2})", forms: []form{
		{name: "the given method", answer: "func pairs(b Board) int { return VALUE(b.squares()) }"},
		{name: "an added method", answer: "func (b Board) pairs() int { return VALUE(b.W * b.H) }\n\nfunc pairs(b Board) int { return b.pairs() }"},
		{name: "an edited method", answer: "func pairs(b Board) int { return VALUE(b.squares() + 1) }", given: [2]string{"b.W * b.H", "b.W*b.H - 1"}},
		{name: "an added field", answer: "func pairs(b Board) int {\n\tb.size = b.squares()\n\treturn VALUE(b.size)\n}", given: [2]string{"W, H int", "W, H, size int"}},
	}},
	{name: "fare", right: "30*n + 5", wrong: "30 * n", trial: "Route{}.fare()", forms: []form{
		{name: "the given method", answer: "func (r Route) fare() int { return VALUE(r.legs()) }"},
		{name: "a method declared again", answer: "func (r Route) legs() int { return len(r.Stops) }\n\nfunc (way Route) fare() int { return VALUE(way.legs() - 1) }"},
		{name: "an added field and method", answer: "func (r *Route) count() { r.hops = r.legs() }\n\nfunc (r Route) fare() int {\n\tr.count()\n\treturn VALUE(r.hops)\n}", given: [2]string{"Stops []string", "Stops []string; hops int"}},
	}},
	{name: "Tally", right: "n * n", wrong: "2 * n", trial: "new(Tally).SumOfSquares()", forms: []form{
		{name: "a struct", answer: "type Tally struct{ total int }\n\nfunc (t *Tally) Add(n int) { t.total += VALUE(n) }\n\nfunc (t *Tally) SumOfSquares() int { return t.total }"},
		{name: "a slice", answer: "type Tally []int\n\nfunc (t *Tally) Add(n int) { *t = append(*t, n) }\n\nfunc (t Tally) SumOfSquares() (sum int) {\n\tfor _, n := range t {\n\t\tsum += VALUE(n)\n\t}\n\treturn sum\n}"},
		{name: "an embedded type", answer: "type counter struct{ total int }\n\nfunc (c counter) sum() int { return c.total }\n\ntype Tally struct{ counter }\n\nfunc (t *Tally) Add(n int) { t.total += VALUE(n) }\n\nfunc (t *Tally) SumOfSquares() int { return t.sum() }"},
	}},
	{name: "score", right: "7 * n", wrong: "7 + n", trial: "score([]int{1}, 1)", forms: []form{
		{name: "the given parameters", answer: "func score[T comparable](items []T, wanted T) int {\n\thits := 0\n\tfor _, item := range items {\n\t\tif item == wanted {\n\t\t\thits++\n\t\t}\n\t}\n\treturn VALUE(hits)\n}"},
		{name: "other type parameters", answer: "func score[S ~[]E, E cmp.Ordered](items S, wanted E) int {\n\thits := slices.DeleteFunc(slices.Clone(items), func(e E) bool { return e != wanted })\n\tcount := len(hits)\n\treturn VALUE(count)\n}"},
	}},
	{name: "variance", right: "10 * n", wrong: "5 * n", trial: "variance", atStart: true, forms: []form{
		{name: "a whole number", answer: "var variance = VALUE(9)"},
		{name: "a float", answer: "var variance = float64(VALUE(9))"},
		// The last form serves where the helpers are not ready when variables get their values.
		{name: "set above the check", answer: "var variance float64", setUp: "variance = float64(VALUE(9))"},
	}},
	{name: "cube", right: "n * n * n", wrong: "3 * n", trial: "cube(2)", forms: []form{
		{name: "a function", answer: "func cube(n int) int { return VALUE(n) }"},
	}},
	{name: "rim", right: "4*n - 4", wrong: "4 * n", trial: "rim(3)", forms: []form{
		{name: "a function", answer: "func rim(side int) int { return VALUE(side) }"},
	}},
}

// A style is a way to work out a formula, for n from 0 to 31.
type style struct {
	name, helpers string
	value         string // at ARG
	setUp         string // statements above the check
	late          bool   // it works only once the variables have their values
	futile        bool   // it never works
}

const (
	table    = "var tableOWN [32]int\n\n"
	fillLoop = "for n := range tableOWN {\n\t\ttableOWN[n] = FORMULA\n\t}"
	fill     = table + "func fillOWN() {\n\t" + fillLoop + "\n}"
)

var styles = []style{
	{name: "no helper", value: "func(n int) int { return FORMULA }(ARG)"},
	{name: "helpers and a constant", value: "outerOWN(ARG)",
		helpers: "const shiftOWN = 3\n\nfunc innerOWN(n int) int { return FORMULA + shiftOWN }\n\nfunc outerOWN(n int) int { return innerOWN(n) - shiftOWN }"},
	{name: "a helper with the hidden model's name", helpers: "func modelREUSED(n int) int { return FORMULA }", value: "modelREUSED(ARG)"},
	{name: "a table filled by init", helpers: table + "func initREUSED() {\n\t" + fillLoop + "\n}", value: "tableOWN[ARG]", late: true},
	{name: "a table filled by init_x", helpers: fill + "\n\nfunc initOWN() { fillOWN() }", value: "tableOWN[ARG]", late: true},
	{name: "a table with an initialiser", value: "tableOWN[ARG]",
		helpers: "var tableOWN = func() (all []int) {\n\tfor n := range 32 {\n\t\tall = append(all, FORMULA)\n\t}\n\treturn all\n}()"},
	{name: "a table filled by another variable's initialiser", value: "tableOWN[ARG]", late: true,
		helpers: table + "var readyOWN = func() bool {\n\t" + fillLoop + "\n\treturn true\n}()"},
	{name: "a table filled through a method", value: "memoOWN.values[ARG]", late: true,
		helpers: "type storeOWN struct{ values []int }\n\nfunc (s *storeOWN) fill() {\n\tfor n := range 32 {\n\t\ts.values = append(s.values, FORMULA)\n\t}\n}\n\nvar memoOWN storeOWN\n\nfunc initREUSED() { memoOWN.fill() }"},
	{name: "a table filled by a call below %%", helpers: fill, value: "tableOWN[ARG]", setUp: "fillOWN()", late: true},
	{name: "a table filled by a loop below %%", helpers: "var tableOWN = map[int]int{}\n\nfunc entryOWN(n int) int { return FORMULA }", value: "tableOWN[ARG]", late: true,
		setUp: "sizeOWN := 32\nfor n := 0; n < sizeOWN; n++ {\n\ttableOWN[n] = entryOWN(n)\n}"},
	{name: "a table that nothing fills", helpers: fill, value: "tableOWN[ARG]", futile: true},
	{name: "generics", value: "boxOWN[int]{ARG}.apply(formulaOWN)",
		helpers: "type boxOWN[T any] struct{ in T }\n\nfunc (b boxOWN[T]) apply(f func(T) T) T { return f(b.in) }\n\nfunc formulaOWN[N ~int | ~int64](n N) N { return FORMULA }"},
	{name: "deep recursion", value: "descendOWN(ARG, 30_000)",
		helpers: "func descendOWN(n, left int) int {\n\tif left == 0 {\n\t\treturn FORMULA - 30_000\n\t}\n\treturn 1 + descendOWN(n, left-1)\n}"},
	{name: "an interface", value: "chosenOWN.at(ARG)",
		helpers: "type ruleOWN struct{}\n\nfunc (ruleOWN) at(n int) int { return FORMULA }\n\nvar chosenOWN interface{ at(int) int } = ruleOWN{}"},
	{name: "a goroutine for each core", value: "sharedOWN(ARG)",
		helpers: "func sharedOWN(n int) int {\n\tvar sum atomic.Int64\n\tvar all sync.WaitGroup\n\tfor range runtime.NumCPU() {\n\t\tall.Go(func() { sum.Add(int64(FORMULA)) })\n\t}\n\tall.Wait()\n\treturn int(sum.Load()) / runtime.NumCPU()\n}"},
	{name: "a goroutine started below %%", value: "askOWN(ARG)", setUp: "go serveOWN()\ndefer close(jobsOWN)", late: true,
		helpers: "var jobsOWN = make(chan int)\nvar repliesOWN = make(chan int)\n\nfunc serveOWN() {\n\tfor n := range jobsOWN {\n\t\trepliesOWN <- FORMULA\n\t}\n}\n\nfunc askOWN(n int) int {\n\tjobsOWN <- n\n\treturn <-repliesOWN\n}"},
	{name: "names of builtins", value: "boundedOWN(ARG)",
		helpers: "func max(a, b int) int { return -min(-a, -b) }\n\nfunc copy(n int) int { return n }\n\nfunc boundedOWN(n int) int {\n\tlen := copy(FORMULA)\n\treturn max(len, -1000)\n}"},
	{name: "names of packages", value: "sortedOWN(ARG)",
		helpers: "type list []int\n\nfunc sort(l list) list { return slices.Sorted(slices.Values(l)) }\n\nfunc sortedOWN(n int) int {\n\tmath := list{1 << 30, FORMULA}\n\treturn sort(math)[0]\n}"},
	{name: "aliased imports", value: "roundedOWN(ARG)",
		helpers: "import (\n\tm \"math\"\n\tconv \"strconv\"\n)\n\nfunc roundedOWN(n int) int {\n\tr, _ := conv.Atoi(conv.Itoa(FORMULA))\n\treturn int(m.Round(float64(r)))\n}"},
}
