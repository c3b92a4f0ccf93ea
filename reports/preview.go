package reports

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

// A preview is what a link to the page shows in a chat or a feed.
type preview struct {
	URL, PictureURL string
	Caption         string

	// files holds the picture by its name. It goes beside the page, as a chat or
	// feed cannot take it from within.
	files map[string][]byte
}

// previewOf returns an article's link preview, which is empty if the site has no URL.
func previewOf(a *article, siteURL string) preview {
	if siteURL == "" {
		return preview{}
	}
	folder := strings.TrimSuffix(siteURL, "/") + "/"
	address := func(name string) string { return folder + strings.TrimPrefix(href(name), "./") }
	p := preview{URL: address(a.fileName())}
	if a.Name == IndexName {
		p.URL = folder
	}
	if a.preview.png != nil {
		name := a.Name + ".preview.png"
		p.PictureURL, p.Caption, p.files = address(name), a.preview.caption, map[string][]byte{name: a.preview.png}
	}
	return p
}

// A previewPicture keeps the first PNG that it is offered.
type previewPicture struct {
	png     []byte
	caption string
}

// offerFigure offers the picture in a figure element.
func (p *previewPicture) offerFigure(figure *html.Node) {
	img := find(figure, func(n *html.Node) bool { return is(n, "img") && strings.HasPrefix(attr(n, "src"), pngPrefix) })
	if img != nil {
		p.offer(attr(img, "src")[len(pngPrefix):], attr(img, "alt"))
	}
}

// offerOutput offers the PNG form of an output.
func (p *previewPicture) offerOutput(forms notebook.Bundle) {
	if encoded, ok := forms.Text("image/png"); ok {
		caption, _ := forms.Text("text/plain")
		p.offer(encoded, caption)
	}
}

func (p *previewPicture) offer(encoded, caption string) {
	if p.png != nil {
		return
	}
	if data, err := decodeBase64(encoded); err == nil && bytes.HasPrefix(data, []byte("\x89PNG")) {
		p.png, p.caption = data, abridge(oneLine(caption), 300)
	}
}
