package publish

import (
	"cmp"
	"os"
	"slices"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
	"example.com/knightbook/internal/student"
)

// This file says which listed files a site may have. Only those that a page reads or links to go into it.

// maxListedSize is the most bytes of listed files that one page may carry, and of one file that it links to.
const maxListedSize = 50 << 20

// A listedFile is a file that readers may have.
type listedFile struct {
	path    string // where the author has it, absolute
	size    int64
	edition []byte // its content in a student edition, and else nil
}

func (f listedFile) read() ([]byte, error) {
	if f.edition != nil {
		return f.edition, nil
	}
	return os.ReadFile(f.path)
}

func (p *plan) list(nb *notebook.Notebook) listed.List {
	return listed.For(nb, Folder(nb.Path), p.settings, p.notebooks)
}

// listedFiles returns the files that go with a notebook, in the order of their paths.
// With a mistake in the list, it still returns those that it has found.
func (p *plan) listedFiles(nb *notebook.Notebook) (files []listedFile, err error) {
	if p.student != nil {
		for _, f := range p.student.Files {
			if f.Kind == student.Listed && f.Notebook == nb && f.Content != nil { // else it is a solution's result
				files = append(files, listedFile{f.Path, int64(len(f.Content)), f.Content})
			}
		}
	} else if err = p.list(nb).Walk(func(f listed.File) error {
		files = append(files, listedFile{path: f.Path, size: f.Size})
		return nil
	}); err != nil {
		err = InputError{err}
	}
	slices.SortFunc(files, func(a, b listedFile) int { return cmp.Compare(a.path, b.path) })
	return slices.CompactFunc(files, func(a, b listedFile) bool { return a.path == b.path }), err
}

// checkSize returns an error if the files are too much for a notebook's page.
func checkSize(nb *notebook.Notebook, files []listedFile) error {
	var total int64
	for _, f := range files {
		total += f.size
	}
	if total <= maxListedSize {
		return nil
	}
	largest := slices.MaxFunc(files, func(a, b listedFile) int { return cmp.Compare(a.size, b.size) })
	return refuse("%s: the page needs %d MB of listed files, which is over the limit of %d MB; list less, or make %s (%d MB) smaller",
		nb.Path, megabytes(total), maxListedSize>>20, disk.Short(largest.path), megabytes(largest.size))
}

// megabytes rounds up.
func megabytes(size int64) int64 { return (size + 1<<20 - 1) >> 20 }

// checkEditableSizes refuses, before any cell runs, an editable page that would carry too much.
func (b *Builder) checkEditableSizes(p *plan) error {
	if !p.live || b.NoCode {
		return nil
	}
	for _, nb := range p.notebooks {
		files, _ := p.listedFiles(nb) // a cell may yet write one that is missing
		if err := checkSize(nb, files); err != nil && p.isEditable(nb) {
			return err
		}
	}
	return nil
}

// Listed returns the paths of the files that the notebooks of the last build list, as they are on disk now.
func (b *Builder) Listed() (paths []string) {
	for _, list := range b.lists {
		_ = list.Walk(func(f listed.File) error { // a build reports any mistake
			paths = append(paths, f.Path)
			return nil
		})
	}
	return paths
}
