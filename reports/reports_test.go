package reports

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

func prose(source string, tags ...any) notebook.Cell {
	return notebook.Cell{Type: notebook.Markdown, Source: source, Metadata: map[string]any{"tags": tags}}
}

func code(source string, outputs ...notebook.Output) notebook.Cell {
	return notebook.Cell{Type: notebook.Code, Source: source, Outputs: outputs}
}

func printed(text string) notebook.Output {
	return notebook.Output{Type: notebook.Stream, Name: "stdout", Text: text}
}

func displayed(mime, text string) notebook.Output {
	return notebook.Output{Type: notebook.Display, Data: notebook.Bundle{mime: text}}
}

func pageOf(name string, cells ...notebook.Cell) Page {
	return Page{Name: name, Notebook: &notebook.Notebook{
		Path: name + ".ipynb", Cells: cells, Metadata: map[string]any{"language_info": map[string]any{"name": "go"}},
	}}
}

func siteOf(pages ...Page) Site { return Site{Pages: pages} }

const chart = `<knight-figure><figure><figcaption>A chart</figcaption></figure></knight-figure>`

func TestPageCarriesOnlyWhatItUses(t *testing.T) {
	testenv.Assets(t)
	options := Options{FigureScript: func(echarts []byte) string { return fmt.Sprintf("define(%t)", len(echarts) > 1e6) }}
	files := render(t, options, siteOf(
		pageOf("plain", prose("About `<knight-figure>` and $5.")),
		pageOf("formula", prose("$x$")),
		pageOf("charts", code("", displayed("text/html", chart), displayed("text/html", chart))),
	))
	for text, want := range map[string][3]int{
		"@font-face":                 {0, 2, 0}, // upright and italic
		"Khan Academy":               {0, 1, 0},
		"define(true)":               {0, 0, 1},
		"Apache ECharts\nCopyright":  {0, 0, 1},
		"Mike Bostock\nAll rights r": {0, 0, 1},
	} {
		for i, n := range want {
			if got := bytes.Count(files[i].HTML, []byte(text)); got != n {
				t.Errorf("%s has %q %d times, want %d", files[i].Name, text, got, n)
			}
		}
	}
}

func TestFigureScriptIsMadeOnce(t *testing.T) {
	testenv.Assets(t)
	made := 0
	page := pageOf("a", code("", displayed("text/html", chart)))
	files := render(t, Options{FigureScript: func([]byte) string { made++; return "define()" }}, siteOf(page, page))
	if made != 1 || !bytes.Contains(files[1].HTML, []byte("define()")) {
		t.Errorf("the script was made %d times, or the second page lacks it", made)
	}
}

func TestLibrariesAreNeededOnlyWhenUsed(t *testing.T) {
	t.Setenv("KNIGHTBOOK_CACHE", t.TempDir())
	t.Setenv("KNIGHTBOOK_ASSETS", t.TempDir())
	render(t, Options{}, siteOf(pageOf("plain", prose("Text"))))
	_, err := New(Options{}).Render(t.Context(), siteOf(pageOf("formula", prose("$x$"))))
	if err == nil || !strings.Contains(err.Error(), "formula.ipynb: cannot get the browser library katex") {
		t.Errorf("without KaTeX: %v", err)
	}
}

