package parameters

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func code(source string, tags ...any) notebook.Cell {
	return notebook.Cell{Type: notebook.Code, Source: source, Metadata: map[string]any{"tags": tags}}
}

func book(cells ...notebook.Cell) *notebook.Notebook {
	return &notebook.Notebook{Path: "n.ipynb", Cells: cells}
}

// setX sets the parameter x in a cell.
func setX(source, value string) (string, error) {
	nb := book(code(source, Tag))
	_, err := Set([]*notebook.Notebook{nb}, []Setting{{"x", value}})
	return nb.Cells[0].Source, err
}

func TestSetParameters(t *testing.T) {
	for _, c := range []struct{ source, value, want string }{
		{"var x = 5", "1e7", "var x = 10000000"},
		{"const x = 100_000 // trials", "1e7", "const x = 10_000_000 // trials"},
		{"const x = 1_000", "-100,000", "const x = -100_000"},
		{"var x = 5", "2.5e3", "var x = 2500"},
		{"var x = 5", " 010 ", "var x = 10"},
		{"var x = 5", "0xff", "var x = 255"},
		{"var x = 5", "9007199254740993", "var x = 9007199254740993"},
		{"var x int = 1e5", "7", "var x int = 7"},
		{"var x uint64", "18446744073709551615", "var x uint64 = 18446744073709551615"},
		{"var x = int64(5)", "6", "var x = int64(6)"},
		{"var a, x, b string", "s", `var a, x, b string = "", "s", ""`},
		{"var a, x = 1, 2", "3", "var a, x = 1, 3"},
		{"const (\n\ta = 2\n\tx = a * 3\n)", "1", "const (\n\ta = 2\n\tx = 1\n)"},
		{"const x = 0.5", "1", "const x = 1.0"},
		{"var x float32 = 1", "1e-3", "var x float32 = 0.001"},
		{"var x = true", "False", "var x = false"},
		{"var x = 'a'", "♞", "var x = '♞'"},
		{"var x = `a`", "\"; os.Exit(1) //\n!rm", `var x = "\"; os.Exit(1) //\n!rm"`},
		{`var x = "a"`, "", `var x = ""`},
		{"var x = 2 * time.Second", "1m30s", "var x = 90 * time.Second"},
		{"import \"time\"\nvar x time.Duration", "1.5ms", "import \"time\"\nvar x time.Duration = 1500 * time.Microsecond"},
		{"var x = []int{1}", "[10, 1e3]", "var x = []int{10, 1000}"},
		{"var x []string", `a,"b,c"`, `var x []string = []string{"a", "b,c"}`},
		{"var x = []float64{1}", "", "var x = []float64{}"},
		{"type size int\nvar x = size(8)", "9", "type size int\nvar x = size(9)"},
		{"var x other.Size = 8", "9", "var x other.Size = 9"},
		{"var x int = runtime.NumCPU()", "9", "var x int = 9"},
		{"%env A é\n!echo \\\n var x\nvar x = 1\n%%\nx := 2", "3", "%env A é\n!echo \\\n var x\nvar x = 3\n%%\nx := 2"},
	} {
		if got, err := setX(c.source, c.value); err != nil || got != c.want {
			t.Errorf("%q with %q: got %q, %v; want %q", c.source, c.value, got, err, c.want)
		}
	}
}

