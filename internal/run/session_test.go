//go:build unix

package run

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/toolchain"
)

// A console is a live session and the Sink of its cells.
type console struct {
	*Session
	t        testing.TB
	count    int
	text     strings.Builder
	displays []Display
	onText   func()
}

func newConsole(t testing.TB, opts Options) *console {
	s, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return &console{Session: s, t: t}
}

func (c *console) Display(d Display) { c.displays = append(c.displays, d) }

func (c *console) Stream(_, text string) {
	c.text.WriteString(text)
	if c.onText != nil {
		c.onText()
	}
}

func (c *console) try(ctx context.Context, source string) error {
	c.count++
	c.text.Reset()
	c.displays = nil
	return c.Execute(ctx, c.count, source, c)
}

// expect runs a cell and checks its text, followed by its error if it has one.
func (c *console) expect(source, want string) {
	c.t.Helper()
	err := c.try(c.t.Context(), source)
	got := c.text.String()
	if err != nil {
		got += err.Error()
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.t.Errorf("%q (-want +got):\n%s", source, diff)
	}
}

func TestInterrupt(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	for _, source := range []string{
		"func kept() {}\n%%\nprintln()\nfor {}",
		"%%\nsignal.Ignore(os.Interrupt)\nprintln()\nfor {}",
		"!echo; sleep 1000",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		c.onText = cancel
		if err := c.try(ctx, source); !errors.Is(err, context.Canceled) {
			t.Errorf("%q: got %v", source, err)
		}
		cancel()
	}
	c.expect("%%\nkept()\nprintln(1)", "1\n")
}

func TestEndlessPrintingIsCutOff(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	err := c.try(t.Context(), "%%\nfor { fmt.Println(\"again and again\") }")
	if !errors.Is(err, ErrTooMuchOutput) || c.text.Len() != MaxLiveText {
		t.Errorf("got %d bytes and %v", c.text.Len(), err)
	}
	c.expect("%%\nprintln(1)", "1\n")
}

func TestWhatCompletionNeeds(t *testing.T) {
	t.Parallel()
	c := newConsole(t, options(t))
	c.expect("import r \"math/rand\"\n\nvar (\n\t// Size is big.\n\tSize = math.Sqrt(4)\n)\n%%\nprintln(1)", "1\n")
	source := c.Declarations()
	if _, err := parser.ParseFile(token.NewFileSet(), "", source, 0); err != nil {
		t.Error(err)
	}
	for _, want := range []string{"// Size is big.\nvar Size = math.Sqrt(4)", `import r "math/rand"`, `import math "math"`} {
		if !strings.Contains(source, want) {
			t.Errorf("no %q in\n%s", want, source)
		}
	}
}

// The library must not make a cell need the go command, which is slower.
func TestCellsAreBuiltWithoutGoBuild(t *testing.T) {
	t.Parallel()
	tools := newConsole(t, options(t)).native()
	supervised, last := tools.Run, make(chan string, 100)
	tools.Run = func(ctx context.Context, c toolchain.Command) (string, string, error) {
		last <- filepath.Base(c.Path)
		return supervised(ctx, c)
	}
	source := "package main\n"
	for _, name := range []string{"knightlib", "knightlib/plot", "knightlib/show", "notebooks/exercise", "notebooks/verify"} {
		source += "import _ \"example.com/knightbook/" + name + "\"\n"
	}
	if err := tools.Build(t.Context(), toolchain.Program{Source: source + "func main() {}\n", Output: filepath.Join(t.TempDir(), "cell")}); err != nil {
		t.Fatal(err)
	}
	for len(last) > 1 {
		<-last
	}
	if got := <-last; got != "link" && runtime.GOOS == "linux" {
		t.Errorf("the build ended with the command %s", got)
	}
}

func TestChangesDuringASession(t *testing.T) {
	t.Parallel()
	opts := options(t)
	const goMod = "module a.test/m\ngo 1.26\nrequire a.test/dep v0.0.0\nreplace a.test/dep => ./"
	writeFiles(t, opts.Dir, map[string]string{
		"go.mod":      goMod + "one\n",
		"p/p.go":      "package p\nimport \"a.test/dep\"\nvar V = dep.V\n",
		"p/tagged.go": "//go:build tagged\npackage p\nfunc init() { V *= 10 }\n",
		"one/go.mod":  "module a.test/dep\n", "one/dep.go": "package dep\nconst V = 1\n",
		"two/go.mod": "module a.test/dep\n", "two/dep.go": "package dep\nconst V = 2\n",
	})
	for _, name := range []string{"p", "p/p.go", "p/tagged.go", "one", "one/go.mod", "one/dep.go"} { // new files are never trusted
		if err := os.Chtimes(filepath.Join(opts.Dir, name), time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	const use = "%%\nprintln(p.V)"
	c := newConsole(t, opts)
	c.expect(use, "1\n")
	c.expect("%env GOFLAGS -tags=tagged\n"+use, "Set: GOFLAGS=\"-tags=tagged\"\n10\n")
	writeFiles(t, opts.Dir, map[string]string{"one/dep.go": "package dep\nconst V = 3\n"})
	c.expect(use, "30\n")
	writeFiles(t, opts.Dir, map[string]string{"go.mod": goMod + "two\n"})
	c.expect(use, "20\n")
}

// BenchmarkEditedCell measures the wait after Shift-Enter in a cell that draws a chart.
func BenchmarkEditedCell(b *testing.B) {
	c := newConsole(b, options(b))
	for b.Loop() {
		c.expect(fmt.Sprintf("%%%%\nwalk := knightlib.Walk{Turns: 20, Trials: 1000, Seed: %d}\nshow.Figure(plot.Spread(show.Must(walk.Run(context.Background()))))", c.count), "")
	}
}

func Example() {
	nb := &notebook.Notebook{Path: "squares.ipynb", Cells: []notebook.Cell{
		{Type: notebook.Code, Source: "func square(n int) int { return n * n }"},
		{Type: notebook.Code, Source: "%%\nfmt.Println(square(8))"},
		{Type: notebook.Code, Source: "%%\nfmt.Println(cube(8))"},
	}}
	err := Run(context.Background(), nb, Options{Dir: os.TempDir()})
	fmt.Print(nb.Cells[1].Outputs[0].Text)
	fmt.Println(err)
	// Output:
	// 64
	// squares.ipynb: cell 3, line 2: undefined: cube
	//     fmt.Println(cube(8))
	//                 ^
}
