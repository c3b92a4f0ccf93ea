package habits

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// A Finding is a hint about a line of a program that has run.
type Finding struct {
	Line int
	Hint string
	pos  token.Pos
}

// Panic returns the hint for a text that tells of a panic, or "".
func Panic(text string) string {
	if strings.Contains(text, "assignment to entry in nil map") {
		return "a map must be made before it takes a key; var alone makes none, so write, say: m := map[string]int{}"
	}
	return ""
}

// declarationAt returns the function or the variables that a cell declares at a line, or nil.
func (p *Program) declarationAt(cell, line int) ast.Node {
	if file := p.files[cell]; file != nil {
		for _, d := range file.Decls {
			if p.line(d.Pos()) <= line && line <= p.line(d.End()-1) {
				return d
			}
		}
	}
	return nil
}

// Suspects returns what may explain a wrong answer from the declaration at a line
// of a cell. All of it is valid Go, which its author may well have meant.
func (p *Program) Suspects(cell, line int) (found []Finding) {
	decl := p.declarationAt(cell, line)
	if decl == nil {
		return nil
	}
	note := func(pos token.Pos, hint string) { found = append(found, Finding{p.line(pos), hint, pos}) }
	for _, x := range all[*ast.BinaryExpr](decl) {
		switch {
		case x.Op == token.XOR && !p.worksOnBits(x):
			note(x.OpPos, "^ is exclusive or in Go, not a power; "+p.powerInGo(x.X, x.Y))
		case x.Op == token.QUO && p.losesFraction(x):
			note(x.OpPos, fmt.Sprintf("%s divides whole numbers, which drops the remainder; to keep it, write: %s", p.quote(x), p.floatDivision(x)))
		}
	}
	for _, loop := range all[*ast.RangeStmt](decl) {
		if p.takesPositionsForItems(loop) {
			note(loop.Pos(), p.itemsHint(loop))
		}
	}
	for _, comment := range p.trailingComments(decl) {
		isVariable := func(id *ast.Ident) bool { return id.Name == comment.word && p.is(id, wholeTypes) }
		if comment.word == "2" || slices.ContainsFunc(all[*ast.Ident](decl), isVariable) && !slices.ContainsFunc(all[*ast.Ident](comment.after), isVariable) {
			note(comment.after.End(), comment.divisionHint(p))
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return int(a.pos - b.pos) })
	return found
}

// worksOnBits reports whether the expression around a ^ has other signs of work on bits.
func (p *Program) worksOnBits(x *ast.BinaryExpr) bool {
	var around ast.Expr = x
	for parent, ok := p.parents[around].(ast.Expr); ok; parent, ok = p.parents[around].(ast.Expr) {
		around = parent
	}
	signs := pattern(`<<|>>|[^&]&[^&]|[^|]\|[^|]|\b0[xXbB]|\buint|\^\s*1\b`)
	return signs.MatchString(p.text(around)) || p.is(x, "uint uint8 uint16 uint32 uint64 byte")
}

// losesFraction reports whether a division is surely of whole numbers, and its result is then used as
// a float. Of two literals it knows more: 6/3 loses nothing, and nobody writes 1/6 to mean zero.
func (p *Program) losesFraction(x *ast.BinaryExpr) bool {
	if !p.is(x, wholeTypes+" "+wholeConstant) {
		return false
	}
	top, topErr := strconv.ParseInt(p.text(x.X), 0, 64)
	bottom, bottomErr := strconv.ParseInt(p.text(x.Y), 0, 64)
	if topErr == nil && bottomErr == nil && bottom != 0 && (top < bottom || top%bottom == 0) {
		return top%bottom != 0
	}
	return p.becomesFloat(x, p.is(x, wholeConstant), true)
}

