// Package declarations keeps the declarations of the cells that have run, and
// composes Go programs from them.
//
// Every piece of a composed program carries a line directive, so that the
// compiler and the runtime name places as File(cell):line, as the author
// sees them.
package declarations

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// A Kind is a kind of declaration. A name replaces an earlier one only within
// its kind.
type Kind string

// The kinds of declaration.
const (
	Import Kind = "import"
	Const  Kind = "const"
	Type   Kind = "type"
	Var    Kind = "var"
	Func   Kind = "func"
)

// Kinds lists the kinds in the order that a Go file has them.
var Kinds = []Kind{Import, Const, Type, Var, Func}

// A Decl is the unit that is remembered and replaced: an import, a constant
// block, a type, a function, a method, or the variables of one initialiser.
type Decl struct {
	Kind       Kind
	Keys       []string // a later declaration of the same kind with one of these replaces it
	Names      []string // what it adds to the package's scope
	Cell, Line int

	Path, Alias string // of an import

	Embeds    bool // it has a //go:embed line
	Selectors []Selector

	extends bool            // it is a method of a type that an earlier cell may have defined
	head    string          // the source; for main and init functions, up to the name
	tail    string          // for main and init functions, the source after the name
	free    map[string]bool // the names that it uses and that are not local to it
	effects bool            // declaring it runs code that a program could notice
}

// Text returns the declaration's source, which does not depend on where it stands.
func (d *Decl) Text() string {
	name := ""
	if d.tail != "" {
		name = d.Keys[0]
	}
	return directives.ReplaceAllString(d.head+name+d.tail, "")
}

// Uses returns, sorted, the names that the declaration uses and that are not local to it.
func (d *Decl) Uses() []string { return slices.Sorted(maps.Keys(d.free)) }

// HasEffects reports whether the declaration runs code when a program starts.
func (d *Decl) HasEffects() bool { return d.effects }

// A Selector is a use of the form Base.Name, where Base is not local to the declaration, and so may be a package.
type Selector struct {
	Base, Name string
	Argument   string // the first, if the selector is called and that is a string literal
}

// Code is the Go code of one cell.
type Code struct {
	Cell   int
	Decls  []*Decl
	Main   *Decl    // nil if the cell has none
	Locals []string // the names declared at the top level of main
}

// File returns the name under which programs know a cell's source.
func File(cell int) string { return fmt.Sprintf("/notebook/cell-%d.go", cell) }

// Place matches a position in File(cell), also as the go command shortens it.
// Its groups are the cell, the line and, if there is one, the column.
var Place = regexp.MustCompile(`(?:\.\./)*/?notebook/cell-(\d+)\.go:(\d+)(?::(\d+))?`)
