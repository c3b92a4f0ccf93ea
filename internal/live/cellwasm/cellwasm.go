// Package cellwasm is package cell as a live page uses it. It keeps nothing
// between requests: each brings the cells as they stand in the page. Completion
// and help come from an [Assistant].
//
// It is compiled for the browser from the embedded source, so it may import
// only the standard library and what main.go embeds.
package cellwasm

import (
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
)

// A Request asks about cells. All but "digests" ask about the last one.
type Request struct {
	// Ask is one of:
	//
	//	digests  for each cell, a digest of the code that its output depends on
	//	program  the cell's program
	//	compile  the same after the Complaints: another program to try, or the failure
	//	exit     why the program ended with Status, having written Stderr
	//	hints    what may explain its Stdout and Stderr, in code other than the Given
	Ask     string  `json:"ask"`
	Cells   []Cell  `json:"cells"`
	Catalog Catalog `json:"catalog"`

	Complaints []string `json:"complaints"` // what the tools printed for each program so far
	Status     int      `json:"status"`
	Stdout     string   `json:"stdout"`
	Stderr     string   `json:"stderr"`
	Given      []string `json:"given"` // the cells as they were published
}

// A Cell is the text of a code cell, with the number that messages give it.
type Cell struct {
	Number int    `json:"number"`
	Source string `json:"source"`
}

// A Catalog tells what an import means, and whether the page has the package.
type Catalog struct {
	Index     cell.Index `json:"index"`
	Available []string   `json:"available"`
}

// A Reply answers a Request.
type Reply struct {
	Digests []string `json:"digests,omitempty"`

	Start
	Digest string `json:"digest"`
	Source string `json:"source,omitempty"` // empty if the cell has no Go code
	Runs   bool   `json:"runs,omitempty"`   // the cell has statements or special lines

	// What the cell's special lines print; for "exit", standard error without the report of a crash;
	// for "hints", what to add to standard error.
	Stdout string `json:"stdout,omitempty"`
	Stderr string `json:"stderr,omitempty"`

	Failure *Failure `json:"failure,omitempty"`
}

// A Failure is a [cell.Error] in the page's words.
type Failure struct {
	Name      string   `json:"name"`
	Value     string   `json:"value"`
	Traceback []string `json:"traceback"`
	Places    []Place  `json:"places,omitempty"`
}

// A Place is a [cell.Place].
type Place struct {
	Cell   int    `json:"cell"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"`
}

// Answer fails only for a request that a page would not make.
func Answer(r Request) (Reply, error) {
	if r.Ask == "digests" {
		return Reply{Digests: Digests(r.Cells)}, nil
	}
	if !slices.Contains([]string{"program", "compile", "exit", "hints"}, r.Ask) || len(r.Cells) == 0 {
		return Reply{}, fmt.Errorf("cellwasm was asked for %q of %d cells", r.Ask, len(r.Cells))
	}
	s := NewSession(r.Catalog.Index)
	for _, above := range r.Cells[:len(r.Cells)-1] {
		s.Pass(above)
	}
	last := r.Cells[len(r.Cells)-1]
	c := s.Add(last.Number, last.Source)
	reply, err := s.answer(c, r)
	if err != nil {
		reply.Failure = describe(err)
	}
	return reply, nil
}

func (s *Session) answer(c *cell.Cell, r Request) (reply Reply, err *cell.Error) {
	if c.Err != nil {
		return reply, c.Err
	}
	if line, reason := Refusal(c); reason != "" {
		return reply, s.Fail(c, cell.Unsupported, line, reason)
	}
	for _, command := range c.Dialect.Commands {
		stdout, stderr, _ := s.Command(command)
		reply.Stdout += stdout + s.setVariable(command)
		reply.Stderr += stderr
	}
	reply.Start, reply.Runs = s.Start(c), len(c.Dialect.Commands) > 0 || c.Code != nil && c.Code.Main != nil
	if c.Code == nil {
		reply.Digest = s.digest(c, r.Cells[len(r.Cells)-1].Source)
		return reply, nil
	}

	build := s.Begin(c)
	reply.Digest = s.digest(c, r.Cells[len(r.Cells)-1].Source)
	if r.Ask == "exit" {
		reply.Stderr, err = s.Exited(c, r.Status, r.Stderr)
		return reply, err
	}
	if r.Ask == "hints" {
		reply.Stderr = s.Hints(c, cell.Ran{Stdout: r.Stdout, Stderr: r.Stderr, Given: func() []string { return r.Given }})
		return reply, nil
	}
	for _, p := range build.Packages() {
		if !slices.Contains(r.Catalog.Available, p.Path) {
			return reply, build.ImportError(p.Path, "package "+p.Path+" is not available in this page",
				"a page has the notebook's own imports, most of Knightbook's packages and the common standard ones; for others, download the notebook and open it in Jupyter")
		}
	}
	for _, complaint := range r.Complaints {
		if !build.DropUnused(complaint) {
			return reply, s.CompileError(c, complaint)
		}
	}
	reply.Source = build.Source()
	return reply, nil
}

// describe names places for a reader who is looking at the cell that failed.
func describe(err *cell.Error) *Failure {
	err.Stderr = "" // the page has shown it
	text := err.Describe(func(number, line int) string {
		switch {
		case number == err.Cell && line == 0:
			return "this cell"
		case number == err.Cell:
			return fmt.Sprintf("line %d", line)
		case line == 0:
			return fmt.Sprintf("cell %d", number)
		}
		return fmt.Sprintf("cell %d, line %d", number, line)
	})
	f := &Failure{Name: err.Name, Value: err.Value, Traceback: strings.Split(text, "\n")}
	for _, p := range err.Places {
		f.Places = append(f.Places, Place(p))
	}
	return f
}
