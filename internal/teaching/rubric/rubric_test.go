package rubric

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/student/withhold"
)

// notebookOf makes a notebook of code cells. A first line such as "#a b" gives a cell's tags.
func notebookOf(cells ...string) *notebook.Notebook {
	nb := &notebook.Notebook{Path: "n.ipynb"}
	for _, source := range cells {
		var tags []any
		if strings.HasPrefix(source, "#") {
			first, rest, _ := strings.Cut(source, "\n")
			for tag := range strings.FieldsSeq(first[1:]) {
				tags = append(tags, tag)
			}
			source = rest
		}
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: source, Metadata: map[string]any{"tags": tags}})
	}
	return nb
}

func read(t testing.TB, cells ...string) *Lesson {
	l, err := Read(notebookOf(cells...))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func lesson(t testing.TB, cells ...string) *Lesson {
	l := read(t, cells...)
	if err := l.Prepare(fakes{}); err != nil {
		t.Fatal(err)
	}
	return l
}

func work(l *Lesson, cells ...string) *Work {
	nb := notebookOf(cells...)
	return &Work{Lesson: l, Notebook: nb, own: readBook(nb)}
}

// units returns those of each exercise's first version.
func units(l *Lesson, cells ...string) (all []*Unit) {
	for _, e := range l.Exercises {
		all = append(all, work(l, cells...).Answer(e).Versions[0].Units...)
	}
	return all
}

// fakes has as much of each package as the tests use.
type fakes struct{}

func (fakes) Import(path string) (*types.Package, error) {
	return typeCheck(path, "package p; var Args []string; const Pi = 3; func Check(any) {}; func Ready(int) {}; func DeepEqual(a, b any) {}; type Stringer interface{ String() string }")
}

func (fakes) Catalog() cell.Catalog {
	return cell.Index{{Path: CheckPackage, Name: "exercise"}, {Path: "reflect", Name: "reflect"}, {Path: "math", Name: "math", Exports: []string{"Pi"}}}
}

func (fakes) Compiles(p Program) bool { return typeCheckProgram(p) == nil }

func (fakes) Withholds(path string) bool { return path == "a/answers" }

func typeCheckProgram(p Program) error {
	teacher, student := p.Sources()
	_, err := typeCheck("main", teacher, student)
	return err
}

func typeCheck(path string, sources ...string) (*types.Package, error) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(fset, "", source, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return (&types.Config{Importer: fakes{}}).Check(path, fset, files, nil)
}

func TestWhatIsAnAnswer(t *testing.T) {
	const check = "\n%%\nexercise.Check(f)"
	for want, cells := range map[string][]string{
		"f [f] 1 1":                {"var cases = 1\nfunc f() {}" + check},
		"f [g f T] 1 2.5":          {"#exercise points:2.5\ntype T int\nfunc g() {}\nfunc f() {}" + check},
		"f [f] 1 1; g [g] 1 1":     {"const f = 1" + check, "func g() {}\nfunc try() { exercise.Check(g) }\n%%\ntry()"},
		"f [f] 3 1":                {"#exercise\nfunc f() {}", check, "func helper() {}" + check, "#solution\nfunc g() {}" + check, "#hidden-check\nfunc h() {}" + check},
		"f [f] 1 0":                {"#points=0\nfunc g() {}\nvar f = 0 +\n// BEGIN SOLUTION\n1 +\n// END SOLUTION\n0" + check},
		"f [f] 1 1; f (2) [f] 1 1": {"#exercise\nfunc f() {}" + check, "#exercise\nfunc f() {}" + check},
		"f [f] 1 1; g [g] 2 1":     {"#exercise\nfunc f() {}", "#exercise\nfunc g() {}\n%%\nexercise.Check(g)", "#hidden-check" + check, "#hidden-check\n%%\nexercise.Check([]any{f, g})"},
		"f [f] 1 2":                {"#points:2\n// BEGIN SOLUTION\nfunc f() { help() }\nfunc help() {}\n// END SOLUTION", "#hidden-check\n%%\nexercise.Check([]any{f, help})"},
		"f [f] 1 3":                {"#points:3\nfunc f() {\n// BEGIN SOLUTION\nf()\n// END SOLUTION\n}\n// BEGIN SOLUTION\nfunc model() {}\n// END SOLUTION" + check},
		"":                         {"#exercise\nfunc f() {}\n%%\nf()", "func g() {}"},
	} {
		var got []string
		for _, e := range read(t, cells...).Exercises {
			got = append(got, fmt.Sprint(e.Name, " ", e.Answers, " ", len(e.Checks), " ", e.Points))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Each case must type-check. The teacher's check holds that the answer is 1, and
// the array's length makes the type checker the judge of that.
func TestNamesMeanWhatEachSideMeant(t *testing.T) {
	l := lesson(t, "const one, turns = 1, 2\ntype row struct{ turns int }\nfunc (r row) get() int { return r.turns }",
		"#exercise\nconst answer = 0\n%%\nexercise.Check([]any{[1]int([max(answer, 0) * one]int{}), row{turns: turns}.get(), map[int]int{turns: 1}})")
	for name, c := range map[string]struct {
		cells []string
		right bool
	}{
		"alone":                 {[]string{"const answer = 1"}, true},
		"the lesson's names":    {[]string{"const answer = turns - one"}, true},
		"names of their own":    {[]string{"const one, max, int, exercise, any = 5, 4, 0, 0, 0\ntype row string", "const answer = one - max + int + exercise + any"}, true},
		"redeclared":            {[]string{"const one = 0.5", "const answer = 2"}, false},
		"as Run All has it":     {[]string{"const n = 7", "const n = 1", "const answer = n", "const n = 2"}, true},
		"out of order":          {[]string{"const answer = n", "const n = 1"}, true},
		"hidden further down":   {[]string{"const answer = max(math.Pi, 0) - 2", "var max, math = `a`, `b`"}, true},
		"imported further down": {[]string{"const answer = math.Pi - 2", "import math `a/b`"}, true},
		"hidden from the check": {[]string{"const answer = n", "const n, max = 1, 0"}, true},
		"starter left":          {[]string{"const answer = 1", "const answer = 0 // to do"}, true},
		"a later experiment":    {[]string{"const answer = 1", "const answer = 2"}, true},
		"a cell that fails":     {[]string{"const n = 1", "const n = 2\nvar x int = ``", "const answer = n"}, true},
		"forgotten":             {[]string{"const max = 1", "%rm max", "const answer = max(0, 1)"}, true},
		"faults elsewhere":      {[]string{"func f( {\nconst answer = 1\nvar x int = ``\n%%\n)"}, true},
		"a constant as key":     {[]string{"const Last = 0\ntype list [1]int", "const answer = len(list{Last: 5})"}, true},
		"imports":               {[]string{"import . `math`\nimport m `math`\nimport `a/b`", "const answer = Pi + m.Pi + math.Pi - 8"}, true},
	} {
		u := units(l, c.cells...)[0]
		if u.Fault != nil {
			t.Errorf("%s: %v", name, u.Fault)
			continue
		}
		teacher, student := Program{u}.Sources()
		if err := typeCheckProgram(Program{u}); (err == nil) != c.right || err != nil && !strings.Contains(err.Error(), "cannot convert") {
			t.Errorf("%s: %v\n%s\n%s", name, err, teacher, student)
		}
	}
}

func TestRefusals(t *testing.T) {
	l := lesson(t, "func f() {}\n%%\nexercise.Check(f)")
	for source, want := range map[string]string{
		"func f() {\n\t_ = reflect.ValueOf(0)\n}":                                      "{1 2 of package reflect",
		"import . `reflect`\nfunc f() { DeepEqual(0, 0) }":                             "",
		"func f() { reflect.DeepEqual(0, 0) }":                                         "",
		"func f() { sendˑ(``) }":                                                       "U+02D1",
		"import `-x`\nimport x `-toolexec=x`\nfunc f() { x.A() }":                      "-toolexec=x cannot be used",
		"import x `example.com/knightbook/knightlib/...`\nfunc f() { x.A() }":          "cannot be used",
		"import x `example.com/knightbook/knightlib/internal/sim`\nfunc f() { x.A() }": "cannot be used",
		"import x `example.com/knightbook/answers`\nfunc f() { x.A() }":                "cannot be used",
		"import x `example.com/knightbook/knightlib`\nfunc f() { g(&(x.A).b[0]) }":     "cannot change x.A",
		"import x `example.com/knightbook/knightlib`\nfunc f() { g(&x.A{}) }":          "",
		"func f() { _ = `" + strings.Repeat("a", maxCode) + "` }":                      "over the limit",
		"func g() {}": "no cell declares f",
	} {
		got := ""
		if fault := units(l, source)[0].Fault; fault != nil {
			got = fmt.Sprint(*fault)
		}
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%.80q: got %q, want %q", source, got, want)
		}
	}
}

func TestSharing(t *testing.T) {
	l := lesson(t, "func f() {}\n%%\nexercise.Check(f)", "func g() {}\n%%\nexercise.Check(g)")
	for want, cells := range map[int][]string{
		1: {"var n = 1\nfunc f() { n++ }\nfunc g() {}"},
		2: {"var n = len(os.Args) / h()\nfunc h() int { return 0 }\nfunc f() { n++ }\nfunc g() {}"},
	} {
		if got := len(Group(units(l, cells...))); got != want {
			t.Errorf("%q makes %d programs", cells, got)
		}
	}
	if got := len(Group(units(l, "const n = 1\nfunc f() { _ = n }", "const n = 2\nfunc g() { _ = n }"))); got != 2 {
		t.Errorf("two meanings of a name make %d programs", got)
	}
	a, b := units(l, "func f() {\n\th() // mine\n}\nfunc h() {}\nfunc g() {}"), units(l, "func g() { h() }", "// h helps.\nfunc h() {}", "\nfunc f() {\n\th() // copied\n}")
	if a[0].Key() != b[0].Key() || a[1].Key() == b[1].Key() {
		t.Error("units must have the same key exactly if they are the same code")
	}
	_, source := Program{a[0]}.Sources()
	if cell, line := b[0].Place(a[0].Find(strings.Replace(source, ".go:1", ".go:2", 1))); cell != 3 || line != 3 {
		t.Errorf("a shared verdict is at cell %d, line %d", cell, line)
	}
}

func TestWhichChecksAreSecret(t *testing.T) {
	l := lesson(t, "func f() {\n// BEGIN SOLUTION\nf()\n// END SOLUTION\n}\n%%\nexercise.Check(f)",
		"%%\nexercise.Check(f)\n// BEGIN HIDDEN CHECK\nf()\n// END HIDDEN CHECK", "#hidden-check\n%%\nexercise.Check(f)",
		"func try() {\n// BEGIN HIDDEN CHECK\nf()\n// END HIDDEN CHECK\n}", "%%\nexercise.Check([]any{f, try})",
		"import key `a/answers`\n%%\nexercise.Check([]any{f, key.Pi})")
	var got []bool
	for _, u := range units(l, "func f() {}") {
		got = append(got, u.Secret)
	}
	// Where a check is partly hidden, what students have of it comes first.
	if fmt.Sprint(got) != "[false false true true false true true]" {
		t.Error(got)
	}
}

func TestAnswersUnderAnotherName(t *testing.T) {
	l := lesson(t, "#exercise\nconst f = 0\n%%\nexercise.Check(f)", "#exercise\nconst g = 0\n%%\nexercise.Check([]int{g})", "#exercise\nconst g = 0\n%%\nexercise.Check([]int{g, g})")
	for i, u := range units(l, "const mine = 1\n%%\nexercise.Check(mine)", "const g = 2", "const g = 3") {
		if u.Fault != nil || len(u.Code) != 1 || !strings.HasSuffix(u.Code[0].Source, fmt.Sprint(i+1)) {
			t.Errorf("exercise %d has %v, %v", i+1, u.Code, u.Fault)
		}
	}
}

// The files in testdata are the code of the student edition of 0.1.0.
func TestLessonsAreRecognised(t *testing.T) {
	read := func(pattern string) (all []*notebook.Notebook) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			nb, err := notebook.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, nb)
		}
		return all
	}
	current, released := read("../../../notebooks/[0-9]*.ipynb"), read("testdata/0*.md")
	var lessons []*Lesson
	for _, nb := range current {
		l, err := Read(nb.Clone())
		_, stripErr := withhold.Strip(nb)
		if err != nil || pointsOf(l) != map[bool]float64{true: 5, false: 4}[nb.Lesson() == 0] || l.Warnings != nil || stripErr != nil {
			t.Fatalf("%s: %+v, %v, %v", nb.Path, l, err, stripErr)
		}
		withhold.DropEmptied(nb)
		lessons = append(lessons, l)
	}
	if len(released) != 6 {
		t.Fatalf("%d released lessons", len(released))
	}
	for _, nb := range append(current, released...) {
		w, err := Recognise(lessons, nb, "")
		if err != nil || w.Lesson.Name[:2] != filepath.Base(nb.Path)[:2] {
			t.Errorf("%s is not recognised: %v", nb.Path, err)
			continue
		}
		for _, e := range w.Lesson.Exercises {
			places := 0
			for number := range w.own.cells {
				if _, ok := w.checks(number, e); ok {
					places++
				}
			}
			if places != 1 && (e.Points > 0 || slices.Contains(current, nb)) { // the released lessons have no warm-up
				t.Errorf("%s: %d cells check %s", nb.Path, places, e.Name)
			}
		}
	}
	for _, nb := range append(read("../extras/notebooks/*.ipynb"), notebookOf(), notebookOf("func reach() {}")) {
		if w, err := Recognise(lessons, nb, ""); err == nil {
			t.Errorf("%s is taken for %s", nb.Path, w.Lesson.Name)
		}
	}
}

