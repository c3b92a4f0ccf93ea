package cell

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var index = Index{
	{Path: "flag", Name: "flag"},
	{Path: "fmt", Name: "fmt"},
	{Path: "math/rand", Name: "rand", Exports: []string{"Float64", "Int", "Intn"}},
	{Path: "math/rand/v2", Name: "rand", Exports: []string{"Float64", "Int", "IntN"}},
	{Path: "crypto/rand", Name: "rand", Exports: []string{"Int", "Reader"}},
}

func addAll(s *Session, sources ...string) (cells []*Cell) {
	for i, source := range sources {
		cells = append(cells, s.Add(i+1, source))
	}
	return cells
}

func TestResolve(t *testing.T) {
	for symbols, want := range map[string]string{
		"Int": "crypto/rand", "Float64": "math/rand/v2", "Float64 Intn": "math/rand", "Nothing": "crypto/rand",
	} {
		if got := Resolve(index, "rand", strings.Fields(symbols)); got != want {
			t.Errorf("rand with %s is %s, want %s", symbols, got, want)
		}
	}
}

func TestShare(t *testing.T) {
	s := NewSession(index)
	cells := addAll(s,
		"const n = 1\n%%\nfmt.Println(n)",
		"func f() int { return n }\n%%\nnot wanted := broken(",
		"func g() int { return n }\n%%\nunwanted()",
		"%%\nfmt.Println(g(), rand.Float64())",
		"const n = 2",
		"%%\nfmt.Println(g())",
		"%rm g\nconst g = 3\n%%\nfmt.Println(g)",
	)
	var got [][]int
	for _, p := range s.Share(cells, func(c *Cell) bool { return slices.Contains([]int{1, 4, 6, 7}, c.Number) }) {
		got = append(got, p.Cells())
		if testing.Short() {
			continue
		}
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "", p.Source(), 0)
		if err == nil {
			_, err = (&types.Config{Importer: importer.Default()}).Check("main", fset, []*ast.File{file}, nil)
		}
		if err != nil {
			t.Errorf("%v in\n%s", err, p.Source())
		}
	}
	if diff := cmp.Diff([][]int{{1, 4}, {6}, {7}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestNeeds(t *testing.T) {
	s := NewSession(index)
	cells := addAll(s,
		"import r \"math/rand\"\nimport \"os\"\ntype T int\nfunc (T) String() string { return name }\nconst name, other = \"t\", 1",
		"func unused() {}\nvar quiet = 1\nvar noisy = r.Int()\nfunc f() T { return 0 }",
		"%%\nquiet := f()\nfmt.Println(quiet)",
	)
	for _, c := range cells {
		s.Remember(c)
	}
	var got []string
	for _, d := range s.Needs(cells[2]) {
		got = append(got, d.Keys[0])
	}
	if want := "r T T.String name noisy f"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestDescribe(t *testing.T) {
	s := NewSession(index)
	cells := addAll(s, "\nconst n = 1", "var n int")
	s.Remember(cells[0])
	err := s.CompileError(cells[1], "# notebook\n/notebook/cell-2.go:1:5: n redeclared in this block\n\t/notebook/cell-1.go:2:7: other declaration of n")
	const want = `a.md:21: n redeclared in this block
	a.md:12: other declaration of n
    var n int
        ^
hint: the const n is remembered from a.md:10; to forget it, put the line %rm n at the top of this cell`
	if diff := cmp.Diff(want, err.Describe(func(cell, line int) string { return fmt.Sprint("a.md:", 10*cell+line) })); diff != "" {
		t.Error(diff)
	}
	if p := err.Places[0]; p.Cell != 2 || p.Line != 1 || p.Column != 5 {
		t.Errorf("the first place is %+v", p)
	}
}

func TestHintsKnowEverySpellingOfMain(t *testing.T) {
	for line, word := range map[string]string{"%%": "%%", "%main": "%main", "//gonb:%% -n 1": "%%", "//gonb:%main": "%main"} {
		s := NewSession(index)
		cells := addAll(s, "func f() {\n"+line+"\nf()", line+"\nfunc g() {}", line+"\nx := 1", "%%\nprintln(x)")
		s.Remember(cells[2])
		for want, err := range map[string]*Error{
			"look for a { or (":                    cells[0].Err,
			"go above the line that holds " + word: cells[1].Err,
			"x was declared below " + word + " in": s.CompileError(cells[3], "/notebook/cell-4.go:2:9: undefined: x"),
		} {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("with %s: no %q in\n%v", line, want, err)
			}
		}
	}
}

func TestExecHasNoBody(t *testing.T) {
	if err := NewSession(index).Add(1, "%exec f\nfunc f( {}").Err; strings.Contains(err.Error(), "hint") {
		t.Error(err)
	}
}

// A page runs this package, and has neither processes nor files. It is compiled
// from the source in the binary, which holds few other packages.
func TestNeedsNoSystem(t *testing.T) {
	cmd := exec.Command("go", "list", "-f", `{{join .Imports "\n"}}`, "./...")
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range strings.Fields(string(out)) {
		if Within(path, "os") || Within(path, "net") || path == "syscall" || !IsStandard(path) && !strings.Contains(path, "/internal/cell") && !strings.HasSuffix(path, "/protocol/display") {
			t.Errorf("package cell imports %s", path)
		}
	}
}

// FuzzSession checks that no cell and no complaint makes a session panic.
func FuzzSession(f *testing.F) {
	f.Add("var x = f()\n%main\nrand.Int()", "/notebook/cell-1.go:9:99: undefined: x")
	f.Add("%exec f", "panic: x\n\ngoroutine 1 [running]:\nmain.init()\n\t/notebook/cell-2.go:1 +0x1")
	f.Fuzz(func(t *testing.T, source, complaint string) {
		s := NewSession(index)
		cells := append(addAll(s, source), s.AddExpression(2, 3, source))
		for _, p := range s.Share(cells, func(*Cell) bool { return true }) {
			if serial := Blame(p, complaint); serial != 1 && serial != 2 {
				t.Errorf("cell %d is blamed for\n%s", serial, p.Source())
			}
		}
		_, exit := s.Exited(cells[0], CrashStatus, complaint)
		if exit.Cell != 1 || s.CompileError(cells[1], complaint).Cell != 2 {
			t.Error("an error names another cell")
		}
	})
}
