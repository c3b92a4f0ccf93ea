package cell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// prelude is a cell that stands above each case.
const prelude = `type Square struct{ X, Y int }
var walls, q = []Square{{1, 2}}, []Square{}
var xs, probs = []int{3, 4}, []float64{0.5}
var seen, counts = map[Square]bool{}, map[int]int{}
var s, n, hits, trials, p, word, done = Square{}, 3, 1, 2, 0.5, "a", false
func use(...any) {}
func visit(Square) {}
func half(x float64) float64 { return x / 2 }`

var standard = Index{{Path: "flag", Name: "flag"}, {Path: "fmt", Name: "fmt"}, {Path: "math", Name: "math"}, {Path: "slices", Name: "slices"}, {Path: "strings", Name: "strings"}}

// A compiler is Go's own, with the packages of standard.
type compiler struct{ tool, config string }

func newCompiler(t *testing.T) compiler {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	config, err := exec.Command("go", "list", "-export", "-f", "packagefile {{.ImportPath}}={{.Export}}", "flag", "fmt", "math", "slices", "strings").Output()
	if err != nil {
		t.Fatal(err)
	}
	tool, err := exec.Command("go", "tool", "-n", "compile").Output()
	if err != nil {
		t.Fatal(err)
	}
	c := compiler{strings.TrimSpace(string(tool)), filepath.Join(t.TempDir(), "importcfg")}
	if err := os.WriteFile(c.config, config, 0o600); err != nil {
		t.Fatal(err)
	}
	return c
}

