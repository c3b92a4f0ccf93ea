package mark

import (
	"fmt"
	"os"
	"slices"

	"example.com/knightbook/internal/teaching/lms"
	"example.com/knightbook/internal/teaching/rubric"
)

// readGradebook returns nil if none was given.
func (o Options) readGradebook() (*lms.Gradebook, error) {
	if o.Gradebook == "" {
		return nil, nil
	}
	data, err := os.ReadFile(o.Gradebook)
	if err != nil {
		return nil, err
	}
	sheet, err := lms.ReadGradebook(data, o.Column)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Gradebook, err)
	}
	return sheet, nil
}

// handBack fills in the sheet, which may be nil, and names the pages for Moodle or Canvas.
func (r *results) handBack(sheet *lms.Gradebook) {
	if len(r.lessons) == 0 {
		r.doubt(nil, "No hand-in was marked, so there is nothing to upload. Mark in your course folder, or give your notebook with --against")
		return
	}
	var entries map[lms.Account][]*lms.Entry
	if sheet != nil {
		switch entries = sheet.Match(r.people); {
		case len(entries) == 0:
			r.doubt(nil, "There is no %s: no hand-in has the ID and the name of a row in the sheet. Both must be of one assignment, with the names that %s gave, and Canvas gives no ID while marking is anonymous", GradebookFile, sheet.System)
		case len(r.assignment()) == 0:
			r.doubt(nil, "There is no %s: no notebook was handed in by most of the class. Give the assignment's with --against", GradebookFile)
		default:
			r.fillIn(sheet, entries)
		}
	}
	for _, person := range r.people {
		r.address(person, entries[person])
	}
	if sheet == nil && slices.ContainsFunc(r.people, func(a lms.Account) bool { return a.System == lms.Moodle }) {
		r.doubt(nil, "There is no %s: a number in Moodle's names may be a group's, and only the grading worksheet tells. Give it with --gradebook", FeedbackZip)
	}
}

// assignment returns the lessons that make up the grade: those that most of the class has handed in.
func (r *results) assignment() []*rubric.Lesson {
	handedIn, marked := map[*rubric.Lesson]int{}, map[lms.Account]bool{}
	for _, row := range r.rows {
		if row.counts {
			handedIn[row.Lesson]++
			marked[row.Person] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.lessons), func(l *rubric.Lesson) bool { return 2*handedIn[l] <= len(marked) })
}

func (r *results) fillIn(sheet *lms.Gradebook, entries map[lms.Account][]*lms.Entry) {
	assignment := r.assignment()
	for _, row := range r.rows {
		if row.counts && !slices.Contains(assignment, row.Lesson) {
			r.doubt(row, "The mark for %s is not part of the grade, as most of the class has not handed that in", row.Lesson.Name)
		}
	}
	absent := slices.Clone(sheet.Entries)
	for _, person := range r.people {
		rows := r.rowsOf(person)
		absent = slices.DeleteFunc(absent, func(e *lms.Entry) bool { return slices.Contains(entries[person], e) })
		if entries[person] == nil {
			why := ""
			if i := slices.IndexFunc(sheet.Entries, func(e *lms.Entry) bool { return e.ID == person.ID }); i >= 0 {
				why = fmt.Sprintf(": the row with the ID %s has the name %q", person.ID, sheet.Entries[i].Name)
			}
			r.doubt(rows[0], "No row of the gradebook is this student's, so the mark is not in it%s", why)
			continue
		}
		points, outOf, missing := totalOf(rows, assignment)
		if missing != nil {
			r.doubt(rows[0], "No hand-in of %s was marked, so the gradebook is left as it was", missing.Name)
			continue
		}
		graded := slices.DeleteFunc(slices.Clone(rows), func(row *row) bool { return !row.counts || !slices.Contains(assignment, row.Lesson) })
		if slices.ContainsFunc(graded, (*row).hasOpenCode) {
			r.doubt(rows[0], "There is no total yet, so the gradebook is left as it was: enter this grade yourself")
		}
		if slices.ContainsFunc(graded, (*row).IsOpen) {
			continue
		}
		for _, e := range entries[person] {
			switch grade, ok := sheet.Set(e, points, outOf); {
			case !ok:
				r.doubt(rows[0], "The gradebook has %q for %s, which is left as it was", e.Grade, e.Name)
			case e.Grade != "" && e.Grade != "-" && grade != e.Grade:
				r.doubt(rows[0], "The gradebook had %s for %s, and now has %s", e.Grade, e.Name, grade)
			}
		}
	}
	if slices.ContainsFunc(sheet.Entries, func(e *lms.Entry) bool { return !e.HasMaximum() }) {
		r.doubt(nil, "The gradebook does not say how many points are possible, so the marks are not scaled")
	}
	for _, e := range absent {
		r.Absent = append(r.Absent, e.Name)
	}
	r.gradebook = sheet.Bytes()
}

// totalOf adds up a person's marks for the lessons, or returns one that has no mark.
func totalOf(rows []*row, lessons []*rubric.Lesson) (points, outOf float64, missing *rubric.Lesson) {
	for _, l := range lessons {
		i := slices.IndexFunc(rows, func(r *row) bool { return r.counts && r.Lesson == l })
		if i < 0 {
			return 0, 0, l
		}
		points, outOf = points+rows[i].Total(), outOf+rows[i].OutOf()
	}
	return points, outOf, nil
}

// address names a person's pages in the zip. Moodle's go by the sheet's entries alone.
func (r *results) address(person lms.Account, entries []*lms.Entry) {
	sharesID := slices.ContainsFunc(r.people, func(other lms.Account) bool {
		return other != person && other.System == person.System && other.ID == person.ID
	})
	rows := r.rowsOf(person)
	hasMark := slices.ContainsFunc(rows, func(row *row) bool { return row.counts })
	for _, row := range rows {
		switch name := lms.CanvasFeedback(row.Upload, row.Page); {
		case hasMark && !row.counts:
		case person.System == lms.Moodle:
			for _, e := range entries {
				r.feedback[lms.MoodleFeedback(e.ID, row.Page)] = row
			}
		case person.System == lms.Canvas && name != "" && !sharesID:
			r.feedback[name] = row
		case person.System == lms.Canvas:
			r.doubt(row, "This page is not in %s, as the hand-in's name does not lead to one student's upload", FeedbackZip)
		}
	}
}
