package withhold

import (
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestRemovedCells(t *testing.T) {
	const whole = "all of it"
	for name, c := range map[string]struct {
		removed string
		later   notebook.Cell
		want    string
	}{
		"a declaration that is not used": {"func f() {}", code("%%\ng()"), ""},
		"a declaration that is replaced": {"func f() {}", code("func f() {}\n%%\nf()"), ""},
		"a declaration that is used":     {"func f() {}", code("%%\nf()"), whole},
		"used by a computed value":       {"const n = 1", prose("It is `{go} n`."), whole},
		"used only by a removed cell":    {"const n = 1", code("%%\nprint(n)", "remove-cell"), ""},
		"it runs at the start":           {"func init() { n++ }", code("%%\nprint(1)"), whole},
		"it only prints":                 {"%%\nfmt.Println(os.Args)", code("%%\nprint(1)"), ""},
		"it writes what is read":         {"%%\nos.WriteFile(`a`, nil, 0)", code("!cat a"), whole},
		"a special line":                 {"%env A 1", code("%%\nprint(1)"), whole},
		"a special line at the end":      {"!echo 1", prose("Bye."), ""},
		"the charts' set-up":             {"%%\nshow.Figure(plot.Setup())", code("%%\nprint(1)"), whole},
		"the set-up by another name":     {"import p \"example.com/knightbook/knightlib/plot\"\n%%\nshow.Figure(p.Setup())", code("%%\nprint(1)"), whole},
		"the set-up in a comment":        {"%%\nprint(1) // not plot.Setup()", code("%%\nprint(1)"), ""},
		"it writes through a package":    {"%%\nstore.Save(1)", code("%%\nstore.Load()"), whole},
		"an import that is used":         {"import (\nr \"math/rand\"\n\"answers\"\n)\n%%\nanswers.Print()", code("%%\nr.Int()"), `import r "math/rand"`},
		"imports that it offers":         {`import "image/png"`, code("%%\nprint(1)"), `import "image/png"`},
	} {
		nb := book(code(c.removed, "remove-cell"), c.later)
		published, warnings := WithoutRemoved(nb)
		if c.want == whole {
			c.want = c.removed
		}
		named := len(warnings) == 1 && strings.HasPrefix(warnings[0], "n.ipynb: cell 1: ")
		if got := published.Cells[0].Source; got != c.want || named != (got != "") || nb.Cells[0].Source != c.removed {
			t.Errorf("%s: got %q, with the warnings %q", name, got, warnings)
		}
	}
}

func TestRemovedCellNeededThroughAnother(t *testing.T) {
	nb := book(code("const n = 1", "remove-cell"), code("func f() int { return 1 }\n%%\nprint(n)", "remove-cell"), code("%%\nf()"))
	if published, warnings := WithoutRemoved(nb); len(warnings) != 2 || published.Cells[0].Source == "" {
		t.Errorf("%v, %q", published.Cells, warnings)
	}
}

func TestRemovedProseAndOutputs(t *testing.T) {
	with := func(tag string) notebook.Cell {
		c := code("print(1)", tag)
		c.Outputs = []notebook.Output{{Type: notebook.Stream, Name: "stdout"}, {Type: notebook.Stream, Name: "stderr"}, {Type: notebook.Display}}
		return c
	}
	aside := prose("Aside.")
	aside.Metadata = map[string]any{"tags": []any{"remove-cell"}}
	nb, _ := WithoutRemoved(book(aside, prose("::: notes\nSay this.\n:::"), with("remove-output"), with("remove-stderr"), with("remove-input")))
	DropRemovedOutputs(nb)
	DropEmptied(nb)
	var outputs []int
	for _, c := range nb.Cells {
		outputs = append(outputs, len(c.Outputs))
	}
	if !slices.Equal(outputs, []int{0, 2, 3}) {
		t.Errorf("the cells have %v outputs", outputs)
	}
}
