package rubric

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/dialect"
)

// A decl is a declaration of a notebook, ready to be renamed and moved into another program.
type decl struct {
	kind       declarations.Kind
	keys       []string // its names; for a method, Type.Method
	cell, line int
	path       string // of an import

	answerTo   *Exercise // in the teacher's notebook, the exercise that asks students to write it
	isSolution bool      // it is one of those, or stands in a solution
	forgotten  int       // the cell in which %rm or %reset forgets it, or 0

	text    string          // without comments, and so without directives to the compiler
	source  string          // as it was written
	names   []name          // its free names, in order, the ones that it declares included
	words   map[string]bool // all its identifiers
	file    *ast.File
	edits   []edit // made to text in a program, besides renaming
	effects bool   // it plainly runs code when the program starts
	fault   *Fault // why it cannot be used; only keys, cell, line and source are then set
}

// A name is one occurrence of a name from the package's scope, an import or the universe.
type name struct {
	text     string
	end      int    // the offset in decl.text
	selected string // the Sel of text.Sel
	isKey    bool   // it is the key in a literal, and may be a field
}

// A Fault is a reason why an answer cannot be run, at a line of the notebook if Cell is not 0.
type Fault struct {
	Cell, Line int
	Text       string
	Limit      bool // it is a limit of marking, which a notebook does not have
}

// isInit reports whether d is start-up code that nothing can name.
func (d *decl) isInit() bool {
	return d.kind == declarations.Func && !strings.Contains(d.keys[0], ".") && (d.keys[0] == "init" || strings.HasPrefix(d.keys[0], "init_")) ||
		d.kind == declarations.Var && isBlank(d.keys[0])
}

// isBlank reports whether a key is one that package declarations makes up for the name _.
func isBlank(key string) bool { return strings.HasPrefix(key, "_~") }

// method returns the parts of a method's key, or "" twice.
func (d *decl) method() (receiver, name string) {
	if receiver, name, ok := strings.Cut(d.keys[0], "."); ok && d.kind == declarations.Func && !isBlank(receiver) {
		return receiver, name
	}
	return "", ""
}

// id names the declaration by its content.
func (d *decl) id() string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, d.text, d.edits)))
}

// readDecls returns the declarations above a cell's %% line. A syntax error
// spoils only the declaration that it is in.
func readDecls(number int, source string) []*decl {
	code := dialect.Declarations(source)
	if decls, err := parse(number, 0, code); err == nil {
		return decls
	}
	var decls []*decl
	lines := strings.SplitAfter(code, "\n")
	for first, i := 0, 1; i <= len(lines); i++ {
		if i < len(lines) && !topLevel.MatchString(lines[i]) {
			continue
		}
		chunk := strings.Join(lines[first:i], "")
		parsed, err := parse(number, first, chunk)
		if m := topLevel.FindStringSubmatch(chunk); err != nil && m != nil && m[3] != "" {
			d := &decl{kind: declarations.Kind(m[1]), keys: []string{m[3]}, cell: number, line: first + 1, source: strings.TrimSpace(chunk)}
			if m[2] != "" {
				d.keys[0] = m[2] + "." + m[3]
			}
			d.fault = &Fault{Cell: number, Line: d.line, Text: "syntax error: " + err.Error()}
			if list, ok := errors.AsType[scanner.ErrorList](err); ok {
				line := min(max(list[0].Pos.Line, 1), 1+strings.Count(d.source, "\n"))
				d.fault = &Fault{Cell: number, Line: first + line, Text: "syntax error: " + list[0].Msg}
			}
			parsed = []*decl{d}
		}
		decls, first = append(decls, parsed...), i
	}
	return decls
}

// topLevel matches the start of a declaration. Its groups are the keyword, a receiver's type, and the name.
var topLevel = regexp.MustCompile(`^(func|var|const|type|import)\b\s*(?:\([^()\n]*?(\w+)(?:\[[^()\n]*\])?\)\s*)?([\pL_][\pL\pN_]*)?`)

// parse reads code that starts after so many lines of its cell.
func parse(number, skipped int, code string) ([]*decl, error) {
	parsed, err := declarations.Parse(number, code)
	if err != nil {
		return nil, err
	}
	var decls []*decl
	for _, d := range parsed.Decls {
		decls = append(decls, newDecl(d, skipped))
	}
	return decls, nil
}

const header = "package main;"

func newDecl(from *declarations.Decl, skipped int) *decl {
	d := &decl{kind: from.Kind, keys: from.Keys, cell: from.Cell, line: from.Line + skipped, path: from.Path, effects: from.HasEffects()}
	if from.Kind == declarations.Const && from.Names != nil {
		d.keys = from.Names
	}
	d.source, d.text = withoutComments(from.Text())
	return d.read()
}

