package assist_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/cell/assist"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/internal/toolchain"
)

func outline(t testing.TB, source toolchain.Sources, wanted ...string) *assist.Outlines {
	t.Helper()
	listed, err := source.Match(t.Context(), wanted...)
	testenv.Must(t, err)
	outlines, err := assist.Outline(source, listed, wanted)
	testenv.Must(t, err)
	return outlines
}

// The outlines of real packages must give the answers that their whole source gives.
func TestOutlinesAnswerAsTheSourceDoes(t *testing.T) {
	const library = "example.com/knightbook/knightlib"
	wanted := []string{"builtin", "cmp", "errors", "fmt", "io", "math", "math/big", "math/rand/v2", "slices", "strings", "time",
		library, library + "/chance", library + "/markov", library + "/plot", library + "/show"}
	source := toolchain.Sources{Toolchain: toolchain.Toolchain{Dir: testenv.Root(t)}}
	whole, outlined := assist.Context{Source: source}, assist.Context{Source: outline(t, source, wanted...)}
	var fromWhole, fromOutline assist.Assistant
	compare := func(code string) []assist.Candidate {
		want, _ := fromWhole.Candidates(t.Context(), whole, code+".", len(code)+1)
		if got, _ := fromOutline.Candidates(t.Context(), outlined, code+".", len(code)+1); !slices.Equal(got, want) {
			t.Errorf("after %q: got %v, want %v", code, got, want)
		}
		help := fromWhole.Help(t.Context(), whole, code, len(code))
		got := fromOutline.Help(t.Context(), outlined, code, len(code))
		if help == "" || !slices.Equal(strings.Fields(got), strings.Fields(help)) {
			t.Errorf("help on %q: got\n%s\nwant\n%s", code, got, help)
		}
		return want
	}
	compare("%%\nappend")
	for _, path := range wanted[1:] {
		code := fmt.Sprintf("import p %q\n%%%%\np", path)
		members := compare(code)
		if len(members) == 0 {
			t.Errorf("%s has no members", path)
		}
		for _, member := range members {
			compare(code + "." + member.Text)
		}
	}
}

const secretive = `// SECRET licence

// Package knightlib is open.
package knightlib

import (
	"strings" // SECRET remark
	"time"

	_ "example.com/knightbook/secret"
)

// SECRET note

// Limit is open.
const Limit = 2 * half

// half has a SECRET comment.
const half = 21

const (
	secretAnswer = "SECRET constant"
	A = iota // is open
	B
	secretLast
)

// Table is open.
//
//go:generate SECRET directive
var Table = map[string]int{"SECRET key": 1}

var (
	Typed  string = "SECRET value"
	Reader        = strings.NewReader("SECRET argument")
	Lazy          = func() string { return "SECRET literal" }
	Made          = build()
	secretVariable = 1
)

// build has a SECRET comment.
func build() *inner { return nil }

// inner has a SECRET comment.
type inner struct {
	When        time.Duration ` + "`json:\"SECRET tag\"`" + ` // is open
	secretField int // SECRET
}

func (*inner) Open() {}
func (*inner) secretMethod() {}

type secretType int

func (secretType) SecretToo() {}

// Check is open.
func Check(n int) bool {
	// SECRET comment
	return secretHelper() == "SECRET body"
}

func secretHelper() string { return secretAnswer }
`

func TestOutlinesHoldOnlyWhatACellCanSee(t *testing.T) {
	source := module(t).Source.(toolchain.Sources)
	writeFile(t, filepath.Join(source.Dir, "knightlib", "walk.go"), secretive)
	writeFile(t, filepath.Join(source.Dir, "secret", "secret.go"), "package secret\n\nconst Secret = 1\n")
	outlines := outline(t, source, "example.com/knightbook/knightlib")
	for name, text := range outlines.Files {
		if strings.HasPrefix(name, "example.com/") && strings.Contains(strings.ToLower(text), "secret") {
			t.Errorf("%s holds a secret:\n%s", name, text)
		}
	}
	var a assist.Assistant
	for name, want := range map[string]string{
		"Limit":     "untyped int = 42\n\nLimit is open.",
		"B":         "untyped int = 2",
		"Table":     "map[string]int\n\nTable is open.",
		"Reader":    "*strings.Reader",
		"Lazy":      "func() string",
		"Made.When": "time.Duration\n\nis open",
		"Made.Open": "Open()",
		"Check":     "Check(n int) bool\n\nCheck is open.",
	} {
		code := "%%\nknightlib." + name
		if got := a.Help(t.Context(), assist.Context{Source: outlines}, code, len(code)); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q, want it to end in %q", name, got, want)
		}
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(secretive)
	f.Add("package p\nfunc () M() {}\nvar A = [...]int{1}\ntype I interface{ ~int; m() }")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parser.ParseFile(token.NewFileSet(), "", text, 0); err != nil {
			return // only packages that compile are outlined
		}
		source := &assist.Outlines{Files: map[string]string{"p.go": text}}
		outlines, err := assist.Outline(source, []assist.Package{{Path: "p", Name: "p", Files: []string{"p.go"}}}, []string{"p"})
		testenv.Must(t, err)
		for outlined := range maps.Values(outlines.Files) {
			if _, err := parser.ParseFile(token.NewFileSet(), "", outlined, 0); err != nil {
				t.Errorf("%v in\n%s", err, outlined)
			}
		}
	})
}
