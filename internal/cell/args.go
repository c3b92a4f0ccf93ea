package cell

import (
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// Args returns the arguments of the program of a cell that has Code. As in
// GoNB, a bare %test runs the cell's own tests and benchmarks, or if it has
// neither, all the remembered tests and examples.
func (c *Cell) Args() []string {
	if !c.Dialect.Test || c.Dialect.Args != nil {
		return c.Dialect.Args
	}
	var tests, benchmarks []string
	for _, d := range c.Code.Decls {
		switch name := d.Keys[0]; {
		case d.Kind != declarations.Func || d.Names == nil:
		case isBenchmark(name):
			benchmarks = append(benchmarks, name)
		case isTest(name):
			tests = append(tests, name)
		}
	}
	args := []string{"-test.v"}
	if tests != nil || benchmarks != nil {
		args = append(args, "-test.run=^("+strings.Join(tests, "|")+")$")
	}
	if benchmarks != nil {
		args = append(args, "-test.bench=^("+strings.Join(benchmarks, "|")+")$")
	}
	return args
}

func isTest(name string) bool      { return strings.HasPrefix(name, "Test") && name != "TestMain" }
func isBenchmark(name string) bool { return strings.HasPrefix(name, "Benchmark") }