// read finds the names in the declaration's text.
func (d *decl) read() *decl {
	var err error
	if d.file, err = parser.ParseFile(token.NewFileSet(), "", header+d.text, parser.SkipObjectResolution); err != nil || len(d.file.Decls) != 1 {
		d.fault = &Fault{Cell: d.cell, Line: d.line, Text: "a comment that looks like a line directive is in the way", Limit: true}
		return d
	}
	free := declarations.FreeNames(d.file)
	d.words = map[string]bool{}
	ast.PreorderStack(d.file.Decls[0], nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			d.words[id.Name] = true
			if inPackageScope(id, free[id], stack) {
				d.names = append(d.names, newName(id, d.offset(id.End()), stack))
			}
		}
		return true
	})
	return d
}

// inPackageScope reports whether an identifier uses or declares a name of the package's scope.
func inPackageScope(id *ast.Ident, free bool, stack []ast.Node) bool {
	const topLevel = 2 // a declaration and its specification
	switch parent := stack[len(stack)-1].(type) {
	case *ast.FuncDecl:
		return parent.Recv == nil
	case *ast.TypeSpec:
		return free || len(stack) == topLevel && parent.Name == id
	case *ast.ValueSpec:
		return free || len(stack) == topLevel && id.Name != "_" && slices.Contains(parent.Names, id)
	}
	return free
}

// offset returns where in d.text a position of d.file lies.
func (d *decl) offset(pos token.Pos) int { return int(pos-d.file.FileStart) - len(header) }

func newName(id *ast.Ident, end int, stack []ast.Node) name {
	n := name{text: id.Name, end: end}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.SelectorExpr:
		n.selected = parent.Sel.Name
	case *ast.KeyValueExpr:
		switch stack[len(stack)-2].(*ast.CompositeLit).Type.(type) {
		case *ast.MapType, *ast.ArrayType:
		default:
			n.isKey = parent.Key == id
		}
	}
	return n
}

// withoutComments returns a declaration from its first token, as it is and without
// its comments. Lines keep their numbers.
func withoutComments(text string) (source, bare string) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	var b strings.Builder
	copied := -1 // the offset up to which the text has been dealt with
	for pos, tok, _ := s.Scan(); tok != token.EOF; pos, tok, _ = s.Scan() {
		start := file.Offset(pos)
		switch {
		case tok != token.COMMENT && copied < 0:
			source, copied = text[start:], start
		case tok == token.COMMENT && copied >= 0:
			comment, _, _ := strings.Cut(text[start:], "\n")
			if strings.HasPrefix(comment, "/*") {
				inside, _, _ := strings.Cut(text[start+2:], "*/")
				comment = text[start:min(start+len(inside)+4, len(text))]
			}
			b.WriteString(strings.TrimRight(text[copied:start], " \t") + " " + strings.Repeat("\n", strings.Count(comment, "\n")))
			copied = start + len(comment)
		}
	}
	return source, b.String() + text[max(copied, 0):]
}

// tokens returns a piece of code without its layout.
func tokens(code string) (all []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
		if tok != token.SEMICOLON {
			all = append(all, cmp.Or(literal, tok.String()))
		}
	}
	return all
}

// sameCode reports whether two declarations differ in nothing but comments and layout.
func sameCode(a, b *decl) bool {
	return a.fault == nil && b.fault == nil && (a.text == b.text || slices.Equal(tokens(a.text), tokens(b.text)))
}

// An edit replaces text[from:to].
type edit struct {
	from, to int
	with     string
}

// edited applies edits that do not overlap. Those that start at one offset keep their order.
func edited(text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.from - b.from })
	var b strings.Builder
	copied := 0
	for _, e := range edits {
		b.WriteString(text[copied:e.from] + e.with)
		copied = e.to
	}
	return b.String() + text[copied:]
}

// changed returns the free names at the root of what a declaration assigns to, or takes the address of.
func (d *decl) changed() (names []name) {
	if d.fault != nil {
		return nil
	}
	ends := map[int]bool{}
	for _, id := range assigned(d.file) {
		ends[d.offset(id.End())] = true
	}
	return slices.DeleteFunc(slices.Clone(d.names), func(n name) bool { return !ends[n.end] })
}

func assigned(code ast.Node) (roots []*ast.Ident) {
	var targets []ast.Expr
	for n := range ast.Preorder(code) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = append(targets, n.Lhs...)
		case *ast.RangeStmt:
			targets = append(targets, n.Key, n.Value)
		case *ast.IncDecStmt:
			targets = append(targets, n.X)
		case *ast.CallExpr:
			if f, ok := n.Fun.(*ast.Ident); ok && len(n.Args) > 0 && slices.Contains([]string{"clear", "copy", "delete"}, f.Name) {
				targets = append(targets, n.Args[0])
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				targets = append(targets, n.X)
			}
		}
	}
	for _, target := range targets {
		if id := root(target); id != nil {
			roots = append(roots, id)
		}
	}
	return roots
}

// root returns the a of an expression such as a.b[i].c, or nil.
func root(x ast.Expr) *ast.Ident {
	switch x := x.(type) {
	case *ast.Ident:
		return x
	case *ast.ParenExpr:
		return root(x.X)
	case *ast.SelectorExpr:
		return root(x.X)
	case *ast.IndexExpr:
		return root(x.X)
	case *ast.SliceExpr:
		return root(x.X)
	}
	return nil
}
