//go:build unix

package run

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// Each notebook here would give other outputs if its cells simply shared a build.
func TestSharingChangesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("builds every cell by itself")
	}
	const raises = "#tag raises-exception\n"
	for name, cells := range map[string][]string{
		"redefinition": {"const n = 1\n%%\nprintln(n)", "const n = 2\n%%\nprintln(n)"},
		"initialiser":  {"%%\nprintln(1)", "var _, _ = fmt.Println(2)", "func init_a() { println(3) }"},
		"flag":         {"%%\nprintln(flag.Lookup(\"n\") == nil)", "var n = flag.Int(\"n\", 1, \"\")\n%% -n=4\nprintln(*n)"},
		"nil field":    {"var p *struct{ x int }", raises + "var x = p.x"},
		"method":       {"type T int\n%%\nfmt.Println(T(1))", "func (T) String() string { return \"T\" }\n%%\nfmt.Println(T(1))"},
		"alias":        {"type T int\n%%\nfmt.Println(T(1))", "type A = T\nfunc (A) String() string { return \"A\" }"},
		"later import": {raises + "%%\nprintln(str.ToUpper(\"a\"))", "import str \"strings\"\n%%\nprintln(str.ToUpper(\"b\"))"},
		"deadlock":     {raises + "%%\nselect {}", "%%\n_ = user.Current"},
		"builtin":      {"%%\nprintln(min(1, 2))", "func min(a, b int) int { return 9 }\n%%\nprintln(min(1, 2))"},
		"forward":      {"%%\nprintln(1)", raises + "%%\nprintln(later)", "const later = 2\n%%\nprintln(later)"},
		"import name":  {"%%\nfmt.Printf(\"%T\", rand.Int)", "import \"math/rand\"\n%%\nfmt.Printf(\"%T\", rand.Int)"},
		"registration": {"%%\n_, _, err := image.Decode(strings.NewReader(\"GIF89a\"))\nfmt.Println(err)", "%%\n_ = gif.Decode"},
		"own name":     {"%%\nprintln(1)", "%%\npc, _, _, _ := runtime.Caller(0)\nprintln(runtime.FuncForPC(pc).Name())"},
		"errors": {
			"func f(i int) int {\n\treturn []int{1}[i]\n}",
			raises + "%%\nfunc() {\n\tf(1)\n}()",
			raises + "func lost() {}\n%%\nx := 1",
			raises + "%%\nlost()",
			"%%\nprintln(f(0))",
			"%%\nprintln(y)",
			"%%\nprintln(z)",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shared, alone := book(cells...), book(cells...)
			opts := options(t)
			opts.Timeout = time.Minute
			_, sharedErr := run(t.Context(), shared, opts, true)
			_, aloneErr := run(t.Context(), alone, opts, false)
			if diff := cmp.Diff(alone, shared); diff != "" {
				t.Errorf("outputs (-cell by cell +shared):\n%s", diff)
			}
			if (aloneErr != nil) != (name == "errors") || (sharedErr == nil) != (aloneErr == nil) ||
				aloneErr != nil && sharedErr.Error() != aloneErr.Error() {
				t.Errorf("cell by cell: %v\nshared: %v", aloneErr, sharedErr)
			}
		})
	}
}

func TestManyCellsShareOneBuild(t *testing.T) {
	nb := book(append([]string{"%env A b\n%noautoget"}, manyCells(200)...)...)
	builds, err := run(t.Context(), nb, options(t), true)
	if err != nil || builds != 1 {
		t.Errorf("%d builds, error %v; want 1 and none", builds, err)
	}
	if got := describe(nb.Cells[200]); got != "199\n" {
		t.Errorf("the last cell printed %q", got)
	}
}

func TestSharingCellsDoNotShareValues(t *testing.T) {
	mustRun(t, options(t), "1 [b c]\n", "var n = 0", "%% a\nn++", "%% \"b c\"\nn++\nfmt.Println(n, flag.Args())")
}

func TestBuildAheadSeesEditedPackage(t *testing.T) {
	opts := options(t)
	writeFiles(t, opts.Dir, map[string]string{"go.mod": "module a.test/m\ngo 1.26\n", "p/p.go": "package p\nconst V = 1\n"})
	mustRun(t, opts, "2\n",
		"%%\nos.WriteFile(`"+filepath.Join("p", "p.go")+"`, []byte(fmt.Sprint(\"package p\\nconst V = \", p.V+1)), 0o600)",
		"%%\nfmt.Println(p.V)")
}

func TestBuildAheadSeesRemovedFile(t *testing.T) {
	opts := options(t)
	writeFiles(t, opts.Dir, map[string]string{"go.mod": "module a.test/m\ngo 1.26\n", "p/p.go": "package p\nvar V = 1\n", "p/q.go": "package p\nfunc init() { V++ }\n"})
	mustRun(t, opts, "1\n", "%%\nfmt.Println(p.V, os.Remove(`p/q.go`))", "%%\nfmt.Println(p.V)")
}
