package rubric

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
)

// A view gathers what some code needs of a notebook, as Run All has it at one cell.
// A name that Run All lacks there comes from the rest of the notebook, and else from
// the student edition. What the code cannot notice is left out, so that it costs nothing.
type view struct {
	*book
	lesson *Lesson
	cell   int
	given  *view // the student edition; nil if the book is one of the teacher's

	// lean leaves out the start-up code and the methods that the code does not plainly
	// use. It is for when one of those is at fault.
	lean bool

	decls   []*decl
	taken   map[*decl]bool
	found   map[string]bool     // the names that are declared
	unbound map[string][]string // the others, with what is selected from them
}

func (l *Lesson) view(b *book, cell int, given *view) *view {
	return &view{book: b, lesson: l, cell: cell, given: given, taken: map[*decl]bool{}, found: map[string]bool{}, unbound: map[string][]string{}}
}

// remembered returns the version that Run All has, or nil. The view's own cell counts in any case.
func (v *view) remembered(versions []*decl) *decl {
	for _, d := range slices.Backward(upTo(versions, v.cell)) {
		if d.forgotten != 0 && d.forgotten <= v.cell {
			return nil
		}
		if d.cell == v.cell || v.compiles(d.cell) {
			return d
		}
	}
	return nil
}

// maxCompiled is the most cells of one notebook that are compiled to learn whether Run All remembers them. Few cells need that.
const maxCompiled = 40

// compiles reports whether a cell compiles, so that Run All remembers it. It reports true if the sandbox's compiler cannot tell.
func (v *view) compiles(cell int) bool {
	if known, ok := v.compiled[cell]; ok {
		return known
	}
	c := v.cells[cell]
	if v.compiled[cell] = !c.broken; c.broken || len(v.compiled) > maxCompiled {
		return !c.broken
	}
	at := v.lesson.view(v.book, cell, v.given)
	at.lean = true
	for _, d := range append(slices.Clone(c.decls), c.main) {
		if d != nil && d.kind != declarations.Import && (d == c.main || nearest(v.byKey[d.keys[0]], cell) == d) {
			at.add(d)
		}
	}
	at.addMethods(nil)
	u := at.unit()
	v.compiled[cell] = u.Fault != nil && u.Fault.Limit || u.Fault == nil && v.lesson.tools.Compiles(Program{u})
	return v.compiled[cell]
}

// find returns the declaration that a name means, or nil.
func (v *view) find(n name) *decl {
	versions := v.byKey[n.text]
	switch {
	case versions == nil && v.given != nil && (!n.isKey || !v.fields[n.text]):
		return v.given.find(n)
	case versions == nil:
		return nil
	case n.isKey || isPredeclared(n.text) || n.selected != "" && v.isPackage(n): // it may mean something else
		return v.remembered(versions)
	case len(upTo(versions, v.cell)) > 1:
		return cmp.Or(v.remembered(versions), nearest(versions, v.cell))
	}
	return nearest(versions, v.cell)
}

func (v *view) isPackage(n name) bool {
	return len(upTo(v.imports[n.text], v.cell)) > 0 || v.choices(n.text, n.selected) != nil
}

// choices returns, best first, the packages that a cell could get for a name without an import.
func (v *view) choices(name string, symbols ...string) []string {
	return slices.Collect(cell.Choices(v.lesson.tools.Catalog(), name, symbols))
}

// add takes a declaration, which may be nil, and those that it names.
func (v *view) add(d *decl) {
	if d == nil || v.taken[d] {
		return
	}
	v.taken[d], v.decls = true, append(v.decls, d)
	for _, key := range d.keys {
		v.found[key] = true
	}
	for _, n := range d.names {
		if v.found[n.text] {
			continue
		}
		if used := v.find(n); used != nil {
			v.add(used)
		} else if !isPredeclared(n.text) && !n.isKey {
			v.unbound[n.text] = append(v.unbound[n.text], n.selected)
		}
	}
}

// complete adds what the code needs without naming it: methods, and start-up code.
// Another side's code, with the given words, may call methods too.
func (v *view) complete(words map[string]bool) {
	for size := -1; size < len(v.decls); {
		size = len(v.decls)
		v.addMethods(words)
		v.addStartUp()
	}
}

func (v *view) addMethods(words map[string]bool) {
	for size := -1; size < len(v.decls); {
		size = len(v.decls)
		for _, t := range v.decls[:size] {
			keys := v.methods[t.keys[0]]
			if v.given != nil && t.kind == declarations.Type {
				keys = slices.Concat(keys, v.given.methods[t.keys[0]])
			}
			for _, key := range keys {
				if !v.found[key] {
					v.add(v.findMethod(key, t, words))
				}
			}
		}
	}
}

