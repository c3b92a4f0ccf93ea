package workspace

import (
	"iter"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/toolchain"
)

// Local is the Go code outside Go's own folders that a notebook's cells can import. It is
// found without the go command, and is a [cell.Catalog] of the packages that need no import.
type Local struct {
	// Modules are the library, the author's own, and the folders that those put in
	// the place of another module. Of two with one path, the first counts.
	Modules []LocalModule
	// WorkFile is the go.work that joins the author's modules, or "".
	WorkFile string

	w *Workspace
}

// A LocalModule is a module path, and the folder that stands for it.
type LocalModule struct{ Path, Dir string }

// FindLocal returns what cells in notebookDir can import, with Knightbook's module in root.
func FindLocal(notebookDir, root string) (*Local, error) {
	w := &Workspace{}
	if err := w.findModules(notebookDir, root); err != nil {
		return nil, err
	}
	l := &Local{WorkFile: w.outerWork, w: w}
	for _, m := range w.modules() {
		l.Modules = append(l.Modules, LocalModule{m.path(), m.dir})
	}
	l.addReplacements(filepath.Dir(l.WorkFile), w.replacements)
	for _, m := range w.modules() {
		l.addReplacements(m.dir, m.file.Replace)
	}
	return l, nil
}

func (l *Local) addReplacements(base string, replacements []*modfile.Replace) {
	for _, r := range replacements {
		if r.New.Version == "" {
			m := LocalModule{r.Old.Path, toolchain.Resolve(base, r.New.Path)}
			l.Modules = append(l.Modules, m)
			walkPackages(m.Dir, m.Path, false, l.w.local().add)
		}
	}
}

// Folder returns the folder that a package would have in a local module, and that module's. Both are "" if it belongs to none.
func (l *Local) Folder(importPath string) (dir, moduleDir string) {
	best := LocalModule{}
	for _, m := range l.Modules {
		if cell.Within(importPath, m.Path) && len(m.Path) > len(best.Path) {
			best = m
		}
	}
	if best.Dir == "" {
		return "", ""
	}
	return filepath.Join(best.Dir, filepath.FromSlash(importPath[len(best.Path):])), best.Dir
}

// Named implements [cell.Catalog].
func (l *Local) Named(name string) iter.Seq[[]cell.Candidate] {
	return slices.Values([][]cell.Candidate{l.w.local().candidates(name)})
}

// NameOf implements [cell.Catalog].
func (l *Local) NameOf(string) string { return "" }

// IsFixed implements [cell.Catalog].
func (l *Local) IsFixed(path string) bool { return cell.IsStandard(path) }
