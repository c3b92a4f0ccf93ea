package reports

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

// targets are what a notebook's relative links can lead to.
type targets struct {
	pages map[string]string // the file of a page, by the absolute path of its notebook
	files map[string]bool   // the names of the site's files
}

func newTargets(site Site) targets {
	t := targets{map[string]string{}, map[string]bool{IndexName + ".html": true}}
	if site.Front != nil {
		t.pages[absolute(site.Front.Path)] = IndexName + ".html"
	}
	for _, page := range site.Pages {
		t.pages[absolute(notebook.OutputsPath(page.Notebook.Path))] = page.Name + ".html"
	}
	for _, page := range site.Pages {
		t.pages[absolute(page.Notebook.Path)] = page.Name + ".html"
		t.files[page.Name+".html"] = true
	}
	for _, link := range site.Links {
		t.files[link.File] = true
	}
	return t
}

// page returns the file of the page that has the notebook at name, a path with
// slashes from the folder of the notebook at from.
func (t targets) page(from, name string) (string, bool) {
	at := func(name string) string {
		return t.pages[absolute(filepath.Join(filepath.Dir(from), filepath.FromSlash(name)))]
	}
	file, ext := at(name), path.Ext(name)
	if twin, paired := map[string]string{notebook.Ext: ".md", ".md": notebook.Ext}[ext]; file == "" && paired {
		file = at(strings.TrimSuffix(name, ext) + twin) // a pair of files is published once
	}
	ok := file != ""
	if !ok && (ext == notebook.Ext || ext == ".md") { // the front notebook need not lie beside the others
		file = strings.TrimSuffix(name, ext) + ".html"
		ok = t.files[file] && t.pages[absolute(from)] == IndexName+".html"
	}
	return file, ok
}

var scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

// schemeOf returns the scheme of an address in lower case, or "".
func schemeOf(address string) string {
	return strings.ToLower(strings.TrimSuffix(scheme.FindString(address), ":"))
}

// link points a link to a notebook at that notebook's page, and one to an
// attachment at its content. A link to a notebook or page that is not in the site
// becomes plain text. One to any other file stays, as the author may add that file.
func (a *article) link(n *html.Node) {
	address := strings.TrimSpace(attr(n, "href"))
	if name, ok := strings.CutPrefix(address, "attachment:"); ok && !a.Sanitize {
		data, err := a.attachment(name)
		if err != nil {
			a.warn("cannot embed %q: %v", abridge(unescape(address), 80), err)
			return
		}
		setAttr(n, "href", data)
		setAttr(n, "download", unescape(name))
		return
	}
	if strings.HasPrefix(address, "#") {
		a.keepAnchorLink(address, a.Name+".html", address)
		return
	}
	if address == "" || address[0] == '/' || schemeOf(address) != "" {
		return
	}

	// A name may hold an unescaped "#", so try each place where the name could end.
	absent := ""
	for end := range len(address) + 1 {
		if end < len(address) && address[end] != '#' && address[end] != '?' || end > maxPathLength {
			continue
		}
		name := path.Clean(unescape(address[:end]))
		if file, ok := a.targets.page(a.Notebook.Path, name); ok {
			setAttr(n, "href", href(file)+address[end:])
			a.keepAnchorLink(address, file, address[end:])
			return
		}
		if a.targets.files[name] {
			a.keepAnchorLink(address, name, address[end:])
			return
		}
		if ext := strings.ToLower(path.Ext(name)); ext == notebook.Ext || ext == ".html" {
			absent = cmp.Or(absent, name)
		}
	}
	if absent != "" {
		a.unlinked[absent] = true
		rename(n, "span")
		removeAttr(n, "href")
		return
	}
	a.warnAt(address, "the link to %q leads to a file that is not in the site", abridge(unescape(address), 80))
}

const maxPathLength = 1024

// warnUnlinked gives one warning for all the links that became text: part of a
// course has many.
func (a *article) warnUnlinked() {
	if len(a.unlinked) > 0 {
		names := strings.Join(slices.Sorted(maps.Keys(a.unlinked)), ", ")
		a.warn("links to what is not in the site are shown as plain text: %s", abridge(names, 200))
	}
}
