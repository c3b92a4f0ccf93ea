package assist_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell/assist"
	"example.com/knightbook/internal/toolchain"
)

const earlier = `package main

import (
	str "strings"
	"time"
)

// A point is a square, as the notebook sees it.
type point struct {
	x, y int // counted from 1
	time.Time
}

// norm is the squared distance from home.
func (p *point) norm() int { return p.x*p.x + p.y*p.y }

// trials is how many walks to take.
const trials = 1000

var total float64
`

// The standard library is read once for all tests.
var shared assist.Assistant

// module returns a context in which the library is a small one of the test's own.
func module(t testing.TB) assist.Context {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "go.mod"), "module example.com/knightbook\n\ngo 1.26\n")
	writeFile(t, filepath.Join(dir, "knightlib", "walk.go"), `// Package knightlib knows about knights.
package knightlib

// A Walk is a question.
type Walk struct {
	// Turns is its length.
	Turns int
	Trials, Seed int
	hidden bool
}

type Counts struct{}

// Run takes the walks.
func (w Walk) Run() (*Counts, error) { return nil, nil }
func (c *Counts) Home(turn int) float64 { return 0 }
func Must[T any](v T, err error) T { return v }
func helper() {}
`)
	shared.Forget()
	return assist.Context{Declarations: earlier, Source: toolchain.Sources{Toolchain: toolchain.Toolchain{Dir: dir}.With("GOWORK=off", "GOPROXY=off")}}
}

func writeFile(t testing.TB, name, text string) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// split takes the cursor, written as ‸, out of a cell.
func split(cell string) (code string, cursor int) {
	return strings.Replace(cell, "‸", "", 1), strings.Index(cell, "‸")
}

func candidates(t *testing.T, c assist.Context, cell string) string {
	code, cursor := split(cell)
	found, start := shared.Candidates(t.Context(), c, code, cursor)
	var texts []string
	for _, f := range found {
		texts = append(texts, f.Text)
		if typed := code[start:cursor]; !strings.HasPrefix(strings.ToLower(f.Text), strings.ToLower(typed)) {
			t.Errorf("%q: %q does not go on from %q", cell, f.Text, typed)
		}
	}
	return strings.Join(texts, " ")
}

func TestCandidates(t *testing.T) {
	c := module(t)
	for cell, want := range map[string]string{
		"%%\nfmt.Pri‸":                       "Print Printf Println",
		"%%\nfmt.pri‸":                       "Print Printf Println",
		"package main\n%%\nfmt.Printl‸":      "Println",
		"%%\nfmt.Printl‸n(1)":                "Println",
		"%%\nknightlib.‸":                    "Counts Must Walk",
		"%%\nknightlib.‸\nfmt.Println(1)":    "Counts Must Walk",
		"%%\nstr.HasP‸":                      "HasPrefix",
		"%%\nrand.IntN‸":                     "IntN Intn",
		"%%\nrand.Intn‸":                     "Intn IntN",
		"%%\nrand.Seed(1)\nrand.IntN‸":       "Intn",
		"fmt.Printl‸":                        "Println",
		"tria‸":                              "trials",
		"func f() {}\nzeta := 1\nif zet‸":    "zeta",
		"var p point\np.no‸\n%%\nprintln(p)": "norm",
		"%%\nknightl‸":                       "knightlib",
		"%%\nfallt‸":                         "fallthrough",
		"%%\nappe‸":                          "append",
		"%%\ntria‸":                          "trials",
		"var twice = 2 * tria‸":              "trials",
		"func f(rings int) { rings‸":         "rings",

		"import \"crypto/rand\"\n%%\nrand.Pri‸":           "Prime",
		"%env A b\n!ls \\\n  -l\n%% -n 3\n// é♞\ntria‸":   "trials",
		"//gonb:%%\ntria‸":                                "trials",
		"%%\r\ntria‸\r\n":                                 "trials",
		"var s = `\n%% not a command\n`\n%%\ntria‸":       "trials",
		"%%\nzeta := 1\nzet‸\nzeta2 := 2":                 "zeta",
		"%%\n{ zeta := 1 }\nzet‸":                         "",
		"%%\nfor _, größe := range []int{1} {\n\tgrö‸":    "größe",
		"%%\nvar p point\np.no‸":                          "norm",
		"%%\nvar p point\np.Week‸":                        "Weekday",
		"%%\nvar p point\nif p.no‸":                       "norm",
		"%%\nvar p point\nfor i := range max(1, p.no‸":    "norm",
		"type point struct{ noon int }\n%%\npoint{}.noo‸": "noon",
		"%%\nfmt := point{}\nfmt.nor‸":                    "norm",

		"%%\nknightlib.Walk{‸":                         "Seed Trials Turns",
		"%%\nknightlib.Walk{Turns: 20, T‸}":            "Trials",
		"%%\nknightlib.Walk{Turns: tria‸}":             "trials",
		"%%\nknightlib.Walk{}.‸":                       "Run Seed Trials Turns",
		"%%\nknightlib.Must(knightlib.Walk{}.Run()).‸": "Home",

		"%%\nfmt.Println(\"tria‸\")": "",
		"%%\n// tria‸":               "",
		"!echo tria‸":                "",
		"%%\nnothing.‸":              "",
	} {
		if got := candidates(t, c, cell); got != want {
			t.Errorf("%q: got %q, want %q", cell, got, want)
		}
	}
}

