package declarations

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a cell's Go code, which has no package clause. A syntax error
// is a scanner.ErrorList with lines and columns in the cell.
func Parse(cell int, code string) (*Code, error) {
	syntax, err := ParseSyntax(cell, code)
	if err != nil {
		return nil, err
	}
	p := cellParser{Syntax: syntax, code: &Code{Cell: cell}}
	p.free, p.types = FreeNames(p.File), definedTypes(p.File)
	for _, decl := range p.File.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			p.function(decl)
		case *ast.GenDecl:
			p.general(decl)
		}
	}
	return p.code, nil
}

type cellParser struct {
	Syntax
	code *Code

	free  map[*ast.Ident]bool
	types map[string]bool
}

// directive returns the text of a line directive that names pos.
func (p *cellParser) directive(pos token.Pos) string {
	return fmt.Sprintf("line %s:%d:%d", File(p.code.Cell), p.Line(pos), p.fset.PositionFor(pos, false).Column)
}

// placed returns a stretch of the source, marked with where it stood.
func (p *cellParser) placed(from, to token.Pos) string {
	return "/*" + p.directive(from) + "*/" + p.text(from, to)
}

// newDecl starts a declaration whose source is text, and that uses what the nodes use.
func (p *cellParser) newDecl(kind Kind, doc *ast.CommentGroup, pos token.Pos, text string, nodes ...ast.Node) *Decl {
	d := &Decl{Kind: kind, Cell: p.code.Cell, Line: p.Line(pos), free: map[string]bool{}}
	if doc != nil {
		for _, c := range doc.List {
			d.head += c.Text + "\n"
		}
	}
	d.head += "//" + p.directive(pos) + "\n" + text
	for _, n := range nodes {
		p.collectUses(d, n)
	}
	return d
}

// add records a declaration of the given names.
func (p *cellParser) add(d *Decl, names ...*ast.Ident) {
	for _, name := range names {
		if name.Name != "_" {
			d.Names = append(d.Names, name.Name)
		}
	}
	switch {
	case d.Keys != nil:
	case d.Names == nil:
		d.Keys = []string{fmt.Sprintf("_~%d.%d", d.Cell, len(p.code.Decls)+1)}
	case d.Kind == Const:
		d.Keys = d.Names[:1]
	default:
		d.Keys = d.Names
	}
	p.code.Decls = append(p.code.Decls, d)
}

func (p *cellParser) function(f *ast.FuncDecl) {
	d := p.newDecl(Func, f.Doc, f.Pos(), "", f.Type)
	if f.Body != nil {
		p.collectUses(d, f.Body)
	}
	name, rest := f.Name.Name, p.placed(f.Name.End(), f.End())
	if f.Recv == nil && (name == "main" || name == "init" || strings.HasPrefix(name, "init_")) {
		d.head, d.tail, d.Keys = d.head+"func ", rest, []string{name}
		if name == "main" && p.code.Main == nil {
			p.code.Main, p.code.Locals = d, locals(f.Body)
		} else if name == "main" {
			p.code.Main.tail += "\n" + d.head + name + rest // for the compiler to refuse
			p.code.Main.Selectors = append(p.code.Main.Selectors, d.Selectors...)
			p.code.Main.free["main"] = true
		} else {
			d.effects = true
			p.add(d)
		}
		return
	}
	d.head += p.text(f.Pos(), f.End())
	if f.Recv == nil || len(f.Recv.List) == 0 {
		p.add(d, f.Name)
		return
	}
	p.collectUses(d, f.Recv)
	receiver := typeName(f.Recv.List[0].Type)
	d.Keys, d.extends = []string{receiver + "." + name}, !p.types[receiver]
	p.add(d)
}

// definedTypes returns the names of the new types in a file, which aliases are not.
func definedTypes(file *ast.File) map[string]bool {
	names := map[string]bool{}
	for _, decl := range file.Decls {
		if g, ok := decl.(*ast.GenDecl); ok && g.Tok == token.TYPE {
			for _, spec := range g.Specs {
				spec := spec.(*ast.TypeSpec)
				names[spec.Name.Name] = !spec.Assign.IsValid()
			}
		}
	}
	return names
}