// build compiles a cell below the prelude. Unless the source has a %% line or starts with ^, it is the body of main.
func (k compiler) build(t *testing.T, source string) (*Session, *Cell, *Error) {
	source, above := strings.CutPrefix(source, "^")
	if !above && !strings.Contains(source, "%%\n") {
		source = "%%\n" + source
	}
	s := NewSession(standard)
	cells := addAll(s, prelude, source)
	s.Remember(cells[0])
	c := cells[1]
	if c.Err != nil {
		return s, c, c.Err
	}
	build, file := s.Begin(c), filepath.Join(filepath.Dir(k.config), "main.go")
	if err := os.WriteFile(file, []byte(build.Source()), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(k.tool, "-p", "main", "-complete", "-importcfg", k.config, "-o", file+".a", file).CombinedOutput(); err != nil {
		build.Undo()
		return s, c, s.CompileError(c, string(out))
	}
	return s, c, nil
}

// checkHints wants one hint for each part of want, which has " ++ " between them.
func checkHints(t *testing.T, source, text, want string) {
	t.Helper()
	hints := strings.Split(text, "hint: ")[1:]
	var parts []string
	if want != "" {
		parts = strings.Split(want, " ++ ")
	}
	ok := len(hints) == len(parts)
	for i := 0; ok && i < len(parts); i++ {
		ok = strings.Contains(hints[i], parts[i])
	}
	if !ok {
		t.Errorf("%q\nwant hints with %q, got\n%s", source, parts, text)
	}
}

func given(sources ...string) func() []string { return func() []string { return sources } }

const below = " ++ statements go below"

var habitsOfPython = [][2]string{
	{"while len(q) > 0 {\n}", "for len(q) > 0 { … }"},
	{"^func f() bool {\n\treturn (n == 1 or n == 8) and (n > 0)\n}", "&& ++ ||"},
	{"^func f() bool {\n\treturn (n == 1 || n == 8) and (n > 0)\n}", "write &&"},
	{"use((not done))", "write !"},
	{"use(n == 1 || 8)", "x == 1 || x == 8"},
	{"done = n > 1\n\t&& n < 3", "after &&"},
	{"s += q[0]", "s = s.Add(move)"},
	{"use(8, {1, 1})", "Square{1, 1}"},
	{"^func far() map[Square]int { return nil }\nfunc f() {\n\tfor _, t := range far() {\n\t\tvisit(t)\n\t}\n}", "for key, value := range far() {"},
	{"^func far() map[Square]int { return nil }\nfunc f() {\n\tfor d := range far() {\n\t\tn = max(n, d)\n\t}\n}", "for key, value := range far() {"},
	{"dfs := func(k int) {\n\tdfs(k - 1)\n}\ndfs(1)", "var dfs func(k int) on a line above"},
	{"^func f() {\n\tfunc g(k int) {\n\t}\n}", "move g out"},
	{"while n < 3:\n\tn++", "for n < 3 { … }"},
	{"while (n < 3) {\n}", "for (n < 3) { … }"},
	{"^func f() { while n > 0 { n-- } }", "for n > 0 {"},
	{"^func f() []int { for x in xs { return [x] } }", "for _, x := range xs { ++ []int{1, 2, 3}"},
	{"while True:\n\tn++", "is: for { … }"},
	{"while n < 3 and not done:", "for … { … } ++ && ++ write !"},
	{"^while n < 3:", "for n < 3 {" + below},
	{"^func f() {\n\twhile n > 0 {\n\t\tn--\n\t}\n}\n%%\nf()", "for n > 0 {"},
	{"for w in walls {\n}", "for _, w := range walls { … }"},
	{"for w in walls:\n\tuse(w)", "for _, w := range walls { … }"},
	{"for größe in walls[1:]:", "for _, größe := range walls[1:] { … }"},
	{"for s in near(n, Square{1, 1}):", "for _, s := range near(n, Square{1, 1}) { … }"},
	{"while free(Square{n, 1}) {\n}", "for free(Square{n, 1}) { … }"},
	{"for s in []Square{{1, 1}} {\n}", "for _, s := range []Square{{1, 1}} { … }"},
	{"while abs(float64(len(q))) > 0 {\n}", "for abs(float64(len(q))) > 0 { … }"},
	{"for x in [1, 2]:", "range … { ++ []int{1, 2, 3}"},
	{"for i in range(n):", "for i := range n { … }"},
	{"for i in range n {\n}", "for i := range n { … }"},
	{"for i in range(len(xs)):", "for i := range xs { … }"},
	{"for i in range(1, n+1) {\n}", "for i := 1; i < n+1; i++ {"},
	{"for i := range(1, n) {\n}", "for i := 1; i < n; i++ {"},
	{"for i in range(n, 0, -1):", "for i := n; i > 0; i -= 1 {"},
	{"for i in range(0, n, 2):", "for i := 0; i < n; i += 2 {"},
	{"for i, w in enumerate(walls):", "for i, w := range walls {"},
	{"for k, v in counts.items():", "for k, v := range counts {"},
	{"for k in counts.keys():", "for k := range counts {"},
	{"for v in counts.values():", "for _, v := range counts {"},
	{"for dx, dy in walls:", "unpacks no items"},
	{"ys := [x*x for x in xs]", "no comprehensions"},
	{"^def square(n):\n\treturn n*n", "func square(n int) int {"},
	{"def square(n):\n\treturn n*n", "func square(n int) int {"},
	{"^func f(n int) -> int {\n}", "without an arrow"},
	{"^func f(n: int) int {\n}", "as in: n int"},
	{"^func f(m) int {\n\treturn m\n}", "each parameter has its type"},
	{"^func f(m int) int:\n\treturn m", "in place of the colon"},
	{"^class Knight:", "type Knight struct"},
	{"if n > 0:\n\tn++", "in place of the colon"},
	{"if n > 0: return", "even on one line"},
	{"for i := range n:\n\tuse(i)", "in place of the colon"},
	{"if done {\n} else:\n\tn++", "in place of the colon"},
	{"if done {\n} elif n > 0 {\n}", "} else if n > 0 {"},
	{"if done {\n}\nelif n > 0:", "} else if n > 0 {"},
	{"if done {\n}\nelse {\n}", "} else {"},
	{"if n > 0 and n < 9 {\n}", "&& in place of and"},
	{"if n > 0 or done:", "colon ++ || in place of or"},
	{"if not done {\n}", "! in place of not"},
	{"if xs is None {\n}", "== in place of is"},
	{"if s in walls {\n}", "slices.Contains(walls, s)"},
	{"if s not in seen {\n}", "_, found := seen[s]"},
	{"if (1, 2) in walls {\n}", "Go has no in"},
	{"n++ # isn't it in range?", "not with #"},
	{"^# a comment\nconst c = 1", "not with #"},
	{"^\"\"\"Counts.\"\"\"", "backquotes"},
	{"use('hello')", `as in "hello"`},
	{"word = ''", `as in ""`},
	{"word = 'b'", `as in "b"`},
	{`use(f"{n} moves")`, "no f-strings"},
	{`use(f'{n} moves')`, "no f-strings"},
	{"ys := [1, 2, 3]", "[]int{1, 2, 3}"},
	{"^var ys = [1, 2, 3]", "[]int{1, 2, 3}"},
	{"^ys = [1, 2, 3]", "[]int{1, 2, 3}" + below},
	{"todo := [s]\nuse(todo)", "[]int{1, 2, 3}"},
	{"ys := []\nuse(ys)", "an empty slice"},
	{"ys := [0] * n\nuse(ys)", "make([]int, n)"},
	{"ys := [0] * 8", "make([]int, 8)"},
	{"if hits // trials > 1 {\n\tuse(n)\n}", "hits / trials already drops"},
	{"d := {}", "map[string]int{}"},
	{`d := {"a": 1}`, `map[string]int{"a": 1}`},
	{"at := (1, 2)", "no tuples"},
	{"visit((1, 2))", "no tuples"},
	{"seen[(1, 2)] = true", "no tuples"},
	{"^func f() (int, int) {\n\treturn (1, 2)\n}", "no tuples"},
	{"f := lambda x: x + 1", "no lambda"},
	{"m := 1 if done else 2", "no if inside an expression"},
	{"use(xs[::-1])", "slices.Reverse"},
	{"half(x=2)", "leave out x="},
	{"m: int = 3", "m := 3"},
	{"n **= 2", "no **"},
	{"try:\n\tn++", "no exceptions"},
	{`raise ValueError("no")`, "no raise"},
	{"assert n == 3", "no assert"},
	{"del counts[3]", "delete(counts, 3)"},
	{`print "a"`, "fmt.Println"},
	{"^import math", "leave this line out"},
	{"import math", "leave this line out"},
	{"^from math import sqrt", "math.Sqrt"},
	{"^import random", "rand.IntN"},
	{"^import numpy as np", "none of Python's"},
	{"use(n // 2)", "n / 2 already drops"},
	{"if hits // trials > 1 {\n}", "hits / trials already drops"},
	{"m := 2\nk := n // m\nuse(k)", "n / m already drops"},

	{"dist = map[Square]int{}\nuse(dist)", "write: dist := …"},
	{"a, b = 1, 2\nuse(a, b)", "write: a, b := …"},
	{"for i = range 3 {\n\tuse(i)\n}", ":= in place of ="},
	{"if done {\n\tm = 1\n} else {\n\tm = 2\n}\nuse(m)", "as in var m int"},
	{"if done {\n\tm := 1.5\n}\nuse(m)", "as in var m float64"},
	{"m := 1\nm := 2\nuse(m)", "write: m = …"},
	{"best := 0\nif done {\n\tbest := 1\n}\nuse(best)", "a second best"},
	{"m := 1", "use m, as in fmt.Println(m)"},
	{"for i, w := range walls {\n\tuse(w)\n}", "_ in place of i"},
	{"for i := range trials {\n}", "for range trials {"},
	{"for w := range walls {\n\tvisit(w)\n}", "for _, w := range walls {"},
	{"for w := range walls {\n\tseen[w] = true\n}", "for _, w := range walls {"},
	{"for w := range walls {\n\tuse(w.X)\n}", "for _, w := range walls {"},
	{"for w := range walls {\n\tuse(s == w)\n}", "for _, w := range walls {"},
	{"for x := range probs {\n\tp += x\n}", "for _, x := range probs {"},
	{"for w := range strings.Fields(word) {\n\tuse(len(w))\n}", "range strings.Fields(word) {"},
	{"use(1 + s.X**2)", "s.X*s.X"},
	{"use(3 * p ** n)", "math.Pow(p, float64(n))"},
	{"use(p^2)", "^ is not a power"},
	{"done = True", "true in lower case"},
	{"use(False, None)", "false in lower ++ nil"},
	{"if done {\n\tpass\n}", "no pass"},
	{"var x float\nuse(x)", "float64"},
	{"^func f(a str) {}", "called string"},
	{"use(str(n), float(n))", "fmt.Sprint(n) ++ float64(n)"},
	{"use(abs(n), sum(xs))", "max(x, -x) ++ range xs"},
	{"use(round(p), sorted(xs), set())", "math.Round ++ slices.Sort ++ use a map"},
	{"for i, w := range enumerate(walls) {\n\tuse(i, w)\n}", "range walls {"},
	{"use(max(xs))", "slices.Max(xs)"},
	{"use(math.sqrt(p))", "math.Sqrt"},
	{"use(math.floor(p), math.pi)", "math.Floor ++ math.Pi"},
	{"fmt.println(p)", "fmt.Println"},
	{"use(random.random())", "rand.Float64()"},
	{"visit(Square(1, 2))", "Square{1, 2}"},
	{"use(s[0])", "s.X and s.Y"},
	{"x, y := s\nuse(x, y)", "unpacks no struct"},
	{"if Square{1, 2} in walls {\n}", "slices.Contains(walls, Square{1, 2})"},
	{"xs.append(4)", "xs = append(xs, 4)"},
	{"append(xs, 4)", "xs = append(xs, …)"},
	{"use(xs.len(), word.length)", "len(xs) ++ len(word)"},
	{"use(q.pop(0))", "q = q[1:]"},
	{"seen.add(s)", "seen[s] = true"},
	{"use(counts.get(1, 0))", "counts[key]"},
	{"use(word.upper())", "strings.ToUpper(word)"},
	{"use(xs[-1])", "xs[len(xs)-1]"},
	{"use(xs[:-2])", "len(xs)-2 in place of -2"},
	{"use(xs + xs)", "slices.Concat"},
	{"use(walls == q)", "slices.Equal(walls, q)"},
	{"use(n * p)", "write float64(n)"},
	{"use(1 + p / trials)", "write float64(trials)"},
	{"use(hits / trials * p)", "before any division"},
	{"total := 0\ntotal += p\nuse(total)", "x := 0.0"},
	{"use(n * 0.5)", "0.5 meets a whole number"},
	{"^func f() float64 {\n\treturn hits / trials\n}", "before any division"},
	{"n = math.Floor(p)", "int(math.Floor(p))"},
	{"use(p % 2)", "math.Mod"},
	{"use(0 < n < 9)", "0 < n && n < 9"},
	{`use("moves: " + n)`, "fmt.Sprint(n)"},
	{`use("-" * n)`, `strings.Repeat("-", n)`},
	{`use("%d moves" % n)`, `fmt.Sprintf("%d moves", n)`},
	{"use(int(word))", "strconv.Atoi(word)"},
	{"for q {\n}", "len(q) > 0"},
	{"if !q {\n}", "len(q) == 0"},
	{"if n % 2 {\n}", "n % 2 != 0"},
	{"print(s)", "fmt.Println"},
	{"^func f() int {\n\tif done {\n\t\treturn 1\n\t}\n}", "must end in a return"},
	{"^func f() {\n\treturn 1\n}", "names the type after"},
	{"^func f() int {\n\treturn 1, 2\n}", "several results"},
}

func TestHabitsOfPythonGetTheirHints(t *testing.T) {
	t.Parallel()
	k := newCompiler(t)
	for _, c := range habitsOfPython {
		if _, _, err := k.build(t, c[0]); err == nil {
			t.Errorf("%q compiles", c[0])
		} else {
			checkHints(t, c[0], err.Error(), c[1])
		}
	}
}

func TestOtherMistakesGetNoHint(t *testing.T) {
	t.Parallel()
	k := newCompiler(t)
	for _, source := range []string{
		`use("while n in xs: # and 'so' on" n)`,
		"use(n n) // for w in walls:",
		"use(n // the number of moves (so far)\n)",
		"in := 1 +* ;",
		"var in, and, or int = 1 2",
		"while := 1 2",
		"if n > 0\n{\n}",
		"if n = 1 {\n}",
		"for i := 0; i < n {\n}",
		"use(xs[1:2:], '\\n', 'é')",
		"switch n {\ncase 1 2:\n}",
		"ys := []int{1, 2\n}",
		"ys := [2]int{1 2}",
		"use(Square{X: 1 Y: 2})",
		"use(half(1, 2))",
		"use(nope)",
		"nope += 1",
		"nope = nope + 1",
		"use(sum + 1, str, abs)",
		"use(s.append, s.x)",
		"use(xs.nope())",
		"use(float64(1, 2))",
		"a, b := n\nuse(a, b)",
		"use(math.Nope, math.nope)",
		"use(n * *n)",
		"use(*n)",
		"use(xs[word])",
		"use(make([]int, -1))",
		"use(word == n)",
		"use(done + 1)",
		"if s {\n}",
		"for i := range n {\n\tvisit(i)\n}",
		"for k := range counts {\n\tvisit(k)\n}",
		"for i := range xs {\n\tvisit(i)\n}",
		"for i := range walls {\n\tuse(walls[i])\n\tvisit(i)\n}",
		"for i := range walls {\n\tword = i\n}",
		"for i, w := range walls {\n\tvisit(i)\n\tuse(w)\n}",
		"for w := range walls {\n\tuse(w)\n\tvisit(n)\n}",
		"^func f(Sqare) {}",
		"^func f(a sqare) {}",
	} {
		if _, _, err := k.build(t, source); err == nil {
			t.Errorf("%q compiles", source)
		} else {
			checkHints(t, source, err.Error(), "")
		}
	}
}

func TestHintsForAFailedCheck(t *testing.T) {
	t.Parallel()
	k := newCompiler(t)
	for _, c := range [][2]string{
		{"use(s.X^2 + s.Y^2)", "line 2: ^ is exclusive or in Go, not a power; for a square, write: s.X*s.X ++ s.Y*s.Y"},
		{"use(2^n)", "math.Pow(2, float64(n))"},
		{"use(float64(hits / trials))", "float64(hits) / float64(trials)"},
		{"use(float64(100 * hits / len(xs)))", "float64(100 * hits) / float64(len(xs))"},
		{"share := hits / trials\nuse(float64(share))", "line 2: hits / trials divides"},
		{"use(math.Pow(p, 3/2))", "3.0 / 2"},
		{"use(half(7 / 2))", "7.0 / 2"},
		{"use(p * (7 / 2))", "7.0 / 2"},
		{"use(1 / 6)", "1.0 / 6"},
		{"func f() float64 {\n\treturn 336 / 5\n}\n%%\nuse(f)", "line 2: 336 / 5"},
		{"func g(a, b int) float64 { return float64(a / b) }\nfunc f() { g(1, 2) }\n%%\nuse(f)", "line 1: a / b"},
		{"for x := range xs {\n\tn += x\n}", "for _, x := range xs {"},
		{"for x := range xs {\n\tcounts[x]++\n}", "for _, x := range xs {"},
		{"m := n // 2\nuse(m)", "n / 2 already"},

		{"func unreached() int { return n ^ 2 }\n%%\nuse(n)", ""},
		{"use(n ^ 1, n ^ (n >> 3), n ^ 0xff, ^n)", ""},
		{"use(hits / trials, xs[n/2], float64(xs[n/2]), float64(n / 2 % 2))", ""},
		{"use(float64(hits) / float64(trials), p / 2, 1 / p, 1.0 / 6, half(6 / 3), float64(p / 2))", ""},
		{"use(p * 7 / 2, float64(math.Pi / 2), float64(math.Sqrt(2) / 2))", ""},
		{"hits, trials := 1.0, 2.0\nuse(float64(hits / trials))", ""},
		{"middle := n / 2\nuse(float64(xs[middle]))", ""},
		{"for i := range xs {\n\tn += i\n}", ""},
		{"for turn := range xs {\n\tp += probs[turn]\n}", ""},
		{"for x := range counts {\n\tn += x\n}", ""},
		{"m := n * n // 9\nk := n // moves\nuse(m, k)", ""},
	} {
		s, cell, err := k.build(t, c[0])
		if err != nil {
			t.Fatal(err)
		}
		checkHints(t, c[0], s.Hints(cell, Ran{Stdout: "Not yet: no.\n"}), c[1])
		checkHints(t, c[0]+" when right", s.Hints(cell, Ran{Stdout: "Correct.\n"}), "")
		checkHints(t, c[0]+" as a starter", s.Hints(cell, Ran{Stdout: "Not yet: no.\n", Given: given(cell.Source())}), "")
	}
}

func TestHintsNameAnEarlierCell(t *testing.T) {
	s := NewSession(standard)
	const mix = "func mix(a, b int) int { return a ^ b }"
	cells := addAll(s, mix, "\nfunc square(n int) int { return n ^ 2 }", "%%\ncheck(mix, square)")
	for _, c := range cells {
		s.Remember(c)
	}
	checkHints(t, "a helper", s.Hints(cells[2], Ran{Stdout: "Not yet: no.", Given: given(mix)}), "cell 2, line 2: ^ is")
}

// FuzzHints checks that no code, and no complaint at any place in it, makes a hint panic.
func FuzzHints(f *testing.F) {
	complaints := []string{
		"undefined: m", "declared and not used: m", "cannot indirect 2", "no new variables on left side of :=",
		"cannot use w (variable of type int) as Square value", "index -1 must not be negative", "non-boolean condition in if statement",
		"invalid operation: n * p (mismatched types int and float64)", "invalid operation: 0 < n < 9 (mismatched types untyped bool and int)",
		"label m defined and not used", "xs.pop undefined (type []int has no field or method pop)", "invalid argument: xs (variable of type []int) cannot be ordered",
	}
	for i, c := range habitsOfPython {
		f.Add("%%\n"+c[0], uint8(i))
	}
	f.Add("type T T\nvar a, b = b, a\nfunc f(x ...T) (float64, int) { a = 1, 7/2; return a/b, a^b, 7/2 }\n%%\nprint(f, a)", uint8(0))
	f.Fuzz(func(t *testing.T, source string, which uint8) {
		s := NewSession(standard)
		c := s.Add(1, source)
		s.Remember(c)
		program := s.program(c)
		for i, line := range c.lines {
			for column := range min(len(line), 80) {
				if hint := program.Compile(1, i+1, column+1, complaints[int(which)%len(complaints)]); strings.Contains(hint, "\n") {
					t.Errorf("a hint has several lines: %q", hint)
				}
			}
		}
		if text := s.Hints(c, Ran{Stdout: "Correct.\n"}); text != "" {
			t.Errorf("a right answer gets %q", text)
		}
		s.Hints(c, Ran{Stdout: notYet, Stderr: "[1/1]0x1234"})
	})
}
