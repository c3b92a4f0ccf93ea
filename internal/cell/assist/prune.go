package assist

import (
	"go/ast"
	"go/token"
	"slices"
)

// prune cuts the files of a package down to its outline, without imports.
func prune(files []*ast.File, isPublic func(name string) bool) {
	p := pruner{isPublic, map[string]bool{}, map[ast.Node]bool{}}
	for _, f := range files {
		f.Comments = nil // the printer then takes only those that hang on a node
		ast.Inspect(f, p.hollow)
	}
	for before := -1; before != len(p.kept); {
		before = len(p.kept)
		for _, f := range files {
			for _, decl := range f.Decls {
				p.consider(decl)
			}
		}
	}
	for _, f := range files {
		f.Decls = slices.DeleteFunc(f.Decls, func(decl ast.Decl) bool {
			if gen, ok := decl.(*ast.GenDecl); ok {
				p.dropSpecs(gen)
				return len(gen.Specs) == 0
			}
			return !p.kept[decl]
		})
	}
}

type pruner struct {
	isPublic  func(name string) bool
	mentioned map[string]bool // by what is kept
	kept      map[ast.Node]bool
}

func (p pruner) public(id *ast.Ident) bool { return p.isPublic(id.Name) }

func (p pruner) needs(id *ast.Ident) bool { return p.public(id) || p.mentioned[id.Name] }

// hollow takes from a node what no other package can see: bodies, values, and private fields and comments.
func (p pruner) hollow(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Body = nil; !p.public(n.Name) {
			n.Doc = nil
		}
	case *ast.FuncLit:
		n.Body = &ast.BlockStmt{Lbrace: n.Body.Lbrace, Rbrace: n.Body.Lbrace}
	case *ast.StructType:
		n.Fields.List = slices.DeleteFunc(n.Fields.List, func(f *ast.Field) bool {
			f.Tag = nil
			return f.Names != nil && !slices.ContainsFunc(f.Names, p.public)
		})
	case *ast.Field:
		if !slices.ContainsFunc(n.Names, p.public) && (n.Names != nil || !p.public(typeName(n.Type))) {
			n.Doc, n.Comment = nil, nil
		}
	case *ast.GenDecl:
		if !slices.ContainsFunc(n.Specs, func(spec ast.Spec) bool { return slices.ContainsFunc(specNames(spec), p.public) }) {
			n.Doc = nil
		}
		for _, spec := range n.Specs {
			if n.Tok == token.VAR {
				forgetValues(spec.(*ast.ValueSpec))
			}
		}
	case *ast.ValueSpec:
		if !slices.ContainsFunc(n.Names, p.public) {
			n.Doc, n.Comment = nil, nil
		}
	case *ast.TypeSpec:
		if !p.public(n.Name) {
			n.Doc, n.Comment = nil, nil
		}
	case *ast.Comment:
		if isDirective := (&ast.CommentGroup{List: []*ast.Comment{n}}).Text() == ""; isDirective {
			n.Text = "//" // a gap would part the doc comment from its declaration
		}
	}
	return true
}

// standIns are literals that say nothing but their kind.
var standIns = map[token.Token]string{token.INT: "1", token.FLOAT: "1.0", token.IMAG: "1i", token.CHAR: "'a'", token.STRING: `""`}

// forgetValues leaves of variables' initialisers only what gives them their types.
func forgetValues(spec *ast.ValueSpec) {
	if spec.Type != nil {
		spec.Values = nil
	}
	for _, value := range spec.Values {
		ast.Inspect(value, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.BasicLit:
				n.Value = standIns[n.Kind]
			case *ast.CompositeLit:
				n.Elts, n.Rbrace = nil, n.Lbrace
			case *ast.ArrayType:
				return false // its length is part of the type
			}
			return true
		})
	}
}

// consider keeps those parts of a declaration that are needed by now.
func (p pruner) consider(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if p.needs(decl.Name) && (decl.Recv.NumFields() == 0 || p.needs(typeName(decl.Recv.List[0].Type))) {
			p.keep(decl)
		}
	case *ast.GenDecl:
		repeated := false // by a constant below, which is kept
		for _, spec := range slices.Backward(decl.Specs) {
			if repeated || slices.ContainsFunc(specNames(spec), p.needs) {
				p.keep(spec)
				repeated = decl.Tok == token.CONST && spec.(*ast.ValueSpec).Values == nil
			}
		}
	}
}

// dropSpecs removes those that are not kept. Above a constant that is, a blank one stays for iota to count.
func (p pruner) dropSpecs(decl *ast.GenDecl) {
	counted := false
	for i, spec := range slices.Backward(decl.Specs) {
		switch {
		case p.kept[spec]:
			counted = decl.Tok == token.CONST
		case counted:
			decl.Specs[i] = &ast.ValueSpec{
				Names:  []*ast.Ident{{NamePos: spec.Pos(), Name: "_"}},
				Values: []ast.Expr{&ast.BasicLit{ValuePos: spec.Pos(), Kind: token.INT, Value: "0"}},
			}
		default:
			decl.Specs = slices.Delete(decl.Specs, i, i+1)
		}
	}
}

func (p pruner) keep(n ast.Node) {
	if p.kept[n] {
		return
	}
	p.kept[n] = true
	ast.PreorderStack(n, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && id.Name != "_" && !namesParameter(id, stack) {
			p.mentioned[id.Name] = true
		}
		return true
	})
}

// namesParameter reports whether a name, below the given nodes, declares a parameter, a result or a receiver.
func namesParameter(id *ast.Ident, above []ast.Node) bool {
	field, ok := above[len(above)-1].(*ast.Field)
	if !ok || field.Type == id {
		return false
	}
	_, isMethod := above[len(above)-3].(*ast.InterfaceType)
	return !isMethod
}

func specNames(spec ast.Spec) []*ast.Ident {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		return spec.Names
	case *ast.TypeSpec:
		return []*ast.Ident{spec.Name}
	}
	return nil
}

// typeName returns the T of a receiver or an embedded field such as *T[K] or p.T.
func typeName(t ast.Expr) *ast.Ident {
	for n := range ast.Preorder(t) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			return n.Sel
		case *ast.Ident:
			return n
		}
	}
	return ast.NewIdent("_")
}
