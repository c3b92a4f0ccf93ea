package run

import (
	"context"
	"regexp"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/text/number"
)

// An Inline is an expression in a notebook's prose. It sees the declarations
// of the cells above its own.
type Inline struct {
	Cell, Line int // where it stands, both from 1
	Expr       string
	Value      string // as fmt.Sprint writes it, but for the commas of a large number; Run fills it in
}

var numberType = regexp.MustCompile(`^(u?int\d*|float\d+|\*big\.Int)$`)

// evaluate runs the cell that stands for an expression.
func (s *Session) evaluate(ctx context.Context, c *cell.Cell, in *Inline) *CellError {
	var out printed
	if err := s.newExecution(c, &out).execute(ctx); err != nil {
		return err
	}
	value, typeName, ok := cell.Value(out.String())
	if !ok {
		return s.cells.Fail(c, cell.ExitError, in.Line, "the program ended before the expression had a value")
	}
	if in.Value = value; numberType.MatchString(typeName) { // a string of digits stays as it is
		in.Value = number.InText(value)
	}
	return nil
}

// printed is the Sink that keeps only standard output.
type printed struct{ strings.Builder }

func (p *printed) Display(Display) {}

func (p *printed) Stream(name, text string) {
	if name == "stdout" {
		p.WriteString(text)
	}
}
