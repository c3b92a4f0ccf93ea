package live_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dop251/goja"

	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/notebook"
)

// A page calls functions of the page's script.
type page struct {
	t  testing.TB
	vm *goja.Runtime
}

func newPage(t testing.TB) page {
	p := page{t, goja.New()}
	for _, module := range []string{"match", "code", "check", "number", "question"} {
		script, err := bundle.Script(os.DirFS("browser"), module+".js", bundle.Options{Global: module})
		if err == nil {
			_, err = p.vm.RunString(script)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// call decodes into result what a JavaScript function returns.
func (p page) call(result any, function string, args ...any) {
	p.t.Helper()
	list, _ := json.Marshal(args)
	value, err := p.vm.RunString(fmt.Sprintf("JSON.stringify((%s)(...%s))", function, list))
	if err == nil {
		err = json.Unmarshal([]byte(value.String()), result)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// A text is a cell's id and source.
type text [2]string

// marksIn is a JavaScript function from texts to marks.
const marksIn = `((cells) => cells.map((c) => match.markOf(...c)))`

// match returns for each cell of from the index of its partner in to, or -1.
func (p page) match(from, to []text) (partners []int) {
	p.t.Helper()
	p.call(&partners, `(a, b) => match.match(`+marksIn+`(a), `+marksIn+`(b))`, from, to)
	return partners
}

func TestCells(t *testing.T) {
	p := newPage(t)
	for name, c := range map[string]struct {
		from, to []text
		want     []int
	}{
		"the id comes first":       {[]text{{"a", "var x int"}}, []text{{"", "var x int"}, {"a", "var y int"}}, []int{1}},
		"comments and layout":      {[]text{{"a", "%%\nf(1) // one"}}, []text{{"", "%%\nf(2)"}, {"b", "// One.\n%%\nf( 1 )\n"}}, []int{1}},
		"a comment within a text":  {[]text{{"", "%%\nf(`//a`)"}}, []text{{"", "%%\nf(`//b`)"}}, []int{-1}},
		"names, in unsound code":   {[]text{{"", "func f() { if {"}}, []text{{"", "func g() {}"}, {"", "func f(n int) {}"}}, []int{1}},
		"the most names in common": {[]text{{"", "var n int"}, {"", "var n, m int"}}, []text{{"", "var m, n = 1, 2"}}, []int{-1, 0}},
		"names inside main":        {[]text{{"", "%%\nvar n = 1"}}, []text{{"", "%%\nvar n = 2"}}, []int{-1}},
		"twins in order":           {[]text{{"", "var n = 1"}, {"", "var n = 2"}}, []text{{"", "var n = 3"}, {"", "var n = 4"}}, []int{0, 1}},
		"the twin below":           {[]text{{"a", ""}, {"", "var n = 1"}}, []text{{"", "var n = 3"}, {"a", ""}, {"", "var n = 4"}}, []int{1, 2}},
	} {
		if got := p.match(c.from, c.to); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// lessons returns the code cells of each built-in lesson.
func lessons(t testing.TB) (all [][]text) {
	paths, _ := filepath.Glob("../../notebooks/0*")
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		var cells []text
		for _, c := range nb.Cells {
			if c.Type == notebook.Code {
				cells = append(cells, text{c.ID, c.Source})
			}
		}
		all = append(all, cells)
	}
	if len(all) < 2 {
		t.Fatal("the lessons are not there")
	}
	return all
}

const awkward = "%env A 1\nimport \"fmt\"\nconst (\n\ta, b = iota, 1 +\n\t\tlater\n\tc, _\n)\ntype (\n\tpair[K, V any] struct{ k K\n v V }\n)\n" +
	"var é, s = '}', `\n%%\nfunc no() {}`; var t = \"\\\"{\" /* {\n*/\nfunc (p *pair[K, V]) get() {}\nfunc (pair[K, V]) put() {}\nfunc init() {}\n%%\nvar local int"

func TestNamesAreThoseOfGosParser(t *testing.T) {
	p := newPage(t)
	for _, c := range append(slices.Concat(lessons(t)...), text{"", awkward}) {
		code, err := declarations.Parse(1, dialect.Declarations(c[1]))
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		for _, d := range code.Decls {
			if want = append(want, d.Names...); d.Kind == declarations.Func && strings.Contains(d.Keys[0], ".") {
				want = append(want, d.Keys[0])
			}
		}
		var got []string
		if p.call(&got, "code.declaredNames", c[1]); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", c[1], got, want)
		}
	}
}

// An author rewords, adds and moves cells. Each that stays is found, with or without ids.
func TestCellsOutliveNewEditions(t *testing.T) {
	p, rng := newPage(t), rand.New(rand.NewPCG(1, 2))
	for range 30 {
		var old, next []text
		var want []int
		order := rng.Perm(8)
		for i, at := range order {
			source := fmt.Sprintf("func f%d() {}\n%%%%\nf%[1]d()", i)
			if rng.IntN(3) == 0 {
				source = fmt.Sprintf("%%%%\nprintln(%d)", i)
			}
			old = append(old, text{[]string{"", fmt.Sprint("id", i)}[rng.IntN(2)], source})
			want = append(want, 2*at)
		}
		for at := range order {
			c := old[slices.Index(order, at)]
			c[1] = strings.Replace("// Reworded.\n"+c[1], "() {}", []string{"() {}", "(n ...int) {}"}[rng.IntN(2)], 1)
			next = append(next, text{[]string{c[0], "", "other"}[rng.IntN(3)], c[1]}, text{"", fmt.Sprintf("var added%d int", at)})
		}
		if got := p.match(old, next); !slices.Equal(got, want) {
			t.Fatalf("from %q to %q: got %v, want %v", old, next, got, want)
		}
	}
}

func TestNonsenseMatchesItself(t *testing.T) {
	if testing.Short() {
		t.Skip("interprets the script on 400 generated notebooks")
	}
	p, rng := newPage(t), rand.New(rand.NewPCG(3, 4))
	pieces := strings.Split("func |var |type |const (|a|b|é|𝑥|,|(|)|[|{|}|;|\n|\n|\nvar a\n|\nvar b, c\n|\n%%|\n%main|\n!|//|/*|*/|`|\"|'|\\|\r| ", "|")
	cells := func() []text {
		all := make([]text, 1+rng.IntN(4))
		for i := range all {
			all[i][0] = []string{"", "", "x", "y"}[rng.IntN(4)]
			for range rng.IntN(12) {
				all[i][1] += pieces[rng.IntN(len(pieces))]
			}
			p.checkSplit(all[i][1])
		}
		return all
	}
	for range 400 {
		all := cells()
		if partners := p.match(all, all); slices.Contains(partners, -1) || len(slices.Compact(slices.Sorted(slices.Values(partners)))) != len(all) {
			t.Errorf("%q: got %v, want a partner of its own for each", all, partners)
		}
	}
}

// checkSplit fails if cutting a text into statements loses or changes any of its code.
func (p page) checkSplit(source string) {
	p.t.Helper()
	var got [2]string
	p.call(&got, `(s) => [s, code.splitStatements(s).join("\n")].map(code.plainCode)`, source)
	if got[0] != got[1] {
		p.t.Errorf("%q has the code %q, and its statements %q", source, got[0], got[1])
	}
}

func FuzzStatementsKeepTheCode(f *testing.F) {
	f.Add(awkward)
	p := newPage(f)
	f.Fuzz(func(t *testing.T, source string) {
		if utf8.ValidString(source) {
			page{t, p.vm}.checkSplit(source)
		}
	})
}

func TestOnlyCodeShowsTheSameNotebook(t *testing.T) {
	week := func(n string) []text {
		return []text{{"a", "const size = 8"}, {"b", "func answer() int { return 0 }\n%%\ncheck(" + n + ")"}}
	}
	var same bool
	if newPage(t).call(&same, `(a, b) => match.sameNotebook(`+marksIn+`(a), `+marksIn+`(b))`, week("1"), week("2")); same {
		t.Error("shared ids and names made two notebooks one")
	}
}

func TestThePublishedCheckRuns(t *testing.T) {
	const (
		check  = "exercise.Check(func() error {\n\treturn want(n, 64)\n})"
		empty  = "exercise.Check(func() error { return nil })"
		below  = "%%\n// Count.\nn := 0\n" + check
		inside = "%%\nexercise.Check(func() error {\n\t// YOUR CODE HERE\n\treturn want(n, 64)\n})"
		none   = "no check"
	)
	setUp := func(statements string) string { return "%%\n{\n" + statements + "\n}" + below[len("%%"):] }
	p := newPage(t)
	for name, c := range map[string]struct{ published, source, want string }{
		"an answer above":          {"var n = 0\n%%\n" + check, "var n = 64\n%%\n// Mine.\n" + check, ""},
		"the check's own set-up":   {"var m int\n" + below, "var m int\n%%\nn := 64\n" + check, setUp("n := 64\n_ = n")},
		"the reader's set-up":      {"var m int\n" + below, "var m int\n%%\nfill()\nn := 0\n" + check + "\nspoil()", setUp("fill()")},
		"a copy of a local":        {"var m int\n" + below, "var m int\n%%\nn := 0\nn = 64\n" + check, setUp("n := 0\nn = 64\n_ = n")},
		"a shadowed name":          {"var m int\n" + below, "var m int\n%%\nvar want, _ = f, 1\nn := 0\n" + check, setUp("var want, _ = f, 1\n_ = want")},
		"set-up, another check":    {"var m int\n" + below, "var m int\n%%\nfill()\n" + empty, setUp("fill()")},
		"set-up, and no check":     {"var m int\n" + below, "var m int\n%%\nspoil()", below},
		"set-up in a main":         {"var m int\n" + below, "var m int\nfunc main() {\nfill()\n" + check + "\n}", setUp("fill()")},
		"an answer below":          {below, "%%\nn := 0\nfor i := 0; i < 64; i++ {\n\tn++\n}\nn--\n" + check, ""},
		"another check":            {below, "%%\nn := 1\n" + empty, "%%\nn := 1\n" + check},
		"a check that never runs":  {below, "%%\nif false {\n" + check + "\n}\n" + empty, "%%\n" + check},
		"a check in a comment":     {below, "%%\n" + empty + "\n/*\n" + check + "*/", "%%\n" + check},
		"one check of two":         {below + "\nexercise.Patient(1)", below, "%%\n// Count.\nn := 0\n" + check + "\nexercise.Patient(1)"},
		"a helper's check":         {"%%\nn := 0\nverify(n)", "%%\nn := 1\n" + empty, "%%\nn := 1\nverify(n)"},
		"the answer as argument":   {"%%\nexercise.Patient(0)", "%%\nexercise.Patient(0.5)", ""},
		"another ready check":      {"%%\nexercise.Patient(0)", "%%\nexercise.InsideCircle(0.5)", "%%\nexercise.Patient(0)"},
		"a prompt in the check":    {inside, strings.Replace(inside, "// YOUR CODE HERE", "n := 64", 1), ""},
		"that check, emptied":      {inside, "%%\n" + empty, inside},
		"a function main":          {"var n int\nfunc main() { verify(n) }", "var n int\n%%\n" + empty, "func main() { verify(n) }"},
		"nothing published to run": {"var n int", "var n int\n%%\n" + empty, none},
	} {
		var got string
		if p.call(&got, `(a, b, none) => check.missingCheck(a, b) ?? none`, c.published, c.source, none); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoTwoLessonsAreOneNotebook(t *testing.T) {
	if testing.Short() {
		t.Skip("interprets the script on every pair of lessons")
	}
	p, all := newPage(t), lessons(t)
	var same [][]bool
	p.call(&same, `(all) => all.map(`+marksIn+`).map((a, _, marks) => marks.map((b) => match.sameNotebook(a, b)))`, all)
	for i := range all {
		for j := range all {
			if same[i][j] != (i == j) {
				t.Errorf("lessons %d and %d: the same notebook: %t", i+1, j+1, same[i][j])
			}
		}
	}
}

func TestWhereAnAnswerGoes(t *testing.T) {
	p := newPage(t)
	for _, marked := range []string{
		"func f() int {\n\t|// YOUR CODE HERE|\n\treturn 0\n}\n%%\ncheck(f)",
		"func f() int {\n\treturn 1| // too few\n}\n\n%%\ncheck(f)",
		"func f() int { return 1| }\n%%\ncheck(f)",
		"const chance = 0.5|\n%%\ncheck(chance)",
		"%%\ncheck(1)|",
	} {
		var got [2]int
		want := [2]int{strings.Index(marked, "|"), strings.LastIndex(marked, "|") - strings.Count(marked, "|") + 1}
		if p.call(&got, "code.answerRange", strings.ReplaceAll(marked, "|", "")); got != want {
			t.Errorf("%q: got %d", marked, got)
		}
	}
}
