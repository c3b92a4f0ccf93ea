package publish

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/live"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
	"example.com/knightbook/internal/student/withhold"
)

// This file gives a page the listed files that its cells can read, and tells the author of those that it lacks.

// carryFiles fills in the Files and Lacks of the source that was made from nb. An editable page
// gets all that is listed, and any other page what its cells with inputs may read.
func (b *Builder) carryFiles(p *plan, nb *notebook.Notebook, s *live.Source, editable bool) error {
	readers := slices.DeleteFunc(b.readersOf(*s), func(r withhold.Reader) bool {
		c := s.Notebook.Cells[r.Cell-1]
		return !live.ShowsInput(c) && (!editable || slices.ContainsFunc([]string{"raises-exception", "skip-execution", "remove-cell"}, c.HasTag))
	})
	if !editable && len(readers) == 0 {
		return nil
	}
	files, err := p.listedFiles(nb)
	if err != nil {
		return err
	}
	folder := pageFolder{dir: s.Run.Dir, listed: map[string]bool{}, isBarred: p.list(nb).Barred(), ran: s.Ran}
	for _, f := range files {
		folder.listed[b.workPath(f.path)] = true
	}

	s.Lacks = map[int]string{}
	readBy, told := map[string][]int{}, map[string]bool{}
	for _, r := range readers {
		switch lack := folder.describeLack(nb, r); {
		case lack == "":
			for _, path := range folder.readBy(r) {
				readBy[path] = append(readBy[path], r.Cell)
			}
		case live.ShowsInput(s.Notebook.Cells[r.Cell-1]):
			s.Lacks[r.Cell] = lack
		case !told[lack]: // many cells may call one function that reads
			told[lack] = true
			b.warnAt(nb, []cell.Place{{Cell: r.Cell, Text: "the cell will not give its saved output when a reader runs it: " + lack}})
		}
	}

	files = slices.DeleteFunc(files, func(f listedFile) bool { return !editable && readBy[b.workPath(f.path)] == nil })
	if err := checkSize(nb, files); err != nil {
		return err
	}
	for _, f := range files {
		content, err := f.read()
		if err != nil {
			return InputError{err}
		}
		s.Files = append(s.Files, live.File{Path: b.workPath(f.path), Content: content, Readers: readBy[b.workPath(f.path)]})
	}
	return nil
}

// knownReaders are the cells that may read a file in one version of a notebook's code.
type knownReaders struct {
	key     string
	readers []withhold.Reader
}

// readersOf is [withhold.Readers], but does not read the same code again in a later build.
func (b *Builder) readersOf(s live.Source) []withhold.Reader {
	if key := liveKey(s); b.readers[s.Name].key != key {
		b.readers[s.Name] = knownReaders{key, withhold.Readers(s.Notebook)}
	}
	return slices.Clone(b.readers[s.Name].readers)
}

// A pageFolder compares the folder in which a notebook runs with what is listed for it.
type pageFolder struct {
	dir      string
	listed   map[string]bool // by absolute path
	isBarred func(path string) bool
	ran      bool // the saved outputs come from running in dir just now
}

// expand returns the files that a name in code stands for.
func (f pageFolder) expand(name string) []string {
	paths, _ := listed.Expand(f.dir, name, false) // code may name what is not there
	return paths
}

// readBy returns the listed files that a cell may read.
func (f pageFolder) readBy(r withhold.Reader) (paths []string) {
	for path := range f.listed {
		if r.AnyFile || slices.ContainsFunc(r.Names, func(name string) bool { return takesIn(filepath.Join(f.dir, name), path) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// takesIn reports whether a name or a pattern matches a path, or a folder above it.
func takesIn(name, path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if matched, _ := filepath.Match(name, path); matched || name == path {
			return true
		}
	}
	return false
}

// describeLack says which files a cell would miss in the page and how to list them, or returns "".
func (f pageFolder) describeLack(nb *notebook.Notebook, r withhold.Reader) string {
	reads := "it may read files"
	if r.Call != "" {
		reads = "it reads files (" + r.Call + ")"
	}
	const absolute = ", and a page finds none by an absolute path such as "
	var missing []string
	for _, name := range r.Names {
		switch path := filepath.Join(f.dir, name); {
		case filepath.IsAbs(name):
			return reads + absolute + name
		case isFile(path) && f.isBarred(path):
			return reads + ", and " + name + " is a notebook or a page, which cannot be listed"
		case !f.ran && len(f.expand(name)) == 0: // it may have been there when the outputs were saved
			missing = append(missing, name)
		}
		missing = append(missing, f.unlisted(name)...)
	}
	for _, text := range r.Texts {
		if filepath.IsAbs(text) && isFile(text) {
			return reads + absolute + text
		}
		missing = append(missing, f.hintedAt(text, r.Call != "")...)
	}
	slices.Sort(missing)
	switch missing = slices.Compact(missing); {
	case len(missing) > 0:
		return reads + ", and the page lacks " + strings.Join(missing, " and ") + ". " + listed.Advice(nb, "readers", missing...)
	case r.Call != "" && r.AnyFile && !r.Makes && len(f.listed) == 0:
		return reads + ", and none is listed. " + listed.Advice(nb, "readers", "NAME")
	}
	return ""
}

// maxNamed is the most files of one folder or pattern that a message names one by one.
const maxNamed = 5

// unlisted returns what must be listed for a name in code to find in the page what it finds here.
func (f pageFolder) unlisted(name string) (names []string) {
	for _, path := range f.expand(name) {
		if !f.listed[path] && !f.isBarred(path) {
			relative, _ := filepath.Rel(f.dir, path) // both are absolute
			names = append(names, filepath.ToSlash(relative))
		}
	}
	if len(names) > maxNamed {
		return []string{name}
	}
	return names
}

var formatVerb = regexp.MustCompile(`%[-+0-9.]*[dsv]`)

// hintedAt is [pageFolder.unlisted] for a text in code that computes its names. The text may be a
// file's name, or a pattern or a format for such names. In code that surely reads, it may also be
// their folder. Code need not read all of those, so one listed file among them is enough.
func (f pageFolder) hintedAt(text string, surelyReads bool) []string {
	pattern := formatVerb.ReplaceAllString(text, "*")
	switch {
	case len(text) > maxMention || strings.Trim(pattern, "./*? ") == "":
		return nil
	case isFile(filepath.Join(f.dir, text)):
		return f.unlisted(text)
	case !surelyReads && filepath.Ext(pattern) == "",
		!strings.ContainsAny(pattern, "./") && !disk.IsDir(filepath.Join(f.dir, pattern)),
		slices.ContainsFunc(f.expand(pattern), func(path string) bool { return f.listed[path] }):
		return nil
	}
	return f.unlisted(pattern)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
