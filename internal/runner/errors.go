package runner

import (
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/runner/dialect"
	"example.com/knightbook/internal/runner/memory"
	"example.com/knightbook/internal/runner/process"
	"example.com/knightbook/internal/runner/workspace"
)

// The names of the ways in which a cell fails.
const (
	CompileError = "CompileError" // nothing of the cell is remembered
	Panic        = "Panic"
	ExitError    = "ExitError" // a status other than 0, or a failed test
	Timeout      = "Timeout"
	Interrupted  = "Interrupted"
	OutputLimit  = "OutputLimit"
	Unsupported  = "Unsupported"  // it needs GoNB itself
	CommandError = "CommandError" // a special line, or the system, is at fault
)

// A CellError says why a cell failed. Its texts have no addresses and no
// temporary paths, so they are the same on every run.
type CellError struct {
	Notebook string // empty in a Session
	Cell     int    // from 1 among cells of all types; in a Session, the count
	Line     int    // in that cell; 0 if the fault has no line there

	Name      string   // one of the constants above
	Value     string   // the cause, without the place
	Traceback []string // lines that give each place, with the cause and the source

	cause  error
	stderr string // the last words of a program that exited
}

func (e *CellError) Error() string {
	text := strings.Join(e.Traceback, "\n")
	if e.Notebook != "" {
		text = e.Notebook + ": " + text
	}
	if e.stderr != "" {
		text += "\n" + e.stderr
	}
	return text
}

// Unwrap returns the context's error or ErrTooMuchOutput, if that is the cause.
func (e *CellError) Unwrap() error { return e.cause }

// Output returns the error as a notebook holds it.
func (e *CellError) Output() notebook.Output {
	return notebook.Output{Type: notebook.Error, ErrName: e.Name, ErrValue: e.Value, Traceback: e.Traceback}
}

// A place is a position in a cell. Any suffix of its fields may be 0, for unknown.
type place struct{ serial, line, column int }

type diagnostic struct {
	place
	text string
}

// parsePlace reads a match of memory.Place.
func parsePlace(match []string) (p place) {
	p.serial, _ = strconv.Atoi(match[1])
	p.line, _ = strconv.Atoi(match[2])
	p.column, _ = strconv.Atoi(match[3]) // 0 if absent
	return p
}

// parseDiagnostics reads what the go command printed.
func parseDiagnostics(text string) (all []diagnostic) {
	for line := range strings.SplitSeq(text, "\n") {
		m := memory.Place.FindStringSubmatch(line)
		switch {
		case strings.HasPrefix(line, "# "), strings.HasPrefix(line, "FAIL"), line == "":
		case m != nil && strings.HasPrefix(line, m[0]+": "):
			all = append(all, diagnostic{parsePlace(m), line[len(m[0])+2:]})
		case strings.HasPrefix(line, "\t") && all != nil:
			all[len(all)-1].text += "\n" + line
		default:
			all = append(all, diagnostic{text: line})
		}
	}
	return all
}

const installGoNB = "it needs GoNB, https://github.com/janpfeifer/gonb"

type unsupportedError string

func (e unsupportedError) Error() string {
	return fmt.Sprintf("Knightbook does not support %s: %s", string(e), installGoNB)
}

// explain turns any error, which arose at the given line if it does not know
// better, into a CellError. It returns nil for nil.
func (e *execution) explain(err error, line int) *CellError {
	if err == nil {
		return nil
	}
	if done, ok := errors.AsType[*CellError](err); ok {
		return done
	}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return e.syntaxError(list[0])
	}
	if failure, ok := errors.AsType[*workspace.GoError](err); ok {
		return e.compileError(failure)
	}
	if errors.Is(err, process.ErrInteractive) {
		err = unsupportedError("widgets and input boxes")
	} else if errors.Is(err, process.ErrTooLarge) {
		err = tooMuch("%d MB", maxOutput/1_000_000)
	}

	name, text := CommandError, err.Error()
	if fault, ok := errors.AsType[*dialect.Error](err); ok {
		line, text = fault.Line, fault.Msg
	} else if _, ok := errors.AsType[unsupportedError](err); ok {
		name = Unsupported
	} else if errors.Is(err, ErrTooMuchOutput) {
		name = OutputLimit
	} else if errors.Is(err, errTimeout) {
		name, text = Timeout, e.timeoutText()
	} else if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		name, text, line = Interrupted, "interrupted", 0
	}
	result := e.diagnose(name, []diagnostic{{place{e.serial, line, 0}, text}}, "")
	result.cause = err
	return result
}

// syntaxError explains the parser's first error; the rest mostly follow from it.
func (e *execution) syntaxError(err *scanner.Error) *CellError {
	hint := ""
	if strings.HasPrefix(err.Msg, "expected declaration") && !strings.HasSuffix(err.Msg, "'}'") {
		hint = "statements go below a line that holds %%"
	}
	return e.diagnose(CompileError, []diagnostic{{place{e.serial, err.Pos.Line, err.Pos.Column}, err.Msg}}, hint)
}

