package cell

import (
	"errors"
	"go/parser"
	"go/scanner"
	"strconv"
	"strings"
)

// valueMark stands on both sides of an expression's value, to part it from
// whatever else the program prints.
const valueMark = "\x1eknightbook value\x1e"

// AddExpression adds a cell that prints the value of an expression, which
// stands at the given line of a cell of prose. [Value] reads the output.
func (s *Session) AddExpression(number, line int, expr string) *Cell {
	expr = strings.Join(strings.FieldsFunc(expr, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
	above := strings.Repeat("\n", max(0, line-1))
	c := &Cell{Number: number, lines: strings.Split(above+expr, "\n"), expression: true}
	parsed, err := parser.ParseExpr(expr)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		s.add(c, "").Err = s.Fail(c, CompileError, line, list[0].Msg)
		return c
	}
	// The conversion refuses a call that also returns an error, which Printf would
	// print beside the value. A comment after the expression would hide the rest of main.
	value, layout := "interface{}("+expr[:parsed.End()-1]+")", strconv.Quote(valueMark+"%T\n%[1]v"+valueMark)
	return s.add(c, above+"func main() { flag.Parse(); fmt.Printf("+layout+", "+value+") }")
}

// Value returns an expression's value and the name of its type, given all that its program printed.
func Value(stdout string) (value, typeName string, ok bool) {
	_, value, _ = strings.Cut(stdout, valueMark)
	value, _, ok = strings.Cut(value, valueMark)
	typeName, value, _ = strings.Cut(value, "\n")
	return value, typeName, ok
}
