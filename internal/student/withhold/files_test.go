package withhold

import (
	"go/build"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestWhatAProgramMayDoToFiles(t *testing.T) {
	const nothing, reads, writes = "", "r", "rw"
	for source, want := range map[string]string{
		"%%\nfmt.Println(rand.IntN(6), plot.Setup())":                  nothing,
		"%%\nos := struct{ n int }{}\nprint(os.n)":                     nothing,
		"import os \"strings\"\n%%\nos.ToUpper(``)":                    nothing,
		"import \"os\"\n%%\nprint(1)":                                  nothing,
		"%%\nfmt.Fprint(os.Stdout, show.Must(os.ReadFile(`a`)))":       reads,
		"%%\ndataset.ReadCSV[struct{ A int }](`a`)":                    reads,
		"%%\ndataset.WriteCSV(`a`)":                                    writes,
		"%%\nstat.Mean(nil, nil)":                                      nothing,
		"%%\ntemplate.ParseFiles(`a`)":                                 reads,
		"import \"archive/zip\"\n%%\nzip.OpenReader(`a`)":              reads,
		"import _ \"embed\"\n//go:embed a\nvar a string\n%%\nprint(a)": reads,
		"import fmt \"os\"\n%%\nfmt.Create(`a`)":                       writes,
		"import . \"os\"\n%%\nCreate(`a`)":                             writes,
		"var create = os.\n\tCreate\n%%\ncreate(`a`)":                  writes,
		"import \"example.org/own/sort\"\n%%\nsort.Load()":             writes,
		"import _ \"example.org/own\"\n%%\nprint(1)":                   writes,
		"%%\nstore.Load()":                                             writes,
		"print(open('a').read())":                                      writes,
	} {
		p, got := programsOf(book(code(source)), Local{}, false)[0], ""
		if p.usesFiles() {
			got += "r"
		}
		if names, anyFile := p.writes(); anyFile || names != nil {
			got += "w"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestWhichFilesAProgramWrites(t *testing.T) {
	for source, want := range map[string]string{
		"%%\nos.WriteFile(\"a\", nil, 0); os.Create(`b`)":            "a b",
		"%%\nos.OpenFile(`a`, os.O_CREATE|os.O_WRONLY, os.ModePerm)": "a",
		"%%writefile a\ntext":                               "a",
		"%env A b\n%args -n 1\n%%\nos.ReadFile(`a`)":        "",
		"%%\nos.Create(`a` + `b`)":                          "any",
		"%%\nname := `a`\nos.Create(name)":                  "any",
		"%%\nos.Chdir(`sub`); os.Create(`a`)":               "a any",
		"%%\nos.Rename(`a`, `b`)":                           "any",
		"%%\ncreate := os.Create\ncreate(`a`)":              "any",
		"import . \"os\"\n%%\nCreate(`a`)":                  "any",
		"import os \"example.org/own\"\n%%\nos.Create(`a`)": "any",
		"%%writefile $HOME/a\ntext":                         "any",
		"%cd sub":                                           "any",
		"!echo 1 > a":                                       "any",
	} {
		names, anyFile := programsOf(book(code(source)), Local{}, false)[0].writes()
		if anyFile {
			names = append(names, "any")
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestWritersReachASecret(t *testing.T) {
	nb := book(
		code("func save(n int) { os.WriteFile(`a`, fmt.Append(nil, n), 0) }"),
		code("func answer() int { return 42 }"),
		code("%%\nsave(1)"),
		code("%%\nprint(answer())"),
		code("%%\nsave(answer())"),
	)
	writers := slices.DeleteFunc(Writers(nb, Local{}, func(cell int) bool { return cell == 2 }), func(w Writer) bool { return !w.Secret })
	if len(writers) == 0 || slices.ContainsFunc(writers, func(w Writer) bool { return w.Cell != 5 }) {
		t.Errorf("got %v, want only cell 5", writers)
	}
}

// Otherwise a pattern would take in nothing in a course folder.
func TestTheLessonsWriteNoUnknownFile(t *testing.T) {
	paths, err := notebook.Find("../../../notebooks")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, w := range Writers(nb, Local{}, func(int) bool { return true }) {
			if w.AnyFile {
				t.Errorf("%s may write any file", nb.Place(w.Cell, 0))
			}
		}
	}
}

// Package show opens the kernel's pipes, and pin the cache of browser libraries.
func TestTheLibraryIsFileless(t *testing.T) {
	paths := slices.DeleteFunc(slices.Clone(fileless), func(path string) bool { return !strings.HasPrefix(path, module) })
	for i := 0; i < len(paths); i++ {
		p, err := build.ImportDir(filepath.Join("../../..", strings.TrimPrefix(paths[i], module)), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range p.Imports {
			switch {
			case slices.Contains(paths, path):
			case strings.HasPrefix(path, module):
				paths = append(paths, path)
			case p.Name != "show" && p.Name != "pin" && slices.Contains([]string{"os", "os/exec", "io/ioutil", "syscall"}, path):
				t.Errorf("%s imports %s", paths[i], path)
			}
		}
	}
}
