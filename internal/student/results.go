package student

import (
	"io/fs"
	"maps"
	"os"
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

// mayWrite reports whether the cell may have made a file that it does not name as it writes it. For a file
// of a package, and for a notebook that works in another folder, its code must have the file's name.
func (w writer) mayWrite(f File) bool {
	switch {
	case !w.AnyFile:
		return false
	case f.Kind == Code:
		return w.Secret && w.mentions(f, w.source.Cells[w.Cell-1].Source+"\n"+w.Reached)
	case w.isApart:
		return w.mentions(f, codeOf(w.source.Notebook))
	}
	return true
}

func codeOf(nb *notebook.Notebook) string {
	var code strings.Builder
	for _, c := range nb.Cells {
		if c.Type == notebook.Code {
			code.WriteString(c.Source + "\n")
		}
	}
	return code.String()
}

// mentions reports whether code has the file's name in it, and that of its folder if that is not the notebook's.
func (w writer) mentions(f File, code string) bool {
	dir := filepath.Dir(f.Path)
	return strings.Contains(code, filepath.Base(f.Path)) && (dir == w.source.Dir || strings.Contains(code, filepath.Base(dir)))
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

// writersAround returns the writers of the notebooks that lie around the edition's, and are no part of it.
func (e *Edition) writersAround(embedded fs.FS) (writers []writer) {
	for _, dir := range e.foldersAround() {
		n := slices.IndexFunc(e.Sources, func(s Source) bool { return s.Dir == dir })
		for _, path := range slices.DeleteFunc(runnableIn(dir), e.isNotebook) {
			found := writersIn(embedded, path, e.locals[max(n, 0)])
			for i := range found {
				found[i].isApart = n < 0
			}
			if n >= 0 || e.mayHaveResultsOf(found) {
				writers = append(writers, found...)
			}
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

// foldersAround returns the folders of the edition's notebooks, the nearest folders
// that hold both a notebook and one of its files, and the folders directly in all those.
func (e *Edition) foldersAround() []string {
	found := map[string]bool{}
	for _, s := range e.Sources {
		found[s.Dir] = true
	}
	for _, f := range e.Files {
		if f.Kind != Code {
			found[disk.Around(f.Base, f.Path)] = true
		}
	}
	for _, dir := range slices.Collect(maps.Keys(found)) {
		entries, _ := os.ReadDir(dir) // what cannot be read holds no notebook
		for _, entry := range entries {
			if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				found[filepath.Join(dir, entry.Name())] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// runnableIn returns the notebooks in a folder, and the Markdown files that declare no kernel, as those can be run too.
func runnableIn(dir string) []string {
	paths := notebook.List(dir)
	entries, _ := os.ReadDir(dir) // what cannot be read holds no notebook
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); notebook.IsMarkdown(path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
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
