//go:build unix

package run

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/toolchain"
)

// warningsOf runs the cells, and returns the warnings and the last cell's output.
func warningsOf(t *testing.T, opts Options, sources ...string) (warnings, last string) {
	t.Helper()
	opts.Warn = func(w cell.Place) { warnings += fmt.Sprintf("%d:%d: %s\n", w.Cell, w.Line, w.Text) }
	nb := book(sources...)
	if err := Run(t.Context(), nb, opts); err != nil {
		t.Fatal(err)
	}
	return warnings, describe(nb.Cells[len(nb.Cells)-1])
}

func TestAmbiguousNames(t *testing.T) {
	t.Parallel()
	const use = "%%\ntemplate.Must(template.New(\"\").Parse(\"{{.}}\")).Execute(os.Stdout, \"a<b\")\n_ = rand.Float64()"
	warnings, got := warningsOf(t, options(t), use, use)
	if want := "1:2: template is taken to be text/template, but could be html/template, and GoNB may take either; write the import out\n"; warnings != want || got != "a<b" {
		t.Errorf("got %q, and the warnings %q", got, warnings)
	}
	if warnings, got = warningsOf(t, options(t), `import "html/template"`, use); warnings != "" || got != "a&lt;b" {
		t.Errorf("with the import: got %q, and the warnings %q", got, warnings)
	}
}

