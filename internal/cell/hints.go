package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/habits"
)

var (
	topLevelOnly  = regexp.MustCompile(`^(import\b|func (\([^()]*\) )?[\pL_][\pL\pN_]*[(\[])`)
	noStatement   = regexp.MustCompile(`^\s*((def|class|from|import)\b|["'#])`)
	undefinedName = regexp.MustCompile(`^undefined: ([\pL\pN_]+)(\.)?|^use of package (\S+) without selector`)
	redeclared    = regexp.MustCompile(`^([\pL\pN_]+) redeclared in this block`)
	bareChart     = regexp.MustCompile(`\bcharts\.\w+\)? (as|does not satisfy) (\[\])?(show\.Drawing|plot\.)`)
	mixedFigures  = regexp.MustCompile(`plot\.Beside, type plot\.\w+ of .* does not match inferred type plot\.`)
)

// maxHints is how many hints one cell gets.
const maxHints = 3

// joinHints returns the first few different hints, one a line.
func joinHints(hints []string) string {
	var kept []string
	for _, hint := range hints {
		if hint != "" && !slices.Contains(kept, hint) && len(kept) < maxHints {
			kept = append(kept, hint)
		}
	}
	return strings.Join(kept, "\n")
}

// syntaxHint says how to mend a syntax error, which it may reword.
func syntaxHint(c *Cell, d *diagnostic) string {
	placing := placingHint(c, d)
	if d.line < 1 || d.line > len(c.lines) || d.line == c.Dialect.MainLine {
		return placing
	}
	hints := habits.Syntax(c.lines[:d.line])
	if hints != nil && noStatement.MatchString(c.lines[d.line-1]) {
		placing = ""
	}
	return joinHints(append(hints, placing))
}

// placingHint is the hint for code that stands on the wrong side of the line that starts main.
func placingHint(c *Cell, d *diagnostic) string {
	main := c.Dialect.MainLine
	switch {
	case d.line == main && !strings.HasSuffix(d.text, "'EOF'"): // the parser stumbled over the func main that stands for the line
		d.column, d.text = 0, "the code above this line is unfinished"
		return "look for a { or ( that is never closed"
	case strings.HasPrefix(d.text, "expected declaration") && !strings.HasSuffix(d.text, "'}'"):
		return "statements go below a line that holds " + c.mainWord()
	case c.Dialect.HasBody && main < d.line && d.line <= len(c.lines) && topLevelOnly.MatchString(c.lines[d.line-1]):
		return "functions and imports go above the line that holds " + c.mainWord()
	}
	return ""
}

// mainWord returns the word with which the cell starts its main, or could.
func (c *Cell) mainWord() string {
	if line := c.Dialect.MainLine; line > 0 && strings.HasPrefix(strings.TrimPrefix(c.lines[line-1], "//gonb:"), "%main") {
		return "%main"
	}
	return "%%"
}

// compileHint says how to mend the compiler's errors.
func (s *Session) compileHint(c *Cell, all []diagnostic) string {
	program := s.program(c)
	var hints []string
	var others []diagnostic
	for _, d := range all {
		if hint := program.Compile(d.serial, d.line, d.column, d.text); hint != "" {
			hints = append(hints, hint)
		} else {
			others = append(others, d)
		}
	}
	return joinHints(append(hints, s.notebookHint(c, others, hints == nil)))
}

// program returns the code of a cell, and of those from which anything is remembered.
func (s *Session) program(c *Cell) *habits.Program {
	serials := []int{c.Serial}
	for _, d := range s.memory.Decls() {
		serials = append(serials, d.Cell)
	}
	slices.Sort(serials)
	program := habits.NewProgram()
	for _, serial := range slices.Compact(serials) {
		program.Add(serial, s.cells[serial-1].Dialect.Go)
	}
	return program
}

// notebookHint is the hint for the first error that comes of how notebooks or figures
// work. With mayGuess, it suspects that an unknown name is from a cell that has not run.
func (s *Session) notebookHint(c *Cell, all []diagnostic, mayGuess bool) (hint string) {
	for _, d := range all {
		switch {
		case bareChart.MatchString(d.text):
			return "make a figure of a go-echarts chart with plot.ECharts, as in show.Figure(plot.ECharts(chart))"
		case c.expression && strings.HasPrefix(d.text, "multiple-value "):
			return "an expression in prose has one value; wrap a call that also returns an error in show.Must"
		case mixedFigures.MatchString(d.text):
			return "for figures of different kinds, use the method: board.Beside(chart)"
		}
		if m := redeclared.FindStringSubmatch(d.text); m != nil {
			for _, old := range s.memory.Decls() {
				if old.Cell != c.Serial && slices.Contains(old.Names, m[1]) {
					return fmt.Sprintf("the %s %s is remembered from %s; to forget it, put the line %%rm %s at the top of this cell",
						old.Kind, m[1], mention(old.Cell), old.Keys[0])
				}
			}
		}
		m := undefinedName.FindStringSubmatch(d.text)
		if m == nil {
			continue
		}
		if name := m[1] + m[3]; s.locals[name] > 0 {
			return fmt.Sprintf("%s was declared below %s in %s and ended with it; to keep it, declare it above the %[2]s line, as in var %[1]s = …",
				name, s.cells[s.locals[name]-1].mainWord(), mention(s.locals[name]))
		}
		if s.InKernel && mayGuess && hint == "" && m[1] != "" && m[2] == "" {
			hint = fmt.Sprintf("if %s is from an earlier cell, run the cells above first: a new kernel knows none", m[1])
		}
	}
	return hint
}

// crashHint says how to be rid of a remembered initialiser that fails, given
// the calls that led to the failure, innermost first.
func (s *Session) crashHint(frames []diagnostic) string {
	if len(frames) == 0 || frames[len(frames)-1].text != "called from init" {
		return ""
	}
	at := frames[len(frames)-1]
	d := s.memory.InitialiserAt(at.serial, at.line)
	if d == nil {
		return ""
	}
	what := "the initialiser of " + d.Keys[0]
	if d.Kind == declarations.Func {
		what = d.Keys[0]
	}
	return fmt.Sprintf("%s is remembered, and runs at the start of every cell; declare it again without the fault, or forget it with %%rm %s", what, d.Keys[0])
}

// mention returns text that tidy turns into the name of a cell.
func mention(serial int) string { return declarations.File(serial) + ":0" }
