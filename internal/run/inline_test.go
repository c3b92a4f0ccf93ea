//go:build unix

package run

import (
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestInline(t *testing.T) {
	t.Parallel()
	nb := book("var n, _ = fmt.Print(\"ab\")", "", "const later = 1\n%%\nprintln(later)")
	nb.Cells[1] = notebook.Cell{Type: notebook.Markdown}
	opts := options(t)
	opts.Inline = []*Inline{{Cell: 2, Line: 1, Expr: "n *\n3 // six"}, {Cell: 2, Line: 4, Expr: `strings.Repeat("a\n", n)`}}
	if err := Run(t.Context(), nb, opts); err != nil {
		t.Fatal(err)
	}
	if a, b := opts.Inline[0].Value, opts.Inline[1].Value; a != "6" || b != "a\na\n" || nb.Cells[2].Count != 2 {
		t.Errorf("got %q and %q, and the count %d", a, b, nb.Cells[2].Count)
	}
	opts.Inline = []*Inline{{Cell: 2, Line: 1, Expr: "n * 50_000"}, {Cell: 2, Line: 2, Expr: "1e6"}, {Cell: 2, Line: 3, Expr: "fmt.Sprint(90210)"}}
	if err := Run(t.Context(), nb, opts); err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"100,000", "1,000,000", "90210"} {
		if got := opts.Inline[i]; got.Value != want {
			t.Errorf("%s reads %q, want %q", got.Expr, got.Value, want)
		}
	}
	for expr, want := range map[string]string{
		"later":      "undefined: later",
		"n)":         "expected 'EOF', found ')'",
		"[]int{}[n]": "panic: runtime error: index out of range [2] with length 0",
	} {
		opts.Inline = []*Inline{{Cell: 2, Line: 3, Expr: expr}}
		want = "test.ipynb: cell 2, line 3: " + want + "\n    " + expr
		if err := Run(t.Context(), nb, opts); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	opts.Inline = []*Inline{{Cell: 2, Line: 3, Expr: `strconv.Atoi("7")`}}
	if err := Run(t.Context(), nb, opts); err == nil || !strings.Contains(err.Error(), "in show.Must") {
		t.Errorf("a call with two results gave %q and %v", opts.Inline[0].Value, err)
	}
}
