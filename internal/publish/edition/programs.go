package edition

import (
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/memory"
	"example.com/knightbook/internal/format/notebook"
)

// A program is a cell or a computed value, with the declarations that it reaches.
type program struct {
	*cell.Cell
	reaches []*memory.Decl
}

func programsOf(nb *notebook.Notebook) (programs []program) {
	session := cell.NewSession(cell.Index{})
	add := func(c *cell.Cell, runs bool) {
		p := program{Cell: c}
		if runs {
			session.Remember(c)
		}
		if c.Code != nil {
			p.reaches = session.Needs(c)
		}
		programs = append(programs, p)
	}
	for i, c := range nb.Cells {
		if c.Type == notebook.Code && strings.TrimSpace(c.Source) != "" {
			add(session.Add(i+1, c.Source), !c.HasTag("skip-execution"))
		}
		for _, span := range c.Expressions() {
			add(session.AddExpression(i+1, span.Line, span.Expr), false)
		}
	}
	return programs
}

// usesFiles reports whether the program has a special line, or reaches a package through which Go handles files.
func (p program) usesFiles() bool {
	decls := p.reaches
	if p.Code != nil && p.Code.Main != nil {
		decls = append(slices.Clip(decls), p.Code.Main)
	}
	return len(p.Dialect.Commands) > 0 || slices.ContainsFunc(decls, func(d *memory.Decl) bool {
		return slices.ContainsFunc(d.Uses(), func(name string) bool { return slices.Contains([]string{"os", "exec", "ioutil", "filepath"}, name) })
	})
}
