package parameters

import (
	"go/ast"
	"go/parser"
	"go/token"

	"example.com/knightbook/internal/cell/dialect"
)

// header makes a file of a cell. It has no line break, so that lines keep their numbers.
const header = "package main;"

// declarations holds the part of a cell that later cells see.
type declarations struct {
	fset *token.FileSet
	file *ast.File
}

// parseDeclarations parses a cell up to its %% line. Its positions map
// straight back to the source.
func parseDeclarations(source string) (declarations, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", header+dialect.Declarations(source), parser.SkipObjectResolution)
	return declarations{fset, file}, err
}

// span returns where a node starts and ends in the cell's source.
func (d declarations) span(n ast.Node) (start, end int) {
	return d.fset.Position(n.Pos()).Offset - len(header), d.fset.Position(n.End()).Offset - len(header)
}
