package cell

import (
	"errors"
	"fmt"
	"go/scanner"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/dialect"
)

// A Session is the cells so far, and the declarations remembered from them.
// It serves one goroutine at a time.
type Session struct {
	// InKernel says that cells run in whatever order the reader likes, and
	// that their numbers are execution counts, written as in "cell [3]".
	InKernel bool

	// Tidy, if set, rewrites the text of every error.
	Tidy func(string) string

	catalog Catalog
	memory  *declarations.Memory
	cells   []*Cell         // by serial number, from 1
	locals  map[string]int  // by name, the last cell that declared it inside main
	warned  map[string]bool // the warnings that were given
}

// A Cell is the source of one cell, taken apart as far as that was possible.
type Cell struct {
	Serial int // counts the session's cells from 1; programs know the cell by it
	Number int // what messages call the cell; a kernel's counts may repeat

	Dialect *dialect.Cell      // empty if a special line is at fault
	Code    *declarations.Code // nil if there is no Go code, or it is at fault
	Err     *Error

	lines      []string
	expression bool // the lines hold only an expression, so the compiler's columns do not fit them
}

// Source returns the cell's text.
func (c *Cell) Source() string { return strings.Join(c.lines, "\n") }

// NewSession returns a session whose cells can import the catalog's packages.
func NewSession(catalog Catalog) *Session {
	return &Session{catalog: catalog, memory: declarations.New(), locals: map[string]int{}, warned: map[string]bool{}}
}

// Add parses the next cell. It remembers nothing yet.
func (s *Session) Add(number int, source string) *Cell {
	return s.add(&Cell{Number: number, lines: dialect.Lines(source)}, source)
}

func (s *Session) add(c *Cell, source string) *Cell {
	s.cells = append(s.cells, c)
	c.Serial = len(s.cells)
	var err error
	if c.Dialect, err = dialect.Parse(source); err == nil && c.Dialect.Go != "" {
		c.Code, err = declarations.Parse(c.Serial, syncDisplays(c.Dialect.Go))
	}
	if fault, ok := errors.AsType[*dialect.Error](err); ok {
		c.Dialect, c.Err = &dialect.Cell{}, s.Fail(c, CommandError, fault.Line, fault.Msg)
	} else if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		c.Err = s.syntaxError(c, list[0])
	}
	return c
}

// Remember takes a cell's declarations on trust, as if it had run. Of its
// special lines only %rm and %reset have an effect.
func (s *Session) Remember(c *Cell) {
	s.replayCommands(c)
	if c.Code != nil {
		s.memory.Apply(c.Code)
		s.noteLocals(c)
	}
}

// replayCommands carries out the lines that forget, and reports whether there were any.
func (s *Session) replayCommands(c *Cell) (forgot bool) {
	for _, command := range c.Dialect.Commands {
		_, _, known := s.Command(command)
		forgot = forgot || known
	}
	return forgot
}

func (s *Session) noteLocals(c *Cell) {
	for _, name := range c.Code.Locals {
		s.locals[name] = c.Serial
	}
}

// Command carries out a special line that lists or forgets declarations, and
// returns what it prints. For any other line it reports false.
func (s *Session) Command(c dialect.Command) (stdout, stderr string, known bool) {
	switch {
	case c.Name == "%ls" || c.Name == "%list":
		return s.list(), "", true
	case c.Name == "%reset" && c.Args == nil:
		s.memory = declarations.New()
		clear(s.locals)
		return "* State reset: all memorized declarations discarded.\n", "", true
	case c.Name != "%rm" && c.Name != "%remove":
		return "", "", false
	}
	for _, name := range c.Args {
		kinds := s.memory.Forget(name)
		for _, kind := range kinds {
			stdout += fmt.Sprintf(". removed %s %s\n", kind, name)
		}
		if kinds == nil {
			stderr += fmt.Sprintf(". key %q not found in any definition, not removed\n", name)
		}
	}
	return stdout, stderr, true
}

func (s *Session) list() (text string) {
	keys := map[declarations.Kind][]string{}
	for _, d := range s.memory.Decls() {
		if d.Kind == declarations.Const && d.Names != nil {
			keys[d.Kind] = append(keys[d.Kind], d.Names...)
		} else {
			keys[d.Kind] = append(keys[d.Kind], d.Keys...)
		}
	}
	if len(keys) == 0 {
		return "Nothing is remembered.\n"
	}
	for _, kind := range declarations.Kinds {
		if names := keys[kind]; names != nil {
			slices.Sort(names)
			text += fmt.Sprintf("%-6s %s\n", kind, strings.Join(names, ", "))
		}
	}
	return text
}

// Needs returns the declarations on which the output of a cell with Code can
// depend, once it has been remembered or begun. Its own are among them, but not main.
func (s *Session) Needs(c *Cell) []*declarations.Decl { return s.memory.Needs(c.Code) }

// Declarations returns what is remembered as a Go file of package main, with
// doc comments and without a function main. It has all the remembered
// imports, used or not, and the automatic ones that the declarations need.
func (s *Session) Declarations() string {
	packages, _ := s.imports(s.memory, nil)
	for _, d := range s.memory.Imports() {
		if !slices.ContainsFunc(packages, func(p declarations.Package) bool { return p.Decl == d }) {
			packages = append(packages, declarations.Package{Path: d.Path, Decl: d})
		}
	}
	return s.memory.Source(packages)
}
