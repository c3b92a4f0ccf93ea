package mark

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

func TestAnExperimentChangesNoMark(t *testing.T) {
	handIn := filepath.Join(t.TempDir(), "a.ipynb")
	testenv.Must(t, os.WriteFile(handIn, notebookOf(t, double, larger), 0o600))
	marks := func(experiment string) [][]string {
		t.Setenv("GOEXPERIMENT", experiment)
		o := options(t, "testdata/week.md", handIn)
		_, err := Class(t.Context(), o)
		testenv.Must(t, err)
		return rows(t, o)
	}
	if got, want := marks("jsonv2"), marks(""); len(want) < 2 || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("with jsonv2: %q\nwithout: %q", got, want)
	}
}
