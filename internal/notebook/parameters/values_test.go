package parameters

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
)

func withParameters(source string) *notebook.Notebook {
	return &notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Code, Source: source, Metadata: map[string]any{"tags": []any{Tag}}}}}
}

func TestParametersAreReadAsTheyAreSet(t *testing.T) {
	const source = "type level int\nconst trials = 100_000\nvar (\n\tseed uint64 = 1\n\tp = 0.5\n\ttitle, on = `a`, false\n\tletter = 'a'\n" +
		"\twait = time.Second\n\tnames = []string{}\n\tsizes = []float64{1}\n\thard = level(1)\n\tworkers int = runtime.NumCPU()\n)"
	want := []Setting{
		{"trials", "10000000"}, {"seed", "18446744073709551615"}, {"p", "0.001"}, {"title", `say "hi", twice`}, {"on", "true"}, {"letter", "é"},
		{"wait", "1m30s"}, {"names", `[a,"b,c"]`}, {"sizes", "[2,0.25]"}, {"hard", "-3"},
	}
	nb := withParameters(source)
	if _, err := Set([]*notebook.Notebook{nb}, want); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, Of(nb)); diff != "" {
		t.Error(diff)
	}
}

func TestPublishedParametersOutlastAnEdit(t *testing.T) {
	nb := withParameters("var seed = 101")
	if got := Published(nb); !cmp.Equal(got, []Setting{{"seed", "101"}}) {
		t.Errorf("without a record, got %v", got)
	}
	Record(nb)
	nb.Cells[0].Source = "var seed = 5"
	data, err := notebook.Marshal(nb)
	if err == nil {
		nb, err = notebook.Parse("a.ipynb", data)
	}
	if err != nil || !cmp.Equal(Published(nb), []Setting{{"seed", "101"}}) {
		t.Errorf("got %v, %v", Published(nb), err)
	}
}

func TestSavedRecordOfParameters(t *testing.T) {
	nb, err := notebook.Read("testdata/parameters.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]Setting{{"seed", "101"}, {"sizes", "[3,4]"}}, Published(nb)); diff != "" {
		t.Error(diff)
	}
}

func FuzzParameters(f *testing.F) {
	f.Add("var a, b = 1i, []int{1: 2, f(3)}\nconst c = 1e400 * 'a'\nvar d = func() {}\nconst e = len(`x` + c)")
	f.Add("var x = T" + strings.Repeat("{", 40) + `"\""` + strings.Repeat("}", 40))
	f.Fuzz(func(t *testing.T, source string) {
		if values := Of(withParameters(source)); len(values) > len(source) {
			t.Errorf("%d values", len(values))
		}
	})
}
