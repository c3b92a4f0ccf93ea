package rubric

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// A writer writes out the teacher's side of a check, with each name marked as whose it is.
type writer struct {
	*separator
	*teachersSide
	written map[copyOf]bool

	// converts has a number in an answer's variable taken as the starter's type. It is
	// for a check that students could not try: their 90 stands for a starter's 0.0.
	converts bool
}

// A copyOf a piece is written for each mark that it is named with.
type copyOf struct {
	*piece
	mark string
}

func (s *separator) write(converts bool) *teachersSide {
	w := &writer{separator: s, written: map[copyOf]bool{}, converts: converts}
	w.teachersSide = &teachersSide{parts: map[string]part{}, places: map[string]*decl{}, methods: map[string]bool{}, messages: map[string]bool{}}
	w.entry = "check" + s.pieces[0].id() + checksMark
	w.take(s.pieces[0], checksMark)
	for _, p := range s.pieces {
		if s.shared[p] { // which the check may use without naming it
			w.take(p, studentsMark)
		}
	}
	for size := 0; size < len(w.written); {
		size = len(w.written)
		for _, p := range s.pieces {
			if p.isInit() && w.setsUpAVariable(p) {
				w.take(p, teachersMark)
			}
		}
	}
	for _, path := range s.blank {
		w.parts["import _"+teachersMark+path] = part{teacher: true, effects: true, path: path, text: fmt.Sprintf("import _ %q", path)}
	}
	return w.teachersSide
}

// setsUpAVariable reports whether start-up code may use a variable that has been written out for the teacher's side.
func (w *writer) setsUpAVariable(init *piece) bool {
	reached := w.book.reach(init.decl, w.check.Cell, nil)
	return slices.ContainsFunc(w.pieces, func(p *piece) bool {
		return p.kind == declarations.Var && w.written[copyOf{p, teachersMark}] && slices.Contains(reached, p.decl)
	})
}

// take writes a piece with a mark, or asks the student for it.
func (w *writer) take(p *piece, mark string) {
	if w.written[copyOf{p, mark}] {
		return
	}
	w.written[copyOf{p, mark}] = true
	if mark == studentsMark {
		w.want(p)
		return
	}
	lacked := !w.lesson.given.has(p.decl)
	if p == w.pieces[0] {
		given := w.lesson.given.cells[p.cell].main
		lacked = given == nil || !sameCode(p.decl, given)
	}
	w.secret, w.partHidden = w.secret || lacked, w.partHidden || lacked && !p.isSolution

	id := "t" + p.id()
	text := lineDirective(id) + edited(p.text, w.edits(p, p.node, mark))
	w.places[id] = p.decl
	for _, key := range p.keys {
		switch receiver, method := p.method(); {
		case p == w.pieces[0]:
			key = w.entry
		case p.receiver != nil:
			key = receiver + w.markOf(p.receiver, mark == checksMark) + "." + method + w.methodMark(p, mark == checksMark)
		default:
			key = partKey(p.decl, key+mark)
		}
		w.parts[key] = part{text: text, teacher: true, effects: w.book.runsAtStart(p.decl)}
	}
	for _, method := range p.methods {
		w.take(method, mark)
	}
}

// want notes that the student's side must have a piece.
func (w *writer) want(p *piece) {
	w.wanted = append(w.wanted, p.keys...)
	w.usesAnswer = w.usesAnswer || w.isAnswer(p) && p.answerTo == w.check.exercise
	if _, method := p.method(); method != "" {
		w.methods[method] = true
	}
	for _, method := range p.methods {
		switch _, name := method.method(); {
		case !w.throughInterface(method):
		case w.isAnswer(method):
			w.take(method, studentsMark)
		case w.isGiven(method):
			w.methods[name], w.dynamic = true, append(w.dynamic, method.keys[0])
		}
	}
	if p.kind == declarations.Type && p.answerTo == nil {
		w.pin(p)
	}
}

// pin writes code that compiles only if the student's version of one of the lesson's types has all that the teacher's version has.
func (w *writer) pin(p *piece) {
	spec := p.node.(*ast.GenDecl).Specs[0].(*ast.TypeSpec)
	if spec.TypeParams != nil {
		return
	}
	spell := func(typ ast.Expr) string {
		text := edited(p.text[:p.at(typ.End())], w.edits(p, typ, checksMark))
		return text[p.at(typ.Pos()):]
	}
	var demands []string
	if fields, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range fields.Fields.List {
			for _, name := range field.Names {
				if name.Name != "_" {
					demands = append(demands, fmt.Sprintf("var _ *%s = &x%s.%s", spell(field.Type), reserved, name.Name))
				}
			}
		}
	} else {
		demands = []string{fmt.Sprintf("_ = (*%s)(x%s)", spell(spec.Type), reserved)}
	}
	name := p.keys[0] + studentsMark
	text := fmt.Sprintf("%sfunc _(x%s *%s) { %s }", lineDirective("t"+p.id()), reserved, name, strings.Join(demands, "; "))
	w.parts["pin "+name], w.places["t"+p.id()] = part{text: text, teacher: true}, p.decl
}

