package cell

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// A Build is the program of one cell, while it is not known whether it
// compiles. It must end with Keep or Undo before the next begins.
type Build struct {
	s        *Session
	cell     *Cell
	change   *declarations.Change
	packages []declarations.Package
	doubtful []string
}

// Begin remembers the declarations of a cell that has Code, and chooses its imports.
func (s *Session) Begin(c *Cell) *Build {
	b := &Build{s: s, cell: c, change: s.memory.Apply(c.Code)}
	b.ChooseImports()
	return b
}

// Keep ends a build that compiled.
func (b *Build) Keep() { b.s.noteLocals(b.cell) }

// Undo ends a build that failed, and forgets the cell's declarations.
func (b *Build) Undo() { b.s.memory.Undo(b.change) }

// Source returns the program as one Go file.
func (b *Build) Source() string { return b.s.memory.Program(b.cell.Code, b.packages).Source() }

// Packages returns the program's imports.
func (b *Build) Packages() []declarations.Package { return b.packages }

// ChooseImports chooses the imports again, after the catalog has learnt more.
func (b *Build) ChooseImports() { b.packages, b.doubtful = b.s.imports(b.s.memory, b.cell.Code.Main) }

// Doubtful returns the remembered imports that seem unused, but that may be
// used under a name that neither their path nor the catalog tells.
func (b *Build) Doubtful() []string { return b.doubtful }

// DropUnused drops the dot imports that the compiler has called unused, as
// only it can tell. It reports whether there were any, and so a new Source.
func (b *Build) DropUnused(compilerText string) bool {
	before := len(b.packages)
	b.packages = slices.DeleteFunc(slices.Clone(b.packages), func(p declarations.Package) bool {
		return p.Name == "." && strings.Contains(compilerText, strconv.Quote(p.Path)+" imported and not used")
	})
	return len(b.packages) < before
}

// Search asks find for each package that the catalog lacks, unless an earlier
// cell used its name for a variable. It reports whether any was found, and
// there is so a new Source.
func (b *Build) Search(find func(name string, symbols []string) (path string)) (found bool) {
	used := b.s.memory.Qualifiers(b.cell.Code.Main)
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if b.s.locals[name] > 0 || slices.ContainsFunc(b.packages, func(p declarations.Package) bool { return p.Name == name }) {
			continue
		}
		if path := find(name, used[name]); path != "" {
			b.packages, found = append(b.packages, declarations.Package{Name: name, Path: path}), true
		}
	}
	return found
}

// ImportError reports that a package cannot be had, at its import line if it has one.
func (b *Build) ImportError(path, text, hint string) *Error {
	d := diagnostic{place{serial: b.cell.Serial}, text}
	for _, p := range b.packages {
		if p.Path == path && p.Decl != nil {
			d.place = place{serial: p.Decl.Cell, line: p.Decl.Line}
		}
	}
	return b.s.diagnose(b.cell, CompileError, []diagnostic{d}, hint)
}
