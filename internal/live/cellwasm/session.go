package cellwasm

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/protocol/display"
)

// A Session is a [cell.Session] with the environment that %env lines set.
type Session struct {
	*cell.Session
	env map[string]string
}

// NewSession returns a session whose cells can import the catalog's packages.
func NewSession(catalog cell.Catalog) *Session {
	return &Session{cell.NewSession(catalog), map[string]string{}}
}

// Pass adds a cell, and remembers it as if it had run.
func (s *Session) Pass(text Cell) *cell.Cell {
	c := s.Add(text.Number, text.Source)
	s.Remember(c)
	for _, command := range c.Dialect.Commands {
		s.setVariable(command)
	}
	return c
}

// setVariable carries out an %env line, and returns what the kernel prints for it.
func (s *Session) setVariable(c dialect.Command) string {
	args := c.Args
	if len(args) == 1 {
		args = strings.SplitN(args[0], "=", 2)
	}
	if c.Name != "%env" || len(args) != 2 {
		return ""
	}
	s.env[args[0]] = args[1]
	return fmt.Sprintf("Set: %s=%q\n", args[0], args[1])
}

// A Start is how a cell's program is started.
type Start struct {
	Args []string          `json:"args,omitempty"`
	Env  map[string]string `json:"env"`
}

// Start returns the start of the latest cell.
func (s *Session) Start(c *cell.Cell) Start {
	env := maps.Clone(s.env)
	env[display.CellVariable] = strconv.Itoa(c.Serial)
	return Start{c.Dialect.Args, env}
}

// Refusal returns why a cell's special lines keep it from running in a browser, or "".
func Refusal(c *cell.Cell) (line int, reason string) {
	if c.Dialect.Test {
		return 0, "%test needs the go command, which a browser does not have"
	}
	for _, command := range c.Dialect.Commands {
		switch command.Name {
		case "%env", "%ls", "%list", "%rm", "%remove", "%reset", "%autoget", "%noautoget", "%goworkfix", "%track", "%untrack":
		case "!", "!*", "%%bash", "%%sh", "%%script":
			return command.Line, "a browser has no shell to run this"
		default:
			return command.Line, command.Name + " does not work in a browser"
		}
	}
	return 0, ""
}

// Digests returns for each cell a digest of all that its output depends on: its
// own text, the remembered declarations that it reaches, and the environment.
func Digests(cells []Cell) []string {
	s := NewSession(cell.Index{})
	digests := make([]string, len(cells))
	for i, text := range cells {
		digests[i] = s.digest(s.Pass(text), text.Source)
	}
	return digests
}

func (s *Session) digest(c *cell.Cell, source string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q", source, s.env)
	if c.Code != nil {
		for _, d := range s.Needs(c) {
			fmt.Fprintf(h, " %q", d.Text())
		}
	}
	return fmt.Sprintf("%.8x", h.Sum(nil))
}
