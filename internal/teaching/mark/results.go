package mark

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/teaching/lms"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/written"
	"example.com/knightbook/internal/text/number"
)

// results are what is known once the whole class has been marked.
type results struct {
	lessons []*rubric.Lesson // those that someone has handed in
	rows    []*row
	people  []lms.Account // in the order of the rows

	written *written.Sheet // or nil

	Doubts []doubt
	Absent []string // the people in the gradebook who have no hand-in

	gradebook []byte          // filled in, or nil
	feedback  map[string]*row // by the name of its page in the zip for Moodle or Canvas
}

// A doubt is something that the teacher must decide. Row is nil if it is about the whole class.
type doubt struct {
	Row  *row
	Text string
}

func newResults(lessons []*rubric.Lesson, rows []*row) *results {
	r := &results{rows: rows, feedback: map[string]*row{}}
	r.lessons = slices.DeleteFunc(slices.Clone(lessons), func(l *rubric.Lesson) bool {
		return !slices.ContainsFunc(rows, func(r *row) bool { return r.Lesson == l })
	})
	waiting := 0
	for _, row := range rows {
		if !slices.Contains(r.people, row.Person) {
			r.people = append(r.people, row.Person)
		}
		if row.Lesson == nil {
			r.doubt(row, "%s", strings.TrimSpace(sentence("Not marked: "+row.Notes())+" "+row.Detail))
		}
		for _, result := range row.Results {
			switch {
			case result.Waits():
				waiting++
			case result.Open && result.Question != nil:
				r.doubt(row, "No mark for %q, and so no total: %s. Enter its points in %s", result.Name, result.Doubt, written.FileName)
			case result.Open:
				r.doubt(row, "No mark for %s, and so no total: %s", result.Name, result.Doubt)
			case result.Doubt != "":
				r.doubt(row, "%s of %s for %s, but %s", figure(result.Earned()), figure(result.Points), result.Name, result.Doubt)
			}
		}
	}
	if waiting > 0 {
		r.doubt(nil, "Totals wait for the points of %s. Enter them in %s, and mark again", number.Of(waiting, "written answer"), written.FileName)
	}
	for _, l := range r.lessons {
		r.compareParameters(l)
	}
	for _, person := range r.people {
		for _, l := range r.lessons {
			chooseAmong(slices.DeleteFunc(r.rowsOf(person), func(row *row) bool { return row.Lesson != l }))
		}
	}
	return r
}

func (r *results) doubt(about *row, format string, args ...any) {
	r.Doubts = append(r.Doubts, doubt{about, fmt.Sprintf(format, args...)})
}

// compareParameters points out the hand-ins of a lesson whose values are not those of most of the class.
func (r *results) compareParameters(l *rubric.Lesson) {
	rows := slices.DeleteFunc(slices.Clone(r.rows), func(row *row) bool { return row.Lesson != l })
	counts, usual := map[string]int{}, rows[0].Parameters
	for _, row := range rows {
		if counts[row.Parameters]++; counts[row.Parameters] > counts[usual] {
			usual = row.Parameters
		}
	}
	const own = "your notebook's own parameters"
	for _, row := range rows {
		if row.Parameters != usual && 2*counts[usual] >= len(rows) {
			r.doubt(row, "Marked with %s, and the rest of the class with %s", cmp.Or(row.Parameters, own), cmp.Or(usual, own))
		}
		if row.OwnParameters != "" && (row.atMost() < row.OutOf() || row.hasOpenCode()) {
			r.doubt(row, "Marked with %s, although its cell has %s", cmp.Or(row.Parameters, own), row.OwnParameters)
		}
	}
	if 2*counts[usual] < len(rows) {
		r.doubt(nil, "The hand-ins of %s have %d different sets of parameters. Each was marked with its own, which its row shows", l.Name, len(counts))
	}
}

// describeDoubts returns a line for each doubt, and one for those who are absent.
func (r *results) describeDoubts() (lines []string) {
	for _, d := range r.Doubts {
		if d.Row != nil {
			d.Text = d.Row.Student + ": " + d.Text
		}
		lines = append(lines, printable(d.Text))
	}
	if r.Absent != nil {
		lines = append(lines, printable("In the gradebook, with no hand-in: "+strings.Join(r.Absent, "; ")))
	}
	return lines
}

func (r *results) rowsOf(person lms.Account) []*row {
	return slices.DeleteFunc(slices.Clone(r.rows), func(row *row) bool { return row.Person != person })
}

// chooseAmong lets the best of one person's hand-ins of one lesson count, since a
// download does not say which was the last. Each row's note says so.
func chooseAmong(repeats []*row) {
	if len(repeats) == 0 {
		return
	}
	best := slices.MaxFunc(repeats, func(a, b *row) int {
		return cmp.Or(cmp.Compare(a.atMost(), b.atMost()), cmp.Compare(a.Total(), b.Total()))
	})
	best.counts = true
	for _, r := range repeats {
		choice := "another counts, whose total is no lower"
		if r == best {
			choice = "this one counts, as none has a higher total"
		}
		if len(repeats) > 1 {
			r.Note = fmt.Sprintf("%s: one of %d hand-ins of this notebook by this student; %s", r.Upload.File, len(repeats), choice)
		}
	}
}
