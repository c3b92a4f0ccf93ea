package mark

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/knightbook/internal/course/lms"
	"example.com/knightbook/internal/course/rubric"
	"example.com/knightbook/internal/format/notebook"
)

// A row is what is kept of a hand-in until the class has been marked.
type row struct {
	Student string
	Person  lms.Account // the same in all the rows of one student or group
	Upload  lms.Upload  // has the file's name as the student gave it
	Page    string      // the file name of its feedback
	Note    string

	counts bool // of the person's hand-ins of its lesson, it is the one for the gradebook

	Lesson  *rubric.Lesson // nil if it could not be marked
	Results []result       // one for each of the lesson's exercises
}

// A result is the outcome of one exercise.
type result struct {
	*rubric.Exercise
	Solved bool
	Why    string // the first check that failed says so
}

// Earned returns the points that the result is worth.
func (r result) Earned() float64 {
	if r.Solved {
		return r.Points
	}
	return 0
}

// Total returns the points that the hand-in has earned.
func (r *row) Total() (sum float64) {
	for _, result := range r.Results {
		sum += result.Earned()
	}
	return sum
}

// OutOf returns the points that it could have earned.
func (r *row) OutOf() (sum float64) {
	for _, result := range r.Results {
		sum += result.Points
	}
	return sum
}

// figure writes points without the dust that adding fractions leaves.
func figure(points float64) string {
	return strconv.FormatFloat(math.Round(points*1e6)/1e6, 'f', -1, 64)
}

// printable keeps a student's text from steering a terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

// placer returns a function that names a line of a notebook, and keeps nothing else of it.
func placer(nb *notebook.Notebook) func(cell, line int) string {
	starts := make([]int, len(nb.Cells))
	for i, c := range nb.Cells {
		starts[i] = c.Line
	}
	return func(cell, line int) string {
		switch {
		case cell < 1 || cell > len(starts):
			return ""
		case starts[cell-1] > 0:
			return fmt.Sprintf("line %d", starts[cell-1]+line-1)
		}
		return fmt.Sprintf("cell %d, line %d", cell, line)
	}
}

// feedback is what a student's page shows.
type feedback struct {
	*row
	Sections []section
}

// A section is the feedback on one exercise.
type section struct {
	result
	Said     string // what the student is told of why it is not solved
	Hidden   bool   // it was a hidden check that failed
	Place    string
	Listings []listing
}

// A listing is one of the student's declarations.
type listing struct {
	Place string
	Lines []line
}

type line struct {
	Text    string
	AtFault bool
}

// conclude waits for the job's verdicts, and fills in its row.
func (j *job) conclude(ctx context.Context) (*feedback, error) {
	f := &feedback{row: j.row}
	if j.row.Lesson == nil {
		return f, nil
	}
	for _, e := range j.row.Lesson.Exercises {
		s := section{result: result{Exercise: e, Solved: true}}
		var code []rubric.Snippet
		var fault failure
		for _, check := range e.Checks {
			c := j.checks[check]
			failed, err := c.failure(ctx)
			if err != nil {
				return nil, err
			}
			if failed != nil && s.Solved {
				fault, s.Solved, s.Hidden = *failed, false, check.Hidden
			}
			code = append(code, c.unit.Code...)
		}
		s.Why, s.Said, s.Place, s.Listings = fault.Text, fault.said, j.place(fault.Cell, fault.Line), j.listings(code, fault.Fault)
		f.Sections, j.row.Results = append(f.Sections, s), append(j.row.Results, s.result)
	}
	return f, nil
}

// A failure is why a check did not pass, for the teacher and for the student.
type failure struct {
	rubric.Fault
	said string
}

// failure returns nil if the check passed. Of a check with hidden code, a student is told
// nothing that was computed, as that may hold a hidden case.
func (c *jobCheck) failure(ctx context.Context) (*failure, error) {
	if c.unit.Fault != nil {
		return &failure{*c.unit.Fault, c.unit.Fault.Text}, nil
	}
	v, err := c.verdict.wait(ctx)
	if err != nil || v.Correct {
		return nil, err
	}
	cell, line := c.unit.Place(v.Position)
	f := &failure{rubric.Fault{Cell: cell, Line: line, Text: v.Text}, v.Text}
	if c.unit.Secret && v.Plain != "" {
		f.said = v.Plain
	}
	return f, nil
}

// maxListed is the most bytes of code that a section shows.
const maxListed = 200_000

func (j *job) listings(code []rubric.Snippet, fault rubric.Fault) (listings []listing) {
	slices.SortFunc(code, func(a, b rubric.Snippet) int {
		return cmp.Or(a.Cell-b.Cell, a.Line-b.Line, cmp.Compare(a.Source, b.Source))
	})
	room := maxListed
	for _, snippet := range slices.Compact(code) {
		if room -= len(snippet.Source); room < 0 {
			break
		}
		l := listing{Place: j.place(snippet.Cell, snippet.Line)}
		for i, text := range strings.Split(snippet.Source, "\n") {
			l.Lines = append(l.Lines, line{text, snippet.Cell == fault.Cell && snippet.Line+i == fault.Line})
		}
		listings = append(listings, l)
	}
	return listings
}
