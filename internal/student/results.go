package student

import (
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
	if !slices.ContainsFunc(e.Files, e.isSuspect) {
		return
	}
	all := append(e.writers(), e.writersAround(embedded)...)
	secret := slices.DeleteFunc(slices.Clone(all), func(w writer) bool { return !w.Secret })
	if len(secret) == 0 {
		return
	}
	writers := slices.Concat(secret, all) // a cell without a secret may pass on what one of those has written
	blame := func(w writer, does string) string {
		if !w.Secret {
			does += ", and may pass on what " + secret[0].place() + " leaves"
		}
		return "it may be a solution's result: " + w.place() + " " + does
	}
	for _, f := range e.Files {
		if !e.isSuspect(f) {
			continue
		}
		if i := slices.IndexFunc(writers, func(w writer) bool { return w.names(f) }); i >= 0 {
			e.withheld[f.Path] = blame(writers[i], "writes it")
		} else if i := slices.IndexFunc(writers, func(w writer) bool { return w.mayWrite(f) }); i >= 0 {
			e.withheld[f.Path] = blame(writers[i], "may write any file")
		}
	}
	for i, f := range e.Files {
		if e.isResult(f) {
			e.Files[i].Content = nil
		}
	}
}

func (e *Edition) isSuspect(f File) bool {
	return f.Content != nil && !e.named[f.Path] && !isModuleFile(f.Path)
}

func (e *Edition) isResult(f File) bool { return e.withheld[f.Path] != "" }

// A writer is a cell of the teacher's that may write a file.
type writer struct {
	withhold.Writer
	source Source // with its secrets
}

func (w writer) place() string { return w.source.Place(w.Cell, 0) }

func (w writer) names(f File) bool {
	return slices.ContainsFunc(w.Names, func(name string) bool {
		if !filepath.IsAbs(name) {
			name = w.source.Dir + string(filepath.Separator) + name // not cleaned, as .. may follow a link
		}
		return disk.SameFile(name, f.Path)
	})
}

// mayWrite reports whether the cell may have made a file that it does not name as it writes it.
// For a file of a package, its code must have the file's name, and that of its folder if that is not the notebook's.
func (w writer) mayWrite(f File) bool {
	if !w.AnyFile || f.Kind != Code {
		return w.AnyFile
	}
	code, dir := w.source.Cells[w.Cell-1].Source+"\n"+w.Reached, filepath.Dir(f.Path)
	return w.Secret && strings.Contains(code, filepath.Base(f.Path)) && (dir == w.source.Dir || strings.Contains(code, filepath.Base(dir)))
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
		writers = append(writers, writer{Writer: w, source: s})
	}
	return writers
}

// writersAround returns the writers of the project's notebooks that are no part of the edition.
func (e *Edition) writersAround(embedded fs.FS) (writers []writer) {
	for _, path := range slices.DeleteFunc(e.notebooksOfProject(), e.isNotebook) {
		if nb, err := notebook.Read(disk.Short(path)); err == nil { // else nothing can run it
			writers = append(writers, e.writersIn(embedded, Source{Notebook: nb, Dir: filepath.Dir(path)})...)
		}
	}
	return writers
}

// writersIn returns the writers of such a notebook. One in another folder may be anyone's,
// such as a hand-in. So it counts only if one writer has a secret, and one may write a file of ours.
func (e *Edition) writersIn(embedded fs.FS, s Source) []writer {
	n := slices.IndexFunc(e.Sources, func(ours Source) bool { return ours.Dir == s.Dir })
	counts := func(writers []writer) bool {
		writesOurs := func(w writer) bool {
			return slices.ContainsFunc(e.Files, func(f File) bool { return e.isSuspect(f) && (w.names(f) || w.mayWrite(f)) })
		}
		return n >= 0 && len(writers) > 0 || slices.ContainsFunc(writers, func(w writer) bool { return w.Secret }) && slices.ContainsFunc(writers, writesOurs)
	}
	writers := writersOf(s, e.locals[max(n, 0)], func(int) bool { return true })
	if !counts(writers) { // even at worst, so the slow search for its secrets can be spared
		return nil
	}
	other, err := strip(embedded, []Source{{Notebook: s.Clone(), Dir: s.Dir}}, settings.Settings{})
	if err == nil { // an error leaves open where its secrets are
		writers = other.writers()
	}
	if !counts(writers) {
		return nil
	}
	return writers
}
