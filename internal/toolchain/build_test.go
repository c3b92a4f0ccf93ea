//go:build linux

package toolchain

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "knightbook-recipes-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	os.Setenv("KNIGHTBOOK_CACHE", dir)
	m.Run()
}

// A project is a build folder beside a local module, and notes what it runs.
type project struct {
	Toolchain
	t       *testing.T
	top     string
	ran     []string // such as "list" and "link", without "env"
	release string   // if set, what "go env" adds to Go's version
}

const printV = "package main\nimport \"a.test/m/p\"\nfunc main() { print(p.V) }\n"

func newProject(t *testing.T) *project {
	if testing.Short() {
		t.Skip("builds programs")
	}
	t.Parallel()
	p := &project{t: t, top: t.TempDir()}
	p.write(map[string]string{
		"build/go.mod":   "module notebook\ngo 1.26\n",
		"build/go.work":  "go 1.26\nuse .\nuse ../m\n",
		"m/go.mod":       "module a.test/m\ngo 1.26\nrequire a.test/dep v0.0.0\nreplace a.test/dep => ../dep1\n",
		"m/p/p.go":       "package p\nimport \"a.test/dep\"\nvar V = \"a\" + dep.V\n",
		"m/p/b.go":       "package p\nfunc init() { V += \"b\" }\n",
		"m/p/tagged.go":  "//go:build tagged\npackage p\nfunc init() { V += \"T\" }\n",
		"m/p/json.go":    "//go:build goexperiment.jsonv2\npackage p\nfunc init() { V += \"J\" }\n",
		"m/e/e.go":       "package e\nimport \"embed\"\n//go:embed data\nvar Files embed.FS\n",
		"m/e/data/in/a":  "1",
		"dep1/go.mod":    "module a.test/dep\ngo 1.26\n",
		"dep1/dep.go":    "package dep\nconst V = \"1\"\n",
		"dep2/go.mod":    "module a.test/dep\ngo 1.26\n",
		"dep2/dep.go":    "package dep\nconst V = \"2\"\n",
		"settings/goenv": "",
	})
	dir := p.path("build")
	p.Toolchain = Toolchain{Dir: dir, Run: p.record}.With("GOWORK="+filepath.Join(dir, "go.work"), "GOENV="+p.path("settings/goenv"),
		"GOFLAGS=", "GOEXPERIMENT=", "GOPROXY=off")
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.top, name) }

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// write writes files and gives all the same old time, so that only their content tells of an edit.
func (p *project) write(files map[string]string) {
	for name, text := range files {
		p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o700))
		p.must(os.WriteFile(p.path(name), []byte(text), 0o600))
	}
	p.must(filepath.WalkDir(p.top, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
	}))
}

func (p *project) record(ctx context.Context, c Command) (stdout, stderr string, err error) {
	stdout, stderr, err = Toolchain{}.run(ctx, c)
	switch name := filepath.Base(c.Path); {
	case name != "go":
		p.ran = append(p.ran, name)
	case slices.Contains(c.Args, "-n"): // which runs beside "list"
	case c.Args[0] != "env":
		p.ran = append(p.ran, c.Args[0])
	default:
		stdout = strings.Replace(stdout, `"GOVERSION": "`, `"GOVERSION": "`+p.release, 1)
	}
	return stdout, stderr, err
}

// output builds with the given function and returns what the program, or else the build, says.
func (p *project) output(build func(context.Context, Program) error, source string, aside bool) string {
	p.ran = nil
	program := Program{Source: source, Output: p.path("program"), Aside: aside}
	if err := build(p.t.Context(), program); err != nil {
		return err.Error()
	}
	out, _ := exec.Command(program.Output).CombinedOutput()
	return string(out)
}

// The commands of a build that has a recipe, and of one that asks for it.
const (
	direct = "compile link"
	asking = "list compile link"
)

func (p *project) expect(source, want, commands string) {
	p.t.Helper()
	if got := p.output(p.Build, source, false); got != want || strings.Join(p.ran, " ") != commands {
		p.t.Errorf("got %q by running %q, want %q by running %q", got, p.ran, want, commands)
	}
}

