package withhold

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/knightbook/internal/notebook"
)

func TestReaders(t *testing.T) {
	for source, want := range map[string][]Reader{
		"%%\nfmt.Fprint(os.Stdout, filepath.Base(`a`))":                            nil,
		"%%\nos.WriteFile(`a`, nil, 0)\nos.ReadFile(`a`)":                          nil,
		"%%\nos.Open(`a`)\nos.Stat(`b`)":                                           {{Call: "os.Open", Names: []string{"a", "b"}}},
		"%%\nfilepath.Glob(`*.b`)":                                                 {{Call: "filepath.Glob", Names: []string{"*.b"}}},
		"import files \"os\"\n%%\nfiles.ReadDir(`a`)":                              {{Call: "os.ReadDir", Names: []string{"a"}}},
		"const name = `a`\n%%\nos.Open(name) // \"b\"":                             {{Call: "os.Open", AnyFile: true, Texts: []string{"a"}}},
		"var (\n\ta = 1\n\tb = `b`\n)\nfunc init() { os.Open(b) }":                 {{Call: "os.Open", AnyFile: true, Texts: []string{"b"}}},
		"%%\nos.Open(filepath.Join(`..`, `a`, os.Args[1]))":                        {{Call: "os.Open", AnyFile: true, Texts: []string{"../a/*", "..", "a"}}},
		"%%\nfs.ReadFile(os.DirFS(`a`), `b`)":                                      {{Call: "os.DirFS", AnyFile: true, Texts: []string{"a", "b"}}},
		"import \"example.org/mine\"\n%%\nmine.Load(`a`)":                          {{AnyFile: true, Texts: []string{"a"}}},
		"%%\nos.Open(show.Must(os.Create(`a`)).Name())":                            {{Call: "os.Open", AnyFile: true, Makes: true}},
		"import \"" + module + "/knightlib/dataset\"\n%%\ndataset.ReadCSV[T](`a`)": {{Call: "dataset.ReadCSV", Names: []string{"a"}}},
	} {
		got := Readers(&notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Code, Source: source}}})
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(Reader{}, "Cell")); diff != "" {
			t.Errorf("%q (-want +got)\n%s", source, diff)
		}
	}
}
