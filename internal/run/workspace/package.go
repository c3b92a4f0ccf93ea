package workspace

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// A pkg is a package's folder, read as far as questions about it require.
type pkg struct {
	path    string
	unread  []string // its files whose declarations are not yet in exports
	files   []string
	exports map[string]bool
	absent  bool // it is not downloaded yet, and is taken to export whatever is asked of it
}

// walkPackages visits the packages at and below dir, within one module,
// parents first. Folders that cannot be read hold no packages.
func walkPackages(dir, importPath string, internal bool, visit func(*pkg)) {
	var walk func(dir, importPath string, top bool)
	walk = func(dir, importPath string, top bool) {
		entries, _ := os.ReadDir(dir)
		p := &pkg{path: importPath, exports: map[string]bool{}}
		var below []string
		for _, entry := range entries {
			switch name := entry.Name(); {
			case name == "go.mod" && !top:
				return
			case name[0] == '.' || name[0] == '_':
			case entry.IsDir():
				if name != "testdata" && name != "vendor" && name != "node_modules" && (internal || name != "internal") {
					below = append(below, name)
				}
			case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
				p.files = append(p.files, filepath.Join(dir, name))
			}
		}
		if p.unread = p.files; p.files != nil {
			visit(p)
		}
		for _, name := range below {
			walk(filepath.Join(dir, name), path.Join(importPath, name), false)
		}
	}
	walk(dir, importPath, true)
}

// parse returns as much of a file as can be read.
func parse(name string, mode parser.Mode) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), name, nil, mode|parser.SkipObjectResolution)
	if file == nil {
		return &ast.File{Name: &ast.Ident{}}
	}
	return file
}

// name returns the package's name. It passes over files in package main,
// which are usually generators that the build ignores.
func (p *pkg) name() (name string) {
	for _, file := range p.files {
		if name = parse(file, parser.PackageClauseOnly).Name.Name; name != "main" && name != "" {
			break
		}
	}
	return name
}

func (p *pkg) imports() (paths []string) {
	for _, file := range p.files {
		for _, spec := range parse(file, parser.ImportsOnly).Imports {
			if path, err := strconv.Unquote(spec.Path.Value); err == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// has reads files until it has seen the symbol exported, or has no more.
func (p *pkg) has(symbol string) bool {
	for ; !p.exports[symbol] && len(p.unread) > 0; p.unread = p.unread[1:] {
		p.readExports(parse(p.unread[0], 0))
	}
	return p.exports[symbol] || p.absent
}

// exported returns all the symbols, sorted.
func (p *pkg) exported() []string {
	p.has("") // which no file declares
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.exports)), func(name string) bool { return !p.exports[name] })
}

func (p *pkg) readExports(file *ast.File) {
	for _, decl := range file.Decls {
		for _, name := range declarations.Names(decl) {
			p.exports[name.Name] = name.IsExported()
		}
	}
}
