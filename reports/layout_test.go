package reports

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/test/testenv"
)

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

// Each of these is text, which the templates must write so that a browser reads it back unchanged.
func TestTextStaysText(t *testing.T) {
	const text = `</pre></p><b title="x">1 + 1 &amp; 'y'`
	input := notebook.Output{Type: notebook.Display, Data: notebook.Bundle{display.InputMIME: text, "text/plain": text}}
	page := pageOf("a", notebook.Cell{Type: notebook.Raw, Source: text}, code("", input, displayed(text, "")))
	root := document(t, render(t, Options{}, siteOf(page))[0].HTML)
	withClass := func(class string) *html.Node {
		return find(root, func(n *html.Node) bool { return hasClass(n, class) })
	}

	got := []string{textOf(withClass("raw")), textOf(withClass("input")), attr(withClass("input"), "data-input"), textOf(withClass("note"))}
	want := []string{text, text, text, "This output cannot be shown here (" + text + ")."}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestAPageStatesAnInputWithoutAdviceAndWarnsOfAMovedOne(t *testing.T) {
	for _, sanitize := range []bool{false, true} {
		in := display.Input{Kind: display.Slider, Label: "n", Value: 4, Most: 9, Whole: true, Chosen: sanitize}
		form, _ := in.Form()
		saved := notebook.Output{Type: notebook.Display, Data: notebook.Bundle{display.InputMIME: form, "text/plain": in.Text()}}
		file := render(t, Options{Sanitize: sanitize}, siteOf(pageOf("a", code("", saved))))[0]
		stated := find(document(t, file.HTML), func(n *html.Node) bool { return hasClass(n, "input") })
		if textOf(stated) != "n = 4" || (attr(stated, "data-input") == "") != sanitize || (len(file.Warnings) > 0) != in.Chosen {
			t.Errorf("%+v: the page says %q, with the data %q and the warnings %q", in, textOf(stated), attr(stated, "data-input"), file.Warnings)
		}
	}
}
