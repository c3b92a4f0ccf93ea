package assist

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// placeholder stands for the word being typed, which may be empty or a keyword.
const placeholder = "_cursor"

// A Candidate is a word that may stand at the cursor.
type Candidate struct {
	Text      string
	Kind      string // "function", "class", "variable", "property", "constant", "module" or "keyword"
	Signature string // its type, if it has one
}

// Candidates returns what may replace code[start:cursor], the word being typed.
// Offsets count bytes. The word matches in either case, exact matches first.
func (a *Assistant) Candidates(ctx context.Context, c Context, code string, cursor int) (found []Candidate, start int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	start = wordStart(code, cursor)
	word := code[start:cursor]
	cell := a.check(ctx, c, code[:start]+placeholder+code[wordEnd(code, cursor):], start)
	defer cell.release()
	id, ok := node[*ast.Ident](cell, 0)
	if !ok || id.Name != placeholder {
		return nil, start // within a string, a comment or a special line
	}

	var all []Candidate
	if sel, ok := node[*ast.SelectorExpr](cell, 1); ok && sel.Sel == id {
		all = cell.describe(cell.members(sel.X))
	} else if fields := cell.describe(cell.literalFields(id)); matches(fields, word) != nil {
		all = fields
	} else {
		all = cell.describe(cell.inScope())
		for name, paths := range a.packages.byName {
			all = append(all, Candidate{name, "module", strings.Join(paths, " or ")})
		}
		for tok := token.BREAK; tok <= token.VAR; tok++ {
			all = append(all, Candidate{Text: tok.String(), Kind: "keyword"})
		}
	}
	return matches(all, word), start
}

// matches returns the candidates that begin with word. Of two with the same
// text it keeps the first, which hides the other.
func matches(all []Candidate, word string) []Candidate {
	var found []Candidate
	for _, c := range all {
		if strings.HasPrefix(strings.ToLower(c.Text), strings.ToLower(word)) {
			found = append(found, c)
		}
	}
	inexact := func(c Candidate) int {
		if strings.HasPrefix(c.Text, word) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(found, func(a, b Candidate) int {
		return cmp.Or(inexact(a)-inexact(b), strings.Compare(a.Text, b.Text))
	})
	return slices.CompactFunc(found, func(a, b Candidate) bool { return a.Text == b.Text })
}

// members returns what may follow x and a dot.
func (c *checked) members(x ast.Expr) []types.Object {
	if id, ok := x.(*ast.Ident); ok {
		if name, ok := c.info.Uses[id].(*types.PkgName); ok {
			members := objects(name.Imported().Scope())
			for _, path := range c.choices[name.Imported().Path()] {
				if other, err := c.importer.Import(path); err == nil {
					members = append(members, objects(other.Scope())...)
				}
			}
			return members
		}
	}
	t := c.info.TypeOf(x)
	if t == nil {
		return nil
	}
	members := fields(t, map[*types.Struct]bool{})
	for method := range methods(t) {
		members = append(members, method.Obj())
	}
	return members
}

// methods yields those that a variable of the type has, which include its address's.
func methods(t types.Type) iter.Seq[*types.Selection] {
	if _, isPointer := t.Underlying().(*types.Pointer); !isPointer && !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	return types.NewMethodSet(t).Methods()
}

// fields returns the fields of a struct or a pointer to one, promoted ones last.
func fields(t types.Type, seen map[*types.Struct]bool) []types.Object {
	s := structOf(t)
	if s == nil || seen[s] {
		return nil
	}
	seen[s] = true
	var own, promoted []types.Object
	for f := range s.Fields() {
		own = append(own, f)
		if f.Embedded() {
			promoted = append(promoted, fields(f.Type(), seen)...)
		}
	}
	return append(own, promoted...)
}

func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if p, ok := t.Underlying().(*types.Pointer); ok {
		t = p.Elem()
	}
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// literalFields returns the fields that are still unset, if id stands where a
// struct literal may name one.
func (c *checked) literalFields(id *ast.Ident) []types.Object {
	lit, ok := node[*ast.CompositeLit](c, 1)
	if pair, isPair := node[*ast.KeyValueExpr](c, 1); isPair && pair.Key == id {
		lit, ok = node[*ast.CompositeLit](c, 2)
	}
	if !ok || lit.Type == id {
		return nil
	}
	s := structOf(c.info.TypeOf(lit))
	if s == nil {
		return nil
	}
	set := map[string]bool{}
	for _, elt := range lit.Elts {
		if pair, ok := elt.(*ast.KeyValueExpr); ok {
			set[types.ExprString(pair.Key)] = true
		} else if elt != id {
			return nil // the literal lists its values in order
		}
	}
	var unset []types.Object
	for f := range s.Fields() {
		if !set[f.Name()] {
			unset = append(unset, f)
		}
	}
	return unset
}

// inScope returns the names that are visible at the cursor, innermost first.
func (c *checked) inScope() []types.Object {
	inner := cmp.Or(c.pkg.Scope().Innermost(c.pos), c.pkg.Scope())
	var visible []types.Object
	for scope := inner; scope != nil; scope = scope.Parent() {
		for _, obj := range objects(scope) {
			if _, seen := inner.LookupParent(obj.Name(), c.pos); seen == obj && obj.Name() != "main" {
				visible = append(visible, obj)
			}
		}
	}
	return visible
}

func objects(scope *types.Scope) []types.Object {
	var all []types.Object
	for _, name := range scope.Names() {
		all = append(all, scope.Lookup(name))
	}
	return all
}

// describe returns those of the objects that the cell may use, as candidates.
func (c *checked) describe(objs []types.Object) []Candidate {
	var found []Candidate
	for _, obj := range objs {
		if name := obj.Name(); name == placeholder || name == "_" || !c.mayUse(obj) {
			continue
		}
		cand := Candidate{Text: obj.Name(), Kind: "variable", Signature: types.TypeString(obj.Type(), c.qualify)}
		switch obj := obj.(type) {
		case *types.Func:
			cand.Kind = "function"
		case *types.Builtin:
			cand.Kind, cand.Signature = "function", ""
		case *types.TypeName:
			cand.Kind, cand.Signature = "class", ""
		case *types.Const:
			cand.Kind = "constant"
		case *types.PkgName:
			cand.Kind, cand.Signature = "module", obj.Imported().Path()
		case *types.Var:
			if obj.IsField() {
				cand.Kind = "property"
			}
		}
		found = append(found, cand)
	}
	return found
}

func (c *checked) mayUse(obj types.Object) bool {
	return obj.Exported() || obj.Pkg() == nil || obj.Pkg() == c.pkg
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// wordStart returns where the word that touches the offset begins.
func wordStart(s string, offset int) int {
	return len(strings.TrimRightFunc(s[:offset], inWord))
}

// wordEnd returns where the word that touches the offset ends.
func wordEnd(s string, offset int) int {
	return len(s) - len(strings.TrimLeftFunc(s[offset:], inWord))
}
