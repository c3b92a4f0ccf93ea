package student

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

// addPictures adds the pictures, sounds and films that a notebook's prose shows.
func (e *Edition) addPictures(s Source) error {
	addresses, err := shownBy(s.Notebook)
	for _, address := range addresses {
		name, ok := fileName(s.PictureDir, address)
		if !ok {
			continue
		}
		f := File{Kind: Picture, Path: filepath.Join(s.PictureDir, name), Mode: 0o666, Notebook: s.Notebook, Base: s.PictureDir}
		if info, err := os.Stat(f.Path); err != nil || !info.Mode().IsRegular() {
			e.Files = append(e.Files, f)
		} else if err := e.add(f); err != nil {
			return err
		}
	}
	return err
}

// fileName returns the relative path that an address stands for, if it stands for one.
func fileName(dir, address string) (name string, ok bool) {
	if _, err := os.Stat(filepath.Join(dir, address)); err == nil { // it is not escaped
		return filepath.FromSlash(address), true
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "" || u.Host != "" || u.Path == "" || strings.HasPrefix(u.Path, "/") {
		return "", false
	}
	return filepath.FromSlash(u.Path), true
}

var prose = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Footnote), goldmark.WithRendererOptions(markup.WithUnsafe()))

// shownBy returns the addresses that the prose shows. One that is only linked to, quoted
// as code or commented out is not among them, nor one in the speaker notes or a removed cell.
func shownBy(nb *notebook.Notebook) (addresses []string, err error) {
	nb, _ = nb.WithoutNotes()
	var text, page bytes.Buffer
	for _, c := range nb.Cells {
		if c.Type != notebook.Code && !c.HasTag("remove-cell") {
			text.WriteString(c.Source + "\n\n") // a link may be defined in another cell
		}
	}
	if err := prose.Convert(text.Bytes(), &page); err != nil {
		return nil, err
	}
	tree, err := html.Parse(&page)
	if err != nil {
		return nil, err
	}
	for n := range tree.Descendants() {
		for _, a := range n.Attr {
			if slices.Contains([]string{"img", "video", "audio", "source"}, n.Data) && (a.Key == "src" || a.Key == "poster") && a.Val != "" {
				addresses = append(addresses, strings.TrimSpace(a.Val))
			}
		}
	}
	return addresses, nil
}