func (v *view) findMethod(key string, receiver *decl, words map[string]bool) *decl {
	_, method, _ := strings.Cut(key, ".")
	switch {
	case words[method] || slices.ContainsFunc(v.decls, func(d *decl) bool { return d.words[method] }):
		return v.find(name{text: key})
	case !token.IsExported(method): // nothing can call it
		return nil
	case v.byKey[key] == nil && slices.Contains(v.given.byKey[receiver.keys[0]], receiver):
		return v.given.find(name{text: key})
	}
	d := v.remembered(v.byKey[key])
	if d != nil && v.lean && d.cell == v.cell && (v.given == nil || !v.given.has(d)) && !v.compiles(d.cell) {
		return nil
	}
	return d
}

// addStartUp adds the init functions and the variables whose initialisers run code.
func (v *view) addStartUp() {
	if !v.hasState() {
		return
	}
	for _, d := range upTo(v.startUp, v.cell) {
		if v.taken[d] || v.lean && (!d.isInit() || !v.touches(v.book, d)) {
			continue
		}
		if !slices.ContainsFunc(d.keys, func(key string) bool { return v.remembered(v.byKey[key]) != d }) {
			v.add(d)
		}
	}
	if v.given == nil {
		return
	}
	for _, d := range upTo(v.given.startUp, v.given.cell) { // for the variables that the hand-in lacks
		if d.isInit() && !v.found[d.keys[0]] && v.given.remembered(v.given.byKey[d.keys[0]]) == d && v.touches(v.given.book, d) {
			v.add(d)
		}
	}
}

// hasState reports whether the code has a variable. If not, it cannot tell what ran before it.
func (v *view) hasState() bool {
	return slices.ContainsFunc(v.decls, func(d *decl) bool { return d.kind == declarations.Var })
}

// touches reports whether start-up code may use a variable that the view has taken from the same book.
func (v *view) touches(b *book, d *decl) bool {
	at := v.cell
	if b != v.book {
		at = v.given.cell
	}
	return slices.ContainsFunc(b.reach(d, at, nil), func(used *decl) bool { return used.kind == declarations.Var && v.taken[used] })
}

// packages returns the import paths of the packages that the code uses, by name. For a dot
// import or a blank one, the key includes the path, as there may be several.
func (v *view) packages() map[string]string {
	paths := map[string]string{}
	for name, symbols := range v.unbound {
		if symbols = distinct(symbols); len(symbols) > 0 {
			paths[name] = v.imported(name, symbols)
		}
	}
	for _, from := range []*view{v, v.given} {
		if from == nil {
			continue
		}
		for key, versions := range from.imports {
			path := versions[0].path
			exports := func(name string) bool { return slices.Contains(v.choices(declarations.AssumedName(path), name), path) }
			if strings.HasPrefix(key, ".~") && slices.ContainsFunc(slices.Collect(maps.Keys(v.unbound)), exports) ||
				strings.HasPrefix(key, "_~") && !v.lean && versions[0].cell <= from.cell && v.lesson.mayImport(path) {
				paths[key] = path
			}
		}
	}
	maps.DeleteFunc(paths, func(_, path string) bool { return path == "" })
	return paths
}

func distinct(symbols []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(symbols))), func(symbol string) bool { return symbol == "" })
}

// imported returns the package that a name means, or "".
func (v *view) imported(name string, symbols []string) string {
	choices, above := v.choices(name, symbols...), upTo(v.imports[name], v.cell)
	if len(above) == 1 && (choices == nil || choices[0] == above[0].path) { // whether its cell compiles or not
		return above[0].path
	}
	if d := v.remembered(above); d != nil {
		return d.path
	}
	if v.given != nil {
		if d := nearest(v.given.imports[name], v.given.cell); d != nil && (choices == nil || slices.Contains(choices, d.path)) {
			return d.path
		}
	}
	if len(choices) > 1 { // a cell's program has all the declarations, and the choice must suit them too
		if narrowed := v.choices(name, v.selectedFrom(name)...); narrowed != nil && slices.Contains(choices, narrowed[0]) {
			return narrowed[0]
		}
	}
	if choices != nil {
		return choices[0]
	}
	if d := nearest(v.imports[name], v.cell); d != nil {
		return d.path
	}
	return cell.Resolve(v.lesson.tools.Catalog(), name, nil)
}

// selectedFrom returns what the declarations down to the view's cell select from a name.
func (v *view) selectedFrom(base string) (symbols []string) {
	for _, c := range v.cells[:v.cell+1] {
		for _, d := range c.decls {
			for _, n := range d.names {
				if n.text == base && nearest(v.byKey[d.keys[0]], v.cell) == d {
					symbols = append(symbols, n.selected)
				}
			}
		}
	}
	return distinct(symbols)
}
