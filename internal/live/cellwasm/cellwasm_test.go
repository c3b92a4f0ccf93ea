package cellwasm

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell"
)

var catalog = Catalog{
	Index:     cell.Index{{Path: "flag", Name: "flag"}, {Path: "fmt", Name: "fmt"}, {Path: "math", Name: "math"}, {Path: "net/http", Name: "http"}},
	Available: []string{"flag", "fmt", "math"},
}

// cells numbers the sources 10, 20 and so on, so that a serial number cannot pass for one.
func cells(sources ...string) []Cell {
	all := make([]Cell, len(sources))
	for i, source := range sources {
		all[i] = Cell{10 * (i + 1), source}
	}
	return all
}

func TestDigestsFollowWhatACellUses(t *testing.T) {
	sources := []string{
		"const rate = 2",
		"type T int\nfunc scale(n int) int { return rate * n }",
		"func (T) String() string { return \"t\" }",
		"%%\nfmt.Println(scale(1))",
		"%%\nfmt.Println(T(1))",
		"%%\nfmt.Println(1)",
	}
	before := Digests(cells(sources...))
	for _, c := range []struct {
		cell    int
		source  string
		changed []int
	}{
		{0, "const rate = 3", []int{0, 1, 3}},
		{0, "const rate = 2\nconst other = 1", []int{0}},
		{2, "func (T) String() string { return \"u\" }", []int{2, 4}},
		{2, sources[2] + "\nfunc init() { println() }", []int{2, 3, 4, 5}},
		{3, "%env A b\n" + sources[3], []int{3, 4, 5}},
	} {
		edited := slices.Clone(sources)
		edited[c.cell] = c.source
		var changed []int
		for i, digest := range Digests(cells(edited...)) {
			if digest != before[i] {
				changed = append(changed, i)
			}
		}
		if !slices.Equal(changed, c.changed) {
			t.Errorf("%q changes %v, want %v", c.source, changed, c.changed)
		}
	}
	if moved := Digests(cells(append([]string{"var unused int"}, sources...)...)); !slices.Equal(moved[1:], before) {
		t.Error("a cell above, which none uses, changes the digests")
	}
}

func TestProgram(t *testing.T) {
	asked := cells("!go work init\n%env A b", "func two() float64 { return math.Sqrt(4) }", "%env C=d\n%% -n 3\nfmt.Println(two())")
	reply, err := Answer(Request{Ask: "program", Cells: asked, Catalog: catalog})
	if err != nil || reply.Failure != nil {
		t.Fatal(err, reply.Failure)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", reply.Source, 0)
	if err != nil || len(file.Imports) != 3 {
		t.Errorf("want a program with three imports: %v\n%s", err, reply.Source)
	}
	if !slices.Equal(reply.Args, []string{"-n", "3"}) || reply.Env["A"] != "b" || reply.Env["C"] != "d" || reply.Stdout != "Set: C=\"d\"\n" {
		t.Errorf("got %+v, and %q", reply.Start, reply.Stdout)
	}
	if want := Digests(asked)[2]; reply.Digest != want {
		t.Errorf("the program's digest is %s, and the list's %s", reply.Digest, want)
	}
}

func TestFailures(t *testing.T) {
	const above = "func f() { panic(1) }"
	for _, c := range []struct {
		source  string
		request Request
		want    string
	}{
		{"%%\nhttp.Get(\"\")", Request{Ask: "program"}, "this cell: package net/http is not available in this page"},
		{"%test\nfunc TestA() {}", Request{Ask: "program"}, "this cell: %test needs the go command"},
		{"%cd /", Request{Ask: "program"}, "line 1: %cd does not work in a browser"},
		{"%%\ng()", Request{Ask: "compile", Complaints: []string{"/notebook/cell-2.go:2:1: undefined: g\n"}}, "line 2: undefined: g"},
		{"%%\nf()", Request{Ask: "exit", Status: 3}, "this cell: exit status 3"},
		{"%%\nf()", Request{Ask: "exit", Status: 2, Stderr: "panic: 1\n\ngoroutine 1 [running]:\nmain.f()\n\t/notebook/cell-1.go:1 +0x1\n"},
			"this cell failed: cell 10, line 1: panic: 1"},
	} {
		c.request.Cells, c.request.Catalog = cells(above, c.source), catalog
		reply, err := Answer(c.request)
		if err != nil || reply.Failure == nil || !strings.HasPrefix(reply.Failure.Traceback[0], c.want) {
			t.Errorf("%q: %v, %+v; want %q", c.source, err, reply.Failure, c.want)
		}
	}
	if _, err := Answer(Request{Ask: "program"}); err == nil {
		t.Error("a request without cells was answered")
	}
}

func TestUnusedDotImportIsDropped(t *testing.T) {
	reply, _ := Answer(Request{
		Ask: "compile", Cells: cells("import . \"math\"\n%%\nprintln()"), Catalog: catalog,
		Complaints: []string{"/notebook/cell-1.go:1:8: \"math\" imported and not used\n"},
	})
	if reply.Failure != nil || reply.Source == "" || strings.Contains(reply.Source, "math") {
		t.Errorf("got %+v:\n%s", reply.Failure, reply.Source)
	}
}
