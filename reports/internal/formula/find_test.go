package formula

import (
	"strings"
	"testing"
)

// marked rewrites each span: ‹inline›, «display», and ＄ for an escaped dollar sign.
func marked(source string, spans []Span) string {
	var out strings.Builder
	at := 0
	for _, s := range spans {
		out.WriteString(source[at:s.Start])
		out.WriteString([]string{Inline: "‹" + s.TeX + "›", Display: "«" + s.TeX + "»", Dollar: "＄"}[s.Kind])
		at = s.End
	}
	return out.String() + source[at:]
}

// An empty want means that the source has no formula.
var markdownCases = []struct{ source, want string }{
	{`$x$, $ y $, $2$, $n$th, $a$$b$`, `‹x›, ‹ y ›, ‹2›, ‹n›th, ‹a›‹b›`},
	{`$2 + 2 $ and $5t$ and $2 dx$ and 3$\times$4 and 2$n$`, `‹2 + 2 › and ‹5t› and ‹2 dx› and 3‹\times›4 and 2‹n›`},
	{`from $1$ to $10$, $0.5$-$1$`, `from ‹1› to ‹10›, ‹0.5›-‹1›`},
	{"$a\nb$ $$c\n$$", "‹a\nb› «c\n»"},
	{`$\$$ $a\\$ $\{$`, `‹\$› ‹a\\› ‹\{›`},
	{`$a \text{ if $b$}$`, `‹a \text{ if $b$}›`},
	{`$\frac{a$ and $b$`, `‹\frac{a› and ‹b›`},
	{`\\(a\\) \\[b\\] \(c\)`, `‹a› «b» \(c\)`},
	{`\begin{a}\begin{a}\end{a}\end{a}.`, `«\begin{a}\begin{a}\end{a}\end{a}».`},
	{`$\begin{a}\end{a}$`, `‹\begin{a}\end{a}›`},
	{`$a<b$ and $c>d$`, `‹a<b› and ‹c>d›`},
	{"> $$a\n> > b$$", "> «a\nb»"},
	{"$$a\n> b$$", "«a\n> b»"},
	{`\\$5`, `＄5`},
	{`$5 for $x$ or ($y$)`, `$5 for ‹x› or (‹y›)`},
	{`$5 ($\alpha$)`, `$5 (‹\alpha›)`},
	{`$5 is $$x$$`, `$5 is «x»`},

	{`$5 and $10`, ""},
	{`$5-$10, $1,000/$2,000, US$3 or CA$4, $.50 to $.75`, ""},
	{`**$5** or **$10**`, ""},
	{`5$ or 10$`, ""},
	{`R$ 5 or US$ 1`, ""},
	{`5 $, 10 $.`, ""},
	{`$5 or so, in $.`, ""},
	{`$HOME and $PATH`, ""},
	{`| cost ($) | price ($) |`, ""},
	{`\$a and \$b`, ""},
	{`$ $ and $$$$`, ""},
	{"$a\n \nb$", ""},
	{"$a\r\n\r\nb$", ""},
	{`\begin{a} \end{b}`, ""},
	{`<a title="$a$"> <code>$b$</code> <!-- $c$ --> [d](e$f$) http://g/$h$`, ""},
}

func TestInMarkdown(t *testing.T) {
	for _, c := range markdownCases {
		if c.want == "" {
			c.want = c.source
		}
		if got := marked(c.source, InMarkdown(c.source, nil)); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.source, got, c.want)
		}
	}
}

func TestCodeHasNoDelimiters(t *testing.T) {
	const source = "$a `$` b$ `$c$`"
	if got, want := marked(source, InMarkdown(source, []Range{{4, 5}, {11, 14}})), "‹a `$` b› `$c$`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInText(t *testing.T) {
	const source = `\(a\) \[b\] \$ <code>$c$</code>`
	if got, want := marked(source, InText(source)), "‹a› «b» ＄ <code>‹c›</code>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzDelimiters(f *testing.F) {
	for _, c := range markdownCases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, find := range []func(string) []Span{InText, func(s string) []Span { return InMarkdown(s, nil) }} {
			at := 0
			for _, s := range find(source) {
				if s.Start < at || s.End < s.Start+2 || s.End > len(source) {
					t.Fatalf("span %v follows place %d", s, at)
				}
				at = s.End
				typed := source[s.Start:s.End]
				if !strings.ContainsAny(typed[:1], `$\`) || !strings.ContainsAny(typed[len(typed)-1:], "$)]}") {
					t.Errorf("%q has no delimiters", typed)
				}
				if strings.Contains(typed, "\n\n") {
					t.Errorf("%q crosses a blank line", typed)
				}
				if !strings.Contains(typed, ">") && !strings.Contains(typed, s.TeX) {
					t.Errorf("%q became %q", typed, s.TeX)
				}
			}
			// No paragraph can spoil the formula of the one before it.
			if spans := find("$x$\n\n" + source); len(spans) == 0 || spans[0].TeX != "x" {
				t.Errorf("the first formula is lost: %v", spans)
			}
		}
	})
}

// BenchmarkUnclosed shows that openers without closers cost linear time.
func BenchmarkUnclosed(b *testing.B) {
	for _, opener := range []string{`${`, `$5{ `, `\\(`, `\begin{a}`, `<code>`, `<!--`, `<a b="`} {
		source := strings.Repeat(opener, 100_000)
		b.Run(opener, func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			for b.Loop() {
				InMarkdown(source, nil)
			}
		})
	}
}
