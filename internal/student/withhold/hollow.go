package withhold

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"example.com/knightbook/internal/notebook/region"
)

// A function is a declaration or a literal, in its cell.
type function struct {
	*stripped
	*ast.FuncType
	body   *ast.BlockStmt
	global bool
}

// functions holds those of the cells so far by name, and a method as ".name".
type functions map[string]function

func (funcs functions) add(code *stripped) {
	maps.DeleteFunc(funcs, func(_ string, f function) bool { return !f.global })
	for _, decl := range code.file.Decls {
		_, isVariable := decl.(*ast.GenDecl)
		for name, values := range assignments(decl) {
			if literal, ok := values[0].(*ast.FuncLit); ok && len(values) == 1 {
				if _, taken := funcs[name]; isVariable || !taken {
					funcs[name] = function{code, literal.Type, literal.Body, isVariable}
				}
			}
		}
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
			name := f.Name.Name
			if f.Recv != nil {
				name = "." + name
			}
			funcs[name] = function{code, f.Type, f.Body, true}
		}
	}
}

// nameOf returns an identifier's name, ".name" for a selection, and else "".
func nameOf(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return "." + e.Sel.Name
	case *ast.IndexExpr: // of a generic function
		return nameOf(e.X)
	}
	return ""
}

// isCheck reports whether a function is exercise.Check, or one of the notebook's that leads to it.
func (funcs functions) isCheck(fun ast.Expr) (found bool) {
	f, ok := funcs[nameOf(fun)]
	if !ok {
		return nameOf(fun) == ".Check"
	}
	others := funcs.without(nameOf(fun))
	ast.Inspect(f.body, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && others.isCheck(call.Fun) {
			found = true
		}
		return !found
	})
	return found
}

// without ends the search at a function that calls itself.
func (funcs functions) without(name string) functions {
	others := maps.Clone(funcs)
	delete(others, name)
	return others
}

// hollow reports whether an expression in a cell is a function that can return only
// nil, now that it or a function whose result it hands on has lost a hidden region.
func (funcs functions) hollow(in *stripped, fun ast.Expr) bool {
	var f function
	if literal, ok := fun.(*ast.FuncLit); ok {
		f = function{stripped: in, FuncType: literal.Type, body: literal.Body}
	} else if f, ok = funcs[nameOf(fun)]; !ok || f.lost(f.body, region.Solution) { // a student may yet write that one
		return false
	}
	if f.Results.NumFields() != 1 || nameOf(f.Results.List[0].Type) != "error" {
		return false
	}
	r := results{function: f, funcs: funcs.without(nameOf(fun)), values: assignments(f.body), emptied: f.lost(f.body, region.HiddenCheck)}
	for _, name := range f.Results.List[0].Names {
		r.values[name.Name] = append(r.values[name.Name], ast.NewIdent("nil"))
		r.declared = append(r.declared, name.Name)
	}
	r.declared = append(r.declared, localNames(f.body)...)
	return r.onlyNil() && r.emptied
}

// results follows what a function can return.
type results struct {
	function
	funcs    functions
	declared []string              // its variables
	values   map[string][]ast.Expr // all that each variable is given
	emptied  bool                  // a hidden region has been met
}

func (r *results) onlyNil() bool {
	only := true
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.IfStmt:
			if test, ok := n.Cond.(*ast.BinaryExpr); ok && test.Op == token.NEQ && nameOf(test.Y) == "nil" && r.isNil(test.X) {
				if n.Else != nil {
					ast.Inspect(n.Else, visit)
				}
				return false
			}
		case *ast.ReturnStmt:
			only = only && !slices.ContainsFunc(n.Results, func(e ast.Expr) bool { return !r.isNil(e) })
		}
		return only
	}
	ast.Inspect(r.body, visit)
	return only && !slices.ContainsFunc(r.Results.List[0].Names, func(name *ast.Ident) bool { return !r.isNil(name) })
}

func (r *results) isNil(e ast.Expr) bool {
	allNil := func(all []ast.Expr) bool {
		return !slices.ContainsFunc(all, func(e ast.Expr) bool { return !r.isNil(e) })
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if !slices.Contains(r.declared, e.Name) {
			return e.Name == "nil"
		}
		values := r.values[e.Name]
		r.values[e.Name] = nil // it may be among its own values
		defer func() { r.values[e.Name] = values }()
		return allNil(values)
	case *ast.CallExpr:
		if r.funcs.hollow(r.stripped, e.Fun) {
			r.emptied = true
			return true
		}
		join, ok := e.Fun.(*ast.SelectorExpr)
		return ok && nameOf(join.X) == "errors" && join.Sel.Name == "Join" && allNil(e.Args)
	}
	return false
}

// assignments returns by name all that is assigned within a node. A value that cannot be told is an *ast.BadExpr.
func assignments(within ast.Node) map[string][]ast.Expr {
	all := map[string][]ast.Expr{}
	note := func(targets, values []ast.Expr) {
		for i, target := range targets {
			var value ast.Expr = &ast.BadExpr{}
			if len(values) == len(targets) {
				value = values[i]
			}
			if name, ok := target.(*ast.Ident); ok {
				all[name.Name] = append(all[name.Name], value)
			}
		}
	}
	ast.Inspect(within, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			note(n.Lhs, n.Rhs)
		case *ast.RangeStmt:
			note([]ast.Expr{n.Key, n.Value}, nil)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				note([]ast.Expr{n.X}, nil)
			}
		case *ast.ValueSpec:
			var names []ast.Expr
			for _, name := range n.Names {
				names = append(names, name)
			}
			if len(n.Values) > 0 {
				note(names, n.Values)
			}
		}
		return true
	})
	return all
}

// localNames returns the variables that are declared within a node.
func localNames(within ast.Node) (names []string) {
	ast.Inspect(within, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				if n.Tok == token.DEFINE {
					names = append(names, nameOf(target))
				}
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return true
	})
	return names
}
