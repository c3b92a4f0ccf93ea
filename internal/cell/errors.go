package cell

import (
	"go/scanner"
	"strings"
)

// The names of the ways in which a cell fails.
const (
	CompileError = "CompileError" // nothing of the cell is remembered
	Panic        = "Panic"
	ExitError    = "ExitError" // a status other than 0, a failed test, or a stop by package show
	Timeout      = "Timeout"
	Interrupted  = "Interrupted"
	OutputLimit  = "OutputLimit"
	Unsupported  = "Unsupported"  // it needs GoNB itself
	CommandError = "CommandError" // a special line, or the system, is at fault
)

// An Error says why a cell failed. Its texts have no addresses and no
// temporary paths, so they are the same on every run.
type Error struct {
	Notebook string // empty in a kernel
	Cell     int    // the Number of the cell that failed
	Line     int    // in that cell; 0 if the fault has no line there

	Name      string   // one of the constants above
	Value     string   // the cause, without the place
	Traceback []string // lines that give each place, with the cause and the source, then any hints
	Places    []Place  // those of the traceback, which may be in earlier cells

	Cause  error  `json:"-"` // what Unwrap returns
	Stderr string // the last words of a program that exited

	traceback func(namer) []string
}

// A Place is something said about a position in a cell.
type Place struct {
	Cell   int // the cell's Number
	Line   int // from 1; 0 if unknown
	Column int // in bytes, from 1; 0 if unknown
	Text   string
}

func (e *Error) Error() string {
	text := e.withStderr(e.Traceback)
	if e.Notebook != "" {
		text = e.Notebook + ": " + text
	}
	return text
}

// Describe is like Error, but leaves out the notebook, and calls each place
// what name returns. A line of 0 stands for the cell as a whole.
func (e *Error) Describe(name func(cell, line int) string) string {
	if e.traceback == nil {
		return e.withStderr(e.Traceback)
	}
	return e.withStderr(e.traceback(name))
}

func (e *Error) withStderr(traceback []string) string {
	return strings.TrimSuffix(strings.Join(traceback, "\n")+"\n"+e.Stderr, "\n")
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// Fail makes an error of the given name, at a line of the cell or at 0.
func (s *Session) Fail(c *Cell, name string, line int, text string) *Error {
	return s.diagnose(c, name, []diagnostic{{place{serial: c.Serial, line: line}, text}}, "")
}

// syntaxError explains the parser's first error; the rest mostly follow from it.
func (s *Session) syntaxError(c *Cell, err *scanner.Error) *Error {
	d := diagnostic{place{c.Serial, err.Pos.Line, err.Pos.Column}, err.Msg}
	hint := syntaxHint(c, &d)
	return s.diagnose(c, CompileError, []diagnostic{d}, hint)
}

// CompileError explains what the compiler, or the go command, printed.
func (s *Session) CompileError(c *Cell, compilerText string) *Error {
	all := parseDiagnostics(compilerText)
	if all == nil {
		all = []diagnostic{{text: compilerText}}
	}
	return s.diagnose(c, CompileError, all, s.compileHint(c, all))
}

// diagnose makes the error whose cause is the first diagnostic. Each line of hint is one hint.
func (s *Session) diagnose(c *Cell, name string, all []diagnostic, hint string) *Error {
	err := &Error{Cell: c.Number, Name: name, Value: s.tidy(all[0].text, s.placeName)}
	for i := range all {
		d := &all[i]
		if d.place = s.clamp(d.place); d.serial == 0 {
			continue
		}
		if d.serial == c.Serial && err.Line == 0 {
			err.Line = d.line
		}
		err.Places = append(err.Places, Place{s.cells[d.serial-1].Number, d.line, d.column, s.tidy(d.text, s.placeName)})
	}
	err.traceback = func(name namer) (lines []string) {
		for i, d := range all {
			text := s.tidy(d.text, name)
			if d.serial > 0 {
				text = name(s.cells[d.serial-1].Number, d.line) + ": " + text
			}
			if i == 0 && d.serial != c.Serial {
				text = name(c.Number, 0) + " failed: " + text
			}
			lines = append(append(lines, strings.Split(text, "\n")...), s.excerpt(d.place)...)
		}
		for one := range strings.Lines(hint) {
			lines = append(lines, "hint: "+s.tidy(strings.TrimSuffix(one, "\n"), name))
		}
		return lines
	}
	err.Traceback = err.traceback(s.placeName)
	return err
}