func TestNoChangeIsMissed(t *testing.T) {
	write := func(name, text string) func(*project) {
		return func(p *project) { p.write(map[string]string{name: text}) }
	}
	setenv := func(v string) func(*project) { return func(p *project) { p.Toolchain = p.With(v) } }
	for name, c := range map[string]struct {
		change func(*project)
		want   string
	}{
		"edited file":     {write("m/p/b.go", "package p\nfunc init() { V += \"B\" }\n"), "a1B"},
		"added file":      {write("m/p/c.go", "package p\nfunc init() { V += \"c\" }\n"), "a1bc"},
		"removed file":    {func(p *project) { p.must(os.Remove(p.path("m/p/b.go"))); p.write(nil) }, "a1"},
		"indirect import": {write("dep1/dep.go", "package dep\nconst V = \"9\"\n"), "a9b"},
		"go.mod":          {write("m/go.mod", "module a.test/m\ngo 1.26\nrequire a.test/dep v0.0.0\nreplace a.test/dep => ../dep2\n"), "a2b"},
		"replaced go.mod": {write("dep1/go.mod", "module a.test/dep\ngo 1.25\n"), "a1b"},
		"go.work":         {write("build/go.work", "go 1.26\nuse .\nuse ../m\nreplace a.test/dep => ../dep2\n"), "a2b"},
		"go.sum":          {write("m/go.sum", "\n"), "a1b"},
		"GOFLAGS":         {setenv("GOFLAGS=-tags=tagged"), "a1bT"},
		"go env -w":       {write("settings/goenv", "GOFLAGS=-tags=tagged\n"), "a1bT"},
		"GOEXPERIMENT":    {write("settings/goenv", "GOEXPERIMENT=jsonv2\n"), "a1bJ"},
		"another release": {func(p *project) { p.release = "next-" }, "a1b"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.expect(printV, "a1b", asking)
			c.change(p)
			p.expect(printV, c.want, asking)
			p.expect(printV, c.want, direct)
		})
	}
}

func TestEmbeddedFiles(t *testing.T) {
	p := newProject(t)
	const source = `package main
import "a.test/m/e"
func main() {
	entries, _ := e.Files.ReadDir("data/in")
	for _, entry := range entries {
		data, _ := e.Files.ReadFile("data/in/" + entry.Name())
		print(string(data))
	}
}`
	p.expect(source, "1", asking)
	p.expect(source, "1", direct)
	p.write(map[string]string{"m/e/data/in/a": "2"})
	p.expect(source, "2", asking)
	p.write(map[string]string{"m/e/data/in/b": "3"})
	p.expect(source, "23", asking)
	p.must(os.Remove(p.path("m/e/data/in/a")))
	p.expect(source, "3", asking)
}

func TestAnEditDuringTheListing(t *testing.T) {
	p := newProject(t)
	p.Run = func(ctx context.Context, c Command) (string, string, error) {
		if c.Args[0] == "list" {
			defer func() {
				if err := os.WriteFile(p.path("m/p/b.go"), []byte("package p\n"), 0o600); err != nil {
					t.Error(err)
				}
			}()
		}
		return p.record(ctx, c)
	}
	p.expect(printV, "a1b", asking)
	p.expect(printV, "a1", asking)
}

// dropArchive removes a package of the project from Go's build cache, as trimming or cleaning that does.
func (p *project) dropArchive(path string) {
	packages, err := p.Compile(p.t.Context(), []string{path})
	p.must(err)
	p.must(os.Remove(packages[len(packages)-1].Export))
}

func TestCleanedBuildCache(t *testing.T) {
	p := newProject(t)
	p.expect(printV, "a1b", asking)
	p.dropArchive("a.test/m/p")
	p.expect(printV, "a1b", "compile build")
	p.expect(printV, "a1b", asking)
	p.dropArchive("a.test/dep")
	p.expect(printV, "a1b", "compile link build")
}

