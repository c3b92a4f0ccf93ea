package withhold

import (
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/notebook"
)

// A program is a cell or a computed value, with the declarations that it reaches.
type program struct {
	*cell.Cell
	reaches []*declarations.Decl   // its own are among them, and its main
	links   []declarations.Package // also those that only other remembered declarations use
	local   Local
}

// programsOf returns a notebook's programs. WithSkipped has later programs see
// what the cells tagged skip-execution declare, as they do in Jupyter.
func programsOf(nb *notebook.Notebook, local Local, withSkipped bool) (programs []program) {
	if local.Catalog == nil {
		local.Catalog = cell.Index{}
	}
	session := cell.NewSession(everyName{local.Catalog})
	add := func(c *cell.Cell, remember bool) {
		p := program{Cell: c, local: local}
		if remember {
			for _, command := range c.Dialect.Commands {
				session.Command(command) // it may forget declarations
			}
		}
		if c.Code != nil {
			build := session.Begin(c)
			if p.reaches, p.links = session.Needs(c), build.Packages(); c.Code.Main != nil {
				p.reaches = append(p.reaches, c.Code.Main)
			}
			if remember {
				build.Keep()
			} else {
				build.Undo()
			}
		}
		programs = append(programs, p)
	}
	for i, c := range nb.Cells {
		if c.Type == notebook.Code && strings.TrimSpace(c.Source) != "" {
			add(session.Add(i+1, c.Source), withSkipped || !c.HasTag("skip-execution"))
		}
		for _, span := range c.Expressions() {
			add(session.AddExpression(i+1, span.Line, span.Expr), false)
		}
	}
	return programs
}

// Imports returns the packages that a notebook imports by name, each with the place of its
// import, and those that its code uses, with an import or without.
func Imports(nb *notebook.Notebook, local cell.Catalog) (declared map[string]string, used []string) {
	declared = map[string]string{}
	for _, p := range programsOf(nb, Local{Catalog: local}, true) {
		for _, d := range p.reaches {
			if d.Path != "" && d.Cell == p.Serial {
				declared[d.Path] = nb.Place(p.Number, d.Line)
			}
		}
		for _, linked := range p.links {
			used = append(used, linked.Path)
		}
	}
	return declared, used
}

// A symbol is a use of a package's name. An empty name stands for all of them.
type symbol struct {
	path, name string
	argument   string // the first, if it is called and that is a string literal
}

// symbols returns what the program's declarations take from packages. If it errs, it has too many.
func (p program) symbols() (symbols []symbol) {
	for _, linked := range p.links {
		if linked.Name == "." || linked.Name == "_" {
			symbols = append(symbols, symbol{path: linked.Path})
		}
	}
	for _, d := range p.reaches {
		for _, linked := range p.links {
			if linked.Name == "." {
				for _, name := range d.Uses() {
					symbols = append(symbols, symbol{path: linked.Path, name: name})
				}
			}
			for _, s := range d.Selectors {
				if s.Base == linked.Name {
					symbols = append(symbols, symbol{linked.Path, s.Name, s.Argument})
				}
			}
		}
	}
	return symbols
}