func TestSameBytes(t *testing.T) {
	testenv.Assets(t)
	var site Site
	paths, _ := filepath.Glob("testdata/*.txtar")
	for i, path := range paths {
		_, page, _ := loadCase(t, path)
		page.Name = fmt.Sprint(i)
		site.Pages = append(site.Pages, page)
	}
	before := site.Pages[0].Notebook.Clone()
	want := render(t, Options{}, site)

	// Neither what a renderer remembers nor a concurrent call may show.
	used, done := New(Options{}), make(chan bool)
	go func() {
		for i := range site.Pages {
			used.Prepare(t.Context(), site.Pages[len(site.Pages)-1-i].Notebook)
		}
		close(done)
	}()
	for range 2 {
		got, err := used.Render(t.Context(), site)
		if err != nil || !cmp.Equal(got, want, cmp.Comparer(bytes.Equal)) {
			t.Errorf("another rendering differs (error: %v)", err)
		}
	}
	<-done
	if diff := cmp.Diff(before, site.Pages[0].Notebook); diff != "" {
		t.Errorf("the notebook was changed:\n%s", diff)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(Options{}).Render(ctx, siteOf(pageOf("a", prose("Text")))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

// links returns the address of each link of a page, by its text.
func links(t *testing.T, file File) map[string]string {
	found := map[string]string{}
	for n := range document(t, file.HTML).Descendants() {
		if is(n, "a") && !hasClass(n, "anchor") {
			found[oneLine(textOf(n))] = attr(n, "href")
		}
	}
	return found
}

func TestLinks(t *testing.T) {
	first := pageOf("a", prose("# A\n[escaped](sub/C%23%20%C3%A9.ipynb#x) [bare](<./sub/C# é.ipynb>) [renamed](index.ipynb?q)"+
		" [play](play.html#b=8) [lost](other.ipynb) [again](other.ipynb#x) [gone](gone.html#a?b) [data](a.csv) [web](https://example.com/a.ipynb)"))
	first.Download = "a 100%.ipynb"
	second := pageOf("C# é", prose("# Same\n[up](../a.ipynb)"))
	second.Notebook.Path = filepath.Join("sub", "C# é.ipynb")
	third := pageOf("x:y?", prose("# Same"))
	third.Notebook.Path = "index.ipynb"
	files := render(t, Options{}, Site{Pages: []Page{first, second, third}, Links: []Link{{Title: "Play", File: "play.html"}}})

	const odd, odder = "C%23%20%C3%A9.html", "./x:y%3F.html"
	for i, want := range []map[string]string{
		{
			"escaped": odd + "#x", "bare": odd, "renamed": odder + "?q", "play": "play.html#b=8", "data": "a.csv",
			"web": "https://example.com/a.ipynb", "Download the notebook": "a%20100%25.ipynb", "Next Same C# é": odd,
		},
		{"up": "a.html", "Previous A": "a.html", "Next Same x:y?": odder},
		{"Previous Same C# é": odd},
		{"A": "a.html", "Same C# é": odd, "Same x:y?": odder},
	} {
		want["Notebooks"], want["Play"] = "index.html", "play.html"
		if diff := cmp.Diff(want, links(t, files[i])); diff != "" {
			t.Errorf("%s (-want +got)\n%s", files[i].Name, diff)
		}
	}
	if got := textOf(document(t, files[0].HTML)); !strings.Contains(got, "play lost again gone data") {
		t.Errorf("the words of a link are lost:\n%s", got)
	}
	if diff := cmp.Diff([]string{
		`a.ipynb, cell 1: the link to "a.csv" leads to a file that is not in the site`,
		`a.ipynb: links to what is not in the site are shown as plain text: gone.html, other.ipynb`,
		`a.ipynb, cell 1: the link to "sub/C# é.ipynb#x" leads nowhere: the page has no such heading or anchor`,
	}, files[0].Warnings); diff != "" {
		t.Errorf("warnings (-want +got)\n%s", diff)
	}
}

func TestNoCopyNoLinkToOne(t *testing.T) {
	page := pageOf("a", prose("# A\n[own](a.ipynb)"), code("secret()", printed("1")))
	page.Copy = []byte("secret()")
	front := pageOf("front", prose("[first](a.ipynb)"))
	for download, want := range map[string]bool{"": false, "a.ipynb": true} {
		page.Download = download
		files := render(t, Options{NoCode: true}, Site{Front: front.Notebook, Pages: []Page{page}})
		both := string(files[0].HTML) + string(files[1].HTML)
		for _, trace := range []string{`href="a.ipynb"`, "Download the notebook", `<template id="knightbook-notebook"`} {
			if got := strings.Contains(both, trace); got != want {
				t.Errorf("with the copy %q, the site has %s: %v, want %v", download, trace, got, want)
			}
		}
	}
}

func TestNoCodeAnywhere(t *testing.T) {
	failure := notebook.Output{Type: notebook.Error, ErrName: "Panic", ErrValue: "out of range", Traceback: []string{"3 | SECRET()"}}
	page := pageOf("a", prose("Unsaved: `{go} SECRET()`"), code("//| echo: true\nSECRET()", printed("1"), failure))
	page.Copy = []byte("SECRET()")
	for _, file := range render(t, Options{NoCode: true}, Site{Front: page.Notebook, Pages: []Page{page}}) {
		if bytes.Contains(file.HTML, []byte("SECRET")) || !bytes.Contains(file.HTML, []byte("Panic: out of range")) {
			t.Errorf("%s shows\n%s", file.Name, outline(t, file.HTML))
		}
	}
}

func TestSpeakerNotesAreNotPublished(t *testing.T) {
	slide := prose("SECRET")
	slide.Metadata["slideshow"] = map[string]any{"slide_type": "notes"}
	page := pageOf("a", slide, prose("::: {.notes}\n# SECRET\n:::\n\nShown.\n\n::: notes\nSECRET"), code("SECRET", printed("SECRET")))
	files := render(t, Options{}, Site{Front: page.Notebook, Pages: []Page{page}})
	for _, file := range files {
		if bytes.Contains(file.HTML, []byte("SECRET")) || !bytes.Contains(file.HTML, []byte("Shown.")) {
			t.Errorf("%s shows\n%s", file.Name, outline(t, file.HTML))
		}
		if len(file.Warnings) != 1 || !strings.Contains(file.Warnings[0], "cell 2, line 7: these speaker notes are never closed") {
			t.Errorf("%s has the warnings %q", file.Name, file.Warnings)
		}
	}
}

func TestIndex(t *testing.T) {
	described := pageOf("described", prose("# One\nNot this."))
	described.Notebook.Metadata["description"] = "From the metadata."
	described.Parameters = []Parameter{{"trials", "10"}, {"name", `"<b>"`}}
	long := pageOf("long", prose("The answer.", "solution"), prose("# Two\nA [linked](#x) start. "+strings.Repeat("word ", 100)))
	front := pageOf("front", prose("# Course\nThe riddle."), code("DROPPED", displayed("text/html", chart)), prose("Afterwards."))
	files := render(t, Options{Version: "v1.2.3", GoVersion: "go1.26.0"}, Site{Front: front.Notebook, Pages: []Page{described, long}})

	textIn := func(file File, class string) string {
		return oneLine(textOf(find(document(t, file.HTML), func(n *html.Node) bool { return hasClass(n, class) })))
	}
	for _, c := range []struct {
		file        int
		class, want string
	}{
		{2, "front", "Course The riddle. Start reading Figure 1. A chart Afterwards. The notebooks One From the metadata. Two A linked start."},
		{2, "hero-figure", "Figure 1. A chart"},
		{0, "bar", "Course"},
		{0, "parameters", `Run with trials = 10, name = "<b>"`},
		{0, "foot", "Made with Knightbook v1.2.3 and Go 1.26.0."},
	} {
		if got := textIn(files[c.file], c.class); got != c.want {
			t.Errorf("%s of %s = %q, want %q", c.class, files[c.file].Name, got, c.want)
		}
	}
}

func TestSanitizeFollowsNoLinkOutOfTheFolder(t *testing.T) {
	testenv.Assets(t)
	dir := t.TempDir()
	secret := filepath.Join(dir, "secret.svg")
	writeFile(t, secret, []byte(`<svg id="secret"/>`))
	writeFile(t, filepath.Join(dir, "hand-in", "own.svg"), []byte(`<svg id="own"/>`))
	for name, target := range map[string]string{"file.svg": "../secret.svg", "folder": dir, "alias.svg": "own.svg"} {
		if err := os.Symlink(target, filepath.Join(dir, "hand-in", name)); err != nil {
			t.Fatal(err)
		}
	}
	page := pageOf("a", prose("![](alias.svg) ![](file.svg) ![](folder/secret.svg) ![](%2e%2e/secret.svg) ![]("+filepath.ToSlash(secret)+")"))
	page.Notebook.Path = filepath.Join(dir, "hand-in", "a.ipynb")
	for sanitize, want := range map[bool]int{false: 4, true: 0} {
		got := outline(t, render(t, Options{Sanitize: sanitize}, siteOf(page))[0].HTML)
		if strings.Count(got, `id="secret"`) != want || !strings.Contains(got, `id="own"`) {
			t.Errorf("with Sanitize %v, want the own picture and %d of the other:\n%s", sanitize, want, got)
		}
	}
}

func TestSanitizeGoesByAnAttachmentsContent(t *testing.T) {
	cell := prose("![](attachment:a)")
	svg := base64.StdEncoding.EncodeToString([]byte(`<svg id="kept"><script>ran()</script></svg>`))
	cell.Attachments = map[string]notebook.Bundle{"a": {"image/other+xml": svg}}
	got := outline(t, render(t, Options{Sanitize: true}, siteOf(pageOf("a", cell)))[0].HTML)
	if !strings.Contains(got, `id="kept"`) || strings.Contains(got, "ran()") {
		t.Errorf("want the drawing without its script:\n%s", got)
	}
}

func TestPictureLimit(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "huge.gif"), []byte("GIF89a"))
	if err := os.Truncate(filepath.Join(dir, "huge.gif"), maxFileSize+1); err != nil {
		t.Fatal(err)
	}
	page := pageOf("a", prose("![](huge.gif)"))
	page.Notebook.Path = filepath.Join(dir, "a.ipynb")
	got := render(t, Options{}, siteOf(page))[0].Warnings
	if len(got) != 1 || !strings.HasSuffix(got[0], `cell 1: cannot embed "huge.gif": it is past the limit of 50 MB`) {
		t.Errorf("warnings: %q", got)
	}
}

func TestWarnsOfWhatThePageWillFetch(t *testing.T) {
	page := pageOf("a", prose("![](https://example.invalid/a.png)"), code("", displayed("text/html", `<script src="lib.js"></script>`)))
	want := []string{
		`a.ipynb, cell 1: "https://example.invalid/a.png" is not embedded, so the page will fetch it`,
		`a.ipynb, cell 2: "lib.js" is not embedded, so the page will fetch it`,
	}
	if diff := cmp.Diff(want, render(t, Options{}, siteOf(page))[0].Warnings); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

var activeAttribute = regexp.MustCompile(`^(?:on|srcdoc|action|formaction)`)

// FuzzSanitize checks the whole page, as a browser would read it.
func FuzzSanitize(f *testing.F) {
	for _, seed := range []string{
		"<li><div><table><li>", "<a><table><a>", "<h1><b></h1>x", "<plaintext>", "<details><summary></details></details>",
		"<svg><style><img src=x onerror=f()>", `<noscript><p title="</noscript><img src=x onerror=f()>">`,
		"<math><mtext><table><mglyph><style><!--</style><img title=\"--&gt;&lt;script&gt;\">",
		`<knight-figure><script type="application/json">"<!--<script>"</script>`, "[a](javascript:f()) $<b>$ <table>$a$",
		strings.Repeat("<div>", 600),
		"# a[^1] @sec-a {#sec-a}\n\n[^1]: b[^2]\n\n    [^2]: c[^1]\n\n> [!TIP]\n\n|a|\n|-|\n: c {#tbl-a}\n\n![a](b){#fig-a}\n\n$$a$$ {#eq-a} \\eqref{eq-a}",
	} {
		f.Add(seed)
	}
	testenv.Assets(f)
	r := New(Options{Sanitize: true})
	f.Fuzz(func(t *testing.T, markup string) {
		page := pageOf("a", prose(markup), code("", displayed("text/html", markup)), code("last"))
		page.Notebook.Path = filepath.Join("no-such-folder", "a.ipynb")
		files, err := r.Render(t.Context(), siteOf(page))
		if err != nil {
			t.Fatal(err)
		}
		root := document(t, files[0].HTML)
		main := find(root, func(n *html.Node) bool { return is(n, "main") })
		var last *html.Node
		for n := range main.Descendants() {
			if is(n, "code") {
				last = n
			}
			if is(n, "script") && attr(n, "type") != "application/json" || is(n, "style") || is(n, "iframe") || is(n, "form") {
				t.Errorf("a %s element got through", n.Data)
			}
			for _, a := range n.Attr {
				if scheme := schemeOf(strings.Join(strings.Fields(a.Val), "")); activeAttribute.MatchString(a.Key) ||
					a.Key == "src" && scheme != "data" || a.Key == "href" && (scheme == "javascript" || scheme == "data") {
					t.Errorf("%s=%q got through", a.Key, a.Val)
				}
			}
		}
		var path []string
		for n := last; n != nil && n != main; n = n.Parent {
			path = append(path, n.Data+"."+attr(n, "class"))
		}
		if got := strings.Join(path, " "); got != "code. pre.scrolls div.code div.cell div.cells" || textOf(last) != "last" {
			t.Errorf("the last cell is out of place: %s", got)
		}
	})
}

// BenchmarkRender shows how the cost grows with the number of cells. Every
// heading is the same, and every formula new.
// BenchmarkLongArticle shows whether the time grows in step with the text.
func BenchmarkLongArticle(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, "## Part %[1]d\nSee[^%[1]d] @tbl-%[1]d, [this](#part-%[1]d) and [@key].\n\n"+
					"| US$ | CA$ |\n|-|-|\n: Prices {#tbl-%[1]d}\n\n> [!TIP]\n> Text\n\n[^%[1]d]: A note.\n\n", i)
			}
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			for b.Loop() {
				render(b, Options{}, siteOf(pageOf("a", prose(text.String()))))
			}
		})
	}
}

