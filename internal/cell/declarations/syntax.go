package declarations

import (
	"go/ast"
	"go/parser"
	"go/token"
)

// Syntax is a cell's Go code, parsed as a file of package main.
type Syntax struct {
	File *ast.File

	fset   *token.FileSet
	code   string
	header string // what stands before the code in the file
}

// ParseSyntax is the first step of [Parse], for callers that need the tree itself.
func ParseSyntax(cell int, code string) (s Syntax, err error) {
	s = Syntax{fset: token.NewFileSet(), code: code, header: "package main\n//line " + File(cell) + ":1:1\n"}
	s.File, err = parser.ParseFile(s.fset, "", s.header+code, parser.ParseComments|parser.SkipObjectResolution)
	return s, err
}

// Line returns the line of the code that has pos, from 1. The code's own line directives do not count.
func (s Syntax) Line(pos token.Pos) int {
	const headerLines = 2
	return s.fset.PositionFor(pos, false).Line - headerLines
}

// Offset returns the index of pos in the code.
func (s Syntax) Offset(pos token.Pos) int {
	return s.fset.PositionFor(pos, false).Offset - len(s.header)
}

func (s Syntax) text(from, to token.Pos) string { return s.code[s.Offset(from):s.Offset(to)] }

// Names returns the names that a declaration adds to its scope. A method adds
// none, and imports are left out.
func Names(decl ast.Decl) (names []*ast.Ident) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			}
		}
	}
	return names
}
