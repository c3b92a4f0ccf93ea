package mark

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/knightbook/internal/teaching/lms"
	"example.com/knightbook/internal/teaching/rubric"
)

// A row is what is kept of a hand-in until the class has been marked.
type row struct {
	Student   string
	Person    lms.Account // the same in all the rows of one student or group
	Upload    lms.Upload  // has the file's name as the student gave it
	Page      string      // the file name of its feedback
	WrittenAs string      // the student's name in written.csv
	Note      string
	Detail    string // more on why it is not marked, for the teacher alone

	Parameters    string // the values that it was marked with, where they are not the teacher's notebook's
	OwnParameters string // those in its cells that differ from these

	counts bool // of the person's hand-ins of its lesson, it is the one for the gradebook

	Lesson  *rubric.Lesson // nil if it could not be marked
	Results []result       // one for each of the lesson's exercises and questions
}

// A result is the outcome of one exercise.
type result struct {
	*rubric.Exercise
	Solved bool
	Why    string // the first check that failed says so

	Doubt string // why the teacher should look at it, or ""
	Open  bool   // it has no mark until then

	feedback

	// Of a question:
	Reply   string   // what the student wrote
	Given   *float64 // the teacher's points, or nil
	Comment string
}

// Waits reports whether the result is a written answer that only lacks its points.
func (r result) Waits() bool { return r.Open && r.Doubt == "" }

// Earned returns the points that the result is worth.
func (r result) Earned() float64 {
	if r.Given != nil {
		return *r.Given
	}
	if r.Solved && !r.Open {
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

// IsOpen reports whether the total waits for the teacher.
func (r *row) IsOpen() bool {
	return slices.ContainsFunc(r.Results, func(r result) bool { return r.Open })
}

// hasOpenCode reports whether something is open that written.csv cannot settle.
func (r *row) hasOpenCode() bool {
	return slices.ContainsFunc(r.Results, func(r result) bool { return r.Open && r.Question == nil })
}

// atMost returns the total if all that is open goes the student's way.
func (r *row) atMost() float64 {
	sum := r.Total()
	for _, result := range r.Results {
		if result.Open {
			sum += result.Points
		}
	}
	return sum
}

// Notes returns the row's note, its parameters and what is open.
func (r *row) Notes() string {
	notes := []string{r.Note, r.Parameters}
	for _, result := range r.Results {
		if result.Waits() {
			notes = append(notes, result.Name+" has no points yet")
		} else if result.Open {
			notes = append(notes, result.Name+" needs a look")
		}
	}
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}

func (r *row) summary() string {
	switch {
	case r.Lesson == nil:
		return fmt.Sprintf("%s: not marked: %s", r.Student, printable(r.Note))
	case slices.ContainsFunc(r.Results, func(r result) bool { return r.Open && r.Question != nil }): // written.csv has not been read for it yet
		return fmt.Sprintf("%s, %s: %s of %s by machine", r.Student, r.Lesson.Name, figure(r.Total()), figure(r.OutOf()))
	case r.IsOpen():
		return fmt.Sprintf("%s, %s: needs a look", r.Student, r.Lesson.Name)
	}
	return fmt.Sprintf("%s, %s: %s of %s", r.Student, r.Lesson.Name, figure(r.Total()), figure(r.OutOf()))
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
