package runner

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/testenv"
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

func options(t testing.TB) Options { return Options{Dir: t.TempDir(), Root: testenv.Root(t)} }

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
