package reports

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// valued returns a cell of prose in which ' stands for a backtick.
func valued(source string, values map[string]string, tags ...any) notebook.Cell {
	c := prose(strings.ReplaceAll(source, "'", "`"), tags...)
	c.SetValues(values)
	return c
}

func labelledChart(label string, tags ...any) notebook.Cell {
	c := code("//| label: "+label+"\n// @fig-walk `{go} n`", displayed("text/html", chart))
	c.Metadata = map[string]any{"tags": tags}
	return c
}

func resolve(t *testing.T, nb *Notebook) (*Notebook, []string) {
	t.Helper()
	before := nb.Clone()
	resolved, warnings, err := New(Options{}).Resolve(t.Context(), nb)
	testenv.Must(t, err)
	if diff := cmp.Diff(before.Cells, nb.Cells) + cmp.Diff(before.Metadata, nb.Metadata); diff != "" {
		t.Fatalf("the original has changed:\n%s", diff)
	}
	return resolved, warnings
}

func TestResolvedSource(t *testing.T) {
	values := map[string]string{"n": "100,000", "k": "3", "odd": "*a* <b> $5"}
	for _, c := range []struct{ source, want string }{
		{`See @fig-walk, @Fig-walk, [-@fig-walk] and [Fig. @fig-walk; @tbl-rows].`, `See Figure 1, Figure 1, 1 and Fig. 1, Table 1.`},
		{`By \eqref{sum}, \ref{sum}, $\eqref{sum}$ and $a = \eqref{sum}$ in @sec-end.`, `By (1), 1, (1) and $a = \text{(1)}$ in The end.`},
		{`Of '{go} n' and $x = '{go} n'$.`, `Of 100,000 and $x = {100{,}000}$.`},
		{`It is '{go} odd'.`, `It is <span>&#42;a&#42; &#60;b&#62; <span>&#36;</span>5</span>.`},
		{`'{go} k'. No list.`, `<span>3</span>. No list.`},
		{`<span data-go="n">ten</span> in <span data-ref="fig-walk">the figure</span>`, `<span data-go="n">100,000</span> in <span data-ref="fig-walk">the figure</span>`},
		{`$$a \label{b}$$ by \eqref{b}`, `$$a \tag{2} $$<span data-label="b"></span> by (2)`},
		{"> $$\n> a\n> \\label{b}\n> $$", "> $$\n> a \\tag{2}\n> $$\n> <span data-label=\"b\"></span>"},
		{`$$a$$ {#eq-b} is @eq-b`, `$$a \tag{2}$$<span data-label="eq-b"></span> is Equation 2`},
		{`\begin{aligned}a\label{b}\end{aligned}.`, `$$\begin{aligned}a\end{aligned} \tag{2}$$<span data-label="b"></span>.`},
		{`\begin{align}a\tag{x}\\b\\c\label{c}\end{align}.`, `\begin{align}a\tag{x}\\b\\c \tag{2}\end{align}<span data-label=""></span><span data-label="c"></span>.`},
		{`$$a\label{b}$$ $$c\label{b}$$.`, `$$a \tag{2}$$<span data-label="b"></span> $$c \tag{3}$$<span data-label="b"></span>.`},
		{"## Recap {#sec-recap}\n## More {.unnumbered}", "## Recap<span data-label=\"sec-recap\"></span>\n## More"},
		{`![Like @fig-walk](a.png "A") {#fig-b width=50%}`, `![Like Figure 1](a.png "A")<br><span data-label="fig-b">Figure 2.</span> Like Figure 1`},
		{"| a |\n| - |\n| 1 |\n: Of '{go} k' {#tbl-b}", "| a |\n| - |\n| 1 |\n\n<span data-label=\"tbl-b\">Table 2.</span> Of 3"},
		{"| a |\n| - |\n\nTable: Rows {#tbl-b}\n", "| a |\n| - |\n\n<span data-label=\"tbl-b\">Table 2.</span> Rows\n"},
		{source: "'@fig-walk' '' '{go} n' '' \\@fig-walk me@fig-walk <code>@fig-walk</code> <!-- @fig-walk -->\n\n'''\n@fig-walk $$\\label{a}$$\n'''"},
		{source: ": No table {#tbl-b}\n\n![a](a.png){width=50%} $\\{a\\}$ $$\nb\n$$"},
	} {
		nb := pageOf("a", labelledChart("fig-gone", "remove-cell"), labelledChart("fig-walk"),
			code("//| label: tbl-rows", displayed("text/html", "<table><tr><td>1</table>")), prose(`$$s \label{sum}$$`),
			valued(c.source, values), prose("# The *end* {#sec-end}")).Notebook
		resolved, _ := resolve(t, nb)
		want := c.want
		if want == "" {
			want = nb.Cells[4].Source
		}
		if got := resolved.Cells[4].Source; got != want {
			t.Errorf("%q\n got %q\nwant %q", c.source, got, want)
		}
		if diff := cmp.Diff(nb.Cells[:3], resolved.Cells[:3]); diff != "" {
			t.Errorf("code has changed:\n%s", diff)
		}
	}
}

