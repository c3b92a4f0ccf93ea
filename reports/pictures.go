package reports

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

const (
	maxFileSize = 50 << 20  // bytes of one file that a notebook names
	maxEmbedded = 200 << 20 // bytes of all the pictures in a page

	svgType = "image/svg+xml"
)

var (
	errNotPicture = errors.New("it is not a picture")
	errOutside    = errors.New("it is not in the notebook's folder")
)

// An embedder puts the files that a notebook names into its page, as data: addresses.
type embedder struct {
	at         *cursor
	sanitizing bool
	siteFiles  map[string]bool // those that lie beside the page, and need no embedding
	size       int             // bytes embedded so far
}

// embedMedia embeds the picture, sound or film that an element names.
func (e *embedder) embedMedia(n *html.Node) {
	if e.sanitizing && !is(n, "img") {
		return // sanitising will remove the element
	}
	for _, key := range []string{"poster", "src"} {
		source := strings.TrimSpace(attr(n, key))
		if source == "" {
			continue
		}
		address, err := e.address(source)
		if err == nil {
			setAttr(n, key, address)
			continue
		}
		e.at.warnAt(source, "cannot embed %q: %v", readable(source), err)
		if is(n, "img") {
			text := "Missing picture: " + readable(source)
			if alt := attr(n, "alt"); alt != "" {
				text += " (" + alt + ")"
			}
			replace(n, missingElement(strings.TrimSpace(text)))
			return
		}
		removeAttr(n, key)
	}
	if strings.HasPrefix(attr(n, "src"), "data:") {
		removeAttr(n, "srcset") // a browser would prefer it to the embedded picture
	}
}

// missingClass marks what stands in for a file that could not be embedded.
const missingClass = "missing"

func missingElement(text string) *html.Node {
	return with(element("span", "class", missingClass), textNode(text))
}

// embedLinkedAttachment makes a link to one of the cell's attachments download it.
func (e *embedder) embedLinkedAttachment(link *html.Node) {
	address := strings.TrimSpace(attr(link, "href"))
	name, ok := strings.CutPrefix(address, "attachment:")
	if !ok || e.sanitizing {
		return
	}
	data, err := e.attachment(name)
	if err != nil {
		e.at.warn("cannot embed %q: %v", readable(address), err)
		return
	}
	setAttr(link, "href", data)
	setAttr(link, "download", unescape(name))
}

// address returns the data: address of the file at source. A file on the web
// keeps its own address.
func (e *embedder) address(source string) (string, error) {
	switch scheme := schemeOf(source); {
	case scheme == "attachment":
		return e.attachment(source[len("attachment:"):])
	case scheme == "data" && e.sanitizing:
		data, err := decodeDataAddress(source)
		if err != nil {
			return "", err
		}
		return e.fileAddress(data)
	case scheme == "data":
		return source, nil
	case scheme == "" && !strings.HasPrefix(source, "//"), len(scheme) == 1: // one letter is a Windows drive
		data, err := e.readFile(source)
		if err != nil {
			return "", err
		}
		return e.fileAddress(data)
	case e.sanitizing:
		return "", errOutside
	}
	e.warnOfFetch(source)
	return source, nil
}

// warnOfFetch warns of something that the page will have to fetch.
func (e *embedder) warnOfFetch(address string) {
	if scheme := schemeOf(address); address != "" && scheme != "data" && scheme != "about" && !e.sanitizing {
		e.at.warn("%q is not embedded, so the page will fetch it", abridge(address, 80))
	}
}

// attachment returns the data: address of one of the current cell's attachments.
func (e *embedder) attachment(name string) (string, error) {
	bundle, ok := e.at.cell.Attachments[name]
	if !ok {
		bundle, ok = e.at.cell.Attachments[unescape(name)]
	}
	if !ok || len(bundle) == 0 {
		return "", errors.New("the cell has no such attachment")
	}
	types := slices.Sorted(maps.Keys(bundle))
	i := slices.IndexFunc(types, isMedia)
	if i < 0 && e.sanitizing {
		return "", errNotPicture
	}
	return e.bundleAddress(bundle, types[max(i, 0)])
}

func isMedia(mime string) bool {
	kind, _, _ := strings.Cut(mime, "/")
	return kind == "image" || kind == "audio" || kind == "video"
}

// bundleAddress returns one form of an attachment or output as a data: address.
func (e *embedder) bundleAddress(bundle notebook.Bundle, mime string) (string, error) {
	text, _ := bundle.Text(mime)
	data, err := decodeBase64(text)
	// An SVG output is text. An SVG attachment is base64, like any other.
	if mime == svgType && strings.Contains(text, "<") || strings.HasPrefix(mime, "text/") && err != nil {
		data, err = []byte(text), nil
	}
	if err != nil || len(data) == 0 {
		return "", fmt.Errorf("its %s data is damaged", abridge(mime, 40))
	}
	if e.sanitizing { // the stated type may hide a drawing that holds a script
		return e.fileAddress(data)
	}
	return e.dataAddress(mime, data)
}

// fileAddress returns the data: address of a picture, sound or film. It takes
// the type from the content, so that naming a file ".png" cannot get it into a page.
func (e *embedder) fileAddress(data []byte) (string, error) {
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
	return e.dataAddress(mime, data)
}

// count adds a file to the page's total, and fails if that is past the limit.
func (e *embedder) count(data []byte) error {
	if e.size += len(data); e.size > maxEmbedded {
		return fmt.Errorf("the page's pictures are past the limit of %d MB", maxEmbedded>>20)
	}
	return nil
}

func (e *embedder) dataAddress(mime string, data []byte) (string, error) {
	if err := e.count(data); err != nil {
		return "", err
	}
	if strings.EqualFold(mime, svgType) {
		data = withSVGNamespace(data)
		if e.sanitizing {
			var err error
			if data, err = sanitizeSVG(data); err != nil {
				return "", err
			}
		}
	}
	return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}

// readFile reads the file at an address that is relative to the notebook.
func (e *embedder) readFile(address string) ([]byte, error) {
	dir := cmp.Or(e.at.notebook.PictureFolder, filepath.Dir(e.at.notebook.Path))
	stat, read := os.Stat, os.ReadFile
	if e.sanitizing {
		root, err := os.OpenRoot(dir) // no path or symbolic link can lead out of a Root
		if err != nil {
			return nil, err
		}
		defer root.Close()
		dir, stat, read = "", root.Stat, root.ReadFile
	}

	// The address may be escaped or not, and may end in "?raw=true" or the like.
	var first error
	for _, name := range []string{unescape(withoutQuery(address)), unescape(address), address} {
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
	case e.sanitizing && !errors.Is(first, fs.ErrPermission):
		return nil, errOutside
	}
	return nil, pathErr.Err
}
