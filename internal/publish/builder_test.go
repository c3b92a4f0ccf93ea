package publish

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

func TestSavedOutputHasALimit(t *testing.T) {
	half := strings.Repeat("x", notebook.MaxOutputSize/2)
	outputs := []notebook.Output{{Text: half}, {Data: notebook.Bundle{"text/html": half}}, {Traceback: []string{"x"}}}
	nb := &notebook.Notebook{Path: "n.ipynb", Cells: []notebook.Cell{{Outputs: outputs[:2]}, {Outputs: outputs}}}
	err := mayShow([]*notebook.Notebook{nb})
	if _, ok := errors.AsType[InputError](err); !ok || err.Error() != "n.ipynb: cell 2: the saved output is over the limit of 50 MB" {
		t.Errorf("got %v", err)
	}
}

// BenchmarkRebuild is what a preview of the whole course does when prose is saved.
func BenchmarkRebuild(b *testing.B) {
	testenv.Assets(b)
	root := testenv.Root(b)
	builder, err := NewBuilder(Options{Paths: []string{filepath.Join(root, "notebooks")}, Embedded: os.DirFS(root), Log: new(warnings)})
	if err != nil {
		b.Fatal(err)
	}
	defer builder.Reset()
	build := func() {
		if _, err := builder.Build(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
	build()
	for b.Loop() {
		build()
	}
}