func BenchmarkRender(b *testing.B) {
	testenv.Assets(b)
	for _, n := range []int{100, 1000, 10_000} {
		var cells []notebook.Cell
		for i := range n / 2 {
			cells = append(cells,
				prose(fmt.Sprintf("## Step\nOn turn $t = %d$ the knight is *somewhere*, as the `Walk` shows.", i)),
				code("%%\nfor i := range 3 {\n\tfmt.Println(i) // a turn\n}", printed("\x1b[32m0\n1\n2\n"), displayed("text/html", chart)))
		}
		site := siteOf(pageOf("a", cells...))
		b.Run(fmt.Sprintf("first/%d", n), func(b *testing.B) {
			for b.Loop() {
				render(b, Options{}, site)
			}
		})
		b.Run(fmt.Sprintf("again/%d", n), func(b *testing.B) {
			r := New(Options{})
			r.Prepare(b.Context(), site.Pages[0].Notebook)
			for b.Loop() {
				if _, err := r.Render(b.Context(), site); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestPagesOfOneTitleShowTheirNames(t *testing.T) {
	testenv.Assets(t)
	files := render(t, Options{}, siteOf(pageOf("a", prose("# Same")), pageOf("b", prose("# Same")), pageOf("c", prose("# Other"))))
	for i, want := range []bool{true, true, false} {
		name := strings.TrimSuffix(files[i].Name, ".html")
		if got := bytes.Contains(files[i].HTML, []byte(`"byline"><strong>`+name)); got != want {
			t.Errorf("%s shows its name: %v, want %v", name, got, want)
		}
	}
}
