package withhold

import (
	"testing"

	"example.com/knightbook/internal/notebook"
)

func ran(count int, source string, tags ...any) notebook.Cell {
	c := code(source, tags...)
	c.Count, c.Outputs = count, []notebook.Output{{Type: notebook.Stream}}
	return c
}

func TestSavedOutputs(t *testing.T) {
	const (
		plain  = "%%\nfmt.Println(math.Pi)"
		region = "// BEGIN SOLUTION\nconst answer = 42\n// END SOLUTION"
		reader = "func read() { os.ReadFile(`a`) }"
	)
	type cells = []notebook.Cell
	for name, c := range map[string]struct {
		notebooks []cells
		want      string // for each code cell left: o if it kept its outputs, else -
	}{
		"no secret":                 {[]cells{{ran(7, plain), ran(0, "!ls")}}, "oo"},
		"above and below":           {[]cells{{ran(1, plain), ran(2, plain), ran(3, region), ran(4, plain)}}, "oo--"},
		"every kind of cell":        {[]cells{{ran(1, plain, "hidden-check"), ran(2, "%test"), ran(3, "!ls"), ran(4, plain, "skip-execution")}}, "---"},
		"run again afterwards":      {[]cells{{ran(1, plain), ran(4, plain), ran(3, plain, "solution")}}, "o-"},
		"between two of its runs":   {[]cells{{ran(1, plain), ran(3, plain), ran(4, plain, "solution")}}, "o-"},
		"in an earlier session":     {[]cells{{ran(1, plain), ran(2, plain), ran(2, plain, "solution")}}, "o-"},
		"without a count":           {[]cells{{ran(0, plain, "skip-execution"), ran(1, plain), ran(0, plain), ran(2, region)}}, "-o--"},
		"a later notebook":          {[]cells{{ran(1, plain)}, {ran(1, region)}, {ran(1, plain)}}, "o--"},
		"a file of an earlier run":  {[]cells{{ran(1, reader), ran(2, "%%\nread()"), ran(3, "!cat a"), ran(4, plain), ran(5, region)}}, "---o-"},
		"read through a package":    {[]cells{{ran(1, "%%\nstore.Print()"), ran(2, plain), ran(3, region)}}, "-o-"},
		"read by a skipped cell":    {[]cells{{ran(1, reader, "skip-execution"), ran(2, "%%\nread()"), ran(3, region)}}, "---"},
		"a later notebook's result": {[]cells{{ran(1, "!cat a")}, {ran(1, region)}}, "--"},
	} {
		var notebooks []*notebook.Notebook
		for _, cells := range c.notebooks {
			notebooks = append(notebooks, book(cells...))
		}
		if _, err := Strip(notebooks...); err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, nb := range notebooks {
			for _, cell := range nb.Cells {
				if cell.Type == notebook.Code {
					got += string("-o"[len(cell.Outputs)])
				}
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestValuesAndWidgetsKeepNoAnswer(t *testing.T) {
	computed := func() notebook.Cell {
		c := prose("`{go} n`")
		c.SetValues(map[string]string{"n": "42"})
		return c
	}
	nb := book(computed(), code("const n = 42", "solution"), computed())
	nb.Metadata = map[string]any{"widgets": "42"}
	if _, err := Strip(nb); err != nil || len(nb.Cells[0].Values()) != 1 || len(nb.Cells[2].Values()) != 0 || len(nb.Metadata) > 0 {
		t.Errorf("%v, %v, %v", nb.Cells, nb.Metadata, err)
	}
}
