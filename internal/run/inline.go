package run

import (
	"context"
	"strings"

	"example.com/knightbook/internal/cell"
)

// An Inline is an expression in a notebook's prose. It sees the declarations
// of the cells above its own.
type Inline struct {
	Cell, Line int // where it stands, both from 1
	Expr       string
	Value      string // as [cell.Value] gives it; Run fills it in
}

// evaluate runs the cell that stands for an expression.
func (s *Session) evaluate(ctx context.Context, c *cell.Cell, in *Inline) *CellError {
	var out printed
	if err := s.execute(ctx, c, &out); err != nil {
		return err
	}
	var ok bool
	if in.Value, ok = cell.Value(out.String()); !ok {
		return s.cells.Fail(c, cell.ExitError, in.Line, "the program ended before the expression had a value")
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
