//go:build unix

package run

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/internal/toolchain"
)

// book makes a notebook of code cells. A cell that starts with a line
// "#tag NAME" has that tag instead.
func book(sources ...string) *notebook.Notebook {
	nb := &notebook.Notebook{Path: "test.ipynb"}
	for _, source := range sources {
		cell := notebook.Cell{Type: notebook.Code, Source: source}
		if rest, ok := strings.CutPrefix(source, "#tag "); ok {
			tag, source, _ := strings.Cut(rest, "\n")
			cell.Source, cell.Metadata = source, map[string]any{"tags": []any{tag}}
		}
		nb.Cells = append(nb.Cells, cell)
	}
	return nb
}

// describe returns a cell's outputs as text: standard output as it is, and
// the others each under a line in brackets.
func describe(cell notebook.Cell) string {
	var b strings.Builder
	for _, out := range cell.Outputs {
		switch {
		case out.Type == notebook.Error:
			fmt.Fprintf(&b, "[%s]\n%s\n", out.ErrName, strings.Join(out.Traceback, "\n"))
		case out.Type == notebook.Display:
			fmt.Fprintf(&b, "[display]\n%v\n", out.Data["text/plain"])
		case out.Name == "stderr":
			b.WriteString("[stderr]\n" + out.Text)
		default:
			b.WriteString(out.Text)
		}
	}
	return b.String()
}

func options(t testing.TB) Options {
	if testing.Short() {
		t.Skip("builds programs")
	}
	return Options{Dir: t.TempDir(), Root: testenv.Root(t)}
}

// mustRun runs the cells and checks what the last one gives.
func mustRun(t *testing.T, opts Options, want string, sources ...string) {
	t.Helper()
	nb := book(sources...)
	if err := Run(t.Context(), nb, opts); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, describe(nb.Cells[len(nb.Cells)-1])); diff != "" {
		t.Errorf("last cell (-want +got):\n%s", diff)
	}
}

func TestLibraryNeedsNoSetUp(t *testing.T) {
	mustRun(t, options(t), "before\n[display]\n*x*\nafter 3\n",
		"var sq = knightlib.Square{X: 3, Y: 4}",
		"%%\nfmt.Println(\"before\")\nshow.Markdown(\"*x*\")\nfmt.Println(\"after\", sq.X)")
}

func TestTags(t *testing.T) {
	nb := book(
		"#tag skip-execution\n%%\npanic(1)",
		"#tag raises_exception\nfunc kept() {}\n%%\nfmt.Println(1)\nos.Exit(3)",
		"#tag raises-exception\nfunc lost() {}\n%%\nx := 1",
		"",
		"#tag raises-exception\n%ls",
	)
	saved := []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: "saved\n"}}
	nb.Cells[0].Outputs, nb.Cells[3].Outputs = saved, saved
	if err := Run(t.Context(), nb, options(t)); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, cell := range nb.Cells {
		got = append(got, fmt.Sprint(cell.Count, " ", describe(cell)))
	}
	want := []string{
		"0 saved\n",
		"1 1\n[ExitError]\ncell 2: exit status 3\n",
		"2 [CompileError]\ncell 3, line 3: declared and not used: x\n    x := 1\n    ^\n" +
			"hint: Go refuses a variable that is never used; use x, as in fmt.Println(x), or remove it\n",
		"0 ",
		"3 func   kept\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFailureStopsTheRun(t *testing.T) {
	nb := book("prose", "%%\nshow.Must(0, errors.New(\"no way\"))", "!touch later")
	nb.Cells[0].Type = notebook.Markdown
	opts := options(t)
	err := Run(t.Context(), nb, opts)
	failure, ok := errors.AsType[*CellError](err)
	if !ok || failure.Cell != 2 || failure.Line != 2 || failure.Name != "ExitError" || !strings.HasPrefix(err.Error(), "test.ipynb: cell 2, line 2: no way\n") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(filepath.Join(opts.Dir, "later")); err == nil {
		t.Error("the cell after the failure ran")
	}
}

func TestTimeoutNamesTheLine(t *testing.T) {
	opts := options(t)
	opts.Timeout = 2 * time.Second
	for source, want := range map[string]string{
		"#tag raises-exception\n%%\nfmt.Println()\ntime.Sleep(time.Hour)": "line 3",
		"%env A b\n!sleep 1000": "line 2",
	} {
		want = "test.ipynb: cell 1, " + want + ": still running at the time limit of 2s\n"
		if err := Run(t.Context(), book(source), opts); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooMuchOutput(t *testing.T) {
	for _, source := range []string{
		"%%\nfor { fmt.Println(strings.Repeat(\"x\", 999)) }",
		"%%\nshow.Markdown(strings.Repeat(\"x\", 51e6))",
		"#tag raises-exception\n!yes",
	} {
		nb := book(source)
		if err := Run(t.Context(), nb, options(t)); !errors.Is(err, ErrTooMuchOutput) || !strings.Contains(err.Error(), "50 MB") {
			t.Errorf("%q: got %v", source, err)
		}
		if len(nb.Cells[0].Outputs) != 1 {
			t.Errorf("%q: kept %d outputs, want only the error", source, len(nb.Cells[0].Outputs))
		}
	}
}

func TestWithoutGo(t *testing.T) {
	opts := options(t)
	t.Setenv("PATH", t.TempDir())
	if err := Run(t.Context(), book("%%"), opts); !errors.Is(err, toolchain.ErrNoGo) {
		t.Errorf("got %v", err)
	}
	if err := Run(t.Context(), book(""), opts); err != nil {
		t.Errorf("with nothing to run: %v", err)
	}
}

// BenchmarkCells shows how time grows with the length of a notebook.
func BenchmarkCells(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := Run(b.Context(), book(manyCells(n)...), options(b)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func manyCells(n int) []string {
	cells := make([]string, n)
	for i := range cells {
		cells[i] = fmt.Sprintf("var v%d = []int{%[1]d}\nfunc f%[1]d() int { return v%[1]d[0] }\n%%%%\nfmt.Println(f%[1]d())", i)
	}
	return cells
}
