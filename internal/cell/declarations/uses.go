package declarations

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// collectUses adds to d the names that the node takes from the package's
// scope, from imports or from the universe. It works without types, and so
// also counts the field names in struct literals, which errs on the safe side.
func (p *cellParser) collectUses(d *Decl, node ast.Node) {
	arguments := map[ast.Expr]string{} // by the function that is called
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			if len(n.Args) > 0 {
				if literal, ok := n.Args[0].(*ast.BasicLit); ok && literal.Kind == token.STRING {
					fun := n.Fun
					if generic, ok := fun.(*ast.IndexExpr); ok {
						fun = generic.X
					}
					arguments[fun], _ = strconv.Unquote(literal.Value) // the parser has checked it
				}
			}
		case *ast.SelectorExpr:
			if base, ok := n.X.(*ast.Ident); ok && p.free[base] {
				d.Selectors = append(d.Selectors, Selector{base.Name, n.Sel.Name, arguments[n]})
			}
			p.collectUses(d, n.X)
			return false
		case *ast.Ident:
			if p.free[n] {
				d.free[n.Name] = true
			}
		}
		return true
	})
}

// inert reports whether evaluating an initialiser plainly neither calls a
// function nor can panic. It takes len, min, max and the names of basic types
// at face value; Memory.Apply checks that they have not been redeclared.
func inert(value ast.Expr) bool {
	switch x := value.(type) {
	case *ast.BasicLit, *ast.Ident, *ast.FuncLit:
		return true
	case *ast.ParenExpr:
		return inert(x.X)
	case *ast.SelectorExpr:
		_, ok := x.X.(*ast.Ident) // Memory.Apply checks that it names a package
		return ok
	case *ast.UnaryExpr:
		return x.Op != token.ARROW && inert(x.X)
	case *ast.KeyValueExpr:
		return inert(x.Key) && inert(x.Value)
	case *ast.CompositeLit:
		return allInert(x.Elts)
	case *ast.BinaryExpr:
		switch x.Op {
		case token.QUO, token.REM, token.SHL, token.SHR, token.EQL, token.NEQ:
			_, literal := x.Y.(*ast.BasicLit)
			return literal && inert(x.X)
		}
		return inert(x.X) && inert(x.Y)
	case *ast.CallExpr:
		name, ok := x.Fun.(*ast.Ident)
		return ok && isInertBuiltin(name.Name) && allInert(x.Args)
	}
	return false
}

func allInert(values []ast.Expr) bool {
	for _, v := range values {
		if !inert(v) {
			return false
		}
	}
	return true
}

func isInertBuiltin(name string) bool {
	_, isType := types.Universe.Lookup(name).(*types.TypeName)
	return isType || name == "len" || name == "min" || name == "max"
}
