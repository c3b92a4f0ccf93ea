package notebook

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// published returns what is not tagged for removal, each line that has text after its number.
func published(nb *Notebook) string {
	var lines []string
	for _, c := range nb.Cells {
		for i, line := range strings.Split(c.Source, "\n") {
			if line != "" && !c.HasTag("remove-cell") {
				lines = append(lines, fmt.Sprint(c.Line+i, " ", line))
			}
		}
	}
	return strings.Join(lines, "|")
}

func TestWithoutNotes(t *testing.T) {
	for _, c := range []struct{ source, want, warning string }{
		{"a\n\n::: notes\nsecret\n:::\n\nb", "1 a|7 b", ""},
		{"a\n::::{#x .smaller .Notes key=\"v\"} ::::\nsecret\n:::: \nb", "1 a|5 b", ""},
		{"::: {class=\"a notes\"}\nsecret\n:::\nb", "4 b", ""},
		{"- a\n\n  ::: {.notes}\n  secret\n  :::\n- b", "1 - a|6 - b", ""},
		{"> ::: notes\n> secret\n> :::\n\nb", "5 b", ""},
		{"::: notes\n::: inner\nsecret\n:::\nsecret\n:::\nb", "7 b", ""},
		{"::: column\n::: notes\nsecret\n:::\nb\n:::", "1 ::: column|5 b|6 :::", ""},
		{"::: notes\n~~~\n:::\n~~~\nsecret\n:::\nb", "7 b", ""},
		{"a\n\n::: notes\nsecret\n\n\nsecret\n\n```go\nsecret()\n```\n\nsecret\n:::\nb", "1 a|15 b", ""},
		{"a\n\n::: notes\nsecret\n\n```go\nsecret()\n```\n\nsecret", "1 a", "a.md:3: these speaker notes are never closed"},
		{"<!-- #region slideshow={\"slide_type\": \"notes\"} -->\nsecret\n<!-- #endregion -->\n\nb", "5 b", ""},
		{"```go slideshow={\"slide_type\": \"notes\"}\nsecret()\n```\n\nb", "5 b", ""},
		{"<!-- #raw -->\n::: notes\nsecret\n:::\nb\n<!-- #endraw -->", "5 b", ""},
		{":::notes For me\nsecret\n:::\nb", "4 b", ""},
		{":::tip Release notes\nb\n:::", "1 :::tip Release notes|2 b|3 :::", ""},
		{"::: {.tip} My notes\nb\n:::", "1 ::: {.tip} My notes|2 b|3 :::", ""},
		{"~~~\n::: notes\n~~~\nb", "1 ~~~|2 ::: notes|3 ~~~|4 b", ""},
		{"::: {#notes .callout-notes title=\"Some notes here\"}\nb", "1 ::: {#notes .callout-notes title=\"Some notes here\"}|2 b", ""},
	} {
		nb, err := Parse("a.md", []byte(c.source))
		if err != nil {
			t.Fatal(err)
		}
		before := published(nb)
		shown, warning := nb.WithoutNotes()
		if got := published(shown); got != c.want || !strings.HasPrefix(warning, c.warning) || (warning == "") != (c.warning == "") {
			t.Errorf("%q\n got %q, %q\nwant %q, %q", c.source, got, warning, c.want, c.warning)
		}
		if published(nb) != before {
			t.Errorf("%q: the notebook itself was changed", c.source)
		}
	}
}

func TestNotesTakeTheirValuesAndAttachments(t *testing.T) {
	c := Cell{
		Type:        Markdown,
		Source:      "`{go} a` ![](attachment:a%20(1).png)\n\n::: notes\n`{go} secret` ![](attachment:secret.png)\n:::",
		Attachments: map[string]Bundle{"a (1).png": {"image/png": "keptPicture"}, "secret.png": {"image/png": "secret"}},
	}
	c.SetValues(map[string]string{"a": "keptValue", "secret": "secret"})
	shown, _ := (&Notebook{Cells: []Cell{c}}).WithoutNotes()
	data, err := json.Marshal(shown)
	if got := string(data); err != nil || strings.Contains(got, "secret") || strings.Count(got, "kept") != 2 {
		t.Errorf("got %s, %v", got, err)
	}
	if len(c.Values()) != 2 || len(c.Attachments) != 2 {
		t.Error("the notebook itself was changed")
	}
}

func TestNotesInHTML(t *testing.T) {
	const shown = "```html\n<aside class=\"notes\">Shown.</aside>\n```\n<aside class=\"footnotes\">Shown.</aside>"
	for source, want := range map[string]string{
		"A\n<aside class=\"notes\">\nSay this.\n</aside>\nB":                  "A\n\n\n\nB",
		"A\n<aside id=x class='big notes'>Say this.":                          "A",
		"<section>\n    <aside class=\"notes\">Say this.</aside>\n</section>": "<section>\n    \n</section>",
		"- A <aside class=notes>Say this.</aside> B":                          "- A  B",
		"> <div class=\"notes\"><div>Say</div> this.</div>B":                  "> B",
		"Write `<aside class=\"notes\">`.":                                    "Write `<aside class=\"notes\">`.",
		shown:                                                                 shown,
	} {
		nb, _ := (&Notebook{Cells: []Cell{{Type: Markdown, Source: source}}}).WithoutNotes()
		if got := nb.Cells[0].Source; got != want {
			t.Errorf("%q became %q", source, got)
		}
	}
}
