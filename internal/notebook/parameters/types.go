package parameters

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// A parameter is one name that a parameters cell declares.
type parameter struct {
	name  string
	typ   types.Type
	fixed error // why it cannot be set, if so

	convert bool // a bare literal would give the name another type
	grouped bool // the author writes numbers as 1_000

	// To set it, replace source[start:end] in that cell with before+literal+after.
	cell, start, end int
	before, after    string
}

func (d declarations) parameters(source string) []parameter {
	info := d.check()
	var params []parameter
	for _, decl := range d.file.Decls {
		gen, ok := decl.(*ast.GenDecl)
		if !ok || gen.Tok != token.VAR && gen.Tok != token.CONST {
			continue
		}
		for n, spec := range gen.Specs {
			spec := spec.(*ast.ValueSpec)
			repeats := gen.Tok == token.CONST &&
				(spec.Values == nil || n+1 < len(gen.Specs) && gen.Specs[n+1].(*ast.ValueSpec).Values == nil)
			for i, id := range spec.Names {
				if id.Name == "_" || info.Defs[id] == nil {
					continue
				}
				p := parameter{name: id.Name, typ: info.Defs[id].Type()}
				switch {
				case repeats:
					p.fixed = errors.New("it is part of an enumeration, and cannot be set")
				case spec.Values == nil:
					_, p.start = d.span(spec)
					p.end = p.start
					zero := zeroOf(p.typ)
					p.before = " = " + strings.Repeat(zero+", ", i)
					p.after = strings.Repeat(", "+zero, len(spec.Names)-i-1)
				case len(spec.Values) != len(spec.Names):
					p.fixed = errors.New("it shares its value with another name; declare it by itself")
				default:
					p.start, p.end = d.span(spec.Values[i])
					p.grouped = strings.Contains(source[p.start:p.end], "_")
					p.convert = spec.Type == nil
					if t := info.TypeOf(spec.Values[i]); !isValid(p.typ) && isValid(t) {
						p.typ = t // the declared type is from elsewhere: go by the default value
					}
				}
				if p.fixed == nil {
					p.fixed = settable(p.typ)
				}
				params = append(params, p)
			}
		}
	}
	return params
}

// check finds the types of the cell's names. Of other packages it knows only the
// durations in time; whatever depends on the rest comes out as invalid.
func (d declarations) check() *types.Info {
	file := *d.file
	if !slices.ContainsFunc(file.Imports, func(s *ast.ImportSpec) bool { return s.Path.Value == `"time"` && s.Name == nil }) {
		spec := &ast.ImportSpec{Path: &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote("time")}}
		file.Decls = append([]ast.Decl{&ast.GenDecl{Tok: token.IMPORT, Specs: []ast.Spec{spec}}}, file.Decls...)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	config := types.Config{Importer: timeOnly{}, IgnoreFuncBodies: true, Error: func(error) {}}
	_, _ = config.Check("main", d.fset, []*ast.File{&file}, info) // errors are the compiler's to report
	return info
}

type timeOnly struct{}

func (timeOnly) Import(path string) (*types.Package, error) {
	if path != "time" {
		return nil, errors.ErrUnsupported
	}
	pkg := types.NewPackage(path, path)
	name := types.NewTypeName(token.NoPos, pkg, "Duration", nil)
	duration := types.NewNamed(name, types.Typ[types.Int64], nil)
	pkg.Scope().Insert(name)
	for _, u := range units {
		pkg.Scope().Insert(types.NewConst(token.NoPos, pkg, u.name, duration, constant.MakeInt64(int64(u.length))))
	}
	pkg.MarkComplete()
	return pkg, nil
}

func isValid(t types.Type) bool { return t != nil && t.Underlying() != types.Typ[types.Invalid] }

func settable(t types.Type) error {
	elem := t
	if slice, ok := t.Underlying().(*types.Slice); ok {
		elem = slice.Elem()
	}
	if !isValid(elem) {
		return errors.New("the cell does not show it to be a number, string, bool or duration; declare its type, as in var n int = f()")
	}
	const kinds = types.IsInteger | types.IsFloat | types.IsString | types.IsBoolean
	if basic, ok := elem.Underlying().(*types.Basic); !ok || basic.Info()&kinds == 0 {
		return fmt.Errorf("it is a %s; only numbers, strings, bools, durations and slices of them can be set", typeName(t))
	}
	return nil
}

func zeroOf(t types.Type) string {
	basic, ok := t.Underlying().(*types.Basic)
	switch {
	case !ok:
		return "nil"
	case basic.Info()&types.IsString != 0:
		return `""`
	case basic.Info()&types.IsBoolean != 0:
		return "false"
	}
	return "0"
}

// typeName spells a type as the cell would.
func typeName(t types.Type) string {
	return types.TypeString(types.Default(t), func(p *types.Package) string {
		if p.Path() == "main" {
			return ""
		}
		return p.Name()
	})
}
