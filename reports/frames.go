package reports

import (
	"errors"
	"path"
	"strings"

	"golang.org/x/net/html"
)

// embedFrame puts the local page or picture that a frame names into the frame.
func (e *embedder) embedFrame(frame *html.Node) {
	if e.sanitizing {
		return // sanitising will remove the element
	}
	source := strings.TrimSpace(attr(frame, "src"))
	name := withoutQuery(source)
	if name == "" || schemeOf(source) != "" || isRemote(source) {
		e.warnOfFetch(source)
		return
	}
	if e.siteFiles[path.Clean(unescape(name))] {
		return
	}
	if attr(frame, "title") == "" {
		setAttr(frame, "title", unescape(name))
	}
	if err := e.fillFrame(frame, name); err != nil {
		e.at.warn("cannot embed %q: %v", readable(name), err)
		replace(frame, missingElement("Missing frame: "+readable(name)))
	}
}

// fillFrame puts the web page or picture of this name into the frame.
func (e *embedder) fillFrame(frame *html.Node, name string) error {
	if ext := strings.ToLower(path.Ext(name)); ext != ".html" && ext != ".htm" {
		address, err := e.address(name)
		if errors.Is(err, errNotPicture) {
			return errors.New("it is neither a web page nor a picture")
		}
		setAttr(frame, "src", address)
		return err
	}
	data, err := e.readFile(name)
	if err == nil {
		err = e.count(data)
	}
	if err != nil {
		return err
	}
	page, err := html.Parse(strings.NewReader(strings.ToValidUTF8(strings.TrimPrefix(string(data), "\uFEFF"), "\uFFFD")))
	if err != nil {
		return err
	}
	walk(page, func(n *html.Node) bool {
		source := strings.TrimSpace(attr(n, "src"))
		switch {
		case is(n, "img") && source != "":
			if schemeOf(source) == "" && source[0] != '/' {
				setAttr(n, "src", path.Join(path.Dir(name), source))
			}
			e.embedMedia(n)
		case is(n, "link"):
			e.warnOfFetch(attr(n, "href"))
		default:
			e.warnOfFetch(source)
		}
		return true
	})
	removeAttr(frame, "src")
	setAttr(frame, "srcdoc", innerHTML(page))
	return nil
}
