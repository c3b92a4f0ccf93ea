package reports

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// warningsOf returns the warnings of a Markdown notebook, each up to its advice.
func warningsOf(t *testing.T, source string) (warnings []string) {
	t.Helper()
	nb, err := notebook.Parse("a.md", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range render(t, Options{}, siteOf(Page{Notebook: nb, Name: "a"}))[0].Warnings {
		w, _, _ = strings.Cut(w, " is shown as ")
		w, _, _ = strings.Cut(w, " does nothing")
		warnings = append(warnings, w)
	}
	return warnings
}

var unreadSyntax = map[string]string{
	"::: {.callout-note}":    "the block ::: {.callout-note}",
	":::: columns":           "the block :::: columns",
	"{{< include _a.qmd >}}": "the shortcode {{< include _a.qmd >}}",
	"[see @knuth, p. 3]":     "the citation [see @knuth, p. 3]",
	"[@fig-a; @knuth]":       "the citation [@fig-a; @knuth]",
	"@thm-bayes":             "the reference @thm-bayes",
	"Yes.^[A note.]":         "the footnote ^[A note.]",
	"[Small]{.smallcaps}":    "the text {.smallcaps}",
	"[a](#top){target=b}":    "the text {target=b}",
	"$ x + 1 $":              "the text $ x + 1 $",
}

func TestUnreadSyntaxIsNamedAtItsLine(t *testing.T) {
	for typed, want := range unreadSyntax {
		// It stands first in code of every kind, where a search for it would stop.
		code := strings.ReplaceAll("`X` <code>X</code>\n\n~~~\nX\n~~~\n\n    X\n\n<!--\nX\n-->\n\n<pre>\nX\n</pre>\n\n", "X", typed)
		for _, above := range []string{"Text\n", "> Text\n> ", "- Text\n  ", "<div>\n"} {
			got := warningsOf(t, code+above+typed+"\n\n```go\n// "+typed+"\n```\n\n<table id=fig-a></table>")
			if len(got) == 0 || got[0] != "a.md:18: "+want || len(got) > 1 && !strings.Contains(got[1], "@fig-a leads nowhere") {
				t.Errorf("%q after %q has the warnings %q", typed, above, got)
			}
		}
	}
}

func TestOrdinaryProseHasNoWarning(t *testing.T) {
	const text = "Ask @ada or me@example.com, [@ada](https://example.com) or [@bob], at a ratio of 1:::2.\n" +
		"The sets {1, 2}, {a=1} and {.5}, {{x}}, \\{{< a >}}, 2^8, $5 or $6, and R$ 5 or US$ 1.\n\n[@bob]: https://example.com"
	if got := warningsOf(t, text); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestUnreadFrontMatterAndOptions(t *testing.T) {
	got := warningsOf(t, `---
format:
  html: default
jupyter:
  kernelspec: {name: gonb, language: go}
title: Read
files: []
bibliography: a.bib
---

As @knuth says.

~~~{=html}
~~~

`+"```go\n//| label: a\n//| echo: false\n```")
	want := []string{
		`a.md:2: "format"`, `a.md:8: "bibliography"`, "a.md:11: the citation @knuth", "a.md:13: the block {=html}",
		`a.md:18: the cell option "echo"`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}

	front := notebook.Cell{Type: notebook.Raw, Source: "---\ntitle: Read\ntoc: true\n---"}
	got = render(t, Options{}, siteOf(pageOf("a", front)))[0].Warnings
	if len(got) != 1 || !strings.HasPrefix(got[0], `a.ipynb: cell 1, line 3: "toc" does nothing`) {
		t.Errorf("a raw cell has the warnings %q", got)
	}
}

func TestQuotedFormulasAreNeverRawTeX(t *testing.T) {
	testenv.Assets(t)
	const tex = `$\alpha^2$`
	titled := pageOf("b", prose("# B "+tex+"\n\n$\\newcommand{\\R}{R}$\n\nOpening "+tex))
	titled.Notebook.Metadata["title"] = "B " + tex
	site := Site{Title: "Site " + tex, URL: "https://example.com", Front: pageOf("front", prose("# Front "+tex)).Notebook, Pages: []Page{
		pageOf("a", prose("# A "+tex+"\nSee @sec-x and $1 + \\ref{sec-x}$.\n## X "+tex+" {#sec-x}\n## Y\n![Cap "+tex+"](data:image/gif;base64,R0lG){#fig-a}")),
		titled,
	}}
	for i, file := range render(t, Options{}, site) {
		root := document(t, file.HTML)
		walk(root, func(n *html.Node) bool {
			quoted := []string{attr(n, "content"), attr(n, "alt"), attr(n, "title"), attr(n, "aria-label")}
			if isText(n) {
				quoted = append(quoted, n.Data)
			}
			if text := strings.Join(quoted, ""); strings.ContainsAny(text, `$\`) || strings.Contains(text, "alpha") {
				t.Errorf("%s has %q", file.Name, text)
			}
			return !is(n, "annotation") && !is(n, "script") && !is(n, "style")
		})
		for _, want := range [][]string{
			{"<title>A α²<", `content="See X α² and`, `alt="Cap α²"`},
			{"<title>B α²<", `content="Opening α²"`},
			{"<title>Front α²<", ">Site α²<"},
		}[i] {
			if !bytes.Contains(file.HTML, []byte(want)) {
				t.Errorf("%s lacks %s", file.Name, want)
			}
		}
		if n := bytes.Count(file.HTML, []byte("<h1")); n != 1 || file.Warnings != nil {
			t.Errorf("%s has %d titles, and the warnings %q", file.Name, n, file.Warnings)
		}
	}
}
