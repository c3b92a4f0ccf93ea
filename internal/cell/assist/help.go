package assist

import (
	"context"
	"fmt"
	"go/ast"
	"go/doc/comment"
	"go/parser"
	"go/printer"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// Help returns the declaration and the doc comment of the name at the cursor,
// or else of the call or literal that the cursor is in. It returns "" if there
// is nothing to tell. The cursor counts bytes.
func (a *Assistant) Help(ctx context.Context, c Context, code string, cursor int) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	cell := a.check(ctx, c, code, cursor)
	defer cell.release()
	obj := cell.subject()
	if id, ok := node[*ast.Ident](cell, 0); ok && cell.info.ObjectOf(id) == nil {
		// A package is imported automatically only where a dot follows its name.
		if help := a.packageHelp(c, a.packages.resolve(ctx, c, id.Name)); help != "" {
			return help
		}
	}
	if obj != nil && obj.Parent() == types.Universe {
		return a.builtinHelp(ctx, c, obj.Name())
	}
	switch obj := obj.(type) {
	case nil:
		return ""
	case *types.PkgName:
		return a.packageHelp(c, obj.Imported().Path())
	case *types.TypeName:
		return paragraphs(cell.typeHeading(obj), a.wrap(cell.doc(obj)), cell.memberList(obj.Type()))
	case *types.Const:
		return paragraphs(fmt.Sprintf("%s = %v", types.ObjectString(obj, cell.qualify), obj.Val()), a.wrap(cell.doc(obj)))
	default:
		return paragraphs(types.ObjectString(obj, cell.qualify), a.wrap(cell.doc(obj)))
	}
}

// subject returns the object that the reader is asking about, or nil.
func (c *checked) subject() types.Object {
	for _, n := range c.path {
		var name ast.Expr
		switch n := n.(type) {
		case *ast.Ident:
			name = n
		case *ast.CallExpr:
			name = n.Fun
		case *ast.CompositeLit:
			name = n.Type
		case *ast.BlockStmt:
			return nil
		}
		if sel, ok := name.(*ast.SelectorExpr); ok {
			name = sel.Sel
		}
		if id, ok := name.(*ast.Ident); ok && c.info.ObjectOf(id) != nil {
			return c.info.ObjectOf(id)
		}
	}
	return nil
}

func (c *checked) typeHeading(obj *types.TypeName) string {
	if _, ok := obj.Type().Underlying().(*types.Struct); ok {
		return "type " + types.TypeString(obj.Type(), c.qualify) + " struct"
	}
	return types.ObjectString(obj, c.qualify)
}

// memberList lists the fields, with their comments, and the methods of a type.
func (c *checked) memberList(t types.Type) string {
	var b strings.Builder
	for _, f := range fields(t, map[*types.Struct]bool{}) {
		if !c.mayUse(f) {
			continue
		}
		fmt.Fprintf(&b, "    %s %s", f.Name(), types.TypeString(f.Type(), c.qualify))
		if doc := c.doc(f); doc != "" {
			fmt.Fprintf(&b, " // %s", strings.Join(strings.Fields(doc), " "))
		}
		b.WriteByte('\n')
	}
	if !types.IsInterface(t) {
		for m := range methods(t) {
			if c.mayUse(m.Obj()) {
				signature := strings.TrimPrefix(types.TypeString(m.Type(), c.qualify), "func")
				fmt.Fprintf(&b, "    func %s%s\n", m.Obj().Name(), signature)
			}
		}
	}
	return b.String()
}

// doc returns the comment on an object's declaration.
func (c *checked) doc(obj types.Object) string {
	file := c.fset.File(obj.Pos())
	if file == nil {
		return ""
	}
	var syntax *ast.File
	if i := slices.IndexFunc(c.files, func(f *ast.File) bool { return int(f.FileStart) == file.Base() }); i >= 0 {
		syntax = c.files[i]
	} else if syntax = parseFile(c.source, token.NewFileSet(), file.Name(), parseMode); syntax == nil {
		return ""
	}
	for _, n := range enclosing(syntax, syntax.FileStart+token.Pos(file.Offset(obj.Pos()))) {
		var text string
		switch n := n.(type) {
		case *ast.Field:
			return n.Doc.Text() + n.Comment.Text()
		case *ast.FuncDecl:
			return n.Doc.Text()
		case *ast.GenDecl:
			return n.Doc.Text()
		case *ast.BlockStmt:
			return ""
		case *ast.ValueSpec:
			text = n.Doc.Text() + n.Comment.Text()
		case *ast.TypeSpec:
			text = n.Doc.Text() + n.Comment.Text()
		}
		if text != "" {
			return text
		}
	}
	return ""
}

func (a *Assistant) packageHelp(c Context, path string) string {
	p := a.packages.byPath[path]
	if p == nil {
		return ""
	}
	heading := fmt.Sprintf("package %s // import %q", p.Name, path)
	for _, name := range p.Files {
		f := parseFile(c.Source, token.NewFileSet(), name, parser.PackageClauseOnly|parser.ParseComments)
		if f != nil && f.Doc != nil {
			return paragraphs(heading, a.wrap(f.Doc.Text()))
		}
	}
	return heading
}

// builtinHelp reads package builtin, which exists only to document such names.
func (a *Assistant) builtinHelp(ctx context.Context, c Context, name string) string {
	found, err := c.Source.Find(ctx, "builtin")
	if err != nil || len(found) == 0 || len(found[len(found)-1].Files) == 0 {
		return ""
	}
	fset := token.NewFileSet()
	f := parseFile(c.Source, fset, found[len(found)-1].Files[0], parseMode)
	if f == nil {
		return ""
	}
	for _, decl := range f.Decls {
		if !slices.ContainsFunc(declarations.Names(decl), func(id *ast.Ident) bool { return id.Name == name }) {
			continue
		}
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			var heading strings.Builder
			_ = printer.Fprint(&heading, fset, &ast.FuncDecl{Name: decl.Name, Type: decl.Type})
			return paragraphs(heading.String(), a.wrap(decl.Doc.Text()))
		case *ast.GenDecl:
			return paragraphs(decl.Tok.String()+" "+name, a.wrap(decl.Doc.Text()))
		}
	}
	return ""
}

// wrap sets a doc comment as "go doc" does.
func (a *Assistant) wrap(doc string) string {
	var p comment.Printer
	if a.Unwrapped {
		p.TextWidth = -1
	}
	return string(p.Text(new(comment.Parser).Parse(doc)))
}

func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimRight(text, "\n"); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}
