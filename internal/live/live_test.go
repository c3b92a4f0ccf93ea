package live

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/notebook"
)

func TestKeysOutliveOtherCells(t *testing.T) {
	code := func(id, source string) notebook.Cell {
		return notebook.Cell{Type: notebook.Code, ID: id, Source: source}
	}
	keys := func(cells ...notebook.Cell) (keys []string) {
		for _, c := range describeCells(&notebook.Notebook{Cells: cells}) {
			keys = append(keys, c.Key)
		}
		return keys
	}
	cells := []notebook.Cell{code("mine", "a"), code("mine", "b"), code("", "c"), code("", "c"), code("has.dot", "d")}
	before := keys(cells...)
	if distinct := slices.Compact(slices.Sorted(slices.Values(before))); before[0] != "mine" || len(distinct) != len(cells) || strings.Contains(before[4], ".") {
		t.Errorf("keys %q", before)
	}
	if after := keys(append([]notebook.Cell{{Type: notebook.Markdown}, code("", "e")}, cells...)...); !slices.Equal(after[1:], before) {
		t.Errorf("keys %q became %q", before, after[1:])
	}
}

func TestSourceStaysInsideItsScript(t *testing.T) {
	html, err := foot("id", manifest{Cells: []cellData{{Source: "// </script><!-- <script>"}}})
	if err != nil || strings.Count(html, "</script") != 1 || strings.Contains(html, "<!--") {
		t.Errorf("%v: %s", err, html[strings.Index(html, "</style>"):])
	}
}

func TestSelectors(t *testing.T) {
	code, err := declarations.Parse(1, "func x(local T) {\na.B(\"c.D\", f().G, local.J) // e.F\nh . I()\n}")
	if err != nil {
		t.Fatal(err)
	}
	got := selectors(append(code.Decls, code.Main))
	if want := []string{"a.B", "h.I"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDocsListTheCommonPackages(t *testing.T) {
	docs, err := os.ReadFile("../../docs/publishing.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	for line := range strings.Lines(string(docs)) {
		if rest, ok := strings.CutPrefix(line, "> "); ok {
			listed = append(listed, strings.Fields(strings.ReplaceAll(rest, "`", ""))...)
		}
	}
	if !slices.Equal(listed, common) {
		t.Errorf("the docs list %q", listed)
	}
}
