package student

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/format/notebook"
	"example.com/knightbook/internal/publish/edition"
)

// A file that a pattern, a folder or the prose takes in may be a solution's result. This file
// decides when that must be found out, and keeps such files back. A [Trial] finds it out.

// A Doubt says that some of an edition's files may be results of its secrets.
type Doubt struct {
	Key     string // is the same for as long as the files, and the code that may write them, are
	Place   string // of the first cell that may write one
	Skipped string // the place of such a cell that no run reaches, or ""

	// Probes are the files that such a cell names. It may write one only if it is missing, as with a cache.
	Probes []string
}

// Doubt returns nil if the author has named every file, or no secret can have written any.
func (e *Edition) Doubt() *Doubt {
	suspects := e.suspects()
	if len(suspects) == 0 {
		return nil
	}
	var d Doubt
	h := sha256.New()
	for n, nb := range e.whole {
		hasSecret := func(cell int) bool { return e.cutFromFile || e.cut[n][cell-1] }
		for _, w := range edition.Writers(nb, e.locals[n], hasSecret) {
			fmt.Fprintf(h, "%q %q\n", nb.Path, w.Code)
			for _, path := range suspects {
				if strings.Contains(w.Code, filepath.Base(path)) && !slices.Contains(d.Probes, path) {
					d.Probes = append(d.Probes, path)
				}
			}
			if d.Place == "" {
				d.Place = nb.Place(w.Cell, 0)
			}
			if d.Skipped == "" && nb.Cells[w.Cell-1].HasTag("skip-execution") {
				d.Skipped = nb.Place(w.Cell, 0)
			}
		}
	}
	if d.Place == "" {
		return nil
	}
	fmt.Fprintf(h, "%q", suspects)
	d.Key = fmt.Sprintf("%x", h.Sum(nil))
	return &d
}

// suspects returns the paths of the files that would go to students though no list names them.
func (e *Edition) suspects() (paths []string) {
	for _, f := range e.Files {
		if f.Content != nil && !e.named[f.Path] && (f.Kind != Code || !isModuleFile(f.Path) && e.secretNames(f.Path)) {
			paths = append(paths, f.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// secretNames reports whether a cell with a secret has a file's name in it, as one has that writes a part of a package.
func (e *Edition) secretNames(path string) bool {
	for n, nb := range e.whole {
		for i, c := range nb.Cells {
			if e.cut[n][i] && c.Type == notebook.Code && strings.Contains(c.Source, filepath.Base(path)) {
				return true
			}
		}
	}
	return false
}

// WithholdResults lets students have the files that a [Trial] wrote, whose paths are sorted, only as their own edition writes them.
func (e *Edition) WithholdResults(written []string) {
	e.withhold(written, "your notebooks write it when they run with their solutions")
}

// WithholdSuspects does the same to all that a trial would watch. The cell at place may have written any of them.
func (e *Edition) WithholdSuspects(place string) {
	e.withhold(e.suspects(), "a solution may have written it, through "+place+", which is not run")
}

func (e *Edition) withhold(paths []string, reason string) {
	for _, path := range paths {
		e.withheld[path] = reason
	}
	for i, f := range e.Files {
		if _, is := slices.BinarySearch(paths, f.Path); is {
			e.Files[i].Content = nil
		}
	}
}

// WhyWithheld returns the reason why students lack a file that the author has listed or shown,
// or "". The name, which may be a pattern, leads from dir.
func (e *Edition) WhyWithheld(dir, name string) string {
	files, _ := expand(dir, name, false)
	for _, file := range files {
		if reason := e.withheld[file]; reason != "" {
			return reason
		}
	}
	return ""
}

const maxNamesShown = 10

// LeftOut returns warnings of the teacher's files of these kinds that are withheld, and that the edition has not written.
func (s *Scratch) LeftOut(e *Edition, kinds ...Kind) (warnings []string) {
	type group struct {
		source       int
		noun, reason string
	}
	var groups []group
	names, seen := map[group][]string{}, map[string]bool{}
	for _, f := range e.Files {
		if f.Kind == Code { // any notebook can list it
			f.Notebook, f.Base = e.Sources[0].Notebook, e.Sources[0].Dir
		}
		name, _ := filepath.Rel(f.Base, f.Path) // both are absolute
		if !slices.Contains(kinds, f.Kind) || e.withheld[f.Path] == "" || seen[f.Path] || exists(s.Path(f.Base), name) {
			continue
		}
		g := group{slices.IndexFunc(e.Sources, func(s Source) bool { return s.Notebook == f.Notebook }), "file", e.withheld[f.Path]}
		if f.Kind == Picture {
			g.noun = "picture"
		}
		if names[g] == nil {
			groups = append(groups, g)
		}
		names[g], seen[f.Path] = append(names[g], filepath.ToSlash(name)), true
	}
	for _, g := range groups {
		nb, noun, left := e.Sources[g.source].Notebook, g.noun, names[g]
		text := fmt.Sprintf("the %s %s is left out, as %s", noun, left[0], g.reason)
		if len(left) > maxNamesShown {
			left = append(left[:maxNamesShown], fmt.Sprint("and ", len(left)-maxNamesShown, " more"))
		}
		if len(left) > 1 {
			text = fmt.Sprintf("each of the %ss %s is left out, as %s", noun, strings.Join(left, ", "), g.reason)
		}
		// The line names only one, as pasting it must not hand out the rest unseen.
		warnings = append(warnings, nb.Path+": "+text+". "+AdviceToList(nb, left[0]))
	}
	return warnings
}