func TestContentAddedByScriptIsWarnedOf(t *testing.T) {
	t.Parallel()
	opts := options(t)
	writeFiles(t, opts.Dir, map[string]string{
		"go.mod":          "module github.com/janpfeifer/gonb\ngo 1.26\n",
		"gonbui/dom/a.go": "package dom\nfunc Append(id, html string) {}\n",
	})
	if warnings, _ := warningsOf(t, opts, "%%\n\ndom.Append(\"a\", \"b\")"); !strings.HasPrefix(warnings, "1:3: what gonbui/dom adds") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestSettingsOfTheAuthorsModule(t *testing.T) {
	opts := options(t)
	top := opts.Dir
	writeFiles(t, top, map[string]string{
		"go.work":              "go 1.26\nuse ./m\nuse ./sibling\n",
		"other.work":           "go 1.26\ngodebug panicnil=1\nuse ./m\n",
		"m/go.mod":             "module a.test/m\ngo 1.26\ngodebug panicnil=1\n",
		"m/vendor/modules.txt": "",
		"sibling/go.mod":       "module a.test/sibling\ngo 1.26\n",
		"sibling/s.go":         "package sibling\n",
	})
	opts.Dir = filepath.Join(top, "m")
	const probe = "!*grep -c sibling go.work; true\n%%\ndefer func() { fmt.Println(recover() == nil) }()\npanic(nil)"
	for work, want := range map[string]string{"": "1\nfalse\n", "off": "0\ntrue\n", filepath.Join(top, "other.work"): "0\ntrue\n"} {
		t.Setenv("GOWORK", work)
		warnings, got := warningsOf(t, opts, "!*rm go.work && go work init .", probe)
		if got != want || strings.Count(warnings, "\n") != 1 || !strings.Contains(warnings, "cells do not use "+filepath.Join(top, "m", "vendor")) {
			t.Errorf("with GOWORK=%s: got %q, want %q; the warnings are %q", work, got, want, warnings)
		}
	}
}

func TestTheAuthorsWorkspaceChangesDuringASession(t *testing.T) {
	t.Parallel()
	opts := options(t)
	top := opts.Dir
	writeFiles(t, top, map[string]string{
		"go.work":    "go 1.26\nuse ./m\nreplace a.test/dep => ./one\n",
		"m/go.mod":   "module a.test/m\ngo 1.26\nrequire a.test/dep v0.0.0\n",
		"one/go.mod": "module a.test/dep\n", "one/dep.go": "package dep\nconst V = 1\n",
		"two/go.mod": "module a.test/dep\n", "two/dep.go": "package dep\nconst V = 2\n",
		"late/go.mod": "module a.test/late\n", "late/late.go": "package late\nconst V = 3\n",
		"mine/go.mod": "module a.test/mine\n", "mine/mine.go": "package mine\nconst V = 4\n",
	})
	opts.Dir = filepath.Join(top, "m")
	const panicNil = "\ndefer func() { println(recover() == nil) }()\npanic(nil)"
	c := newConsole(t, opts)
	c.expect("!*go work use \"$GONB_DIR/../mine\"\nimport \"a.test/dep\"\n%%\nprintln(dep.V)"+panicNil, "1\nfalse\n")
	writeFiles(t, top, map[string]string{"go.work": "go 1.26\ngodebug panicnil=1\nuse ./m\nuse ./late\nreplace a.test/dep => ./two\n"})
	c.expect("%%\nprintln(dep.V, late.V, mine.V)"+panicNil, "2 3 4\ntrue\n")
	writeFiles(t, top, map[string]string{"go.work": "go 1.26\nuse ./m\nreplace a.test/dep => ./one\n"})
	if err := os.RemoveAll(filepath.Join(top, "late")); err != nil {
		t.Fatal(err)
	}
	c.expect("%%\nprintln(dep.V)"+panicNil, "1\nfalse\n")
}

func TestTheAuthorsModuleComesBack(t *testing.T) {
	t.Parallel()
	opts := options(t)
	writeFiles(t, opts.Dir, map[string]string{"go.mod": "module a.test/m\ngo 1.26\n", "p/p.go": "package p\nconst V = 1\n"})
	c := newConsole(t, opts)
	c.expect("%noautoget\n!mv go.mod away", "")
	c.expect("!mv away go.mod", "")
	c.expect("import \"a.test/m/p\"\n%%\nprintln(p.V)", "1\n")
}

// The other release is the installed one, which a script makes out to be Go 1.21.
func TestGoIsReplacedDuringASession(t *testing.T) {
	opts := options(t)
	opts.Root = ""
	installed, err := toolchain.Find()
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	script := fmt.Sprintf(`#!/bin/sh
[ "$1" = env ] || exec '%s' "$@"
'%[1]s' "$@" | sed 's/"GOVERSION": "[^"]*"/"GOVERSION": "go1.21.5"/'`, installed)
	const loop = "%%\nvar p *int\nfor i := 0; i < 1; i++ { p = &i }\nprintln(*p)" // since Go 1.22, each turn has its own i
	c := newConsole(t, opts)
	c.expect(loop, "0\n")
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	c.expect(loop, "1\n")
	t.Setenv("PATH", strings.TrimPrefix(os.Getenv("PATH"), bin+":"))
	c.expect(loop, "0\n")
}

// The copy of the downloads is made as docs/publishing.md says.
func TestWithoutANetwork(t *testing.T) {
	opts := options(t)
	filled, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	kit := t.TempDir()
	t.Setenv("GOFLAGS", "-modcacherw")
	recipe := exec.Command("sh", "-c", "go mod graph && go mod download golang.org/x/sys github.com/go-echarts/go-echarts/v2 && "+
		"go mod download github.com/jszwec/csvutil golang.org/x/text gonum.org/v1/gonum")
	recipe.Dir = opts.Root
	if out, err := recipe.CombinedOutput(); err != nil { // so that this machine has what is to be copied
		t.Fatalf("%v\n%s", err, out)
	}
	again := exec.Command(recipe.Path, recipe.Args[1:]...)
	again.Dir, again.Env = opts.Root, append(os.Environ(), "GOMODCACHE="+kit, "GOPROXY=file://"+strings.TrimSpace(string(filled))+"/cache/download")
	if out, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	const chart = "%noautoget\n%%\nfmt.Println(knightlib.Square{X: 1}.X, charts.NewPie().Type(), opts.PieData{Value: 2}.Value)"
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	defer down.Close()
	t.Setenv("GOMODCACHE", t.TempDir())
	for proxy, cause := range map[string]string{"off": "GOPROXY=off", down.URL: "503"} {
		t.Setenv("GOPROXY", proxy)
		text := fmt.Sprint(Run(t.Context(), book(chart), opts))
		if !strings.Contains(text, "Go needs the module ") || !strings.Contains(text, cause) || strings.Contains(text, ".go:") {
			t.Errorf("with GOPROXY=%s: %s", proxy, text)
		}
	}
	t.Setenv("GOPROXY", "file://"+kit+"/cache/download")
	mustRun(t, opts, "1 pie 2\n", chart)
	for _, module := range []string{"gonum.org", "github.com/jszwec", "golang.org/x/text@*"} {
		if found, _ := filepath.Glob(filepath.Join(os.Getenv("GOMODCACHE"), module)); found != nil {
			t.Errorf("a cell that does not need %s had it downloaded", module)
		}
	}
	mustRun(t, opts, "2 0.5\n", "%noautoget\n%%\nfmt.Println(stat.Mean([]float64{1, 3}, nil), distuv.UnitNormal.CDF(0))")
	mustRun(t, opts, "[{1 [a]}]\n", "%noautoget\n%%\nfmt.Println(dataset.GroupBy([]string{`a`}, func(s string) int { return len(s) }))")
}

func TestFigureLimitIsALimit(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]bool{
		"%%\nshow.Figure(plot.Board(knightlib.Rect(5000, 5000)))": true,
		"%%\nshow.Must(0, errors.New(\"at most 3\"))":             false,
	} {
		if err := Run(t.Context(), book(source), options(t)); err == nil || errors.Is(err, ErrTooMuchOutput) != want {
			t.Errorf("%q: got %v", source, err)
		}
	}
}
