package edition

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/cell/memory"
	"example.com/knightbook/internal/format/notebook"
)

const (
	// deferredTag is on an exercise whose checks are all hidden. Package live reads it.
	deferredTag = "checked-on-hand-in"

	deferredNews = "This exercise is checked after you hand it in."
	// It is plain Go, as an older course folder has its own library.
	deferredCall = `fmt.Println("` + deferredNews + `")`
)

// deferChecks keeps a student edition from calling any answer correct. A check that has
// lost a hidden region, and can now return only nil, gives way to a line that says when
// the exercise is checked. An exercise that has only hidden checks gets that line and a tag.
func deferChecks(whole, rest *notebook.Notebook) {
	funcs := functions{}
	for i := range rest.Cells {
		if c := &rest.Cells[i]; c.Type == notebook.Code {
			if code := parseStripped(whole.Cells[i].Source, c.Source); code != nil {
				funcs.add(code)
				c.Source = code.withoutHollowChecks(funcs)
			}
		}
	}
	if !slices.ContainsFunc(rest.Cells, func(c notebook.Cell) bool { return c.HasTag("exercise") }) {
		return
	}
	teachers := programsOf(whole, Local{}, true)
	for _, p := range programsOf(rest, Local{}, true) {
		c := &rest.Cells[p.Number-1]
		if c.Type != notebook.Code || !c.HasTag("exercise") || c.HasTag(deferredTag) || p.Code == nil || p.mayCheck() {
			continue
		}
		says := slices.ContainsFunc(p.reaches, func(d *memory.Decl) bool { return strings.Contains(d.Text(), deferredCall) })
		if !says && !hasHiddenCheck(whole, teachers, p) {
			continue
		}
		if !says {
			addNews(c, p.Dialect, p.Code.Main != nil)
		}
		tags, _ := c.Metadata["tags"].([]any)
		c.Metadata = maps.Clone(c.Metadata)
		c.Metadata["tags"] = append(slices.Clip(tags), deferredTag)
	}
}

// addNews makes a cell end by saying when it is checked, unless its author wrote its main.
func addNews(c *notebook.Cell, d *dialect.Cell, hasMain bool) {
	source := strings.TrimRight(c.Source, "\n")
	switch {
	case d.HasBody:
		c.Source = source + "\n" + deferredCall
	case !hasMain && !d.Test:
		c.Source = source + "\n\n%%\n" + deferredCall
	default:
		return
	}
	if c.Count > 0 {
		c.Outputs = append(slices.Clip(c.Outputs), notebook.Output{Type: notebook.Stream, Name: "stdout", Text: deferredNews + "\n"})
	}
}

// mayCheck reports whether the program reaches package exercise, or a package of the
// author's, which may have a check in it.
func (p program) mayCheck() bool {
	if p.Code == nil || p.Code.Main == nil {
		return false
	}
	known := []string{"fmt", "log", "plot", "show", "verify"}
	for _, d := range p.reaches {
		if slices.Contains(d.Uses(), "exercise") {
			return true
		}
		if d.Kind == memory.Import && !cell.IsStandard(d.Path) && !strings.Contains(d.Path, "/knightlib") {
			return true
		}
		known = append(known, d.Names...)
	}
	// A package that is imported automatically shows only as a name that nothing declares.
	return slices.ContainsFunc(strings.Split(p.Code.Main.Text(), "\n"), func(line string) bool {
		name, _, _ := strings.Cut(strings.TrimSpace(line), ".")
		return slices.Contains(p.Code.Main.Uses(), name) && !slices.Contains(known, name)
	})
}

// hasHiddenCheck reports whether the teacher's notebook checks an exercise that has no check
// for students: in the exercise's own cell, or in a later hidden check that uses what it declares.
func hasHiddenCheck(whole *notebook.Notebook, teachers []program, exercise program) bool {
	declared := func(used *memory.Decl) bool {
		return slices.ContainsFunc(exercise.Code.Decls, func(d *memory.Decl) bool {
			return d.Kind != memory.Import && len(d.Keys) > 0 && slices.Equal(d.Keys, used.Keys)
		})
	}
	return slices.ContainsFunc(teachers, func(p program) bool {
		if p.Number == exercise.Number {
			return p.mayCheck()
		}
		return p.Number > exercise.Number && SecretOf(&whole.Cells[p.Number-1]) == HiddenCheck && slices.ContainsFunc(p.reaches, declared)
	})
}

