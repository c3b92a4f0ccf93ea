package rubric

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/notebook"
)

// A book is the code of a notebook.
type book struct {
	cells   []codeCell         // by number, so the first is empty
	byKey   map[string][]*decl // the versions of each name, from the top
	imports map[string][]*decl
	methods map[string][]string // the keys of each type's
	fields  map[string]bool     // the names of all struct fields
	startUp []*decl

	compiled map[int]bool // by cell, as far as the compiler has been asked
}

type codeCell struct {
	decls  []*decl
	main   *decl // nil if it has none, or is broken
	broken bool  // it has a syntax error

	statements []statement // of main, once they have been asked for
}

func readBook(nb *notebook.Notebook) *book {
	b := &book{
		cells: make([]codeCell, 1+len(nb.Cells)), byKey: map[string][]*decl{}, imports: map[string][]*decl{},
		methods: map[string][]string{}, fields: map[string]bool{}, compiled: map[int]bool{},
	}
	for i, c := range nb.Cells {
		if c.Type == notebook.Code {
			b.addCell(i+1, c.Source)
		}
	}
	for _, c := range b.cells {
		b.startUp = append(b.startUp, slices.DeleteFunc(slices.Clone(c.decls), func(d *decl) bool { return !b.runsAtStart(d) })...)
	}
	return b
}

func (b *book) addCell(number int, source string) {
	parts, dialectErr := dialect.Parse(source)
	for _, command := range parts.Commands {
		b.forget(number, command)
	}
	c := &b.cells[number]
	// No arguments reach a check, and package flag would make every program larger.
	code, err := declarations.Parse(number, strings.Replace(parts.Go, "{ flag.Parse();", "{", 1))
	if c.broken = dialectErr != nil || err != nil; !c.broken && code.Main != nil {
		if main := newDecl(code.Main, 0); main.fault == nil && main.file.Decls[0].(*ast.FuncDecl).Body != nil {
			c.main = main
		}
	}
	c.decls = readDecls(number, source)
	for _, d := range c.decls {
		b.add(d)
	}
}

// forget carries out %rm and %reset.
func (b *book) forget(number int, command dialect.Command) {
	var keys []string
	switch {
	case command.Name == "%rm" || command.Name == "%remove":
		keys = command.Args
	case command.Name == "%reset" && command.Args == nil:
		keys = slices.Concat(slices.Collect(maps.Keys(b.byKey)), slices.Collect(maps.Keys(b.imports)))
	}
	for _, key := range keys {
		for _, d := range slices.Concat(b.byKey[key], b.imports[key]) {
			if d.forgotten == 0 {
				d.forgotten = number
			}
		}
	}
}

func (b *book) add(d *decl) {
	if d.kind == declarations.Import {
		b.imports[d.keys[0]] = append(b.imports[d.keys[0]], d)
		return
	}
	if receiver, _ := d.method(); receiver != "" && b.byKey[d.keys[0]] == nil {
		b.methods[receiver] = append(b.methods[receiver], d.keys[0])
	}
	for _, key := range d.keys {
		b.byKey[key] = append(b.byKey[key], d)
	}
	if d.fault != nil {
		return
	}
	for n := range ast.Preorder(d.file) {
		if t, ok := n.(*ast.StructType); ok {
			for _, field := range t.Fields.List {
				for _, id := range field.Names {
					b.fields[id.Name] = true
				}
			}
		}
	}
}

// runsAtStart reports whether declaring d can call a function. What looks like a
// conversion is a call if the notebook has declared that name.
func (b *book) runsAtStart(d *decl) bool {
	return d.effects || d.kind == declarations.Var && slices.ContainsFunc(d.names, func(n name) bool {
		return isPredeclared(n.text) && b.byKey[n.text] != nil && !slices.Contains(d.keys, n.text)
	})
}

func isPredeclared(name string) bool { return types.Universe.Lookup(name) != nil }

// has reports whether the book has a declaration with the same code.
func (b *book) has(d *decl) bool {
	same := func(own *decl) bool { return sameCode(d, own) }
	return slices.ContainsFunc(b.byKey[d.keys[0]], same) || d.isInit() && slices.ContainsFunc(b.startUp, same)
}

// reach returns a declaration and all that it may use, going by names alone: for each,
// the last version down to a cell. It does not look into those that stop reports.
func (b *book) reach(from *decl, cell int, stop func(*decl) bool) []*decl {
	all, seen, words := []*decl{from}, map[*decl]bool{from: true, nil: true}, map[string]bool{}
	visit := func(key string) {
		if d := nearest(b.byKey[key], cell); !seen[d] {
			seen[d], all = true, append(all, d)
		}
	}
	for next := 0; next < len(all); {
		for ; next < len(all); next++ {
			if d := all[next]; d == from || stop == nil || !stop(d) {
				maps.Copy(words, d.words)
				for _, n := range d.names {
					visit(n.text)
				}
			}
		}
		for _, d := range all[:next] {
			for _, key := range b.methods[d.keys[0]] {
				if _, method, _ := strings.Cut(key, "."); words[method] || token.IsExported(method) {
					visit(key)
				}
			}
		}
	}
	return all
}

// nearest returns the last version down to a cell, else the first below it, else nil.
func nearest(versions []*decl, cell int) *decl {
	if above := upTo(versions, cell); len(above) > 0 {
		return above[len(above)-1]
	}
	if len(versions) > 0 {
		return versions[0]
	}
	return nil
}

func upTo(versions []*decl, cell int) []*decl {
	end, _ := slices.BinarySearchFunc(versions, cell+1, func(d *decl, cell int) int { return d.cell - cell })
	return versions[:end]
}

// leadsToCheck reports whether a declaration uses package exercise, or another that does.
func (b *book) leadsToCheck(from *decl) bool {
	return slices.ContainsFunc(b.reach(from, from.cell, nil), func(d *decl) bool {
		return slices.ContainsFunc(d.names, func(n name) bool {
			if imported := nearest(b.imports[n.text], from.cell); imported != nil {
				return imported.path == CheckPackage
			}
			return n.text == "exercise" && n.selected != "" && b.byKey[n.text] == nil
		})
	})
}
