package reports

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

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
