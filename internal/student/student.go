// Package student decides what students get: the notebooks without their secrets, the
// packages that those import, without theirs, and the files that the author lists.
//
// A teacher's folder also holds solutions, their results, built sites and marks. So nothing
// is taken because it is there, and the edition runs in a [Scratch] folder that has nothing else.
package student

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/settings"
	"example.com/knightbook/internal/student/withhold"
)

// A Source is one of the teacher's notebooks. Its folders are absolute.
type Source struct {
	*notebook.Notebook
	Dir        string // where it runs
	PictureDir string // where its prose looks for pictures
}

// An Edition is all that students get.
type Edition struct {
	Sources  []Source
	Starters []*notebook.Cell // the cells that have a prompt in place of a solution
	Files    []File

	whole       []*notebook.Notebook // the sources as the teacher has them
	cut         [][]bool             // by source and cell, whether it had a secret
	cutFromFile bool                 // a package or a listed file had a secret
	locals      []withhold.Local     // by source, the packages on the teacher's disk
	named       map[string]bool      // the files that a list spells out
	withheld    map[string]string    // why a file goes only as the edition writes it
	listFault   error                // the first mistake in a list of files
}

// A File goes with the notebooks.
type File struct {
	Kind
	Path    string // where the teacher has it, absolute
	Content []byte // without its secrets; nil for one that only the edition's run may make
	Mode    fs.FileMode

	Notebook *notebook.Notebook // that lists or shows it; nil for code
	Base     string             // the folder that it is named from: that notebook's, or the code's module's

	wasCut bool // it had a secret
}

// A Kind is the reason why a file goes with the notebooks.
type Kind int

// The kinds of file.
const (
	Code    Kind = iota // a file of a package or a module
	Listed              // named by "files"
	Picture             // shown by the prose
)

// Make turns the notebooks into their student edition, in place, and reads what goes with
// them. It runs nothing and writes nothing. Cells keep their places: see [withhold.Strip].
func Make(embedded fs.FS, sources []Source, site settings.Settings) (*Edition, error) {
	e, err := strip(embedded, sources, site)
	if e != nil {
		err = cmp.Or(e.listFault, err)
	}
	if err != nil {
		return nil, err
	}
	cutFromCell := slices.Contains(slices.Concat(e.cut...), true)
	for n, s := range sources {
		if e.cutFromFile { // any cell may have used it
			withhold.DropSaved(s.Notebook)
		} else if cutFromCell { // Strip has not seen the teacher's packages
			withhold.DropSavedFromFiles(s.Notebook, e.locals[n])
		}
	}
	for _, s := range sources {
		if err := e.addPictures(s); err != nil {
			return nil, err
		}
	}
	e.withholdResults(embedded)
	return e, nil
}

// strip takes the secrets out of the notebooks, their packages and their listed files.
// A mistake in a list is no error here, since it leaves no doubt about which cells have secrets.
func strip(embedded fs.FS, sources []Source, site settings.Settings) (*Edition, error) {
	e := &Edition{Sources: sources, named: map[string]bool{}, withheld: map[string]string{}}
	notebooks := make([]*notebook.Notebook, len(sources))
	for i, s := range sources {
		if s.Diverged { // a solution may be marked in that file only
			return nil, &notebook.EditedError{Path: notebook.OutputsPath(s.Path), From: s.Path}
		}
		notebooks[i], e.whole = s.Notebook, append(e.whole, s.Clone())
	}
	var err error
	if e.Starters, err = withhold.Strip(notebooks...); err != nil {
		return nil, err
	}
	for n, s := range sources {
		cut := make([]bool, len(s.Cells))
		for i, c := range s.Cells {
			cut[i] = c.Source != e.whole[n].Cells[i].Source
		}
		e.cut, e.locals = append(e.cut, cut), append(e.locals, withhold.Local{})
		e.listFault = cmp.Or(e.listFault, e.addListed(s, site, notebooks))
	}
	return e, e.addPackages(embedded)
}

// add reads a file into the edition, without its secrets.
func (e *Edition) add(f File) error {
	info, err := os.Stat(f.Path)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	content, cut, err := withhold.StripFile(disk.Short(f.Path), content)
	f.Content, f.Mode, f.wasCut, e.cutFromFile = content, info.Mode().Perm(), cut, e.cutFromFile || cut
	e.Files = append(e.Files, f)
	return err
}

// Key is the same for two editions whose cells would find the same code and listed files.
func (e *Edition) Key() string {
	var sums []string
	for _, f := range e.Files {
		if f.Kind != Picture {
			sums = append(sums, fmt.Sprintf("%q %x", f.Path, sha256.Sum256(f.Content)))
		}
	}
	slices.Sort(sums)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, slices.Compact(sums))))
}
