package site

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNames(t *testing.T) {
	got := Names([]string{"a/x.ipynb", "b/X.ipynb", "x-2.ipynb", "Index.ipynb", "café #1.v2.ipynb", ".ipynb"}, "index")
	if diff := cmp.Diff([]string{"x", "X-3", "x-2", "Index-2", "café #1.v2", "notebook"}, got); diff != "" {
		t.Error(diff)
	}
}
