package exercise_test

import (
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/test/testenv"
)

func TestPanicNamesItsLine(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	nb := &notebook.Notebook{Cells: []notebook.Cell{
		{Type: notebook.Code, Source: "// A helper.\nfunc last(list []int) int {\n\treturn list[len(list)]\n}"},
		{Type: notebook.Code, Source: "func diameter(n int) int { return last(nil) }\n%%\nexercise.Diameter(diameter)"},
		{Type: notebook.Code, Source: "%%\nexercise.Check(func() error {\n\tpanic(`oops`)\n})"},
	}}
	if err := run.Run(t.Context(), nb, run.Options{Root: testenv.Root(t)}); err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		"Not yet: your code panicked in last, on line 3 of its cell: runtime error: index out of range [0] with length 0.\n",
		"Not yet: your code panicked on line 3 of this cell: oops.\n",
	} {
		if got := nb.Cells[i+1].Outputs[0].Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
