package student

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/settings"
	"example.com/knightbook/internal/student/withhold"
)

// withholdResults keeps back each file that a solution may have written, unless a list names it in full.
// Students then get it only as their own edition writes it.
func (e *Edition) withholdResults(embedded fs.FS) {
	isSuspect := func(f File) bool { return f.Content != nil && !e.named[f.Path] && !isModuleFile(f.Path) }
	if !slices.ContainsFunc(e.Files, isSuspect) {
		return
	}
	all := append(e.writers(), e.writersBeside(embedded)...)
	writers := slices.DeleteFunc(slices.Clone(all), func(w writer) bool { return !w.Secret })
	if len(writers) == 0 {
		return
	}
	writers = append(writers, all...) // a cell without a secret may pass on what one of those has written
	for _, f := range e.Files {
		if i := slices.IndexFunc(writers, func(w writer) bool { return isSuspect(f) && w.mayWrite(f) }); i >= 0 {
			e.withheld[f.Path] = "it may be a solution's result: " + writers[i].reason(f)
		}
	}
	for i, f := range e.Files {
		if e.withheld[f.Path] != "" {
			e.Files[i].Content = nil
		}
	}
}

// A writer is a cell of the teacher's that may write a file.
type writer struct {
	withhold.Writer
	source Source // with its secrets
}

func (w writer) names(f File) bool {
	return slices.ContainsFunc(w.Names, func(name string) bool {
		if !filepath.IsAbs(name) {
			name = w.source.Dir + string(filepath.Separator) + name // not cleaned, as .. may follow a link
		}
		return disk.SameFile(name, f.Path)
	})
}

// mayWrite reports whether the cell may have made a file. The author has chosen a picture by its name, and
// a package by its import, so there a cell that may write any file must have more to do with it.
func (w writer) mayWrite(f File) bool {
	if w.names(f) {
		return true
	}
	showsIt := f.Kind == Picture && f.Notebook.Path == w.source.Path
	return w.AnyFile && (f.Kind == Listed || showsIt || w.Secret && w.mentions(f))
}

// mentions reports whether the cell has the file's name in it, and that of its folder if that is another.
func (w writer) mentions(f File) bool {
	code, dir := w.source.Cells[w.Cell-1].Source, filepath.Dir(f.Path)
	return strings.Contains(code, filepath.Base(f.Path)) && (dir == w.source.Dir || strings.Contains(code, filepath.Base(dir)))
}

func (w writer) reason(f File) string {
	if w.names(f) {
		return w.source.Place(w.Cell, 0) + " writes it"
	}
	return w.source.Place(w.Cell, 0) + " may write any file"
}

func (e *Edition) writers() (writers []writer) {
	for n, s := range e.Sources {
		s.Notebook = e.whole[n]
		writers = append(writers, writersOf(s, e.locals[n], func(cell int) bool { return e.cutFromFile || e.cut[n][cell-1] })...)
	}
	return writers
}

func writersOf(s Source, local withhold.Local, hasSecret func(cell int) bool) (writers []writer) {
	for _, w := range withhold.Writers(s.Notebook, local, hasSecret) {
		writers = append(writers, writer{w, s})
	}
	return writers
}

// writersBeside returns the writers of the notebooks that lie beside the edition's, and are no part of it.
func (e *Edition) writersBeside(embedded fs.FS) (writers []writer) {
	seen := map[string]bool{}
	for n, s := range e.Sources {
		if seen[s.Dir] {
			continue
		}
		seen[s.Dir] = true
		for _, path := range slices.DeleteFunc(notebook.List(s.Dir), e.isNotebook) {
			nb, err := notebook.Read(shortPath(path))
			if err != nil { // so nothing can run it
				continue
			}
			atWorst := writersOf(Source{Notebook: nb, Dir: s.Dir}, e.locals[n], func(int) bool { return true })
			if len(atWorst) == 0 {
				continue
			}
			if other, err := strip(embedded, []Source{{Notebook: nb.Clone(), Dir: s.Dir}}, settings.Settings{}); err == nil {
				writers = append(writers, other.writers()...)
			} else { // which leaves open where its secrets are
				writers = append(writers, atWorst...)
			}
		}
	}
	return writers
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
