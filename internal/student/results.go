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
	isSuspect := func(f File) bool { return f.Content != nil && !e.named[f.Path] && !isModuleFile(f.Path) }
	if !slices.ContainsFunc(e.Files, isSuspect) {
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
		if !isSuspect(f) {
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

func (e *Edition) isResult(f File) bool { return e.withheld[f.Path] != "" }

// A writer is a cell of the teacher's that may write a file.
type writer struct {
	withhold.Writer
	source  Source // with its secrets
	code    string // that of all the notebook's cells
	isApart bool   // its notebook lies in a folder that has none of the edition's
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
	case f.Kind == Code: // a package cannot be listed file by file, so the name must be in the code
		code, dir := w.source.Cells[w.Cell-1].Source+"\n"+w.Reached, filepath.Dir(f.Path)
		return w.Secret && strings.Contains(code, filepath.Base(f.Path)) && (dir == w.source.Dir || strings.Contains(code, filepath.Base(dir)))
	}
	return !w.isApart || w.hasWayTo(filepath.Dir(f.Path))
}

// hasWayTo reports whether the notebook's code has a name that every path from its folder to dir must have.
func (w writer) hasWayTo(dir string) bool {
	fork := disk.Around(w.source.Dir, dir)
	down, _ := filepath.Rel(fork, dir) // both are absolute
	if first, _, _ := strings.Cut(down, string(filepath.Separator)); first != "." {
		return strings.Contains(w.code, first)
	}
	return dir == w.source.Dir || strings.Contains(w.code, "..") || strings.Contains(w.code, filepath.Base(dir))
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
		n := slices.IndexFunc(e.Sources, func(s Source) bool { return s.Dir == filepath.Dir(path) })
		found := writersIn(embedded, path, e.locals[max(n, 0)])
		for i := range found {
			found[i].isApart = n < 0
		}
		if n >= 0 || e.mayHaveResultsOf(found) {
			writers = append(writers, found...)
		}
	}
	return writers
}

// mayHaveResultsOf reports whether a notebook in another folder counts, given its writers. It may be
// anyone's, such as a hand-in. So one of them must have a secret, and one may write a file of ours.
func (e *Edition) mayHaveResultsOf(writers []writer) bool {
	writesOurs := func(w writer) bool {
		return slices.ContainsFunc(e.Files, func(f File) bool { return w.names(f) || w.mayWrite(f) })
	}
	return slices.ContainsFunc(writers, func(w writer) bool { return w.Secret }) && slices.ContainsFunc(writers, writesOurs)
}

// writersIn returns the writers of the notebook in a file.
func writersIn(embedded fs.FS, path string, local withhold.Local) []writer {
	nb, err := notebook.Read(shortPath(path))
	if err != nil { // so nothing can run it
		return nil
	}
	dir := filepath.Dir(path)
	atWorst := writersOf(Source{Notebook: nb, Dir: dir}, local, func(int) bool { return true })
	if len(atWorst) == 0 {
		return nil
	}
	other, err := strip(embedded, []Source{{Notebook: nb.Clone(), Dir: dir}}, settings.Settings{})
	if err != nil { // which leaves open where its secrets are
		return atWorst
	}
	return other.writers()
}