func TestSameAsGoBuild(t *testing.T) {
	const (
		panicNil = "package main\nfunc main() { defer func() { print(recover() == nil) }(); panic(nil) }\n"
		plain    = "package main\nfunc main() { print(1) }\n"
	)
	for name, c := range map[string]struct {
		source, has string
		direct      bool
		files       map[string]string
	}{
		"trace":         {source: "package main\n//line /notebook/cell-1.go:7\nfunc f() { panic(1) }\n//line main.go:1\nfunc main() { f() }\n", has: "/notebook/cell-1.go:7", direct: true},
		"own file":      {source: "package main\nimport \"runtime\"\nfunc main() { _, file, _, _ := runtime.Caller(0); print(file, runtime.Version(), runtime.GOROOT()) }\n", has: "build/main.go", direct: true},
		"godebug":       {source: panicNil, has: "true", direct: true, files: map[string]string{"build/go.work": "go 1.26\ngodebug panicnil=1\nuse .\n"}},
		"old defaults":  {source: panicNil, has: "true", direct: true, files: map[string]string{"build/go.work": "go 1.20\nuse .\n", "build/go.mod": "module notebook\ngo 1.20\n"}},
		"old language":  {source: "package main\nfunc main() { var p *int; for i := 0; i < 1; i++ { p = &i }; print(*p) }\n", has: "1", direct: true, files: map[string]string{"build/go.mod": "module notebook\ngo 1.21\n"}},
		"compile error": {source: "package main\nfunc main() { x := 1 }\n", has: "# notebook\n"},
		"link error":    {source: "package main\n", has: "function main is undeclared"},
		"internal":      {source: "package main\nimport _ \"internal/abi\"\nfunc main() {}\n", has: "use of internal package"},
		"missing":       {source: "package main\nimport _ \"a.test/m/none\"\nfunc main() {}\n", has: "a.test/m/none"},
		"build info":    {source: "package main\nimport \"runtime/debug\"\nimport _ \"a.test/m/p\"\nfunc main() { info, _ := debug.ReadBuildInfo(); print(info.String()) }\n", has: "dep\ta.test/dep\t", direct: true},
		"directive":     {source: "//go:debug panicnil=1\n" + panicNil, has: "true"},
		"second file":   {source: plain, has: "01", files: map[string]string{"build/more.go": "package main\nfunc init() { print(0) }\n"}},
		"other flags":   {source: plain, has: "1", files: map[string]string{"settings/goenv": "GOFLAGS=-mod=readonly\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.write(c.files)
			for _, aside := range []bool{true, false} {
				got := p.output(p.Build, c.source, aside)
				if slices.Contains(p.ran, "build") == c.direct {
					t.Errorf("aside=%t: it ran %q", aside, p.ran)
				}
				if want := p.output(p.goBuild, c.source, aside); got != want || !strings.Contains(got, c.has) {
					t.Errorf("aside=%t: got\n%s\nwant, with %q in it,\n%s", aside, got, c.has, want)
				}
			}
		})
	}
}

func TestIdentify(t *testing.T) {
	p := newProject(t)
	p.Toolchain = p.With(Sandbox.Env()...)
	identify := func(source string) string {
		p.ran = nil
		text, ok := p.Identify(t.Context(), Program{Source: source, Output: p.path("program")})
		if !ok {
			return ""
		}
		return text
	}
	first := identify(printV)
	if first == "" || identify(printV) != first || p.ran != nil {
		t.Errorf("the same program is not known at once: it ran %q", p.ran)
	}
	p.write(map[string]string{"dep1/dep.go": "package dep\nconst V = \"9\"\n"})
	if got := identify(printV); got == "" || got == first {
		t.Error("an edited package is not noticed")
	}
	if identify("package main\nimport _ \"embed\"\n//go:embed go.mod\nvar s string\n") != "" {
		t.Error("a program that embeds a file is taken to be known")
	}
}

func TestArchives(t *testing.T) {
	for name, settings := range map[string]string{"plain": "", "jsonv2": "GOEXPERIMENT=jsonv2\n"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.write(map[string]string{"settings/goenv": settings})
			p.Toolchain = p.With(Sandbox.Env()...)
			ctx, imports := t.Context(), []string{"a.test/m/p"}
			a, err := p.NewArchives(ctx, t.TempDir())
			p.must(err)
			p.must(a.Load(ctx, []string{"runtime", "a.test/m/p", "a.test/absent"}, false))
			p.dropArchive("a.test/m/p")

			o, err := a.Compile(ctx, "answer", map[string]string{"a.go": "package answer\nimport \"a.test/m/p\"\nfunc F() { print(p.V, \"the answer\") }\n"}, imports)
			p.must(err)
			wasm, err := a.Link(ctx, "package main\nimport \"answer\"\nfunc main() { answer.F() }\n", []string{"runtime"}, []Object{o})
			p.must(err)
			if text := string(wasm); !strings.HasPrefix(text, "\x00asm") || !strings.Contains(text, "the answer") {
				t.Error("the result is not the program as WebAssembly")
			}

			_, err = a.Compile(ctx, "answer", map[string]string{"a.go": "package answer\nvar _ = x\n"}, nil)
			if want := (Refusal{"a.go:2:9: undefined: x"}); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			_, err = a.Identify([]string{"a.test/absent"})
			if missing, _ := errors.AsType[Unavailable](err); missing.Path != "a.test/absent" {
				t.Errorf("for an absent package: %v", err)
			}
		})
	}
}
