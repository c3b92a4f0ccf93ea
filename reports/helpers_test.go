package reports

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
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

// noise returns a PNG that does not compress, in base64.
func noise(t *testing.T, seed byte) string {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, 100, 100))
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(picture.Pix)
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

// Starting KaTeX takes longer than most tests, so they share a renderer for each
// of the usual options.
var sharedRenderers = map[[2]bool]*Renderer{
	{false, false}: New(Options{}),
	{false, true}:  New(Options{Sanitize: true}),
	{true, false}:  New(Options{NoCode: true}),
}

// render uses a shared renderer, if one has these options.
func render(t testing.TB, options Options, site Site) []File {
	t.Helper()
	r := sharedRenderers[[2]bool{options.NoCode, options.Sanitize}]
	if r == nil || !reflect.DeepEqual(options, r.options) {
		r = New(options)
	}
	return renderWith(t, r, site)
}

func renderWith(t testing.TB, r *Renderer, site Site) []File {
	t.Helper()
	files, err := r.Render(t.Context(), site)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func document(t testing.TB, page []byte) *html.Node {
	t.Helper()
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// outline returns the content of a page's main element in a form that can be
// read: a typeset formula is ⟦its TeX⟧, an embedded SVG is decoded, and blank
// lines and the links that end headings are left out.
func outline(t *testing.T, page []byte) string {
	t.Helper()
	main := find(document(t, page), func(n *html.Node) bool { return is(n, "main") })
	walk(main, func(n *html.Node) bool {
		switch {
		case hasClass(n, "katex") || hasClass(n, "katex-display"):
			tex := find(n, func(d *html.Node) bool { return is(d, "annotation") })
			replace(n, rawNode("⟦"+oneLine(textOf(tex))+"⟧"))
			return false
		case hasClass(n, "anchor"):
			replace(n)
		case strings.HasPrefix(attr(n, "src"), "data:image/svg+xml;base64,"):
			svg, _ := decodeDataAddress(attr(n, "src"))
			setAttr(n, "src", "SVG")
			n.Parent.InsertBefore(rawNode("{"+oneLine(string(svg))+"}"), n.NextSibling)
		}
		return true
	})
	var out strings.Builder
	for line := range strings.Lines(innerHTML(main)) {
		if line != "\n" {
			out.WriteString(line)
		}
	}
	return out.String()
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}
