package markdown

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/test/testenv"
	"example.com/knightbook/internal/text/mathtext"
)

// written is how these tests write a formula: ‹inline› or «display», on one line.
func written(tex string, display bool) string {
	if tex = strings.Join(strings.Fields(tex), " "); display {
		return "«" + tex + "»"
	}
	return "‹" + tex + "›"
}

// formulasOf returns the formulas that a source has, one after the other.
func formulasOf(source string) (found string) {
	markup, _ := HTML(source, nil)
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Type == html.StartTagToken && token.Data == FormulaElement {
			found += written(token.Attr[1].Val, token.Attr[0].Val == "display")
		}
	}
	return found
}

var formulaCases = []struct{ source, want string }{
	{"*$a*b$* and $c_1$, $d_2$", "‹a*b›‹c_1›‹d_2›"},
	{"> $$\n> a\n> > b\n> $$", "«a > b»"},
	{"$$\na\n=\n    b\n- c\n# d\n***\n1. e\n<f\n$$", "«a = b - c # d *** 1. e <f»"},
	{"- a $$\n  b\n  - c\n  $$\n- d", "«b - c»"},
	{"1. a\n$$\nb\n- c\n2. d\n$$", "«b - c 2. d»"},
	{"\\begin{a}\nb \\\\\n+ c\n\\end{a}", `«\begin{a} b \\ + c \end{a}»`},
	{"[^a]: $b\n    + c$", "‹b + c›"},
	{"| $|a|$ | b |\n|-|-|\n| $P(A | B)$ | $c$ |", "‹|a|›‹P(A | B)›‹c›"},
	{"<div>$a<b$ <i title='$c$'>\n$$d\n$$ <code>$e$</code></div>", "‹a<b›«d»"},
	{"a <code>$b$</code> $c$ <kbd>$d</kbd> <kbd>$e</kbd>", "‹c›"},

	{"- $a\n- b$", ""},
	{"# $a\nb$", ""},
	{"> $a\n>\n> b$", ""},
	{"| cost ($) | price ($) |\n|-|-|\n|5$|6$|", ""},
	{"<table><tr><td>$5</td><td>US$</td></tr></table>", ""},
	{"It is $5\n~~~\necho a$\n~~~", ""},
	{"It is $5, see `$HOME`", ""},
	{`a <a title="$a$"> <!-- $c$ --> [d](e$f$) http://g.org/$h$i`, ""},
}

func TestFormulasAndStructure(t *testing.T) {
	for _, c := range formulaCases {
		if got := formulasOf(c.source); got != c.want {
			t.Errorf("%q has %q, want %q", c.source, got, c.want)
		}
	}
}

// generate returns texts that are random runs of the parts.
func generate(count int, parts ...string) []string {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, count)
	for i := range texts {
		for range 2 + random.IntN(14) {
			texts[i] += parts[random.IntN(len(parts))]
		}
	}
	return texts
}

// The texts leave out what Pandoc's own versions disagree on: "%", unbalanced braces,
// dollar signs in braces other than those of \text, and "\$$" in a displayed formula.
// They have no lists, which its dialect of Markdown begins in other places than ours.
func TestFormulasEndWherePandocsDo(t *testing.T) {
	pandoc := testenv.Pandoc(t)
	texts := generate(4000, "$", "$", "$", "$", "$$", " ", " ", "\t", "x", "y", "1", "20", ",", "+", "é", "(", ")",
		`\$z`, `\ `, `\alpha`, `\\ `, `\{`, "{n}", `\text{ if $k$ }`, "*", "_", "\nw", "\n\nw")
	var document strings.Builder
	for i := range texts {
		texts[i] = "w " + texts[i] + " w"
		fmt.Fprintf(&document, "%s\n\n# Next\n\n", texts[i])
	}
	command := exec.CommandContext(t.Context(), pandoc, "--from=markdown_strict+tex_math_dollars+all_symbols_escapable", "--to=json")
	command.Stdin = strings.NewReader(document.String())
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var tree struct{ Blocks any }
	if err := json.Unmarshal(out, &tree); err != nil {
		t.Fatal(err)
	}
	want := []string{""}
	var visit func(any)
	visit = func(v any) {
		list, _ := v.([]any)
		for _, item := range list {
			visit(item)
		}
		switch node, _ := v.(map[string]any); node["t"] {
		case nil:
		case "Header":
			want = append(want, "")
		case "Math":
			content := node["c"].([]any)
			want[len(want)-1] += written(content[1].(string), content[0].(map[string]any)["t"] == "DisplayMath")
		default:
			visit(node["c"])
		}
	}
	visit(tree.Blocks)
	if len(want) != len(texts)+1 {
		t.Fatalf("pandoc read %d texts of %d", len(want)-1, len(texts))
	}
	with := 0
	for i, text := range texts {
		if got := formulasOf(text); got != want[i] {
			t.Errorf("%q has %q, and for pandoc %q", text, got, want[i])
		} else if got != "" {
			with++
		}
	}
	if with < len(texts)/10 {
		t.Errorf("only %d texts have a formula", with)
	}
}

func TestTheBrowserHasTheSameRule(t *testing.T) {
	script, err := bundle.Script(os.DirFS(filepath.Join(testenv.Root(t), "internal", "live", "browser")), "formulas.js", bundle.Options{Global: "rule"})
	if err != nil {
		t.Fatal(err)
	}
	vm := goja.New()
	value, err := vm.RunString(script + `;(text, markdown) => {
		const pieces = [];
		for (let piece; text; text = text.slice(piece.typed.length)) {
			piece = rule.first(text, markdown);
			pieces.push(piece.kind, piece.typed, piece.tex ?? "");
		}
		return pieces;
	}`)
	if err != nil {
		t.Fatal(err)
	}
	var inBrowser func(string, bool) []string
	if err := vm.ExportTo(value, &inBrowser); err != nil {
		t.Fatal(err)
	}
	count := 3000
	if testing.Short() { // the interpreter takes half a millisecond for each
		count = 300
	}
	texts := generate(count, "$", "$", "$", "$$", " ", "\n", "\n", "\u00a0", "x", "é", "1", `\`, `\`, "{", "}", "`", "``", "</", "<code>",
		`\(`, `\)`, `\[`, `\]`, `\\(`, `\\)`, `\\[`, `\\]`, `\begin{a}`, `\end{a}`, `\begin{b*}`, `\end{b*}`)
	for _, text := range append(texts, strings.Repeat(`\(`, 300)+`\)`) {
		for _, syntax := range []mathtext.Syntax{mathtext.Text, mathtext.Markdown} {
			var want []string
			for p := range syntax.Pieces(text) {
				tex := ""
				if p.IsFormula() {
					tex = p.TeX()
				}
				want = append(want, []string{"words", "dollar", "inline", "display"}[p.Kind], p.Typed, tex)
			}
			if got := inBrowser(text, syntax == mathtext.Markdown); !slices.Equal(got, want) {
				t.Errorf("%q in syntax %d\n got %q\nwant %q", text, syntax, got, want)
			}
		}
	}
}
