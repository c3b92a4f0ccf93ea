package notebook

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func parseText(t testing.TB, text string) *Notebook {
	t.Helper()
	nb, err := Parse("n.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

// outline gives each cell's type, options and source.
func outline(nb *Notebook) (cells []string) {
	for _, c := range nb.Cells {
		options, _ := formatOptions(c.Metadata)
		cells = append(cells, c.Type+options+": "+c.Source)
	}
	return cells
}

func TestMarkdownCells(t *testing.T) {
	text := fixture(t, "article.md")
	nb := parseText(t, text)
	want := []string{
		"raw: ---\ntitle: \"Coupons: a puzzle\"\nauthor: Ada\ndate: 2026-03-01\ndescription: How many packs?\n---",
		"markdown: First prose, with `{go} n`.\n\n- a list\n  ```go\n  inside(\"a list\")\n  ```",
		"markdown: Second prose.",
		`code jupyter={"source_hidden": true} tags=["parameters", "hide-input"]: ` + "const n = 6\n\n%%\nfmt.Println(n)",
		"code: ",
		"markdown: ```text\nshown\n```\n\n```go .noeval\nshown()\n```",
		`markdown tags=["solution"] title="A title": ` + "One cell\n\n\nwith a gap.\n\n```go\nnotRun()\n```",
		`raw raw_mimetype="text/html": <b>raw</b>`,
		"code: %%writefile a.md\n```",
		"markdown: The end, café.",
	}
	if diff := cmp.Diff(want, outline(nb)); diff != "" {
		t.Error(diff)
	}
	line := 1 + slices.Index(strings.Split(text, "\n"), "fmt.Println(n)")
	if got := nb.Place(4, 4); got != fmt.Sprint("n.md:", line) {
		t.Errorf("line %d is called %s", line, got)
	}
	wantMetadata := object{"title": "Coupons: a puzzle", "author": "Ada", "date": "2026-03-01", "description": "How many packs?", "kernelspec": GoKernel()}
	if diff := cmp.Diff(wantMetadata, nb.ApplyFrontMatter().Metadata); diff != "" {
		t.Error(diff)
	}
}

func TestMarkdownAsPeopleSaveIt(t *testing.T) {
	const clean = "---\ntitle: T\n---\n\nProse\n\n```go tags=[\"a\"]\n%%\n```\n"
	want := outline(parseText(t, clean))
	for _, edit := range [][]string{
		{"\n", "\r\n"},
		{"\n", "\r"},
		{"---\ntitle", "\ufeff---\ntitle"},
		{"---\ntitle", "\n---  \ntitle"},
		{"T\n---", "T\n..."},
		{"---\ntitle: T\n---", "<!--\n\n---\ntitle: T\n---\n\n-->"},
		{"```", "~~~"},
		{"```go", "``` go  "},
		{"go tags", "go\u00a0tags"},
		{"%%\n```\n", "%%\n  `````  "},
		{"\n\n", "\n"},
		{"\n\n", "\n \n\t\n\n"},
		{`=["a"]`, ` = [ 'a' ]`},
		{`"a"`, "a"},
		{`tags=["a"]`, `{"tags": ["a"]}`},
	} {
		if diff := cmp.Diff(want, outline(parseText(t, strings.NewReplacer(edit...).Replace(clean)))); diff != "" {
			t.Errorf("%q: %s", edit, diff)
		}
	}
}

func TestWhichFencesRun(t *testing.T) {
	const byJupytext = "---\njupyter:\n  jupytext:\n    text_representation: {extension: .md}\n---\n"
	for text, want := range map[string]string{
		"```sh\nrm x\n```":                    "markdown: ```sh\nrm x\n```",
		byJupytext + "```sh\nls\n```":         "markdown: ```sh\nls\n```",
		"````md\n```go\nx\n```\n````":         "markdown: ````md\n```go\nx\n```\n````",
		"```golang\nx\n```":                   "markdown: ```golang\nx\n```",
		"~~~\n```go\nx\n```\n~~~":             "markdown: ~~~\n```go\nx\n```\n~~~",
		"```go``` is a span":                  "markdown: ```go``` is a span",
		"```go active=\"md\"\nx\n```":         `raw active="md": x`,
		"---\n\nA rule, and no front matter.": "markdown: ---\n\nA rule, and no front matter.",
		"---\njupyter:\n  kernelspec: {name: python3}\n---\n```python\nx\n```": "code: x",
	} {
		if got := strings.Join(outline(parseText(t, text)), "|"); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestMarkdownFaultsHaveALine(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x]"
	for i := range 30 {
		bomb += fmt.Sprintf(", a%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i)
	}
	for text, want := range map[string]string{
		"a\n\n```go\nx":                          "3: this fence is never closed",
		"a\n~~~text\nx\n```":                     "2: this fence is never closed; end the block with a line of ~~~",
		"```go\nx\n\nProse\n\n```go\ny\n```":     "1: this fence is not closed before the next one opens",
		"\n<!-- #region -->\nx":                  "2: this region is never closed",
		"---\ntitle: a\n\nProse":                 "1: the front matter is never closed",
		"---\nauthor: A\ntitle: a: b\n---":       "3: invalid YAML: mapping values are not allowed in this context; put text that holds a colon in quotes",
		"---\ntitle: a: b\n---":                  "2: invalid YAML",
		"---\nauthor: A\ntitle: [a\n---":         "3: invalid YAML",
		"---\ndate: 1\nauthor: A\n\tb: c\n---":   "4: invalid YAML",
		"---\ntitle: a\ntitle: b\n---":           "3: title is set twice",
		"---\ntitle = a\n---":                    "2: invalid front matter",
		"---\njupyter: {" + bomb + "}\n---":      "2: the YAML is nested too deeply",
		"---\njupyter: &a {b: *a}\n---":          "2: the YAML is nested too deeply",
		"\n```go tags=[\"solution\"\n```":        "2: cannot read the options",
		"```go tags=solution\n```":               "1: tags are a list",
		"```go tag=[\"solution\"]\n```":          "1: tags are a list",
		"```go tags: [solution]\n```":            "1: cannot read the options",
		"```go tags=[“solution”]\n```":           "1: tags are a list in straight quotes",
		"```go tags=[\"a\"] tags=[\"b\"]\n```":   "1: the option tags is given twice",
		"a\n<<<<<<< HEAD\nb\n=======\n>>>>>>> x": "2: merge conflict marks",
		"```Go tags=[\"solution\"]\n```":         "1: these tags have no effect",
		"1. a\n   ```go tags=[\"solution\"]":     "2: these tags have no effect",
		"<!-- region tags=[\"solution\"] -->":    "1: these tags have no effect",
		"a\ncaf\xe9":                             "2: the text is not UTF-8",
	} {
		if _, err := Parse("n.md", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "n.md:"+want) {
			t.Errorf("%.60q: got %v", text, err)
		}
	}
}

func TestMarkdownWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: Puzzle #1\n---":  `n.md:2: YAML takes "#1" for a comment; put the title in quotes`,
		"---\ntitle: A # remark\n---": "",
		"\n```{go}\nx\n```":           "n.md:2: this block is shown, not run; a cell opens with ```go",
	} {
		if got := strings.Join(parseText(t, text).Warnings, "|"); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestExpressions(t *testing.T) {
	c := Cell{Type: Markdown, Source: "`{go} a` `{go}b` `{{go}} c` `` `{go} d` `` `{go} `\n``{go} e +\n`f` ``\n\n    `{go} g`\n\n" +
		"<!-- `{go} h` -->\n\n| i |\n|---|\n| `{go} j \\| k` |\n\n[^note]: One.\n\n    Two `{go} l`.\n\n~~~\n`{go} m`\n~~~"}
	want := []Span{{"a", 1}, {"e + `f`", 2}, {"j | k", 11}, {"l", 15}}
	if diff := cmp.Diff(want, c.Expressions()); diff != "" {
		t.Error(diff)
	}
}

// Memory stands in for time, which a test cannot measure; see BenchmarkParseMarkdown.
func TestMarkdownTakesMemoryInStepWithItsText(t *testing.T) {
	for name, text := range largeMarkdown {
		allocated := func(n int) float64 {
			data := []byte(text(n))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			thereAndBack(t, data)
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		if growth := allocated(4000) / allocated(500); growth > 16 {
			t.Errorf("%s: 8 times the text takes %.1f times the memory", name, growth)
		}
	}
}

var largeMarkdown = map[string]func(n int) string{
	"cells":    func(n int) string { return strings.Repeat("Prose `{go} x`.\n\n```go tags=[\"a\"]\nx\n```\n\n", n) },
	"one cell": func(n int) string { return strings.Repeat("Prose `{go} x`.\n\n```text\nx\n```\n", n) },
	"regions":  func(n int) string { return strings.Repeat("<!-- #md -->\n<!-- #raw -->\n<!-- #endmd -->\n", n) },
	"options":  func(n int) string { return "```go " + numbered("k%d='v' ", n) + "\n```" },
	"header": func(n int) string {
		return "---\n" + numbered("k%d: v\n", n) + "jupyter:\n" + numbered("  k%d: v\n", n) + "---"
	},
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func thereAndBack(t testing.TB, data []byte) {
	nb, err := Parse("n.md", data)
	if err == nil {
		nb.takeOutputs(nb.Clone(), true)
		_, err = MarshalMarkdown(nb)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func BenchmarkParseMarkdown(b *testing.B) {
	for name, text := range largeMarkdown {
		for _, n := range []int{5_000, 50_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				data := []byte(text(n))
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					thereAndBack(b, data)
				}
			})
		}
	}
}

// What is read can be written, and is then read the same. Each cell lies where it says.
func FuzzMarkdown(f *testing.F) {
	f.Add(fixture(f, "article.md"))
	f.Add("<!--\n---\na: &x [1]\njupyter: {b: *x, c: \"\\n---\"}\n...\n-->\n~~~go a b=[c] {\"d e\": 1}\n~~~")
	f.Fuzz(func(t *testing.T, text string) {
		nb, err := Parse("n.md", []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "n.md:") {
				t.Fatal(err)
			}
			return
		}
		nb.ApplyFrontMatter()
		lines := strings.Split(lineEnds.Replace(string(toUTF8([]byte(text)))), "\n")
		for i, c := range nb.Cells {
			c.Expressions()
			first, _, _ := strings.Cut(c.Source, "\n")
			if made := i == 0 && c.Type == Raw || strings.HasPrefix(first, "%%") || first == ""; !made && lines[c.Line-1] != first {
				t.Fatalf("cell %d is not at line %d", i+1, c.Line)
			}
		}
		written, err := MarshalMarkdown(nb)
		if err != nil {
			return // it is refused, which loses nothing
		}
		if diff := cmp.Diff(outline(nb), outline(parseText(t, string(written)))); diff != "" {
			t.Fatal(diff)
		}
	})
}

// Any text survives as the source of any kind of cell.
func FuzzCellsInMarkdown(f *testing.F) {
	f.Add("```go\n<!-- #endregion -->", "  ````\n", "`-->\"")
	f.Add("\n    indented\n\n\nx", "", "")
	f.Fuzz(func(t *testing.T, prose, code, tag string) {
		clean := func(s string) string { return lineEnds.Replace(strings.ToValidUTF8(s, "")) }
		prose, code = clean(prose), clean(code)
		tags := object{"tags": []any{clean(tag)}}
		nb := &Notebook{Cells: []Cell{
			{Type: Markdown, Source: prose}, {Type: Markdown, Source: code}, {Type: Code, Source: code, Metadata: tags},
			{Type: Markdown, Source: prose, Metadata: tags}, {Type: Raw, Source: code},
		}}
		written, err := MarshalMarkdown(nb)
		if err != nil {
			if !strings.Contains(prose+code, "#end") && !strings.ContainsAny(tag, "“”‘’") && !strings.Contains(tag, "noeval") && !strings.HasPrefix(tag, "active-") {
				t.Fatal(err)
			}
			return
		}
		if diff := cmp.Diff(outline(nb), outline(parseText(t, string(written)))); diff != "" {
			t.Fatal(diff)
		}
	})
}
