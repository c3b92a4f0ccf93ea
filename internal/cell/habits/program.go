package habits

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// A Program is the Go code of some cells, as far as it can be understood without its imports.
type Program struct {
	fset    *token.FileSet
	files   map[int]*ast.File // by cell
	sources map[*token.File]string
	parents map[ast.Node]ast.Node
	globals map[string]ast.Node // the declaration of each name at the top level
}

// NewProgram returns a program without cells.
func NewProgram() *Program {
	return &Program{token.NewFileSet(), map[int]*ast.File{}, map[*token.File]string{}, map[ast.Node]ast.Node{}, map[string]ast.Node{}}
}

// Add adds a cell's code, which has no package clause. Its names replace those of the cells added before.
func (p *Program) Add(cell int, code string) {
	source := "package main\n" + code
	file, err := parser.ParseFile(p.fset, "", source, parser.ParseComments)
	if err != nil {
		return // there is nothing to be sure of
	}
	p.files[cell], p.sources[p.fset.File(file.Pos())] = file, source
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			p.parents[n] = stack[len(stack)-1]
		}
		return true
	})
	for name, object := range file.Scope.Objects {
		p.globals[name], _ = object.Decl.(ast.Node)
	}
}

// declaration returns the node that declares a name, or nil for an import, a builtin or an unknown name.
// It trusts the parser's resolution, which errs only on the keys of struct literals. A page
// would have to load and start a much larger program to have go/types do it.
func (p *Program) declaration(id *ast.Ident) ast.Node {
	if id.Obj == nil {
		return p.globals[id.Name]
	}
	decl, _ := id.Obj.Decl.(ast.Node)
	return decl
}

// uses returns the other places at which a local variable is named.
func (p *Program) uses(id *ast.Ident) (uses []*ast.Ident) {
	if id.Obj == nil {
		return nil
	}
	for _, other := range all[*ast.Ident](p.outermost(id)) {
		if other != id && other.Obj == id.Obj {
			uses = append(uses, other)
		}
	}
	return uses
}

// outermost returns the declaration at the top level that holds a node.
func (p *Program) outermost(n ast.Node) ast.Node {
	for p.parents[p.parents[n]] != nil {
		n = p.parents[n]
	}
	return n
}

// enclosing returns the nearest node of a type that is n or holds it, or nil.
func enclosing[T ast.Node](p *Program, n ast.Node) (found T) {
	for ; n != nil; n = p.parents[n] {
		if found, ok := n.(T); ok {
			return found
		}
	}
	return found
}

// all returns the nodes of a type under root, in the order of the source.
func all[T ast.Node](root ast.Node) (nodes []T) {
	for n := range ast.Preorder(root) {
		if n, ok := n.(T); ok {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// signature returns the type of the function that n is in, or nil.
func (p *Program) signature(n ast.Node) *ast.FuncType {
	if literal := enclosing[*ast.FuncLit](p, n); literal != nil {
		return literal.Type
	}
	if f := enclosing[*ast.FuncDecl](p, n); f != nil {
		return f.Type
	}
	return nil
}

// at returns the innermost node at a place in a cell, or nil.
func (p *Program) at(cell, line, column int) ast.Node {
	file := p.files[cell]
	if file == nil || line < 1 || column < 1 || line >= p.fset.File(file.Pos()).LineCount() {
		return nil
	}
	pos := p.fset.File(file.Pos()).LineStart(line+1) + token.Pos(column-1)
	for _, n := range slices.Backward(all[ast.Node](file)) {
		if n.Pos() <= pos && pos < n.End() {
			return n
		}
	}
	return nil
}

// line returns the line of its cell that has pos.
func (p *Program) line(pos token.Pos) int { return p.fset.PositionFor(pos, false).Line - 1 }

// text returns a node as it was written.
func (p *Program) text(n ast.Node) string {
	file := p.fset.File(n.Pos())
	return p.sources[file][file.Offset(n.Pos()):file.Offset(n.End())]
}

// quote returns a node for use in a hint.
func (p *Program) quote(n ast.Node) string { return quote(p.text(n)) }

// arguments returns a call's arguments for use in a hint.
func (p *Program) arguments(call *ast.CallExpr) string {
	return quote(p.text(call)[call.Lparen+1-call.Pos() : call.Rparen-call.Pos()])
}

// isBuiltin reports whether x is one of some names, and the notebook has not declared it.
func (p *Program) isBuiltin(x ast.Expr, names string) bool {
	id, ok := x.(*ast.Ident)
	return ok && isOneOf(id.Name, names) && p.declaration(id) == nil
}
