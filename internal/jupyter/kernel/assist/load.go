package assist

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/toolchain"
)

// library holds the packages that a cell may name without importing them,
// beside the standard ones.
var library = []string{"example.com/knightbook/knightlib/...", "example.com/knightbook/notebooks/..."}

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
	toolchain.Package
	types    *types.Package
	checking bool
}

func (l *loader) listStd(ctx context.Context, c Context) {
	if l.fset == nil {
		l.fset, l.byPath, l.byName = token.NewFileSet(), map[string]*listed{}, map[string][]string{}
	}
	if !l.haveStd {
		l.haveStd = l.list(ctx, c, "std")
	}
}

func (l *loader) prepare(ctx context.Context, c Context) {
	l.listStd(ctx, c)
	if !l.haveLibrary {
		// The library's own source is enough, so a key press need not wait for its modules to download.
		offline := c
		offline.Toolchain = c.Toolchain.With("GOPROXY=off", "GONOPROXY=none")
		l.haveLibrary = l.list(ctx, offline, library...) || l.list(ctx, c, library...)
	}
}

func (l *loader) forget() {
	maps.DeleteFunc(l.byPath, func(_ string, p *listed) bool { return !p.Standard })
	l.haveLibrary = false
}

// list notes the packages that match the patterns and all that they import.
func (l *loader) list(ctx context.Context, c Context, patterns ...string) bool {
	packages, err := c.Toolchain.List(ctx, patterns...)
	if err != nil {
		return false
	}
	for _, p := range packages {
		if p.Name == "" || l.byPath[p.ImportPath] != nil {
			continue
		}
		l.byPath[p.ImportPath] = &listed{Package: p}
		if !p.DepOnly && !isPrivate(p.ImportPath) && !slices.Contains(l.byName[p.Name], p.ImportPath) {
			l.byName[p.Name] = append(l.byName[p.Name], p.ImportPath)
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
				l.list(ctx, c, path)
			}
		case from.Standard && (path == "runtime" || isPrivate(path)):
			// These are most of the source behind any standard package, and hardly show in its API.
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
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		if f, _ := parser.ParseFile(l.fset, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution); f != nil {
			files = append(files, f)
		}
	}
	conf := types.Config{Importer: l.importer(ctx, c, p), IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
	p.types, _ = conf.Check(p.ImportPath, l.fset, files, nil)
	p.types.MarkComplete()
}