func TestResolveWarnsOfWhatStaysAsTyped(t *testing.T) {
	nb := pageOf("a", labelledChart("fig-gone", "remove-output"), valued(`@fig-gone '{go} n' <span data-go="k">3</span>`, nil)).Notebook
	resolved, warnings := resolve(t, nb)
	if got := resolved.Cells[1].Source; got != nb.Cells[1].Source {
		t.Errorf("got %q", got)
	}
	ofPage := render(t, Options{}, siteOf(Page{Name: "a", Notebook: nb}))[0].Warnings
	if slices.Sort(warnings); len(warnings) != 3 || !slices.Equal(warnings, slices.Sorted(slices.Values(ofPage))) {
		t.Errorf("the warnings are %q, and the page's %q", warnings, ofPage)
	}
}

func TestResolveProseThatThePageLeavesOut(t *testing.T) {
	resolved, _ := resolve(t, pageOf("a", prose(`$$a\label{a}$$ \eqref{b}`, "remove-input"), prose(`$$b\label{b}$$`)).Notebook)
	if got, want := resolved.Cells[0].Source, `$$a$$ (1)`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestResolveRecordsTheNumbersThatProseNames(t *testing.T) {
	for source, want := range map[string]string{
		`@fig-b`:                             `{"lesson":2,"numbers":{"fig-b":2,"tbl-c":1}}`,
		`$a\ref{tbl-c}$`:                     `{"lesson":2,"numbers":{"fig-b":2,"tbl-c":1}}`,
		`$$a\label{a}$$ \eqref{a}`:           `{"lesson":2}`,
		`<span data-ref="fig-b">that</span>`: `{"lesson":2}`,
	} {
		nb := pageOf("a", prose(source), code("", displayed("text/html", chart)), labelledChart("fig-b"), prose("| a |\n| - |\n: C {#tbl-c}")).Notebook
		nb.Metadata["knightbook"] = map[string]any{"lesson": 2}
		resolved, _ := resolve(t, nb)
		if got, _ := json.Marshal(resolved.Metadata["knightbook"]); string(got) != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

// The parts of random prose. In a block, WORDS is a run of phrases and ID a new name.
var (
	phrases = []string{
		"@fig-walk", "[-@fig-walk]", "[see @tbl-last; @Fig-walk]", `\eqref{last}`, `\ref{own}`, "@eq-last", "@sec-last", `$\eqref{last}$`,
		`$x_{\ref{last}}$`, "'{go} a'", "'{go} b'", "''{go} b''", "$y = '{go} a'$", "$z$'{go} b'", "word", "'code'",
		`<span data-go="a">*old*</span>`, `<span data-ref="last">that</span>`, `<span data-ref="sec-last">there</span>`, `<span data-ref="tbl-last">it</span>`,
		"*'{go} a'*", "2*'{go} b'*3", "**@fig-walk**", "'{go} b'. Then", "[to @fig-walk](#sec-last)", "&'{go} a';", "[x]'{go} b'",
	}
	blocks = []string{
		"WORDS", "WORDS\nWORDS", "## WORDS {#sec-ID}", "- WORDS\n- WORDS", "Note[^ID]\n\n[^ID]: WORDS $$n\\label{ID}$$",
		"$$a \\label{ID}$$", "$$\na = '{go} a'\n\\label{ID}\n$$\nWORDS", "$$a$$ {#eq-ID}", "$$\nb % why\n$$\n{#eq-ID}",
		"\\begin{align}\na \\label{ID} \\\\\nb \\\\\nc \\label{ID-2}\n\\end{align}", "\\begin{equation}a\\label{ID}\\end{equation}",
		"<div>\n$$a\\label{ID}$$ <span data-go=\"b\">old</span>\n</div>",
		"![WORDS](attachment:a.png){#fig-ID}", "| h | i |\n| - | - |\n| WORDS | $|x|$ |\n: WORDS {#tbl-ID}", "| h |\n| - |\n| WORDS |\n\n: WORDS {#tbl-ID}",
	}
	awkward = []string{
		"7", "100,000", "-0.5", "12%", "", " a ", "1. a", "- a", "# a", "*a*", "_a_", "a|b", "<b>", "amp", "$1 or 2$", `\(a\)`, `a\`, "`a`", "[a](b)", "(b)",
		"@fig-walk", `\eqref{last}`, "a\n\nb", "{#sec-a}", "www.example.com", "~~a~~", "===",
	}
)

func randomProse(r *rand.Rand, id string) notebook.Cell {
	pick := func(from []string) string { return from[r.IntN(len(from))] }
	source := regexp.MustCompile("WORDS").ReplaceAllStringFunc(strings.ReplaceAll(pick(blocks), "ID", id), func(string) string {
		return pick(phrases) + pick([]string{" ", ", ", " and "}) + pick(phrases)
	})
	if container := r.IntN(4); container < 2 && !strings.Contains(source, "[^") {
		first, others := []string{"> ", "1. Item\n\n   "}[container], []string{"\n> ", "\n   "}[container]
		source = first + strings.ReplaceAll(source, "\n", others)
	}
	c := valued(source, map[string]string{"a": pick(awkward), "b": pick(awkward)})
	c.Attachments = map[string]notebook.Bundle{"a.png": {"image/png": "iVBORw0KGgo="}}
	return c
}

// wordsOf returns what a reader sees in each cell of prose in a page, with captions below their tables.
func wordsOf(t *testing.T, nb *Notebook) []string {
	t.Helper()
	file := render(t, Options{}, siteOf(Page{Name: "a", Notebook: nb}))[0]
	if len(file.Warnings) > 0 {
		t.Errorf("warnings: %q", file.Warnings)
	}
	main := find(document(t, file.HTML), func(n *html.Node) bool { return is(n, "main") })
	walk(main, func(n *html.Node) bool {
		switch {
		case hasClass(n, "katex-mathml"):
			replace(n)
		case is(n, "table") && child(n, "caption") != nil:
			caption := child(n, "caption")
			replace(caption)
			n.AppendChild(caption)
		}
		return true
	})
	var words []string
	for n := range main.ChildNodes() {
		words = append(words, strings.ReplaceAll(oneLine(textOf(n)), "∼", "~")) // see asPortableTeX
	}
	return words
}

// unresolved passes over the value in \text{@fig-walk}.
var unresolved = regexp.MustCompile(`(?:^|[^{])@(?i:fig|tbl|eq|sec)-|\{go\}|\\(?:eqref|ref|label)\{|\{#`)

func TestResolvedCopyReadsAsItsPage(t *testing.T) {
	testenv.Assets(t)
	seeds := uint64(200)
	if testing.Short() {
		seeds = 20
	}
	for seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 0))
		cells := []notebook.Cell{prose("# Title"), labelledChart("fig-gone", "remove-cell")}
		for i := range 4 {
			cells = append(cells, randomProse(r, fmt.Sprint("n", i)))
		}
		cells = append(cells, labelledChart("fig-walk"),
			prose("## The *last* {#sec-last}\n\n$$a\\label{last}$$ $$b$$ {#eq-last} $$c\\tag{A}\\label{own}$$\n\n| a |\n| - |\n: Last {#tbl-last}"))
		nb := pageOf("a", cells...).Notebook
		resolved, _ := resolve(t, nb)
		if diff := cmp.Diff(wordsOf(t, nb), wordsOf(t, resolved)); diff != "" {
			t.Errorf("(-page +copy)\n%s", diff)
		}
		for i, c := range resolved.Cells {
			if c.Type == notebook.Markdown && unresolved.MatchString(c.Source) {
				t.Errorf("cell %d keeps %s", i, unresolved.FindString(c.Source))
			}
		}
		if t.Failed() {
			for i, c := range resolved.Cells {
				t.Logf("%q\n%q", nb.Cells[i].Source, c.Source)
			}
			t.Fatalf("seed %d", seed)
		}
	}
}

func FuzzResolve(f *testing.F) {
	for _, source := range slices.Concat(phrases, blocks) {
		f.Add(strings.ReplaceAll(source, "'", "`"))
	}
	f.Fuzz(func(t *testing.T, source string) {
		c := prose(source)
		c.SetValues(map[string]string{"a": "1", "b": "$"})
		resolved, _ := resolve(t, pageOf("a", c, labelledChart("fig-walk")).Notebook)
		if got := resolved.Cells[0].Source; !strings.ContainsAny(source, "@{<") && got != source {
			t.Errorf("%q became %q", source, got)
		}
	})
}

func TestCaptionsAreResolvedInTheMetadata(t *testing.T) {
	const typed = "Like @fig-walk, by \\eqref{sum}."
	captioned := code("//| fig-cap: "+typed+"\n//| fig-cap: Only $x^{2}$.", displayed("text/html", chart))
	resolved, warnings := resolve(t, &Notebook{Cells: []notebook.Cell{labelledChart("fig-walk"), prose(`$$a \label{sum}$$`), captioned}})
	want := map[string]any{"captions": map[string]any{typed: "Like Figure 1, by (1)."}, "numbers": map[string]any{"fig-walk": json.Number("1")}}
	if diff := cmp.Diff(want, resolved.Metadata["knightbook"]); diff != "" || len(warnings) > 0 || resolved.Cells[2].Source != captioned.Source {
		t.Errorf("warnings %q, and (-want +got):\n%s", warnings, diff)
	}
}
