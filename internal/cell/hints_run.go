package cell

import (
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/habits"
)

// notYet starts the verdict of a check that has failed.
const notYet = "Not yet: "

// Ran is what is known of a program that has run.
type Ran struct {
	Stdout, Stderr string          // without the report of a crash
	Given          func() []string // returns the cells as the reader got them; it may be nil
}

// Hints returns lines to add to the standard error of the latest cell: for an address
// that print has written, and for what may have made a check fail. For the latter it
// looks at the code that main reaches, and at no line that the reader was given.
func (s *Session) Hints(c *Cell, ran Ran) (text string) {
	if c.Code == nil {
		return ""
	}
	var hints []string
	if habits.HasAddress(ran.Stderr) {
		hints = s.findings(c, (*habits.Program).Prints, nil)
		if len(hints) > 1 { // nothing tells which of the calls it was
			hints = []string{habits.PrintHint("…")}
		}
	}
	if _, verdicts, failed := strings.Cut(ran.Stdout, notYet); failed {
		var given []string
		if ran.Given != nil {
			given = ran.Given()
		}
		hints = append(hints, habits.Panic(verdicts))
		hints = append(hints, s.findings(c, (*habits.Program).Suspects, given)...)
	}
	for hint := range strings.Lines(joinHints(hints)) {
		text += "hint: " + strings.TrimSuffix(hint, "\n") + "\n"
	}
	if text != "" && ran.Stderr != "" && !strings.HasSuffix(ran.Stderr, "\n") {
		text = "\n" + text
	}
	return text
}

// findings returns, each with its place, what find says of the declarations that a cell's main reaches.
func (s *Session) findings(c *Cell, find func(p *habits.Program, cell, line int) []habits.Finding, given []string) (hints []string) {
	isGiven := map[string]bool{}
	for _, source := range given {
		for line := range strings.Lines(source) {
			isGiven[strings.TrimSpace(line)] = true
		}
	}
	reached := s.memory.Needs(&declarations.Code{Main: c.Code.Main})
	slices.Reverse(reached) // an answer is newer than its helpers
	if c.Code.Main != nil {
		reached = append(reached, c.Code.Main)
	}
	program := s.program(c)
	for _, d := range reached {
		in := s.cells[d.Cell-1]
		for _, f := range find(program, d.Cell, d.Line) {
			if f.Line > len(in.lines) || isGiven[strings.TrimSpace(in.lines[f.Line-1])] {
				continue
			}
			where := fmt.Sprint("line ", f.Line)
			if in.Number != c.Number {
				where = s.placeName(in.Number, f.Line)
			}
			hints = append(hints, where+": "+f.Hint)
		}
	}
	return hints
}