// typeName returns the T of a receiver such as T, *T or *T[K, V].
func typeName(receiver ast.Expr) (name string) {
	ast.Inspect(receiver, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && name == "" {
			name = id.Name
		}
		return name == ""
	})
	return name
}

func locals(body *ast.BlockStmt) (names []string) {
	if body == nil {
		return nil
	}
	for _, stmt := range body.List {
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			for _, x := range stmt.Lhs {
				if id, ok := x.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
					names = append(names, id.Name)
				}
			}
		case *ast.DeclStmt:
			for _, id := range Names(stmt.Decl) {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

func (p *cellParser) general(g *ast.GenDecl) {
	if g.Tok == token.CONST {
		p.add(p.newDecl(Const, g.Doc, g.Pos(), p.text(g.Pos(), g.End()), g), Names(g)...)
		return
	}
	docOf := func(own *ast.CommentGroup) *ast.CommentGroup {
		if g.Lparen.IsValid() {
			return own
		}
		return g.Doc
	}
	for _, spec := range g.Specs {
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			p.importSpec(spec, docOf(spec.Doc))
		case *ast.TypeSpec:
			p.add(p.newDecl(Type, docOf(spec.Doc), spec.Pos(), "type "+p.placed(spec.Pos(), spec.End()), spec), spec.Name)
		case *ast.ValueSpec:
			p.varSpec(spec, docOf(spec.Doc))
		}
	}
}

func (p *cellParser) importSpec(spec *ast.ImportSpec, doc *ast.CommentGroup) {
	d := p.newDecl(Import, doc, spec.Pos(), "import "+p.placed(spec.Pos(), spec.End()))
	d.Path, _ = strconv.Unquote(spec.Path.Value) // the scanner has checked the literal
	if d.Path == "C" {                           // cgo would take a directive for part of the C code above it
		d.head = directives.ReplaceAllString(d.head, "")
	}
	key := AssumedName(d.Path)
	if spec.Name != nil {
		d.Alias, key = spec.Name.Name, spec.Name.Name
	}
	if key == "_" || key == "." {
		key += "~" + d.Path
	}
	d.Keys = []string{key}
	p.add(d)
}

// varSpec records each variable by itself, unless they share one initialiser.
func (p *cellParser) varSpec(spec *ast.ValueSpec, doc *ast.CommentGroup) {
	if len(spec.Values) > 0 && len(spec.Values) != len(spec.Names) {
		d := p.newDecl(Var, doc, spec.Pos(), "var "+p.placed(spec.Pos(), spec.End()), spec)
		d.effects = true
		p.add(d, spec.Names...)
		return
	}
	embeds := doc != nil && slices.ContainsFunc(doc.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:embed") })
	for i, name := range spec.Names {
		d := p.newDecl(Var, doc, name.Pos(), "var "+p.placed(name.Pos(), name.End()))
		d.Embeds = embeds
		if spec.Type != nil {
			d.head += " " + p.placed(spec.Type.Pos(), spec.Type.End())
			p.collectUses(d, spec.Type)
		}
		if len(spec.Values) > 0 {
			value := spec.Values[i]
			d.head += " = " + p.placed(value.Pos(), value.End())
			d.effects = !inert(value)
			p.collectUses(d, value)
		}
		p.add(d, name)
	}
}

// AssumedName returns the name that a package with this import path has by
// convention: yaml for gopkg.in/yaml.v3, rand for math/rand/v2.
func AssumedName(path string) string {
	parts := strings.Split(path, "/")
	name := parts[len(parts)-1]
	if major, ok := strings.CutPrefix(name, "v"); ok && len(parts) > 1 {
		if _, err := strconv.Atoi(major); err == nil {
			name = parts[len(parts)-2]
		}
	}
	name = strings.TrimPrefix(name, "go-")
	if i := strings.IndexAny(name, ".-"); i >= 0 {
		name = name[:i]
	}
	return name
}
