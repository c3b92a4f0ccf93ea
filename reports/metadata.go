package reports

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

var languageTag = regexp.MustCompile(`^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*$`)

// language returns the language of a notebook's prose.
func language(metadata map[string]any) string {
	if tag, _ := metadata["lang"].(string); languageTag.MatchString(tag) {
		return tag
	}
	return "en"
}

// A date is when a notebook was written.
type date struct {
	Text string // for the reader
	ISO  string // such as 2018-12-10, or "" if the text is not understood
}

// dateOf spells out a date that begins as 2018-12-10 does, if the prose is
// English. Any other stays as it was typed.
func dateOf(metadata map[string]any) date {
	var typed string
	switch v := metadata["date"].(type) {
	case string:
		typed = oneLine(v)
	case json.Number: // a year
		typed = v.String()
	}
	iso, _, _ := strings.Cut(strings.Replace(typed, "T", " ", 1), " ")
	day, err := time.Parse(time.DateOnly, iso)
	if err != nil {
		return date{Text: typed}
	}
	switch tag := strings.ToLower(language(metadata)); {
	case tag == "en-us":
		return date{day.Format("January 2, 2006"), iso}
	case tag == "en" || strings.HasPrefix(tag, "en-"):
		return date{day.Format("2 January 2006"), iso}
	}
	return date{iso, iso}
}

// A preview is what a link to the page shows in a chat or a feed.
type preview struct {
	URL, PictureURL string
	Caption         string
}

const pngPrefix = "data:image/png;base64,"

// offerPicture keeps the PNG of the page's first figure that is in sight.
func (a *article) offerPicture(encoded, caption string) {
	if a.picture != nil || a.folded {
		return
	}
	if data, err := decodeBase64(encoded); err == nil && bytes.HasPrefix(data, []byte("\x89PNG")) {
		a.picture, a.pictureCaption = data, abridge(oneLine(caption), 300)
	}
}

// offerFigure offers the picture in a figure that is not yet numbered.
func (a *article) offerFigure(figure *html.Node) {
	img := find(figure, func(n *html.Node) bool { return is(n, "img") && strings.HasPrefix(attr(n, "src"), pngPrefix) })
	if img != nil {
		a.offerPicture(attr(img, "src")[len(pngPrefix):], attr(img, "alt"))
	}
}

// offerOutput offers the PNG form of an output.
func (a *article) offerOutput(forms notebook.Bundle) {
	if encoded, ok := forms.Text("image/png"); ok {
		caption, _ := forms.Text("text/plain")
		a.offerPicture(encoded, caption)
	}
}

// preview returns the page's link preview, and the file of its picture. A
// preview cannot take its picture from within the page.
func (a *article) preview(siteURL string) (preview, map[string][]byte) {
	if siteURL == "" {
		return preview{}, nil
	}
	folder := strings.TrimSuffix(siteURL, "/") + "/"
	address := func(name string) string { return folder + strings.TrimPrefix(href(name), "./") }
	p := preview{URL: address(a.Name + ".html")}
	if a.Name == IndexName {
		p.URL = folder
	}
	if a.picture == nil {
		return p, nil
	}
	name := a.Name + ".preview.png"
	p.PictureURL, p.Caption = address(name), a.pictureCaption
	return p, map[string][]byte{name: a.picture}
}
