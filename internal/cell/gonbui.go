package cell

import (
	"go/ast"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// syncDisplays follows each statement that displays through GoNB's package
// gonbui with a call of its handshake. Without one nothing tells whether the
// display came before or after the text around it, and runs would differ.
func syncDisplays(code string) string {
	if !strings.Contains(code, "gonbui.") {
		return code
	}
	syntax, err := declarations.ParseSyntax(0, code)
	if err != nil {
		return code // for declarations.Parse to explain
	}
	free := declarations.FreeNames(syntax.File)
	var ends []int
	for node := range ast.Preorder(syntax.File) {
		var list []ast.Stmt
		switch n := node.(type) {
		case *ast.BlockStmt:
			list = n.List
		case *ast.CaseClause:
			list = n.Body
		case *ast.CommClause:
			list = n.Body
		}
		for _, stmt := range list {
			if isDisplay(stmt, free) {
				ends = append(ends, syntax.Offset(stmt.End()))
			}
		}
	}
	slices.Sort(ends)
	for _, end := range slices.Backward(ends) {
		code = code[:end] + "; gonbui.Sync()" + code[end:]
	}
	return code
}

// isDisplay reports whether a statement is a call such as gonbui.DisplayHTML(…).
func isDisplay(stmt ast.Stmt, free map[*ast.Ident]bool) bool {
	var x ast.Expr
	if s, ok := stmt.(*ast.ExprStmt); ok {
		x = s.X
	} else if s, ok := stmt.(*ast.AssignStmt); ok && len(s.Rhs) == 1 {
		x = s.Rhs[0]
	}
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	pkg, ok := function.X.(*ast.Ident)
	name := function.Sel.Name
	return ok && pkg.Name == "gonbui" && free[pkg] &&
		(strings.HasPrefix(name, "Display") || strings.HasPrefix(name, "Update") || name == "SendData")
}
