package rubric

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"
)

// typed is a check with all that it needs of the teacher's notebook, as go/types reads it.
// A student's declarations are never read so: a few lines can ask a type checker for any amount of memory.
type typed struct {
	*types.Info
	pkg     *types.Package
	pieces  []*piece // the first is main
	pieceOf map[types.Object]*piece
	blank   []string // the paths of the blank imports
}

// A piece is one of the declarations of a typed check.
type piece struct {
	*decl
	node     ast.Decl
	objects  []types.Object // what it declares
	uses     []*piece
	receiver *piece
	methods  []*piece
}

// at returns where in the piece's text a position lies.
func (p *piece) at(pos token.Pos) int { return int(pos - p.node.Pos()) }

func (l *Lesson) typeCheck(b *book, main *decl) (*typed, *Fault) {
	v := l.view(b, main.cell, nil)
	v.lean = true
	v.add(main)
	v.complete(nil)
	v.lean = false // for the blank imports
	t := &typed{
		Info:    &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}},
		pieceOf: map[types.Object]*piece{},
	}
	source, packages := header, v.packages()
	for _, key := range slices.Sorted(maps.Keys(packages)) {
		name, _, _ := strings.Cut(key, "~")
		if source += fmt.Sprintf("import %s %q\n", name, packages[key]); name == "_" {
			t.blank = append(t.blank, packages[key])
		}
	}
	for _, d := range v.decls {
		if d.fault != nil {
			return nil, d.fault
		}
		source += d.text + "\n"
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, &Fault{Text: err.Error()}
	}
	for i, node := range file.Decls[len(packages):] {
		t.pieces = append(t.pieces, &piece{decl: v.decls[i], node: node})
	}
	var errs []types.Error
	config := types.Config{Importer: l.tools, Error: func(err error) {
		if err, ok := errors.AsType[types.Error](err); ok {
			errs = append(errs, err)
		}
	}}
	t.pkg, _ = config.Check("main", fset, []*ast.File{file}, t.Info)
	t.link()
	return t, t.unresolved(errs)
}

// unresolved returns the fault if a name outside the answers means nothing. All other errors are
// the compiler's to find, as a starter need not compile, or fit a hidden check.
func (t *typed) unresolved(errs []types.Error) *Fault {
	for _, p := range t.pieces {
		for id := range identifiers(p.node) {
			if _, defined := t.Defs[id]; defined || t.Uses[id] != nil || id.Name == "_" || p.answerTo != nil {
				continue
			}
			// The cause is an import, or else lies in this piece.
			for _, err := range errs {
				switch {
				case err.Pos < t.pieces[0].node.Pos() && !err.Soft:
					return &Fault{Text: err.Msg}
				case p.node.Pos() <= err.Pos && err.Pos <= p.node.End():
					return &Fault{Cell: p.cell, Line: p.line + strings.Count(p.text[:p.at(err.Pos)], "\n"), Text: err.Msg}
				}
			}
			return &Fault{Cell: p.cell, Line: p.line + strings.Count(p.text[:p.at(id.Pos())], "\n"), Text: "what declares " + id.Name + " does not compile"}
		}
	}
	return nil
}

// link finds what each piece declares and uses.
func (t *typed) link() {
	for _, p := range t.pieces {
		function, _ := p.node.(*ast.FuncDecl)
		for id := range identifiers(p.node) {
			if obj := t.Defs[id]; obj != nil && (obj.Parent() == t.pkg.Scope() || function != nil && id == function.Name) {
				p.objects, t.pieceOf[obj] = append(p.objects, obj), p
			}
		}
	}
	for _, p := range t.pieces {
		for id := range identifiers(p.node) {
			if used := t.named(t.Uses[id]); used != nil && !slices.Contains(p.uses, used) {
				p.uses = append(p.uses, used)
			}
		}
		if name, _ := p.method(); name != "" && t.pkg.Scope().Lookup(name) != nil {
			if p.receiver = t.declares(t.pkg.Scope().Lookup(name).Type()); p.receiver != nil {
				p.receiver.methods = append(p.receiver.methods, p)
			}
		}
	}
}

func identifiers(code ast.Node) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		for n := range ast.Preorder(code) {
			if id, ok := n.(*ast.Ident); ok && !yield(id) {
				return
			}
		}
	}
}

// named returns the piece that gives an object its name, or nil. For an embedded field, that is the piece of its type.
func (t *typed) named(obj types.Object) *piece {
	switch obj := obj.(type) {
	case *types.Func:
		return t.pieceOf[obj.Origin()]
	case *types.Var:
		if obj.Embedded() {
			return t.pieceOf[t.pkg.Scope().Lookup(obj.Name())]
		}
	}
	return t.pieceOf[obj]
}

// declares returns the piece that defines a type or what it points to, or nil.
func (t *typed) declares(typ types.Type) *piece {
	if pointer, ok := types.Unalias(typ).(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	if named, ok := types.Unalias(typ).(*types.Named); ok {
		return t.pieceOf[named.Origin().Obj()]
	}
	return nil
}

// typesIn calls visit for each of the notebook's types that a value of typ can hold or
// hand over. It looks into one, and at its methods, only if visit returns true.
func (t *typed) typesIn(typ types.Type, visit func(*piece) bool) {
	var parts []types.Type
	switch typ := types.Unalias(typ).(type) {
	case *types.Named:
		parts = slices.Collect(typ.TypeArgs().Types())
		if p := t.declares(typ); p != nil && visit(p) {
			if !p.isSolution { // each side has its own definition of a type that students design
				parts = append(parts, typ.Underlying())
			}
			for method := range typ.Methods() {
				parts = append(parts, method.Type())
			}
		}
	case *types.Map:
		parts = []types.Type{typ.Key(), typ.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{typ.Elem()}
	case *types.Struct:
		for field := range typ.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(typ.Params().Variables()), slices.Collect(typ.Results().Variables())) {
			parts = append(parts, v.Type())
		}
	case *types.Interface:
		for method := range typ.Methods() {
			parts = append(parts, method.Type())
		}
	}
	for _, part := range parts {
		t.typesIn(part, visit)
	}
}

// typesOf is typesIn for what a piece declares, and for its receiver. It visits each type once.
func (t *typed) typesOf(p *piece, visit func(*piece) bool) {
	seen := map[*piece]bool{}
	once := func(p *piece) bool {
		first := !seen[p]
		seen[p] = true
		return first && visit(p)
	}
	objects := p.objects
	if p.receiver != nil {
		objects = slices.Concat(objects, p.receiver.objects)
	}
	for _, obj := range objects {
		t.typesIn(obj.Type(), once)
	}
}

// throughInterface reports whether a method can be called through an interface that the
// teacher's code has, or that a package of its imports declares.
func (t *typed) throughInterface(method *piece) bool {
	_, name := method.method()
	has := func(typ types.Type) bool {
		face, ok := typ.Underlying().(*types.Interface)
		return ok && slices.ContainsFunc(slices.Collect(face.Methods()), func(m *types.Func) bool { return m.Name() == name })
	}
	for _, value := range t.Types {
		if value.Type != nil && has(value.Type) {
			return true
		}
	}
	return name == "Error" || slices.ContainsFunc(t.pkg.Imports(), func(pkg *types.Package) bool {
		return slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool { return has(pkg.Scope().Lookup(name).Type()) })
	})
}
