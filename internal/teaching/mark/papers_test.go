package mark

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook/parameters"
)

func TestEditionsThatDifferLateInAParameter(t *testing.T) {
	dir := lessonDir(t, checkout(t))
	lesson, handIns := filepath.Join(dir, "t.md"), t.TempDir()
	write(t, lesson, []byte("```go tags=[\"parameters\"]\nvar text = `a`\n```\n\n"+
		"```go\nfunc length() (n int) {\n\t// BEGIN SOLUTION\n\tn = len(text)\n\t// END SOLUTION\n\treturn n\n}\n\n%%\n"+
		"exercise.Check(func() error {\n\tif length() != len(text) {\n\t\treturn errors.New(`no`)\n\t}\n\treturn nil\n})\n```\n"))
	for _, n := range []int{200, 201} {
		text := []parameters.Setting{{Name: "text", Value: strings.Repeat("a", n)}}
		write(t, filepath.Join(handIns, fmt.Sprint("s", n, ".ipynb")), handIn(t, lesson, text, at("(n int) {", fmt.Sprint("n = ", n))))
	}
	o := options(t, lesson, handIns)
	_, err := Class(t.Context(), o)
	must(t, err)
	if records := rows(t, o); len(records) != 3 || records[1][2] != "1" || records[2][2] != "1" {
		t.Errorf("got %q, want a point each", records)
	}
}
