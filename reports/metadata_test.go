package reports

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

func TestDates(t *testing.T) {
	for _, c := range []struct {
		typed any
		lang  string
		want  date
	}{
		{"2018-12-10", "", date{"10 December 2018", "2018-12-10"}},
		{"2018-12-10 23:30:00 -0500", "en-US", date{"December 10, 2018", "2018-12-10"}},
		{"2018-12-10", "de", date{"2018-12-10", "2018-12-10"}},
		{"Spring Term", "", date{Text: "Spring Term"}},
		{"2018-02-30", "", date{Text: "2018-02-30"}},
		{json.Number("2018"), "", date{Text: "2018"}},
		{nil, "", date{}},
	} {
		if got := dateOf(map[string]any{"date": c.typed, "lang": c.lang}); got != c.want {
			t.Errorf("%v in %q is %v, want %v", c.typed, c.lang, got, c.want)
		}
	}
}

func TestLinkPreview(t *testing.T) {
	first := noise(t, 1)
	still := func(picture string) notebook.Output {
		return displayed("text/html", `<knight-figure><figure><img alt="A hill" src="`+pngPrefix+picture+`"></figure></knight-figure>`)
	}
	solution := code("", still(noise(t, 2)))
	solution.Metadata = map[string]any{"tags": []any{"solution"}}
	answer := code("", still(noise(t, 4)))
	answer.Metadata = map[string]any{"tags": []any{"hide-output"}}
	page := pageOf("a b", prose("# The \"hill\"\nHow it forms."), solution, answer, code("", still(first), still(noise(t, 3))))
	page.Notebook.Metadata["date"] = "2018-12-10"
	site := Site{Title: "Puzzles", URL: "https://example.com/blog", Pages: []Page{page}}
	files := render(t, Options{}, site)

	got := map[string]string{}
	walk(document(t, files[0].HTML), func(n *html.Node) bool {
		if is(n, "meta") && attr(n, "property") != "" {
			got[attr(n, "property")] = attr(n, "content")
		}
		return true
	})
	if diff := cmp.Diff(map[string]string{
		"og:type": "article", "og:title": `The "hill"`, "og:site_name": "Puzzles", "og:description": "How it forms.",
		"og:url": "https://example.com/blog/a%20b.html", "og:image": "https://example.com/blog/a%20b.preview.png",
		"og:image:alt": "A hill", "article:published_time": "2018-12-10",
	}, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
	if base64.StdEncoding.EncodeToString(files[0].Assets["a b.preview.png"]) != first {
		t.Error("the picture is not that of the first figure in sight")
	}
	if index := oneLine(textOf(document(t, files[1].HTML))); !strings.Contains(index, `Puzzles The "hill" 10 December 2018 How it forms.`) {
		t.Errorf("the index reads %q", index)
	}

	site.URL = ""
	if file := render(t, Options{}, site)[0]; file.Assets != nil || strings.Contains(string(file.HTML), "og:image") {
		t.Error("a site with no address has a preview picture")
	}
}

func TestWarningsNameTheLineOfATextFile(t *testing.T) {
	nb, err := notebook.Parse("a.md", []byte("---\ntitle: A\n---\n\nText\n\n```go\n//| label: fig-a\n```\n\nOne\ntwo @fig-a\n[three](#gone)\n"))
	if err != nil {
		t.Fatal(err)
	}
	var places []string
	for _, warning := range render(t, Options{}, siteOf(Page{Notebook: nb, Name: "a"}))[0].Warnings {
		places = append(places, strings.Fields(warning)[0])
	}
	if diff := cmp.Diff([]string{"a.md:12:", "a.md:13:"}, places); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestLinkPreviewTakesAFootnotesFigureOnlyIfUnfolded(t *testing.T) {
	footnote := "Text[^1]\n\n[^1]: ![A hill](" + pngPrefix + noise(t, 1) + "){#fig-hill}"
	for want, page := range map[int]Page{
		0: pageOf("a", prose(footnote, "solution"), prose("Last")),
		1: pageOf("a", prose(footnote), prose("Last", "solution")),
	} {
		if got := render(t, Options{}, Site{URL: "https://example.com", Pages: []Page{page}})[0].Assets; len(got) != want {
			t.Errorf("the page has %d preview pictures, want %d", len(got), want)
		}
	}
}
