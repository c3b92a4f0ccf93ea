// Package listed finds the files that go with a notebook: those that "files" names
// in its front matter or in the site's settings.
package listed

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/settings"
	"example.com/knightbook/internal/site"
)

// A List is what is listed for one notebook. Each use looks at the disk afresh.
type List struct {
	entries   []entry
	notebooks []string // the paths of all that are published together
	fault     error    // in the front matter
}

// An entry is a name or a pattern, the folder that it leads from, and the place where it is written.
type entry struct{ pattern, dir, place string }

// A File is one that a list takes in.
type File struct {
	Path  string // absolute
	Size  int64
	Named bool // the list spells it out, with no pattern or folder
}

// For returns the list of a notebook that runs in dir, which is absolute. All are
// the notebooks that are published with it, itself included.
func For(nb *notebook.Notebook, dir string, chosen settings.Settings, all []*notebook.Notebook) List {
	own, place, err := nb.Files()
	l := List{fault: err}
	for _, pattern := range own {
		l.entries = append(l.entries, entry{pattern, dir, place})
	}
	for _, pattern := range chosen.Files {
		l.entries = append(l.entries, entry{pattern, disk.Canonical(chosen.Dir), filepath.Join(chosen.Dir, settings.FileName)})
	}
	for _, other := range all {
		l.notebooks = append(l.notebooks, other.Path)
	}
	return l
}

// Walk visits each file, once for every entry that takes it in. It passes over the notebooks,
// which are published only in their edition. It goes on after an error, and returns the first.
func (l List) Walk(visit func(File) error) error {
	if len(l.entries) == 0 {
		return l.fault
	}
	first, isNotebook, isBarred := l.fault, l.isNotebook(), l.Barred()
	for _, e := range l.entries {
		note := func(err error) {
			if err != nil {
				first = cmp.Or(first, fmt.Errorf("%s: files: %w", e.place, err))
			}
		}
		slashed := strings.ReplaceAll(e.pattern, `\`, "/")
		paths, err := Expand(e.dir, slashed, false)
		note(err)
		for _, path := range paths {
			switch info, err := os.Stat(path); {
			case err != nil:
				note(err)
			case isNotebook(info):
			case isBarred(path):
				note(fmt.Errorf("%s takes in %s, a notebook or a page that may hold solutions; list less", e.pattern, disk.Short(path)))
			default:
				note(visit(File{path, info.Size(), path == filepath.Join(e.dir, filepath.FromSlash(slashed))}))
			}
		}
	}
	return first
}

// isNotebook returns a test for the notebooks and their saved outputs, under any name.
func (l List) isNotebook() func(fs.FileInfo) bool {
	var known []fs.FileInfo
	for _, path := range l.notebooks {
		for _, file := range []string{path, notebook.OutputsPath(path)} {
			if info, err := os.Stat(file); err == nil {
				known = append(known, info)
			}
		}
	}
	return func(info fs.FileInfo) bool {
		return slices.ContainsFunc(known, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
	}
}

// Barred returns a test for the files that no list can give to a reader: one that is named as an
// .ipynb is, a Markdown file with cells, any of the notebooks or its backup, and a file of a built site.
func (l List) Barred() func(path string) bool {
	isBuilt := site.Wrote()
	return func(path string) bool {
		name := filepath.Base(path)
		isCopyOf := func(nb string) bool { return strings.HasPrefix(strings.TrimLeft(name, ".#"), filepath.Base(nb)) }
		return strings.Contains(strings.ToLower(name), notebook.Ext) || slices.ContainsFunc(l.notebooks, isCopyOf) || isBuilt(path) || hasCells(path)
	}
}

// hasCells reports whether a file is Markdown with code, or with a tag on its prose.
func hasCells(path string) bool {
	if !notebook.IsMarkdown(path) {
		return false
	}
	nb, err := notebook.Read(path)
	return err != nil || slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return c.Type == notebook.Code || c.Metadata["tags"] != nil })
}

var plainName = regexp.MustCompile(`^[\pL\pN_.][\pL\pN_./*-]*$`)

// Advice says how to list more files for a notebook, and ends with the line to add.
// The audience is a word such as "students".
func Advice(nb *notebook.Notebook, audience string, more ...string) string {
	names, _, _ := nb.Files() // Walk reports any error
	names = append(names, more...)
	for i, name := range names {
		if !plainName.MatchString(name) {
			names[i] = strconv.Quote(name)
		}
	}
	return fmt.Sprintf("If %s may have the file, put this line in the notebook's front matter, or in %s beside it:\n  files: [%s]",
		audience, settings.FileName, strings.Join(names, ", "))
}
