package rubric

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/knightbook/internal/cell/declarations"
)

// A statement is one of those at the top level of a cell's main.
type statement struct {
	*decl    // a function whose body is this statement alone
	node     ast.Stmt
	from, to int // in the text of main
	tokens   []string
}

func (b *book) statements(cell int) (all []statement) {
	main := b.cells[cell].main
	if main == nil || b.cells[cell].statements != nil {
		return b.cells[cell].statements
	}
	for _, node := range main.file.Decls[0].(*ast.FuncDecl).Body.List {
		s := statement{node: node, from: main.offset(node.Pos()), to: main.offset(node.End())}
		s.decl = (&decl{kind: declarations.Func, keys: main.keys, cell: main.cell, text: "func _() {" + main.text[s.from:s.to] + "\n}"}).read()
		s.tokens = tokens(main.text[s.from:s.to])
		all = append(all, s)
	}
	b.cells[cell].statements = all
	return all
}

// variables returns the names of the variables that the statement declares.
func (s statement) variables() (names []string) {
	switch node := s.node.(type) {
	case *ast.AssignStmt:
		for _, x := range node.Lhs {
			if id, ok := x.(*ast.Ident); ok && node.Tok == token.DEFINE {
				names = append(names, id.Name)
			}
		}
	case *ast.DeclStmt:
		for _, spec := range node.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				for _, id := range spec.Names {
					names = append(names, id.Name)
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}

// readyCheck returns the X of a statement exercise.X(answer), which is one of the lessons' own checks, or "".
func (s statement) readyCheck() string {
	expression, ok := s.node.(*ast.ExprStmt)
	if !ok {
		return ""
	}
	call, ok := expression.X.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 {
		return ""
	}
	if f, ok := call.Fun.(*ast.SelectorExpr); ok && types.ExprString(f.X) == "exercise" && f.Sel.Name != "Check" {
		return f.Sel.Name
	}
	return ""
}
