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
	source  Source // with its secrets
	code    string // that of all the notebook's cells
	isApart bool   // its notebook lies in a folder that has none of the edition's
	isVague bool   // its notebook's markers are only nearly right, as a comment in a hand-in may be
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
func (w writer) mayWrite(f File) bool {
	switch {
	case !w.AnyFile:
		return false
	case f.Kind == Code:
		return w.Secret && w.mentions(f, w.source.Cells[w.Cell-1].Source+"\n"+w.Reached)
	case w.isApart && (f.Kind == Picture || w.isVague):
		return w.mentions(f, w.code)
	}
	return true
}

// mentions reports whether code has the file's name in it, and that of its folder if that is neither the notebook's nor above it.
func (w writer) mentions(f File, code string) bool {
	dir := filepath.Dir(f.Path)
	return strings.Contains(code, filepath.Base(f.Path)) && (disk.Within(w.source.Dir, dir) || strings.Contains(code, filepath.Base(dir)))
}

func (e *Edition) writers() (writers []writer) {
	for n, s := range e.Sources {
		s.Notebook = e.whole[n]
		writers = append(writers, writersOf(s, e.locals[n], func(cell int) bool { return e.cutFromFile || e.cut[n][cell-1] })...)
	}
	return writers
}

func writersOf(s Source, local withhold.Local, hasSecret func(cell int) bool) (writers []writer) {
	var code strings.Builder
	for _, c := range s.Cells {
		if c.Type == notebook.Code {
			code.WriteString(c.Source + "\n")
		}
	}
	for _, w := range withhold.Writers(s.Notebook, local, hasSecret) {
		writers = append(writers, writer{Writer: w, source: s, code: code.String()})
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
		for i := range writers {
			writers[i].isApart = n < 0
		}
		writesOurs := func(w writer) bool {
			return slices.ContainsFunc(e.Files, func(f File) bool { return e.isSuspect(f) && (w.names(f) || w.mayWrite(f)) })
		}
		return n >= 0 && len(writers) > 0 || slices.ContainsFunc(writers, func(w writer) bool { return w.Secret }) && slices.ContainsFunc(writers, writesOurs)
	}
	writers := writersOf(s, e.locals[max(n, 0)], func(int) bool { return true })
	if !counts(writers) { // even at worst, so the slow search for its secrets can be spared
		return nil
	}
	if other, err := strip(embedded, []Source{{Notebook: s.Clone(), Dir: s.Dir}}, settings.Settings{}); err == nil {
		writers = other.writers()
	} else { // which leaves open where its secrets are
		for i := range writers {
			writers[i].isVague = true
		}
	}
	if !counts(writers) {
		return nil
	}
	return writers
}
