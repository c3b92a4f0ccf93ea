//go:build unix

package run

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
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
