package mathtext

import (
	"strings"
	"testing"
)

// shown rewrites each piece: ‹inline›, «display», and ＄ for an escaped dollar sign.
func shown(s Syntax, text string) string {
	var out strings.Builder
	for p := range s.Pieces(text) {
		out.WriteString([]string{Words: p.Typed, Dollar: "＄", Inline: "‹" + p.TeX() + "›", Display: "«" + p.TeX() + "»"}[p.Kind])
	}
	return out.String()
}

// An empty want means that the text stays as it is.
var scanCases = []struct {
	syntax     Syntax
	text, want string
}{
	{Text, `$x$, $2$, $n$th, $a$$b$, 3$\times$`, `‹x›, ‹2›, ‹n›th, ‹a›‹b›, 3‹\times›`},
	{Text, `$ x + 1 $, $x $ and $ x$ or $x$1`, ""},
	{Text, `$5 and $10, $5-$10`, ""},
	{Text, `5$ to 10$`, ""},
	{Text, `R$ 5 or US$ 1`, ""},
	{Text, `$ $ and $$$$`, ""},
	{Text, `$5 for $x$, or $$ y $$`, `$5 for ‹x›, or « y »`},
	{Text, "$a\nb$ $$c\n$$", "‹a\nb› «c\n»"},
	{Text, "$a\n \nb$ $$a\r\n\r\nb$$", ""},
	{Text, `$\$$ $a\\$ $\{$ $a\ $ \$`, `‹\$› ‹a\\› ‹\{› ‹a\ › ＄`},
	{Text, `$a \text{ if $b$}$`, `‹a \text{ if $b$}›`},
	{Text, `$\frac{a$ and $b$`, `‹\frac{a› and ‹b›`},
	{Text, `\(a\) \[b\\[1ex]\]`, `‹a› «b\\[1ex]»`},
	{Text, `\begin{a}\begin{a}\end{a}\end{a}.`, `«\begin{a}\begin{a}\end{a}\end{a}».`},
	{Text, `\begin{a} \end{b} \begin{} \begin{`, ""},
	{Text, "`$a$`", "`‹a›`"},
	{Markdown, `\\(a\\) \\[b\\] \(c\) \\$5`, `‹a› «b» \(c\) ＄5`},
	{Markdown, "$5 for `$a$`", ""},
	{Markdown, "$a `$` b$", "‹a `$` b›"},
	{Markdown, `$5 for <code>$a</code>`, ""},
	{Markdown, `<b>$5</b> or US$`, ""},
	{Markdown, `$a<b$ and $c>d$`, `‹a<b› and ‹c>d›`},
}

func TestPieces(t *testing.T) {
	for _, c := range scanCases {
		if c.want == "" {
			c.want = c.text
		}
		if got := shown(c.syntax, c.text); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func FuzzPieces(f *testing.F) {
	for _, c := range scanCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range []Syntax{Text, Markdown} {
			var whole strings.Builder
			for p := range s.Pieces(text) {
				whole.WriteString(p.Typed)
				if p.Typed == "" || p.IsFormula() && (p.TeX() == "" || strings.Contains(p.Typed, "\n\n")) {
					t.Fatalf("%q is empty, or holds a blank line", p.Typed)
				}
			}
			if whole.String() != text {
				t.Errorf("the pieces make %q", whole.String())
			}
			// No paragraph changes how another is read.
			if got, want := shown(s, text+"\n\n"+text), shown(s, text+"\n")+"\n"+shown(s, text); got != want {
				t.Errorf("two paragraphs are %q, want %q", got, want)
			}
		}
	})
}