func TestCandidateDetails(t *testing.T) {
	code, cursor := split("%%\nstrconv.Ito‸")
	got, _ := shared.Candidates(t.Context(), module(t), code, cursor)
	if want := []assist.Candidate{{Text: "Itoa", Kind: "function", Signature: "func(i int) string"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestForgetSeesEdits(t *testing.T) {
	c := module(t)
	if got := candidates(t, c, "%%\nknightlib.Ne‸"); got != "" {
		t.Fatalf("before the edit: %q", got)
	}
	writeFile(t, filepath.Join(c.Source.(toolchain.Sources).Dir, "knightlib", "new.go"), "package knightlib\n\nvar Newer int\n")
	shared.Forget()
	if got := candidates(t, c, "%%\nknightlib.Ne‸"); got != "Newer" {
		t.Errorf("after the edit: %q", got)
	}
}

func TestHelp(t *testing.T) {
	c := module(t)
	for cell, want := range map[string][]string{
		"%%\nstrings.Fie‸lds(\"a\")":        {"func strings.Fields(s string) []string", "splits the string s"},
		"strings.Fields‸":                   {"splits the string s"},
		"strings.Repeat(\"a\", ‸":           {"func strings.Repeat("},
		"%%\nrand.Intn‸(2)":                 {"func rand.Intn(n int) int"},
		"%%\nstrings.Fields‸":               {"splits the string s"},
		"%%\nstrings.Repeat(\"a\", ‸":       {"func strings.Repeat("},
		"%%\nstrings.Repeat(‸)":             {"func strings.Repeat("},
		"%%\nknightlib‸":                    {`package knightlib // import "example.com/knightbook/knightlib"`, "knows about knights"},
		"%%\nkni‸ghtlib.Walk{}":             {"knows about knights"},
		"%%\nknightlib.Walk{‸":              {"type knightlib.Walk struct", "A Walk is a question.", "Turns int // Turns is its length.", "func Run() (*knightlib.Counts, error)"},
		"%%\nknightlib.Walk{Tu‸rns: 1}":     {"Turns is its length."},
		"%%\nknightlib.Walk{}.Run‸()":       {"Run takes the walks."},
		"%%\ntrials‸":                       {"const trials untyped int = 1000", "how many walks"},
		"%%\np := point{}\np.norm‸()":       {"the squared distance"},
		"%%\np := point{}\np.x‸":            {"counted from 1"},
		"%%\np := point{}\np‸":              {"var p point"},
		"%%\nlen‸(\"\")":                    {"func len(v Type) int", "returns the length"},
		"// f is new.\nfunc f() {}\n%%\nf‸": {"func f()", "f is new."},
	} {
		code, cursor := split(cell)
		got := shared.Help(t.Context(), c, code, cursor)
		for _, part := range want {
			if !strings.Contains(got, part) || strings.Contains(got, "hidden") {
				t.Errorf("%q: want %q, and nothing unexported, in\n%s", cell, part, got)
			}
		}
	}
	for _, cell := range []string{"‸", "%%\nnothing‸", "%%\n‸", "%%\nx := 1 +‸"} {
		code, cursor := split(cell)
		if got := shared.Help(t.Context(), c, code, cursor); got != "" {
			t.Errorf("%q: got %q, want nothing", cell, got)
		}
	}
}

func TestHelpWithNoImports(t *testing.T) {
	c := module(t)
	c.Declarations = "package main\n\n// f is old.\nfunc f() {}\n"
	if got := shared.Help(t.Context(), c, "%%\nf", 4); got != "func f()\n\nf is old." {
		t.Errorf("got %q", got)
	}
}

func TestFinished(t *testing.T) {
	for code, want := range map[string]assist.Status{
		"":                         assist.Complete,
		"var x = 1":                assist.Complete,
		"package main\nvar x = 1":  assist.Complete,
		"func f() {}":              assist.Complete,
		"!ls":                      assist.Complete,
		"!ls \\":                   assist.Incomplete,
		"var x = 1 +":              assist.Incomplete,
		"func f() {":               assist.Incomplete,
		"var s = `a\n%%":           assist.Incomplete,
		"/* a":                     assist.Incomplete,
		"%%":                       assist.Incomplete,
		"%%\nfmt.Println(1)":       assist.Incomplete,
		"%%\nfmt.Println(1)\n":     assist.Complete,
		"%%\nfor {\n":              assist.Incomplete,
		"%%bash\necho (":           assist.Incomplete,
		"%%bash\necho (\n":         assist.Complete,
		"var 1 = x":                assist.Invalid,
		"func f() {}}":             assist.Invalid,
		"%%\nfmt.Println(1) x y\n": assist.Invalid,
	} {
		if got, _ := assist.Finished(code); got != want {
			t.Errorf("Finished(%q) = %s, want %s", code, got, want)
		}
	}
	if _, indent := assist.Finished("%%\nfor {\nif x {"); indent != "\t\t" {
		t.Errorf("indent = %q, want two tabs", indent)
	}
}

func FuzzCell(f *testing.F) {
	for _, cell := range []string{"%%\nknightlib.Walk{Turns: 1}.Run(", "func (p point) f[T any](", "var s = `\n%%", "import . \"fmt\"\n!a\\\nb"} {
		f.Add(cell, uint(len(cell)))
	}
	c := module(f)
	f.Fuzz(func(t *testing.T, code string, at uint) {
		c := c
		if at%2 == 0 {
			c.Declarations = ""
		}
		cursor := int(at % uint(len(code)+1))
		if _, start := shared.Candidates(t.Context(), c, code, cursor); start < 0 || start > cursor {
			t.Errorf("the word before %d starts at %d", cursor, start)
		}
		shared.Help(t.Context(), c, code, cursor)
		assist.Finished(code)
	})
}