func TestRefusedValues(t *testing.T) {
	for _, c := range []struct{ source, value, want string }{
		{"var x, y = 5, true", "1.5", "n.ipynb: cell 1: parameter x: \"1.5\" is not of type int: want a whole number, such as 20, 1e7 or 1_000_000, from -9223372036854775808 to 9223372036854775807\nThe parameters are:\n  n.ipynb: x (int), y (bool)"},
		{"var x = 5", "1+1", "not of type int"},
		{"var x = 5", "1,5", "not of type int"},
		{"var x = 5", "1.000", "not of type int"}, // a thousand, in much of the world
		{"var x = 5", "", "not of type int"},
		{"var x = 5", "1e999999999", "not of type int"},
		{"const x = 5", "1e19", "to 9223372036854775807"},
		{"var x uint8", "256", "from 0 to 255"},
		{"var x int8", "-129", "from -128 to 127"},
		{"var x = 0.5", "NaN", "not of type float64"},
		{"var x = 0.5", "1,500", "not of type float64"},
		{"var x float32", "1e39", "too large"},
		{"var x bool", "maybe", "true or false"},
		{"var x time.Duration", "5", "such as 250ms"},
		{"var x []int", "1,f()", `"f()" is not of type int`},
		{"var x = map[int]int{}", "1", "it is a map[int]int"},
		{"var x = elsewhere()", "1", "declare its type"},
		{"var x, err = strconv.Atoi(`1`)", "1", "declare it by itself"},
		{"const (\nx = iota\ny\n)", "1", "enumeration"},
		{"var y = 1", "1", "no notebook has a parameter \"x\"\nThe parameters are:\n  n.ipynb: y (int)"},
		{"", "1", "There are no parameters"},
		{"\nx := 1", "1", "n.ipynb: cell 1, line 2: a parameters cell holds var and const declarations"},
	} {
		got, err := setX(c.source, c.value)
		if err == nil || !strings.Contains(err.Error(), c.want) || got != c.source {
			t.Errorf("%q with %q: got %q, %v; want the error %q", c.source, c.value, got, err, c.want)
		}
	}
}

func TestSeveralNotebooks(t *testing.T) {
	a := book(code("var n = 1"), code("var n, seed = 1, 1", Tag))
	b := book(code("const seed = 0.5", Tag))
	taken, err := Set([]*notebook.Notebook{a, b}, []Setting{{"n", "bad"}, {"seed", "7"}, {"n", "1e2"}})
	if err != nil {
		t.Fatal(err)
	}
	got := a.Cells[0].Source + "; " + a.Cells[1].Source + "; " + b.Cells[0].Source
	if want := "var n = 1; var n, seed = 100, 7; const seed = 7.0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(taken[0]) != 2 || len(taken[1]) != 1 || taken[1][0] != (Setting{"seed", "7.0"}) {
		t.Errorf("taken: %v", taken)
	}
}

func TestParseSetting(t *testing.T) {
	if s, err := ParseSetting("title=a=b, c"); err != nil || s != (Setting{"title", "a=b, c"}) {
		t.Errorf("got %v, %v", s, err)
	}
	for _, text := range []string{"trials", "=1", "a b=1"} {
		if _, err := ParseSetting(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

// Go's own type checker must find that the value became one constant of the old
// type, and that nothing else was declared.
func FuzzValuesNeverBecomeCode(f *testing.F) {
	for _, seed := range []string{"1e7", "-0.5", "true", "1m", "\"; var y = \"", "1\nfunc init() {}", "`\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		for source, want := range map[string]string{
			"var x = 1_0": "int", "var x = uint8(1)": "uint8", "var x = 0.5": "float64", "var x = float32(1)": "float32",
			`var x = ""`: "string", "var x = true": "bool", "var x = 'x'": "rune", "var x = time.Hour": "time.Duration",
		} {
			got, err := setX(source, value)
			if err != nil {
				continue
			}
			decls, err := parseDeclarations(got)
			if err != nil || len(decls.file.Decls) != 1 || len(decls.file.Decls[0].(*ast.GenDecl).Specs) != 1 {
				t.Fatalf("%q: %v", got, err)
			}
			spec := decls.file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
			result := decls.check().Types[spec.Values[0]]
			if result.Value == nil || types.Default(result.Type).String() != want {
				t.Fatalf("%q is no constant of type %s", got, want)
			}
			if want == "string" && constant.StringVal(result.Value) != value {
				t.Fatalf("%q does not hold %q", got, value)
			}
		}
	})
}

func FuzzCells(f *testing.F) {
	f.Add("%env A b\nvar (\n\tx, y int\n)\n%%\nprint(x)")
	f.Add("type t []t\nconst x, z = iota, len(t{})\nfunc (t) m() {}")
	f.Fuzz(func(t *testing.T, source string) {
		if got, err := setX(source, "1"); err == nil {
			if _, err := parseDeclarations(got); err != nil {
				t.Fatalf("%q no longer parses: %v", got, err)
			}
		}
	})
}