// methodMark returns what follows a method's name. Only one that the teacher adds to a type
// of the student's has a mark, as the others may have to satisfy an interface.
func (w *writer) methodMark(p *piece, fromHelper bool) string {
	if mark := w.markOf(p, fromHelper); mark != studentsMark && w.markOf(p.receiver, fromHelper) == studentsMark {
		return mark
	}
	return ""
}

// edits returns the changes to some code of a piece that is written with a mark, and takes what it names.
func (w *writer) edits(p *piece, code ast.Node, mark string) (edits []edit) {
	fromHelper, targets := mark == checksMark, assigned(code)
	ast.PreorderStack(code, nil, func(n ast.Node, stack []ast.Node) bool {
		if literal, ok := n.(*ast.CompositeLit); ok {
			edits = append(edits, w.keys(p, literal, fromHelper)...)
		}
		if call, ok := n.(*ast.CallExpr); ok {
			w.noteMessage(call)
		}
		id, ok := n.(*ast.Ident)
		if !ok {
			return true
		}
		var selector *ast.SelectorExpr
		if len(stack) > 0 {
			selector, _ = stack[len(stack)-1].(*ast.SelectorExpr)
		}
		spelling := w.spell(id, selector, p, mark)
		if v, ok := w.Uses[id].(*types.Var); ok && w.converts && fromHelper && w.pieceOf[v] != nil && w.isAnswer(w.pieceOf[v]) && isNumber(v.Type()) && !slices.Contains(targets, id) {
			spelling = fmt.Sprintf("%s[%s](%s)", convert, types.Unalias(v.Type()), spelling)
		}
		edits = append(edits, edit{p.at(id.Pos()), p.at(id.End()), spelling})
		return true
	})
	return edits
}

// noteMessage keeps the text of a call such as errors.New("text"). Any other string may be a hidden case.
func (w *writer) noteMessage(call *ast.CallExpr) {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) != 1 {
		return
	}
	function, _ := w.Uses[selector.Sel].(*types.Func)
	literal, isLiteral := call.Args[0].(*ast.BasicLit)
	if isLiteral && function != nil && (function.FullName() == "errors.New" || function.FullName() == "fmt.Errorf") {
		text, _ := strconv.Unquote(literal.Value) // the parser has checked it
		w.messages[text] = true
	}
}

// keys names the fields in a literal of a shared struct, to which the student may have added some.
func (w *writer) keys(p *piece, literal *ast.CompositeLit, fromHelper bool) (edits []edit) {
	t := w.declares(w.TypeOf(literal))
	if t == nil || w.markOf(t, fromHelper) != studentsMark || w.isAnswer(t) {
		return nil
	}
	fields, _ := t.objects[0].Type().Underlying().(*types.Struct)
	for i, element := range literal.Elts {
		if _, keyed := element.(*ast.KeyValueExpr); !keyed && fields != nil && i < fields.NumFields() {
			edits = append(edits, edit{p.at(element.Pos()), p.at(element.Pos()), fields.Field(i).Name() + ": "})
		}
	}
	return edits
}

// spell returns an identifier of a piece as the program has it. Selector is its parent, or nil.
func (w *writer) spell(id *ast.Ident, selector *ast.SelectorExpr, in *piece, mark string) string {
	obj, fromHelper := w.Uses[id], mark == checksMark
	if obj == nil {
		obj = w.Defs[id]
	}
	switch named := w.named(obj); {
	case obj == nil:
	case named == w.pieces[0]:
		return w.entry
	case named != nil && named.isInit():
		return "init"
	case named != nil && named.receiver != nil:
		if w.markOf(named.receiver, fromHelper) == studentsMark {
			w.take(named, w.markOf(named, fromHelper))
		}
		return id.Name + w.methodMark(named, fromHelper)
	case named == in && w.Uses[id] == nil:
		return id.Name + mark
	case named != nil:
		w.take(named, w.markOf(named, fromHelper))
		return id.Name + w.markOf(named, fromHelper)
	default:
		return w.spellImported(id, obj, selector)
	}
	return id.Name
}

// spellImported is spell for what the notebook does not declare at its top level.
func (w *writer) spellImported(id *ast.Ident, obj types.Object, selector *ast.SelectorExpr) string {
	if name, ok := obj.(*types.PkgName); ok {
		if countsCores(name.Imported().Path(), selector.Sel.Name) {
			return machine
		}
		return w.importAs(id.Name, name.Imported().Path())
	}
	if pkg := obj.Pkg(); pkg != nil && pkg != w.pkg && obj.Parent() == pkg.Scope() && (selector == nil || selector.Sel != id) { // a dot import's
		return w.importAs(pkg.Name(), pkg.Path()) + "." + id.Name
	}
	if method, ok := obj.(*types.Func); ok && method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type()) {
		w.methods[id.Name] = true
	}
	return id.Name
}

func (w *writer) importAs(name, path string) string {
	name += teachersMark
	w.parts["import "+name] = part{teacher: true, path: path, text: fmt.Sprintf("import %s %q", name, path)}
	if w.lesson.tools.Withholds(path) {
		w.secret, w.partHidden = true, true
	}
	return name
}
