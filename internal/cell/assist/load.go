package assist

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
)

// A loader reads packages from their source. Unlike export data that needs no
// build, and works whichever Go version is on PATH.
type loader struct {
	fset        *token.FileSet
	byPath      map[string]*listed
	byName      map[string][]string // the paths that an automatic import chooses among, Go's own first
	haveStd     bool
	haveLibrary bool
}

// A listed is a package, with its types once they have been checked.
type listed struct {
	Package
	types    *types.Package
	checking bool
}

func (l *loader) listStd(ctx context.Context, c Context) {
	if l.fset == nil {
		l.fset, l.byPath, l.byName = token.NewFileSet(), map[string]*listed{}, map[string][]string{}
	}
	if !l.haveStd {
		l.haveStd = l.note(c.Source.Standard(ctx))
	}
}

func (l *loader) prepare(ctx context.Context, c Context) {
	l.listStd(ctx, c)
	if !l.haveLibrary {
		l.haveLibrary = l.note(c.Source.Library(ctx))
	}
}

func (l *loader) forget() {
	maps.DeleteFunc(l.byPath, func(_ string, p *listed) bool { return !p.Standard })
	l.haveLibrary = false
}

// note keeps a list of packages, and reports whether there was one.
func (l *loader) note(packages []Package, err error) bool {
	if err != nil {
		return false
	}
	for _, p := range packages {
		if p.Name == "" || l.byPath[p.Path] != nil {
			continue
		}
		l.byPath[p.Path] = &listed{Package: p}
		if !p.DepOnly && !isPrivate(p.Path) && !slices.Contains(l.byName[p.Name], p.Path) {
			l.byName[p.Name] = append(l.byName[p.Name], p.Path)
			if p.Standard {
				slices.Sort(l.byName[p.Name])
			}
		}
	}
	return true
}

// catalog returns the listed packages of a name, as package cell chooses among them.
func (l *loader) catalog(ctx context.Context, c Context, name string) (index cell.Index) {
	paths := l.byName[name]
	for _, path := range paths {
		entry := cell.Importable{Path: path, Name: name}
		if p, err := l.importer(ctx, c, nil).Import(path); err == nil && len(paths) > 1 {
			entry.Exports = p.Scope().Names()
		}
		index = append(index, entry)
	}
	return index
}

// resolve returns the path that a package's name means by itself, or "".
func (l *loader) resolve(ctx context.Context, c Context, name string) string {
	return cell.Resolve(l.catalog(ctx, c, name), name, nil)
}

func isPrivate(path string) bool {
	return strings.HasPrefix(path, "vendor/") || slices.Contains(strings.Split(path, "/"), "internal")
}

// importName returns the name that an import declares.
func (l *loader) importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	importPath, _ := strconv.Unquote(spec.Path.Value)
	if p := l.byPath[importPath]; p != nil {
		return p.Name
	}
	return declarations.AssumedName(importPath)
}

type importFunc func(path string) (*types.Package, error)

func (f importFunc) Import(path string) (*types.Package, error) { return f(path) }

// importer returns the importer for a package, or with nil for a cell.
func (l *loader) importer(ctx context.Context, c Context, from *listed) types.Importer {
	return importFunc(func(path string) (*types.Package, error) {
		switch {
		case path == "unsafe":
			return types.Unsafe, nil
		case from == nil:
			if l.byPath[path] == nil {
				l.note(c.Source.Find(ctx, path))
			}
		case from.passesOver(path):
			return nil, fmt.Errorf("%s is left out", path)
		case from.ImportMap[path] != "":
			path = from.ImportMap[path]
		}
		p := l.byPath[path]
		if p == nil || p.checking {
			return nil, fmt.Errorf("cannot load %s", path)
		}
		if p.types == nil {
			l.check(ctx, c, p)
		}
		return p.types, nil
	})
}

// check type-checks the declarations of a package.
func (l *loader) check(ctx context.Context, c Context, p *listed) {
	p.checking = true
	defer func() { p.checking = false }()
	var files []*ast.File
	for _, name := range p.Files {
		if f := parseFile(c.Source, l.fset, name, parser.SkipObjectResolution); f != nil {
			files = append(files, f)
		}
	}
	conf := types.Config{Importer: l.importer(ctx, c, p), IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
	p.types, _ = conf.Check(p.Path, l.fset, files, nil)
	p.types.MarkComplete()
}
