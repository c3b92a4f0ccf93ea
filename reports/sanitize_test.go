package reports

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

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

func TestSanitizeKeepsAPicturesBraces(t *testing.T) {
	page := pageOf("a", prose(`![b](attachment:a){#fig-a .border fig-align=right width=50% fig-alt="<c>"}`))
	page.Notebook.Cells[0].Attachments = map[string]notebook.Bundle{"a": {"image/svg+xml": "<svg></svg>"}}
	want := outline(t, render(t, Options{}, siteOf(page))[0].HTML)
	if got := outline(t, render(t, Options{Sanitize: true}, siteOf(page))[0].HTML); got != want || !strings.Contains(got, `width="50%"`) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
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
	f.Fuzz(func(t *testing.T, markup string) {
		page := pageOf("a", prose(markup), code("", displayed("text/html", markup)), code("last"))
		page.Notebook.Path = filepath.Join("no-such-folder", "a.ipynb")
		root := document(t, render(t, Options{Sanitize: true}, siteOf(page))[0].HTML)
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
