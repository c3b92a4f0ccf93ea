package assist

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
)

// A Source has the packages that cells can use. Each of its lists also holds
// what the packages import, before them, unless an earlier list did.
type Source interface {
	// Standard lists Go's own packages.
	Standard(ctx context.Context) ([]Package, error)
	// Library lists the other packages that a cell may name without importing them.
	Library(ctx context.Context) ([]Package, error)
	// Find lists the package of an import path.
	Find(ctx context.Context, path string) ([]Package, error)
	// ReadFile returns one of a package's Files.
	ReadFile(name string) ([]byte, error)
}

// A Package is an entry in a Source's list.
type Package struct {
	Path, Name string
	Standard   bool
	DepOnly    bool // a cell cannot name it without importing it
	Files      []string
	ImportMap  map[string]string // for the imports that stand for another path
}

// passesOver reports whether the package is read without one of its imports.
// Those are most of the source behind any standard package, and hardly show in its API.
func (p Package) passesOver(path string) bool {
	return p.Standard && (path == "runtime" || isPrivate(path))
}

// parseFile returns as much of a file as parses, or nil if it cannot be read.
func parseFile(s Source, fset *token.FileSet, name string, mode parser.Mode) *ast.File {
	text, err := s.ReadFile(name)
	if err != nil {
		return nil
	}
	f, _ := parser.ParseFile(fset, name, text, mode)
	return f
}