// becomesFloat reports whether a whole number ends up as a float, after any arithmetic, and
// with follow also by way of one variable. A constant needs no conversion for that.
func (p *Program) becomesFloat(x ast.Expr, isConstant, follow bool) bool {
	isFloat := func(x ast.Expr) bool { return isConstant && p.is(x, floatTypes+" "+floatConstant) }
	isFloatType := func(t ast.Expr) bool { return isConstant && isNamed(t, floatTypes) }
	inVariable := func(left ast.Expr) bool {
		id, ok := left.(*ast.Ident)
		return ok && follow && slices.ContainsFunc(p.uses(id), func(use *ast.Ident) bool {
			return use.Pos() > x.End() && p.becomesFloat(use, p.is(use, wholeConstant), false)
		})
	}
	switch parent := p.parents[x].(type) {
	case *ast.ParenExpr:
		return p.becomesFloat(parent, isConstant, follow)
	case *ast.UnaryExpr:
		return p.becomesFloat(parent, isConstant, follow)
	case *ast.BinaryExpr:
		return isFloat(parent.X) || isFloat(parent.Y) || isOneOf(parent.Op.String(), "+ - * /") && p.becomesFloat(parent, p.is(parent, wholeConstant), follow)
	case *ast.CallExpr:
		if selector, ok := parent.Fun.(*ast.SelectorExpr); ok {
			return isConstant && p.isBuiltin(selector.X, "math")
		}
		if f, ok := p.typeOf(parent.Fun).(*ast.FuncType); ok {
			return isFloatType(fieldType(f.Params, slices.Index(parent.Args, x)))
		}
		return p.isBuiltin(parent.Fun, floatTypes)
	case *ast.ReturnStmt:
		return isFloatType(fieldType(p.signature(parent).Results, slices.Index(parent.Results, x)))
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, x)
		return i >= 0 && i < len(parent.Lhs) && (isFloat(parent.Lhs[i]) || inVariable(parent.Lhs[i]))
	case *ast.ValueSpec:
		i := slices.Index(parent.Values, x)
		return i >= 0 && i < len(parent.Names) && (isFloatType(parent.Type) || inVariable(parent.Names[i]))
	case *ast.CompositeLit:
		slice, ok := parent.Type.(*ast.ArrayType)
		return ok && isFloatType(slice.Elt)
	}
	return false
}

// fieldType returns the type of a parameter or result by its position, or nil.
func fieldType(fields *ast.FieldList, i int) ast.Expr {
	for j := 0; fields != nil && i >= 0 && j < len(fields.List); j++ {
		if i -= max(1, len(fields.List[j].Names)); i < 0 {
			return fields.List[j].Type
		}
	}
	return nil
}

func (p *Program) floatDivision(x *ast.BinaryExpr) string {
	if top, ok := x.X.(*ast.BasicLit); ok && p.is(x, wholeConstant) {
		return top.Value + ".0 / " + p.quote(x.Y)
	}
	return "float64(" + p.quote(ast.Unparen(x.X)) + ") / " + p.asFloat(x.Y)
}

// takesPositionsForItems reports whether a loop over a slice of ints uses its only variable,
// which is not named as a position is, and never to index a slice.
func (p *Program) takesPositionsForItems(loop *ast.RangeStmt) bool {
	key := p.unusedPosition(loop)
	slice, ok := p.typeOf(loop.X).(*ast.ArrayType)
	if key == nil || !ok || !isNamed(slice.Elt, "int") || isOneOf(key.Name, "i j k idx index pos position") {
		return false
	}
	uses := p.uses(key)
	return uses != nil && !slices.ContainsFunc(uses, func(use *ast.Ident) bool {
		x := enclosing[*ast.IndexExpr](p, use)
		if x == nil {
			return enclosing[*ast.SliceExpr](p, use) != nil
		}
		_, inMap := p.typeOf(x.X).(*ast.MapType)
		return !inMap
	})
}

// HasAddress reports whether text has what print and println write for a slice, a map, a pointer or an interface.
func HasAddress(text string) bool {
	return strings.Contains(text, "0x") && pattern(`\[\d+/\d+\]0x|0x(?:0\b|[0-9a-f]{4})`).MatchString(text)
}

// Prints returns the calls of print and println that may have written an address, in the declaration at a line of a cell.
func (p *Program) Prints(cell, line int) (found []Finding) {
	decl := p.declarationAt(cell, line)
	if decl == nil {
		return nil
	}
	mayBeAddress := func(x ast.Expr) bool {
		if call, ok := x.(*ast.CallExpr); ok && strings.HasPrefix(p.text(call.Fun), "fmt.Sprint") {
			return false
		}
		return !p.is(x, basicTypes+" "+wholeConstant+" "+floatConstant)
	}
	for _, call := range all[*ast.CallExpr](decl) {
		if p.isBuiltin(call.Fun, "print println") && slices.ContainsFunc(call.Args, mayBeAddress) {
			found = append(found, Finding{p.line(call.Pos()), PrintHint(p.arguments(call)), call.Pos()})
		}
	}
	return found
}

// PrintHint returns the hint for a call of print with the given arguments.
func PrintHint(arguments string) string {
	return "print and println show only the address of a slice, a map or a pointer; to see what it holds, write: fmt.Println(" + arguments + ")"
}
