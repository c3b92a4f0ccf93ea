package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/dialect"
)

// Warnings describes the cells that we accept and GoNB v0.11.2 gets wrong,
// each with a way round. The sources are those of cells 1, 2 and so on.
func Warnings(sources []string) (warnings []Place) {
	l := linter{imports: map[string]string{}, methods: map[string]string{}}
	for i, source := range sources {
		l.found = nil
		l.cell(source)
		slices.SortStableFunc(l.found, func(a, b diagnostic) int { return cmp.Compare(a.line, b.line) })
		for _, d := range l.found {
			warnings = append(warnings, Place{Cell: i + 1, Line: d.line, Text: d.text})
		}
	}
	return warnings
}

// A linter follows what GoNB would remember from cell to cell.
type linter struct {
	imports map[string]string   // paths by GoNB's key, for blank and unaliased versioned imports
	methods map[string]string   // for each method with a generic value receiver, the type
	syntax  declarations.Syntax // of the current cell
	found   []diagnostic
}

func (l *linter) warn(line int, format string, args ...any) {
	l.found = append(l.found, diagnostic{place{line: line}, fmt.Sprintf(format, args...)})
}

func (l *linter) line(n ast.Node) int { return l.syntax.Line(n.Pos()) }

func (l *linter) cell(source string) {
	cell, err := dialect.Parse(source)
	if err != nil {
		return // running it will say why
	}
	for _, line := range cell.Masked {
		l.warn(line, "GoNB takes a line that starts with %%, ! or package out of a raw string or comment, and runs it if it can; indent it, or use a quoted string")
	}
	for _, c := range cell.Commands {
		switch {
		case c.Name == "%":
			l.warn(c.Line, "a %% with no name after it can kill GoNB's kernel; remove the line")
		case c.NeedsShell:
			l.warn(c.Line, "GoNB runs the command of %%%%script without a shell; group words with double quotes only, or use %%%%bash")
		case c.Name == "%%bash" || c.Name == "%%sh":
			if len(c.Args) > 0 {
				l.warn(c.Line, "GoNB refuses arguments after %s; use %%%%script %s", c.Name, c.Name[2:])
			}
		case c.Name == "%reset" && c.Args == nil:
			clear(l.imports)
			clear(l.methods)
		}
	}
	if l.syntax, err = declarations.ParseSyntax(0, cell.Go); err != nil {
		return
	}
	file := l.syntax.File
	for _, spec := range file.Imports {
		l.importSpec(spec)
	}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok {
			l.method(f)
		} else if g := decl.(*ast.GenDecl); g.Tok == token.CONST {
			l.constBlock(g)
		}
	}
	if cell.Test && cell.Args == nil {
		l.tests(file)
	}
	for _, group := range file.Comments {
		for _, c := range group.List {
			if strings.HasPrefix(c.Text, "//go:embed ") {
				l.warn(l.line(c), "GoNB drops //go:embed and leaves the variable empty; read the file with os.ReadFile")
			}
		}
	}
}

// tests warns of the examples and fuzz tests that a bare %test passes over.
func (l *linter) tests(file *ast.File) {
	var others []*ast.FuncDecl
	chosen := false
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil {
			chosen = chosen || isTest(f.Name.Name) || isBenchmark(f.Name.Name)
			if strings.HasPrefix(f.Name.Name, "Example") || strings.HasPrefix(f.Name.Name, "Fuzz") {
				others = append(others, f)
			}
		}
	}
	if chosen && others != nil {
		l.warn(l.line(others[0]), "%%test runs only this cell's tests and benchmarks, and not %s; move it to a cell of its own, or write %%test -test.v", others[0].Name.Name)
	}
}

func (l *linter) importSpec(spec *ast.ImportSpec) {
	imported := strings.Trim(spec.Path.Value, "\"`")
	key, advice := path.Base(imported), "give one of them an alias"
	switch {
	case spec.Name != nil && spec.Name.Name == "_":
		key, advice = "_", "import one by name and use something from it"
	case spec.Name != nil || key == declarations.AssumedName(imported):
		return
	}
	if other := l.imports[key]; other != "" && other != imported {
		l.warn(l.line(spec), "GoNB remembers both %q and %q as %s and keeps only the last; %s", other, imported, key, advice)
	}
	l.imports[key] = imported
}

func (l *linter) method(f *ast.FuncDecl) {
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return
	}
	var generic ast.Expr
	switch t := f.Recv.List[0].Type.(type) {
	case *ast.IndexExpr:
		generic = t.X
	case *ast.IndexListExpr:
		generic = t.X
	}
	receiver, ok := generic.(*ast.Ident)
	if !ok {
		return
	}
	if other := l.methods[f.Name.Name]; other != "" && other != receiver.Name {
		l.warn(l.line(f), "in GoNB this method replaces %s.%s, as both types are generic; use a pointer receiver or another name", other, f.Name.Name)
	}
	l.methods[f.Name.Name] = receiver.Name
}

func (l *linter) constBlock(g *ast.GenDecl) {
	var names []string
	for i, spec := range g.Specs {
		v := spec.(*ast.ValueSpec)
		for _, name := range v.Names {
			names = append(names, name.Name)
		}
		if len(v.Names) > 1 && (usesIota(g) || v.Values == nil && i > 0) {
			l.warn(l.line(v), "GoNB gives each constant a line of its own, which changes iota and repeated values; declare one constant a line")
			return
		}
	}
	if len(names) > 1 && names[0] == "_" && slices.Contains(names[1:], "_") {
		l.warn(l.line(g), "GoNB loses a const block that starts with _ and has a second _; give the first a name")
	}
}

func usesIota(g *ast.GenDecl) bool {
	for n := range ast.Preorder(g) {
		if id, ok := n.(*ast.Ident); ok && id.Name == "iota" {
			return true
		}
	}
	return false
}
