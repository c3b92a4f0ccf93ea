package habits

import (
	"go/ast"
	"go/token"
	"slices"
)

// The types that are known by name. Those of constants are no names of Go's.
const (
	wholeConstant = "whole-constant"
	floatConstant = "float-constant"

	wholeTypes = "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 byte rune"
	floatTypes = "float32 float64"
	basicTypes = wholeTypes + " " + floatTypes + " string bool"
)

// maxSteps bounds the work on one expression, whose declarations may form a circle.
const maxSteps = 200

// typeOf returns the underlying type of an expression, or nil unless the cells' own code makes it plain.
func (p *Program) typeOf(x ast.Expr) ast.Expr {
	t := typer{Program: p}
	return t.of(x)
}

// is reports whether an expression is known to have one of some basic types.
func (p *Program) is(x ast.Expr, types string) bool { return isNamed(p.typeOf(x), types) }

func isNamed(t ast.Expr, names string) bool {
	id, ok := t.(*ast.Ident)
	return ok && isOneOf(id.Name, names)
}

type typer struct {
	*Program
	steps int
}

func (t *typer) of(x ast.Expr) ast.Expr {
	if t.steps++; t.steps > maxSteps {
		return nil
	}
	switch x := ast.Unparen(x).(type) {
	case *ast.BasicLit:
		return ast.NewIdent(map[token.Token]string{token.INT: wholeConstant, token.FLOAT: floatConstant, token.STRING: "string", token.CHAR: "rune"}[x.Kind])
	case *ast.CompositeLit:
		return t.underlying(x.Type)
	case *ast.FuncLit:
		return x.Type
	case *ast.Ident:
		return t.ofName(x)
	case *ast.SliceExpr:
		return t.of(x.X)
	case *ast.IndexExpr:
		return t.item(t.of(x.X))
	case *ast.CallExpr:
		return t.ofCall(x)
	case *ast.BinaryExpr:
		return t.ofBinary(x)
	case *ast.UnaryExpr:
		if x.Op == token.SUB {
			return t.of(x.X)
		}
	case *ast.SelectorExpr:
		if record, ok := t.of(x.X).(*ast.StructType); ok {
			for _, field := range record.Fields.List {
				if indexOf(field.Names, x.Sel.Name) >= 0 {
					return t.underlying(field.Type)
				}
			}
		}
	}
	return nil
}

func (t *typer) underlying(x ast.Expr) ast.Expr {
	for range maxSteps {
		id, ok := x.(*ast.Ident)
		if !ok || t.declaration(id) == nil {
			break
		}
		spec, ok := t.declaration(id).(*ast.TypeSpec)
		if !ok {
			return nil
		}
		x = spec.Type
	}
	switch x := x.(type) {
	case *ast.SelectorExpr: // of an import
		return nil
	case *ast.Ellipsis:
		return &ast.ArrayType{Elt: x.Elt}
	}
	return x
}

// item returns the type of what a slice, an array or a map holds.
func (t *typer) item(container ast.Expr) ast.Expr {
	switch c := container.(type) {
	case *ast.ArrayType:
		return t.underlying(c.Elt)
	case *ast.MapType:
		return t.underlying(c.Value)
	}
	return nil
}

func (t *typer) ofBinary(x *ast.BinaryExpr) ast.Expr {
	if x.Op.Precedence() <= token.EQL.Precedence() {
		return ast.NewIdent("bool")
	}
	left := t.of(x.X)
	if x.Op == token.SHL || x.Op == token.SHR || left != nil && !isNamed(left, wholeConstant+" "+floatConstant) {
		return left
	}
	right := t.of(x.Y)
	switch {
	case left == nil && isNamed(right, wholeConstant+" "+floatConstant):
		return nil
	case isNamed(right, wholeConstant):
		return left
	}
	return right
}

func (t *typer) ofCall(call *ast.CallExpr) ast.Expr {
	switch {
	case t.isBuiltin(call.Fun, "len cap"):
		return ast.NewIdent("int")
	case t.isBuiltin(call.Fun, basicTypes):
		return call.Fun
	case t.isBuiltin(call.Fun, "make") && len(call.Args) > 0:
		return t.underlying(call.Args[0])
	case t.isBuiltin(call.Fun, "append") && len(call.Args) > 0:
		return t.of(call.Args[0])
	}
	if f, ok := t.of(call.Fun).(*ast.FuncType); ok && f.Results.NumFields() == 1 {
		return t.underlying(f.Results.List[0].Type)
	}
	return nil
}

func (t *typer) ofName(id *ast.Ident) ast.Expr {
	switch d := t.declaration(id).(type) {
	case *ast.FuncDecl:
		return d.Type
	case *ast.Field:
		return t.underlying(d.Type)
	case *ast.ValueSpec:
		if d.Type != nil {
			return t.underlying(d.Type)
		}
		if len(d.Values) != len(d.Names) {
			return nil
		}
		value := t.of(d.Values[indexOf(d.Names, id.Name)])
		if enclosing[*ast.GenDecl](t.Program, d).Tok == token.CONST {
			return value
		}
		return ofVariable(value)
	case *ast.AssignStmt:
		i := slices.IndexFunc(d.Lhs, func(x ast.Expr) bool { left, ok := x.(*ast.Ident); return ok && left.Name == id.Name })
		if loop, ok := d.Rhs[0].(*ast.UnaryExpr); ok && loop.Op == token.RANGE {
			return t.ofRange(t.of(loop.X), i)
		}
		if len(d.Lhs) == len(d.Rhs) {
			return ofVariable(t.of(d.Rhs[i]))
		}
	}
	return nil
}

// ofRange returns the type of the first or second variable of a loop over a type.
func (t *typer) ofRange(over ast.Expr, i int) ast.Expr {
	if i > 0 {
		return t.item(over)
	}
	switch over := over.(type) {
	case *ast.ArrayType:
		return ast.NewIdent("int")
	case *ast.MapType:
		return t.underlying(over.Key)
	}
	if isNamed(over, wholeTypes+" "+wholeConstant) {
		return ofVariable(over)
	}
	return nil
}

// ofVariable returns the type that a variable takes from its first value.
func ofVariable(value ast.Expr) ast.Expr {
	switch {
	case isNamed(value, wholeConstant):
		return ast.NewIdent("int")
	case isNamed(value, floatConstant):
		return ast.NewIdent("float64")
	}
	return value
}

func indexOf(names []*ast.Ident, name string) int {
	return slices.IndexFunc(names, func(id *ast.Ident) bool { return id.Name == name })
}
