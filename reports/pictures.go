package reports

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

const (
	maxFileSize = 50 << 20  // bytes of one file that a notebook names
	maxEmbedded = 200 << 20 // bytes of all the pictures in a page

	svgType = "image/svg+xml"
)

var errNotPicture = errors.New("it is not a picture")

// embed puts the picture, sound or film that an element names into its address.
func (a *article) embed(n *html.Node) {
	if a.Sanitize && !is(n, "img") {
		return // it will be stripped
	}
	for _, key := range []string{"poster", "src"} {
		source := strings.TrimSpace(attr(n, key))
		if source == "" {
			continue
		}
		address, err := a.address(source)
		if err == nil {
			setAttr(n, key, address)
			continue
		}
		name := abridge(unescape(source), 80)
		a.warnAt(source, "cannot embed %q: %v", name, err)
		if is(n, "img") {
			text := strings.TrimSpace("Missing picture: " + name + " " + parenthesis(attr(n, "alt")))
			replace(n, with(element("span", "class", "missing"), textNode(text)))
			return
		}
		removeAttr(n, key)
	}
	if strings.HasPrefix(attr(n, "src"), "data:") {
		removeAttr(n, "srcset") // which a browser would take first
	}
}

func parenthesis(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

// address returns what a page has for the source of a picture: a data: address,
// unless the picture is on the web.
func (a *article) address(source string) (string, error) {
	switch scheme := schemeOf(source); {
	case scheme == "attachment":
		return a.attachment(source[len("attachment:"):])
	case scheme == "data" && a.Sanitize:
		data, err := decodeDataAddress(source)
		if err != nil {
			return "", err
		}
		return a.fileAddress(data)
	case scheme == "data":
		return source, nil
	case scheme == "" && !strings.HasPrefix(source, "//"), len(scheme) == 1: // or a drive's letter
		data, err := a.readFile(source)
		if err != nil {
			return "", err
		}
		return a.fileAddress(data)
	case a.Sanitize:
		return "", errors.New("it is not in the notebook's folder")
	}
	a.warnOutside(source)
	return source, nil
}

// warnOutside warns of something that the page will have to fetch.
func (a *article) warnOutside(address string) {
	if scheme := schemeOf(address); address != "" && scheme != "data" && scheme != "about" && !a.Sanitize {
		a.warn("%q is not embedded, so the page will fetch it", abridge(address, 80))
	}
}

func (a *article) attachment(name string) (string, error) {
	bundle, ok := a.cell.Attachments[name]
	if !ok {
		bundle, ok = a.cell.Attachments[unescape(name)]
	}
	if !ok || len(bundle) == 0 {
		return "", errors.New("the cell has no such attachment")
	}
	types := slices.Sorted(maps.Keys(bundle))
	i := slices.IndexFunc(types, isMedia)
	if i < 0 && a.Sanitize {
		return "", errNotPicture
	}
	return a.bundleAddress(bundle, types[max(i, 0)])
}

func isMedia(mime string) bool {
	kind, _, _ := strings.Cut(mime, "/")
	return kind == "image" || kind == "audio" || kind == "video"
}

// bundleAddress returns one form of an attachment or output as a data: address.
func (a *article) bundleAddress(bundle notebook.Bundle, mime string) (string, error) {
	text, _ := bundle.Text(mime)
	data, err := decodeBase64(text)
	// An SVG output is text. An SVG attachment is base64, like any other.
	if mime == svgType && strings.Contains(text, "<") || strings.HasPrefix(mime, "text/") && err != nil {
		data, err = []byte(text), nil
	}
	if err != nil || len(data) == 0 {
		return "", fmt.Errorf("its %s data is damaged", abridge(mime, 40))
	}
	if a.Sanitize { // the stated type may hide a drawing that holds a script
		return a.fileAddress(data)
	}
	return a.dataAddress(mime, data)
}

// fileAddress returns the data: address of a picture, sound or film. It goes by
// the content, so that no other kind of file gets into a page under such a name.
func (a *article) fileAddress(data []byte) (string, error) {
	mime := http.DetectContentType(data)
	switch {
	case len(data) > 12 && string(data[4:12]) == "ftypavif":
		mime = "image/avif"
	case mime == "application/ogg":
		mime = "audio/ogg"
	case !isMedia(mime) && isSVG(data):
		mime = svgType
	case !isMedia(mime):
		return "", errNotPicture
	}
	return a.dataAddress(mime, data)
}

func (a *article) countEmbedded(data []byte) error {
	if a.embedded += len(data); a.embedded > maxEmbedded {
		return fmt.Errorf("the page's pictures are past the limit of %d MB", maxEmbedded>>20)
	}
	return nil
}

func (a *article) dataAddress(mime string, data []byte) (string, error) {
	if err := a.countEmbedded(data); err != nil {
		return "", err
	}
	if strings.EqualFold(mime, svgType) {
		data = withSVGNamespace(data)
		if a.Sanitize {
			var err error
			if data, err = sanitizeSVG(data); err != nil {
				return "", err
			}
		}
	}
	return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}

// readFile reads the file at an address that is relative to the notebook.
func (a *article) readFile(address string) ([]byte, error) {
	dir := cmp.Or(a.Notebook.PictureFolder, filepath.Dir(a.Notebook.Path))
	stat, read := os.Stat, os.ReadFile
	if a.Sanitize {
		root, err := os.OpenRoot(dir) // which no path or symbolic link can leave
		if err != nil {
			return nil, err
		}
		defer root.Close()
		dir, stat, read = "", root.Stat, root.ReadFile
	}

	// The address may be escaped or not, and may end in "?raw=true" or the like.
	bare := address
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		bare = address[:i]
	}
	var first error
	for _, name := range []string{unescape(bare), unescape(address), address} {
		if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
			name = filepath.Join(dir, name)
		}
		info, err := stat(name)
		switch {
		case err != nil:
			first = cmp.Or(first, err)
		case !info.Mode().IsRegular():
			first = cmp.Or(first, errors.New("it is not a file"))
		case info.Size() > maxFileSize:
			return nil, fmt.Errorf("it is past the limit of %d MB", maxFileSize>>20)
		default:
			return read(name)
		}
	}
	pathErr, ok := errors.AsType[*fs.PathError](first)
	switch {
	case !ok:
		return nil, first
	case errors.Is(first, fs.ErrNotExist):
		return nil, errors.New("there is no such file")
	case a.Sanitize && !errors.Is(first, fs.ErrPermission):
		return nil, errors.New("it is not in the notebook's folder")
	}
	return nil, pathErr.Err
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

func decodeBase64(text string) ([]byte, error) {
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '=' {
			return -1
		}
		return r
	}, text)
	return base64.RawStdEncoding.DecodeString(text)
}

func decodeDataAddress(address string) ([]byte, error) {
	header, data, _ := strings.Cut(address, ",")
	if strings.HasSuffix(header, ";base64") {
		return decodeBase64(unescape(data))
	}
	return []byte(unescape(data)), nil
}
