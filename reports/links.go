package reports

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/knightbook/internal/notebook"
)

// targets are what a notebook's relative links can lead to.
type targets struct {
	pages  map[string]string                                 // the file of a page, by the absolute path of its notebook
	files  map[string]bool                                   // the names of the site's files
	linked func(notebook, name string) (file, advice string) // see [Site.Linked]
}

func newTargets(site Site) targets {
	t := targets{map[string]string{}, map[string]bool{IndexName + ".html": true}, site.Linked}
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

// absolute returns a path in the one spelling by which notebooks are compared.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// page returns the file of the page that a link leads to. The link is in the
// notebook at the path from, and name is its relative path, with slashes.
func (t targets) page(from, name string) (string, bool) {
	at := func(name string) string {
		return t.pages[absolute(filepath.Join(filepath.Dir(from), filepath.FromSlash(name)))]
	}
	file, ext := at(name), path.Ext(name)
	if twin, paired := map[string]string{notebook.Ext: ".md", ".md": notebook.Ext}[ext]; file == "" && paired {
		file = at(strings.TrimSuffix(name, ext) + twin) // a paired .md and .ipynb share one page
	}
	ok := file != ""
	if !ok && (ext == notebook.Ext || ext == ".md") { // the front notebook need not lie beside the others
		file = strings.TrimSuffix(name, ext) + ".html"
		ok = t.files[file] && t.pages[absolute(from)] == IndexName+".html"
	}
	return file, ok
}

// A linker points a notebook's relative links at the site's pages.
type linker struct {
	at      *cursor
	targets targets
	file    string // the notebook's own page

	absent      map[string]bool // the notebooks and pages that it links to and the site lacks
	anchorLinks []anchorLink
}

// maxPathLength bounds the search for the end of a file's name in an address.
const maxPathLength = 1024

// resolve points a link to a notebook at that notebook's page, and one to a published
// file at the site's copy. A link to a notebook or page that is not in the site becomes
// plain text. A link to any other file stays, as the author may add that file.
func (l *linker) resolve(link *html.Node) {
	address := strings.TrimSpace(attr(link, "href"))
	if strings.HasPrefix(address, "#") {
		l.keepAnchorLink(address, l.file, address)
		return
	}
	if address == "" || address[0] == '/' || schemeOf(address) != "" {
		return
	}

	// A name may hold an unescaped "#", so try each place where the name could end.
	absent, advice := "", ""
	for end := range len(address) + 1 {
		if end < len(address) && address[end] != '#' && address[end] != '?' || end > maxPathLength {
			continue
		}
		name := path.Clean(unescape(address[:end]))
		if file, ok := l.targets.page(l.at.notebook.Path, name); ok {
			setAttr(link, "href", href(file)+address[end:])
			l.keepAnchorLink(address, file, address[end:])
			return
		}
		if l.targets.linked != nil {
			file, ifAbsent := l.targets.linked(l.at.notebook.Path, name)
			if file != "" {
				setAttr(link, "href", href(file)+address[end:])
				if file != path.Base(name) {
					setAttr(link, "download", path.Base(name))
				}
				return
			}
			advice = cmp.Or(advice, ifAbsent)
		}
		if l.targets.files[name] {
			l.keepAnchorLink(address, name, address[end:])
			return
		}
		if ext := strings.ToLower(path.Ext(name)); ext == notebook.Ext || ext == ".html" {
			absent = cmp.Or(absent, name)
		}
	}
	if absent != "" {
		rename(link, "span")
		removeAttr(link, "href")
	}
	const notInSite = "the link to %q leads to a file that is not in the site"
	switch {
	case advice != "":
		l.at.warnAt(address, notInSite+". %s", readable(address), advice)
	case absent != "":
		l.absent[absent] = true
	default:
		l.at.warnAt(address, notInSite, readable(address))
	}
}

// keepAnchorLink keeps a link for [checkAnchors], if it leads to an anchor. Rest
// is what follows the file's name in its address.
func (l *linker) keepAnchorLink(typed, file, rest string) {
	_, anchor, _ := strings.Cut(rest, "#")
	// "#top" needs no anchor, and "#n=7" sets the inputs of a live page.
	if anchor != "" && anchor != "top" && !strings.Contains(anchor, "=") {
		l.anchorLinks = append(l.anchorLinks, anchorLink{typed, file, anchor, l.at.number})
	}
}

// warnOfAbsent gives one warning for all the links that became text, because a
// lesson that is published without the rest of its course has many.
func (l *linker) warnOfAbsent() {
	if len(l.absent) > 0 {
		names := strings.Join(slices.Sorted(maps.Keys(l.absent)), ", ")
		l.at.warn("links to what is not in the site are shown as plain text: %s", abridge(names, 200))
	}
}