var undefinedName = regexp.MustCompile(`^undefined: ([\pL\pN_]+)|^use of package (\S+) without selector`)

func (e *execution) compileError(failure *workspace.GoError) *CellError {
	all := parseDiagnostics(failure.Text)
	if all == nil {
		all = []diagnostic{{text: failure.Text}}
	}
	hint := ""
	for _, d := range slices.Backward(all) {
		if m := undefinedName.FindStringSubmatch(d.text); m != nil && e.locals[m[1]+m[2]] > 0 {
			name := m[1] + m[2]
			hint = fmt.Sprintf("%s was declared below %%%% in %s and ended with it; to keep it, declare it above the %%%% line, as in var %[1]s = …",
				name, e.placeName(place{serial: e.locals[name]}))
		}
	}
	return e.diagnose(CompileError, all, hint)
}

func (e *execution) exited(exit *exec.ExitError, test bool) *CellError {
	text := exit.String()
	if test && exit.ExitCode() == 1 {
		text = "a test failed"
	}
	err := e.diagnose(ExitError, []diagnostic{{place{serial: e.serial}, text}}, "")
	err.stderr = e.tidy(strings.TrimSpace(strings.ToValidUTF8(e.out.stderr, "")))
	return err
}

// diagnose makes the error whose cause is the first diagnostic.
func (e *execution) diagnose(name string, all []diagnostic, hint string) *CellError {
	err := &CellError{Cell: e.cells[e.serial-1].number, Name: name, Value: e.tidy(all[0].text)}
	for i, d := range all {
		d.place = e.clamp(d.place)
		if d.serial == e.serial && err.Line == 0 {
			err.Line = d.line
		}
		text := e.tidy(d.text)
		if d.serial > 0 {
			text = e.placeName(d.place) + ": " + text
		}
		if i == 0 && d.serial != e.serial {
			text = e.placeName(place{serial: e.serial}) + " failed: " + text
		}
		err.Traceback = append(append(err.Traceback, strings.Split(text, "\n")...), e.excerpt(d.place)...)
	}
	if hint != "" {
		err.Traceback = append(err.Traceback, "hint: "+hint)
	}
	return err
}

// clamp moves a place past the end of its cell, such as that of main's
// closing brace, to the last line.
func (s *Session) clamp(p place) place {
	if p.serial < 1 || p.serial > len(s.cells) {
		return place{}
	}
	lines := s.cells[p.serial-1].lines
	for len(lines) > 1 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	if p.line > len(lines) {
		p.line, p.column = len(lines), 0
	}
	return p
}

func (s *Session) placeName(p place) string {
	format := "cell %d"
	if s.whole == nil {
		format = "cell [%d]"
	}
	name := fmt.Sprintf(format, s.cells[p.serial-1].number)
	if p.line > 0 {
		name += fmt.Sprintf(", line %d", p.line)
	}
	return name
}

const maxExcerpt = 200

// excerpt returns the source line of a place, and a mark under its column.
func (s *Session) excerpt(p place) []string {
	if p.line <= 0 {
		return nil
	}
	line := s.cells[p.serial-1].lines[p.line-1]
	text := strings.TrimLeft(line, " \t")
	before := p.column - 1 - (len(line) - len(text))
	switch {
	case text == "" || text == "%%" || len(text) > maxExcerpt:
		return nil
	case p.column == 0 || before < 0 || before > len(text):
		return []string{"    " + text}
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text[:before])
	return []string{"    " + text, "    " + indent + "^"}
}

// tidy rewrites the places in a message as the author knows them, and takes
// out the paths that change from run to run.
func (s *Session) tidy(text string) string {
	text = placeInProgram.ReplaceAllString(text, "")
	text = memory.Place.ReplaceAllStringFunc(text, func(match string) string {
		if p := s.clamp(parsePlace(memory.Place.FindStringSubmatch(match))); p.serial > 0 {
			return s.placeName(p)
		}
		return match
	})
	return s.withoutTempPaths(text)
}

var (
	placeInProgram = regexp.MustCompile(`\[[^\[\]\n]*main(_test)?\.go:\d+:\d+\]`)
	buildFolder    = regexp.MustCompile(`\$GONB_TMP_DIR/\.\./(build|pipe)\d+`)
)

func (s *Session) withoutTempPaths(text string) string {
	if !strings.Contains(text, s.procs.Dir()) {
		return text
	}
	text = strings.NewReplacer(s.work.Dir, "$GONB_TMP_DIR", s.procs.Dir(), "$GONB_TMP_DIR/..").Replace(text)
	return buildFolder.ReplaceAllString(text, "$$GONB_TMP_DIR/../$1")
}
