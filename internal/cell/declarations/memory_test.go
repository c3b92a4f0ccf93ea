package declarations

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

func apply(t *testing.T, m *Memory, source string) *Change {
	t.Helper()
	code, err := Parse(1, source)
	if err != nil {
		t.Fatal(err)
	}
	return m.Apply(code)
}

func keys(m *Memory) string {
	var all []string
	for _, d := range m.Decls() {
		all = append(all, strings.Join(d.Keys, "+"))
	}
	return strings.Join(all, " ")
}

var replacements = []struct{ first, second, want string }{
	{"func f() {}; func g() {}; func main() {}", "func f() {}", "g f"},
	{"type f int", "func f() {}", "f f"},
	{"type T int; func (T) M() {}; func (T) N() {}", "type T bool; func (*T) N() {}", "T.M T T.N"},
	{"func (A[T]) M() {}", "func (B[K, V]) M() {}", "A.M B.M"},
	{"const (A = iota; B); var x int", "const A = 1", "x A"},
	{"const (A = iota; B)", "const B = 1", "A B"},
	{"const (_ = iota; A; _)", "const (_ = iota; B; _)", "A B"},
	{"var a, _, c = f()", "var c = 1", "c"},
	{"var a, b = 1, 2", "var a = 3", "b a"},
	{`import ("math/rand"; _ "image/png")`, `import ("math/rand/v2"; _ "image/gif")`, "_~image/png rand _~image/gif"},
	{"func init() {}; func init_a() {}", "func init() {}; func init() {}", "init_a init"},
}

func TestApplyAndUndo(t *testing.T) {
	for _, c := range replacements {
		m := New()
		apply(t, m, c.first)
		before := m.Source(nil)
		change := apply(t, m, c.second)
		if got := keys(m); got != c.want {
			t.Errorf("%q then %q: got %q, want %q", c.first, c.second, got, c.want)
		}
		if m.Undo(change); m.Source(nil) != before {
			t.Errorf("%q then undoing %q left\n%s", c.first, c.second, m.Source(nil))
		}
	}
}

func TestJoin(t *testing.T) {
	const first = "type T struct{ x int }; var p *T; const n = 2; func main() { println(max(n, 1)) }"
	for second, want := range map[string]bool{
		"func f() { p.x++ }; func main() { f() }":          true,
		"type U int; func (U) M() {}":                      true,
		"var a, b = []T{{x: -n / 2}}, func() { panic(1) }": true,
		"var a = float64(len(\"x\")) * math.Pi":            true,
		"var a = f()":                                      false,
		"var a = p.x":                                      false,
		"var a = *p":                                       false,
		"var z int; var a = 1 / z":                         false,
		"var c chan int; var a = <-c":                      false,
		"func len(int) int; var a = len(1)":                false,
		"func init() {}":                                   false,
		"const n = 3":                                      false,
		"func (T) M() {}":                                  false,
		"func max() {}":                                    false,
		"func main() { main() }":                           false,
	} {
		m := New()
		code := apply(t, m, first).Code
		p := m.Program(code, nil)
		if got := p.Join(apply(t, m, second), nil); got != want {
			t.Errorf("%q: joined %v, want %v", second, got, want)
		}
	}
}

// FuzzCompose checks that whatever two cells parse compose into Go that parses.
func FuzzCompose(f *testing.F) {
	for _, c := range replacements {
		f.Add(c.first, c.second)
	}
	f.Add("// doc\nvar (\n/* a */ a, b []int = nil, []int{\n1,\n} // c\n)", "type (A = int; B[T any] struct{})\nfunc main() { x := 1 }")
	f.Fuzz(func(t *testing.T, first, second string) {
		m := New()
		for i, source := range []string{first, second} {
			code, err := Parse(i+1, source+"\n")
			if err != nil {
				continue
			}
			m.Apply(code)
			var packages []Package
			for _, d := range m.Imports() {
				packages = append(packages, Package{Name: d.Keys[0], Path: d.Path, Decl: d})
			}
			program := m.Program(code, packages).Source()
			if _, err := parser.ParseFile(token.NewFileSet(), "", program, 0); err != nil {
				t.Fatalf("%v in\n%s", err, program)
			}
		}
	})
}
