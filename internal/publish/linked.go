package publish

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
	"example.com/knightbook/internal/site"
	"example.com/knightbook/reports"
)

// linkedSet gathers the listed files that pages link to, as the pages are rendered.
type linkedSet struct {
	plan     *plan
	lists    map[string][]listedFile // by the notebook's path
	names    map[string]string       // in the site, by the file's path
	files    site.Files
	taken    map[string]bool // the names, in lower case, that no further file may have
	unlisted []string        // what other links name, in lower case; the author may add such a file to the site
	err      error           // the first
}

// newLinkedSet returns a set whose files will have none of these names, nor that of a file of the site's own.
func newLinkedSet(p *plan, avoided []string) *linkedSet {
	l := &linkedSet{plan: p, lists: map[string][]listedFile{}, names: map[string]string{}, files: site.Files{}, taken: map[string]bool{}}
	own := slices.Clone(avoided)
	for _, page := range append(slices.Clip(p.Pages), reports.Page{Name: reports.IndexName}) {
		own = append(own, page.Name+".html", page.Name+".preview.png")
	}
	for _, link := range p.Links {
		own = append(own, link.File)
	}
	for _, name := range own {
		l.taken[strings.ToLower(name)] = true
	}
	return l
}

// find implements [reports.Site.Linked].
func (l *linkedSet) find(from, name string) (file, advice string) {
	nb := l.plan.notebooks[slices.Index(pathsOf(l.plan.notebooks), from)]
	path := filepath.Join(Folder(from), filepath.FromSlash(name))
	if _, known := l.lists[from]; !known && (l.plan.student != nil || isFile(path)) {
		var err error
		l.lists[from], err = l.plan.listedFiles(nb)
		l.err = cmp.Or(l.err, err)
	}
	if i := slices.IndexFunc(l.lists[from], func(f listedFile) bool { return f.path == path }); i >= 0 {
		return l.add(nb, l.lists[from][i]), ""
	}
	l.unlisted = append(l.unlisted, strings.ToLower(name))
	if !isFile(path) || l.plan.list(nb).Barred()(path) {
		return "", ""
	}
	if e := l.plan.student; e != nil && e.WhyWithheld(Folder(from), name) != "" {
		return "", "It is left out, as " + e.WhyWithheld(Folder(from), name)
	}
	return "", strings.ReplaceAll(listed.Advice(nb, "readers", name), "\n  ", " ")
}

// add puts a file into the set, and returns its name in the site.
func (l *linkedSet) add(nb *notebook.Notebook, f listedFile) string {
	if name, added := l.names[f.path]; added {
		return name
	}
	name := site.FileName(f.path, func(name string) bool { return l.taken[strings.ToLower(name)] })
	l.names[f.path], l.taken[strings.ToLower(name)] = name, true
	if f.size > maxListedSize {
		l.err = cmp.Or(l.err, refuse("%s: the page links to %s, which is over the limit of %d MB; put it on a server, and link to it there",
			nb.Path, disk.Short(f.path), maxListedSize>>20))
	} else if content, err := f.read(); err != nil {
		l.err = cmp.Or(l.err, error(InputError{err}))
	} else {
		l.files[name] = content
	}
	return name
}

// misleads reports whether a link to something else would lead to one of the set's files.
func (l *linkedSet) misleads() bool {
	for name := range l.files {
		if slices.Contains(l.unlisted, strings.ToLower(name)) {
			return true
		}
	}
	return false
}
