package mark

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/teaching/rubric"
)

// feedback is what a student's page says of an exercise with code.
type feedback struct {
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
func (j *job) conclude(ctx context.Context) error {
	for i, a := range j.answers {
		tried, err := a.outcomes(ctx)
		if err != nil {
			return err
		}
		best := furthest(tried)
		s := result{Exercise: j.row.Lesson.Exercises[i], Solved: best.isSolved()}
		if s.Points > 0 { // else there is nothing to decide
			s.Doubt, s.Open = doubtAbout(a.Answer, best, tried, j.place)
		}
		var fault rubric.Fault
		if failed := best.failure; failed != nil {
			fault, s.Why, s.Said, s.Hidden, s.Place = failed.Fault, failed.Text, failed.said, failed.check.Hidden, j.place(failed.Cell, failed.Line)
		}
		var code []rubric.Snippet
		for _, u := range best.Units {
			code = append(code, u.Code...)
		}
		s.Listings = j.listings(code, fault)
		j.row.Results = append(j.row.Results, s)
	}
	j.row.Results = append(j.row.Results, j.replies...)
	slices.SortFunc(j.row.Results, func(a, b result) int { return a.Cell - b.Cell })
	return nil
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
