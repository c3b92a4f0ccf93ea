// Package assist answers an editor's questions about a notebook cell: what
// may follow at the cursor, what the name there means, and whether the cell is
// finished. It type-checks the cell together with the declarations of earlier
// cells, and reads imported packages from a [Source]: in the kernel their
// files, and in a page their [Outlines].
package assist

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"sync"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
)

// A Context is what a cell is compiled in.
type Context struct {
	Declarations string // what earlier cells declared, as a Go file
	Source       Source // of the packages
}

// An Assistant keeps the packages that it has read. The zero value is ready to
// use, and goroutines may share it.
type Assistant struct {
	// Unwrapped leaves each paragraph of help on one line, for an editor that wraps text itself.
	Unwrapped bool

	mu       sync.Mutex
	packages loader
}

// Prepare lists the standard library, which the first question would otherwise
// wait for: JupyterLab gives up on an answer after a second.
func (a *Assistant) Prepare(ctx context.Context, c Context) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.packages.listStd(ctx, c)
}

// Forget drops what is known of packages outside the standard library, which a
// cell may have changed or fetched.
func (a *Assistant) Forget() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.packages.forget()
}

// A checked is a cell after type checking, as far as that got.
type checked struct {
	fset  *token.FileSet
	files []*ast.File // the cell, then the earlier declarations
	pkg   *types.Package
	info  *types.Info
	pos   token.Pos  // the cursor
	path  []ast.Node // the nodes around the cursor, innermost first

	source   Source
	importer types.Importer
	choices  map[string][]string // see shareImports
}

// check type-checks a cell. Errors are expected, as the cell is being typed.
func (a *Assistant) check(ctx context.Context, c Context, code string, cursor int) *checked {
	a.packages.prepare(ctx, c)
	fset := a.packages.fset
	file, pos := parseCell(fset, code, cursor)
	earlier, _ := parser.ParseFile(fset, "earlier.go", c.Declarations, parseMode)
	earlier.Name = ast.NewIdent("main")

	// Of two declarations of a name the type checker keeps the first, which is the cell's.
	files := []*ast.File{file, earlier}
	path := enclosing(file, pos)
	choices := a.shareImports(ctx, c, files)
	for _, decl := range earlier.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
			f.Body.List = nil // the cell cannot see into it
		}
	}

	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	conf := types.Config{Importer: a.packages.importer(ctx, c, nil), Error: func(error) {}}
	pkg, _ := conf.Check("main", fset, files, info)
	return &checked{fset: fset, files: files, pkg: pkg, info: info, pos: pos, path: path, source: c.Source, importer: conf.Importer, choices: choices}
}

// shareImports gives each file the imports of all, and those that would be
// added automatically when the cell is run. For each of the latter it returns
// the paths that the word being typed could yet make it.
func (a *Assistant) shareImports(ctx context.Context, c Context, files []*ast.File) (choices map[string][]string) {
	var specs []ast.Spec
	taken := map[string]bool{}
	for _, f := range files {
		for _, decl := range f.Decls {
			for _, name := range declarations.Names(decl) {
				taken[name.Name] = true
			}
		}
		for _, spec := range f.Imports {
			if name := a.packages.importName(spec); !taken[name] || name == "." {
				taken[name] = true
				specs = append(specs, spec)
			}
		}
		f.Decls = slices.DeleteFunc(f.Decls, func(d ast.Decl) bool {
			gen, ok := d.(*ast.GenDecl)
			return ok && gen.Tok == token.IMPORT
		})
	}
	used := map[string][]string{}
	for _, f := range files {
		for node := range ast.Preorder(f) {
			if name, symbol := qualified(node); name != "" && !taken[name] {
				used[name] = append(used[name], symbol)
			}
		}
	}
	choices = map[string][]string{}
	for name, symbols := range used {
		catalog := a.packages.catalog(ctx, c, name)
		symbols = slices.DeleteFunc(symbols, func(symbol string) bool { return symbol == placeholder })
		if path := cell.Resolve(catalog, name, symbols); path != "" {
			specs = append(specs, &ast.ImportSpec{Path: &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(path)}})
			choices[path] = slices.Collect(cell.Choices(catalog, name, symbols))
		}
	}
	if len(specs) == 0 {
		return choices // a declaration of nothing has no end, and go/ast panics when asked for it
	}
	for _, f := range files {
		f.Decls = slices.Insert(f.Decls, 0, ast.Decl(&ast.GenDecl{Tok: token.IMPORT, Specs: specs}))
	}
	return choices
}

// qualified returns the x and y of x.y, and nothing for any other node.
func qualified(node ast.Node) (x, y string) {
	if sel, ok := node.(*ast.SelectorExpr); ok {
		if x, ok := sel.X.(*ast.Ident); ok {
			return x.Name, sel.Sel.Name
		}
	}
	return "", ""
}

// enclosing returns the nodes of f that touch pos, innermost first.
func enclosing(f *ast.File, pos token.Pos) []ast.Node {
	var path []ast.Node
	ast.PreorderStack(f, nil, func(n ast.Node, stack []ast.Node) bool {
		if _, isComment := n.(*ast.CommentGroup); isComment {
			return false
		}
		// A name wins over an operator or bracket that it touches.
		if n.Pos() <= pos && pos <= n.End() && (len(path) == 0 || !isIdent(path[len(path)-1])) {
			path = append(slices.Clone(stack), n)
		}
		return true
	})
	slices.Reverse(path)
	return path
}

func isIdent(n ast.Node) bool {
	_, ok := n.(*ast.Ident)
	return ok
}

// node returns the i'th node around the cursor if it has type T.
func node[T ast.Node](c *checked, i int) (n T, ok bool) {
	if i < len(c.path) {
		n, ok = c.path[i].(T)
	}
	return n, ok
}

// release frees the cell's positions, which the shared file set would keep for ever.
func (c *checked) release() {
	for _, f := range c.files {
		if file := c.fset.File(f.FileStart); file != nil {
			c.fset.RemoveFile(file)
		}
	}
}

// qualify names packages as a cell does.
func (c *checked) qualify(p *types.Package) string {
	if p == c.pkg {
		return ""
	}
	return p.Name()
}
