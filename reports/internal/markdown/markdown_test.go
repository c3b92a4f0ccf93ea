package markdown

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestMaskingLeavesNoTrace(t *testing.T) {
	for source, want := range map[string]string{
		"![$a$ b](c d.png)":           `<p><img src="c%20d.png" alt="a b"></p>`,
		"`![a](b c.png)`":             `<p><code>![a](b c.png)</code></p>`,
		"![a](b) and (c d.png)":       `<p><img src="b" alt="a"> and (c d.png)</p>`,
		"[a](<b $c$ d> \"$e$\")":      `<p><a href="b%20$c$%20d" title="$e$">a</a></p>`,
		"~~~\n$a\nb$\n~~~":            "<pre><code>$a\nb$\n</code></pre>",
		"# a\n    $b$\n    $c\n    $": "<h1>a</h1>\n<pre><code>$b$\n$c\n$\n</code></pre>",
	} {
		if got, _ := HTML(source, nil); strings.TrimSpace(got) != want {
			t.Errorf("%q\n got %s\nwant %s", source, got, want)
		}
	}
}

// FuzzHTML checks that filler never shows, that each formula is a piece of the
// source, and that each warning names the line of what it quotes.
func FuzzHTML(f *testing.F) {
	for _, c := range formulaCases {
		f.Add(c.source)
	}
	for _, seed := range []string{
		"[$a$]\n\n[$a$]: b", "![a](b c.png)", "\t$a$\n=\n\\begin{a}\n\\end{a}", "# a {#b .c}", "![a](b){#fig-a width=1in\nd='e'}",
		"::: {.a}\n{{< b >}} [@c; @d] @e ^[f] [g]{.h} [-@Fig-a; A @sec-b]", "<div>\n::: a\n$ b $", "- a\n\t$b\n\t\tc$",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		markup, warnings := HTML(source, nil)
		lines := strings.SplitAfter(source, "\n")
		for _, w := range warnings {
			if !strings.Contains(strings.Join(lines[w.Line-1:], ""), w.Typed) {
				t.Errorf("%q is not at line %d", w.Typed, w.Line)
			}
		}
		if strings.ContainsAny(source, "xX&<\r\x00") { // these give filler, or other text, in their own right
			return
		}
		inFormula := false
		for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
			token := z.Token()
			if token.Type == html.TextToken && strings.ContainsRune(token.Data, filler) {
				t.Errorf("%q has filler", token.Data)
			}
			if token.Type == html.TextToken && inFormula {
				for line := range strings.Lines(token.Data) { // without the marks of a quotation between them
					if !strings.Contains(source, line) {
						t.Errorf("%q is not from the source", token.Data)
					}
				}
			}
			inFormula = token.Type == html.StartTagToken && token.Data == FormulaElement
		}
	})
}

// BenchmarkUnclosed shows that openers without closers cost linear time.
func BenchmarkUnclosed(b *testing.B) {
	for _, opener := range []string{`${`, `$5{ `, `{$$}`, `\\(`, `\begin{a}`, `<code>`, `<a b="`, "$a\n- ", "{a=", `![](a){b="`, "[@a ", "::: "} {
		for _, count := range []int{2000, 20_000} {
			source := "a " + strings.Repeat(opener, count)
			b.Run(fmt.Sprintf("%q/%d", opener, count), func(b *testing.B) {
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					HTML(source, nil)
				}
			})
		}
	}
}