// stripped is the code of a cell of the student edition.
type stripped struct {
	source string
	fset   *token.FileSet
	file   *ast.File
	cuts   map[Secret][]int // for each region, the line that now stands where it began
}

// parseStripped returns nil if the cell is not Go.
func parseStripped(whole, source string) *stripped {
	code := &stripped{source: source, fset: token.NewFileSet(), cuts: map[Secret][]int{}}
	parts, err := dialect.Parse(source)
	if err != nil {
		return nil
	}
	if code.file, err = parser.ParseFile(code.fset, "", header+parts.Go, parser.SkipObjectResolution); err != nil {
		return nil
	}
	regions, _ := Regions(whole) // Strip has read them
	gone := 0
	for _, r := range regions {
		code.cuts[r.Secret] = append(code.cuts[r.Secret], r.First-gone)
		if gone += r.Last - r.First; r.Secret != Solution {
			gone++
		}
	}
	return code
}

func (s *stripped) line(pos token.Pos) int { return s.fset.PositionFor(pos, false).Line }

// lost reports whether a region of that kind stood within a node.
func (s *stripped) lost(n ast.Node, secret Secret) bool {
	return slices.ContainsFunc(s.cuts[secret], func(line int) bool { return s.line(n.Pos()) < line && line <= s.line(n.End()) })
}

// offset returns where a position lies in the cell's source.
func (s *stripped) offset(pos token.Pos) int {
	at := s.fset.PositionFor(pos, false)
	offset := at.Column - 1
	if at.Line == 1 {
		offset -= len(header)
	}
	for _, line := range strings.SplitAfter(s.source, "\n")[:at.Line-1] {
		offset += len(line)
	}
	return offset
}

// withoutHollowChecks returns the source, with the news in place of each statement that hands a hollow function to a check.
func (s *stripped) withoutHollowChecks(funcs functions) string {
	var checks []*ast.CallExpr
	ast.Inspect(s.file, func(n ast.Node) bool {
		statement, ok := n.(*ast.ExprStmt)
		if !ok {
			return true
		}
		call, ok := statement.X.(*ast.CallExpr)
		hollow := ok && funcs.isCheck(call.Fun) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return funcs.hollow(s, arg) })
		if hollow {
			checks = append(checks, call)
		}
		return !hollow
	})
	source := s.source
	for _, call := range slices.Backward(checks) {
		start, end := s.offset(call.Pos()), s.offset(call.End())
		line := source[strings.LastIndexByte(source[:start], '\n')+1 : start]
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		var kept strings.Builder
		for _, arg := range call.Args {
			if s.mustStay(arg, funcs) {
				kept.WriteString("_ = " + source[s.offset(arg.Pos()):s.offset(arg.End())] + "\n" + indent)
			}
		}
		source = source[:start] + kept.String() + deferredCall + source[end:]
	}
	return source
}

// mustStay reports whether a check's argument may hold an answer, or the last use of a local variable.
func (s *stripped) mustStay(arg ast.Expr, funcs functions) bool {
	switch arg := arg.(type) {
	case *ast.BasicLit:
		return false
	case *ast.Ident:
		return arg.Name != "nil" && !funcs[arg.Name].global
	case *ast.FuncLit:
		if len(arg.Body.List) == 1 && !s.lost(arg, Solution) {
			only, ok := arg.Body.List[0].(*ast.ReturnStmt)
			return !ok || slices.ContainsFunc(only.Results, func(e ast.Expr) bool { return nameOf(e) != "nil" })
		}
	}
	return true
}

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
	} else if f, ok = funcs[nameOf(fun)]; !ok || f.lost(f.body, Solution) { // a student may yet write that one
		return false
	}
	if f.Results.NumFields() != 1 || nameOf(f.Results.List[0].Type) != "error" {
		return false
	}
	r := results{function: f, funcs: funcs.without(nameOf(fun)), values: assignments(f.body), emptied: f.lost(f.body, HiddenCheck)}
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
