package declarations

import (
	"go/ast"
	"go/token"
	"slices"
)

// FreeNames returns the identifiers of a file that can only mean something in
// the package's scope, an import or the universe. It works without types, and so
// also counts the field names in struct literals, which errs on the safe side.
func FreeNames(file *ast.File) map[*ast.Ident]bool {
	r := scopes{spans: map[string][]span{}, notUses: map[*ast.Ident]bool{}}
	free := map[*ast.Ident]bool{}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); !ok {
			r.visit(n, stack)
		} else if id.Name != "_" && !r.notUses[id] && !r.isLocal(id) {
			free[id] = true
		}
		return true
	})
	return free
}

// scopes follows the local declarations of a file that is read from the top.
type scopes struct {
	spans   map[string][]span   // where each local name is in scope, innermost last
	notUses map[*ast.Ident]bool // declared names, fields and labels
}

type span struct{ from, to token.Pos }

func (r *scopes) isLocal(id *ast.Ident) bool {
	spans := r.spans[id.Name]
	for len(spans) > 0 && spans[len(spans)-1].to <= id.Pos() {
		spans = spans[:len(spans)-1]
	}
	r.spans[id.Name] = spans
	for _, s := range slices.Backward(spans) {
		if s.from <= id.Pos() && id.Pos() < s.to {
			return true
		}
	}
	return false
}

func (r *scopes) declare(from, to token.Pos, names ...ast.Expr) {
	for _, name := range names {
		if id, ok := name.(*ast.Ident); ok {
			r.notUses[id], r.spans[id.Name] = true, append(r.spans[id.Name], span{from, to})
		}
	}
}

func (r *scopes) declareFields(scope ast.Node, lists ...*ast.FieldList) {
	for _, list := range lists {
		for i := 0; list != nil && i < len(list.List); i++ {
			for _, name := range list.List[i].Names {
				r.declare(scope.Pos(), scope.End(), name)
			}
		}
	}
}

// visit notes what a node declares, with the scopes of Go's specification.
func (r *scopes) visit(n ast.Node, stack []ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		if n.Tok == token.DEFINE {
			r.declare(n.End(), blockEnd(stack), n.Lhs...)
		}
	case *ast.RangeStmt:
		if n.Tok == token.DEFINE {
			r.declare(n.Body.Pos(), n.End(), n.Key, n.Value)
		}
	case *ast.ValueSpec:
		for _, name := range n.Names {
			r.declare(n.End(), blockEnd(stack), name)
		}
	case *ast.TypeSpec:
		r.declare(n.Pos(), blockEnd(stack), n.Name)
		r.declareFields(n, n.TypeParams)
	case *ast.FuncLit:
		r.declareFields(n.Body, n.Type.Params, n.Type.Results)
	case *ast.FuncDecl:
		r.declareFields(n, n.Type.TypeParams)
		if n.Recv != nil && len(n.Recv.List) > 0 {
			for part := range ast.Preorder(n.Recv.List[0].Type) {
				if one, ok := part.(*ast.IndexExpr); ok {
					r.declare(n.Pos(), n.End(), one.Index)
				} else if several, ok := part.(*ast.IndexListExpr); ok {
					r.declare(n.Pos(), n.End(), several.Indices...)
				}
			}
		}
		if n.Body != nil {
			r.declareFields(n.Body, n.Recv, n.Type.Params, n.Type.Results)
		}
	case *ast.Field:
		for _, name := range n.Names {
			r.notUses[name] = true
		}
	case *ast.SelectorExpr:
		r.notUses[n.Sel] = true
	case *ast.LabeledStmt:
		r.notUses[n.Label] = true
	case *ast.BranchStmt:
		r.notUses[n.Label] = true
	}
}

// blockEnd returns the end of the innermost block in the stack, or at the top
// level token.NoPos, which leaves a name free everywhere.
func blockEnd(stack []ast.Node) token.Pos {
	for _, n := range slices.Backward(stack) {
		switch n.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause, *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			return n.End()
		}
	}
	return token.NoPos
}
