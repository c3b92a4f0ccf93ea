//go:build unix

package run

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/test/testenv"
)

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAutomaticImports(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	index := c.Index()
	for use, want := range map[string]string{
		"rand.Intn":           "math/rand",
		"rand.Float64":        "math/rand/v2",
		"rand.Reader":         "crypto/rand",
		"json.Marshal":        "encoding/json",
		"template.ExecError":  "text/template",
		"template.New":        "text/template",
		"template.HTML":       "html/template",
		"knightlib.Square":    "example.com/knightbook/knightlib",
		"plot.Setup":          "example.com/knightbook/knightlib/plot",
		"exercise.Check":      "example.com/knightbook/notebooks/exercise",
		"course.Root":         "",
		"strings.NoSuchThing": "strings",
	} {
		name, symbol, _ := strings.Cut(use, ".")
		if got := cell.Resolve(c.Catalog(), name, []string{symbol}); got != want || cell.Resolve(index, name, []string{symbol}) != want {
			t.Errorf("%s comes from %q, want %q", use, got, want)
		}
	}
	c.expect("type pair struct{ sort int }\n%%\nstrings := pair{1}\nfmt.Println(strings.sort)", "1\n")
}

func TestAuthorsModuleAndInheritedSettings(t *testing.T) {
	opts := options(t)
	top := filepath.Join(t.TempDir(), "my projects")
	writeFiles(t, top, map[string]string{
		"go.work":               "go 1.24\nuse ./m\nuse ./sibling\n",
		"m/go.mod":              "module a.test/m\ngo 1.24\nrequire a.test/dep v0.0.0\nreplace a.test/dep => ../dep\n",
		"m/internal/sum/sum.go": "package sum\nimport \"a.test/dep\"\nconst V = dep.V + 1\n",
		"m/odd-folder/odd.go":   "package named\nconst V = 3\n",
		"m/docs/notes.txt":      "",
		"dep/go.mod":            "module a.test/dep\ngo 1.24\n",
		"dep/dep.go":            "package dep\nconst V = 1\n",
		"sibling/go.mod":        "module a.test/sibling\ngo 1.24\n",
		"sibling/s.go":          "package sibling\nconst V = 4\n",
		"temp dir/go.work":      "broken",
	})
	opts.Dir = filepath.Join(top, "m", "docs")
	t.Setenv("TMPDIR", filepath.Join(top, "temp dir"))
	t.Setenv("GOFLAGS", "-mod=mod -x")
	t.Setenv("GOOS", "plan9")
	t.Setenv("GO111MODULE", "off")
	t.Setenv("GOPROXY", "off")
	const use = "import \"a.test/m/odd-folder\"\n%%\nfmt.Println(sum.V, named.V, sibling.V, knightlib.Square{X: 5}.X)"
	mustRun(t, opts, "2 3 4 5\n", use)

	t.Setenv("TMPDIR", t.TempDir())
	const lessonSetUp = "%env GOWORK \"\"\n!*rm -f go.work && go work init . \"${KNIGHTBOOK_ROOT:-$GONB_DIR/..}\"\n%noautoget"
	mustRun(t, opts, "Set: GOWORK=\"\"\n", lessonSetUp, lessonSetUp)
	mustRun(t, Options{Dir: top, Root: testenv.Root(t)}, "5\n", lessonSetUp, "%reset", "%%\nfmt.Println(knightlib.Square{X: 5}.X)")
}

// publish adds a module to a proxy in a folder.
func publish(t *testing.T, proxy, path, version, requires, source string) {
	t.Helper()
	dir, goMod := t.TempDir(), "module "+path+"\ngo 1.26\n"+requires
	writeFiles(t, dir, map[string]string{"go.mod": goMod, "code.go": source})
	var archive bytes.Buffer
	if err := zip.CreateFromDir(&archive, module.Version{Path: path, Version: version}, dir); err != nil {
		t.Fatal(err)
	}
	writeFiles(t, filepath.Join(proxy, path, "@v"), map[string]string{
		"list": version + "\n", version + ".info": `{"Version":"` + version + `"}`, version + ".mod": goMod, version + ".zip": archive.String(),
	})
}

func TestFetchingKeepsPins(t *testing.T) {
	if testing.Short() {
		t.Skip("fetches modules and builds programs")
	}
	proxy, root := t.TempDir(), t.TempDir()
	publish(t, proxy, "a.test/charts", "v1.0.0", "", "package charts\nconst Version = 0\n")
	publish(t, proxy, "a.test/charts", "v1.1.0", "", "package charts\nconst Version = 1\n")
	publish(t, proxy, "a.test/greedy", "v1.0.0", "require a.test/charts v1.1.0\n", "package greedy\nimport \"a.test/charts\"\nconst Sees = charts.Version\n")
	publish(t, proxy, "a.test/odd", "v1.0.0", "", "package even\nconst V = 2\n")
	writeFiles(t, root, map[string]string{
		"go.mod":           "module example.com/knightbook\ngo 1.26\nrequire a.test/charts v1.0.0\n",
		"knightlib/lib.go": "package knightlib\nimport _ \"a.test/charts\"\n",
	})
	t.Setenv("GOPROXY", "file://"+proxy)
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOPRIVATE", "")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw")
	opts := Options{Dir: t.TempDir(), Root: root}

	const use = "import (\n\t\"a.test/charts\"\n\t\"a.test/greedy\"\n\t\"a.test/odd\"\n)\n%%\nfmt.Println(charts.Version, greedy.Sees, even.V)"
	mustRun(t, opts, "0 0 2\n", use)

	mustRun(t, opts, "0\n", "%%\nfmt.Println(greedy.Sees)") // found in the cache, which the first run filled

	for want, cells := range map[string][]string{
		"cell 2, line 1: package a.test/greedy is not installed, and %noautoget": {"%noautoget", "import _ \"a.test/greedy\""},
		"cell 1, line 2: cannot fetch a.test/absent":                             {"\nimport _ \"a.test/absent\""},
	} {
		if err := Run(t.Context(), book(cells...), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
