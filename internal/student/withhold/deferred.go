package withhold

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/region"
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
		says := slices.ContainsFunc(p.reaches, func(d *declarations.Decl) bool { return strings.Contains(d.Text(), deferredCall) })
		if !says && !hasHiddenCheck(whole, teachers, p) {
			continue
		}
		if !says {
			addNews(c, p.Dialect, p.Code.Main != nil)
		}
		c.AddTag(deferredTag)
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
		if d.Kind == declarations.Import && !cell.IsStandard(d.Path) && !strings.Contains(d.Path, "/knightlib") {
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
	declared := func(used *declarations.Decl) bool {
		return slices.ContainsFunc(exercise.Code.Decls, func(d *declarations.Decl) bool {
			return d.Kind != declarations.Import && len(d.Keys) > 0 && slices.Equal(d.Keys, used.Keys)
		})
	}
	return slices.ContainsFunc(teachers, func(p program) bool {
		if p.Number == exercise.Number {
			return p.mayCheck()
		}
		return p.Number > exercise.Number && region.SecretOf(&whole.Cells[p.Number-1]) == region.HiddenCheck && slices.ContainsFunc(p.reaches, declared)
	})
}

// stripped is the code of a cell of the student edition.
type stripped struct {
	source string
	fset   *token.FileSet
	file   *ast.File
	cuts   map[region.Secret][]int // for each region, the line that now stands where it began
}

// header makes a file of a cell. It has no line break, so that lines keep their numbers.
const header = "package main;"

// parseStripped returns nil if the cell is not Go.
func parseStripped(whole, source string) *stripped {
	code := &stripped{source: source, fset: token.NewFileSet(), cuts: map[region.Secret][]int{}}
	parts, err := dialect.Parse(source)
	if err != nil {
		return nil
	}
	if code.file, err = parser.ParseFile(code.fset, "", header+parts.Go, parser.SkipObjectResolution); err != nil {
		return nil
	}
	regions, _ := region.Find(whole) // Strip has read them
	gone := 0
	for _, r := range regions {
		code.cuts[r.Secret] = append(code.cuts[r.Secret], r.First-gone)
		if gone += r.Last - r.First; r.Secret != region.Solution {
			gone++
		}
	}
	return code
}

func (s *stripped) line(pos token.Pos) int { return s.fset.PositionFor(pos, false).Line }

// lost reports whether a region of that kind stood within a node.
func (s *stripped) lost(n ast.Node, secret region.Secret) bool {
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
		if len(arg.Body.List) == 1 && !s.lost(arg, region.Solution) {
			only, ok := arg.Body.List[0].(*ast.ReturnStmt)
			return !ok || slices.ContainsFunc(only.Results, func(e ast.Expr) bool { return nameOf(e) != "nil" })
		}
	}
	return true
}
