package figure

import (
	"encoding/json"
	"html"
	"strings"

	"example.com/knightbook/internal/text/mathtext"
)

// Tag names the custom element.
const Tag = "knight-figure"

// SetupCall is what a notebook on GoNB runs before its figures can draw, as HTML.
const SetupCall = "<code>show.Figure(plot.Setup())</code>"

const dataTag = `<script type="application/json">`

// HTML returns the figure's element. The caption may hold formulas, as package
// mathtext marks them. The document holds only their plain readings; texts are
// those of its titles, notes and names as they were marked, for a page to typeset.
//
// No text can end the script element, as json.Marshal writes <, > and & as escapes.
func (d *Document) HTML(caption string, texts []string) (string, error) {
	data, err := json.Marshal(d)
	if err != nil {
		return "", err
	}
	return `<` + Tag + `><figure class="tex2jax_ignore mathjax_ignore">` + "\n" +
		`<p><em>` + html.EscapeString(d.Description) + ` To see it in Jupyter, run ` + SetupCall + ` and then this cell.</em></p>` + "\n" +
		hiddenTexts(texts) +
		`<figcaption>` + mathtext.HTML(caption) + "</figcaption>\n" +
		`</figure>` + dataTag + string(data) + `</script></` + Tag + `>`, nil
}

func hiddenTexts(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	var b strings.Builder
	for _, text := range texts {
		b.WriteString(`<span data-text="` + html.EscapeString(mathtext.Plain(text)) + `">` + mathtext.HTML(text) + `</span>`)
	}
	return `<span class="kf-texts" hidden>` + b.String() + "</span>\n"
}

// An Element is a figure within an output's HTML.
type Element struct {
	Start, End int    // its place in the HTML, tags included
	Caption    string // as HTML
	JSON       string // for [Decode]
}

// Find returns the figures in an output's HTML. It passes over an element that
// is not closed or holds no data.
func Find(markup string) []Element {
	var found []Element
	for at := 0; ; {
		length := strings.Index(markup[at:], "</"+Tag+">")
		if length < 0 {
			return found
		}
		start, end := strings.LastIndex(markup[at:at+length], "<"+Tag), at+length+len("</"+Tag+">")
		if start >= 0 {
			element := markup[at+start : end]
			if data, ok := content(element, strings.TrimSuffix(dataTag, ">"), "</script>"); ok {
				caption, _ := content(element, "<figcaption", "</figcaption>")
				found = append(found, Element{at + start, end, caption, data})
			}
		}
		at = end
	}
}

// content returns what lies between the start tag that begins with open, and the end tag.
func content(markup, open, end string) (string, bool) {
	_, rest, _ := strings.Cut(markup, open)
	_, rest, _ = strings.Cut(rest, ">")
	if inner, _, ok := strings.Cut(rest, end); ok {
		return inner, true
	}
	return "", false
}