func pointsOf(l *Lesson) (sum float64) {
	for _, e := range l.Exercises {
		sum += e.Points
	}
	return sum
}

func FuzzHandIn(f *testing.F) {
	f.Add("type T struct{ a int }\nfunc (t *T) M() {}\nvar _, x = g()\nfunc init() { x++ }\nfunc f() { /* a */ _ = T{a: x} }\n%%\nf()")
	f.Add("import . `math`\nconst (\n\t_ = iota\n\tf\n)\nfunc (")
	f.Add("var n int\nfunc f() { n++ }\nconst g = 1\n%%\nm := 1; n = m\nexercise.Ready(m) // mine\nexercise.Check(f)")
	l := lesson(f, "type T int\nfunc f() {}\n%%\nexercise.Check(f)", "const g = 0\n%%\nexercise.Ready(g)")
	f.Fuzz(func(t *testing.T, source string) {
		for _, u := range units(l, " "+source) {
			if u.Fault != nil {
				continue
			}
			_, student := Program{u}.Sources()
			file, err := parser.ParseFile(token.NewFileSet(), "", student, parser.ParseComments)
			if err != nil {
				t.Fatalf("%v\n%s", err, student)
			}
			for _, group := range file.Comments {
				if text := group.List[0].Text; len(group.List) > 1 || !strings.HasPrefix(text, "//line /part-") {
					t.Errorf("the compiler would see %q", text)
				}
			}
		}
	})
}
