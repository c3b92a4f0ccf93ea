package endtoend

import (
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// binary returns the path of the command, with the browser libraries at hand.
func binary(t *testing.T) string {
	t.Helper()
	path := testenv.Command(t)
	testenv.Assets(t)
	return path
}

// Short names for what nearly every test here uses.
var (
	must       = testenv.Must
	run        = testenv.Run
	readTree   = testenv.ReadTree
	writeTree  = testenv.WriteTree
	eventually = testenv.Eventually
)

// fromCells makes a Go notebook from text in which each cell starts with a line
// such as "=== code" or "=== markdown TAG TAG".
func fromCells(text string) *notebook.Notebook {
	nb := &notebook.Notebook{Minor: 5, Metadata: map[string]any{"language_info": map[string]any{"name": "go"}}}
	for _, cell := range strings.Split("\n"+text, "\n=== ")[1:] {
		head, source, _ := strings.Cut(cell, "\n")
		words := strings.Fields(head)
		nb.Cells = append(nb.Cells, notebook.Cell{
			Type:     words[0],
			Source:   strings.TrimSuffix(source, "\n"),
			Metadata: map[string]any{"tags": words[1:]},
		})
	}
	return nb
}
