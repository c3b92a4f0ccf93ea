package mark

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/teaching/lms"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/test/testenv"
)

func TestPagesFitAPhone(t *testing.T) {
	page := testenv.NewPage(t)
	long := strings.Repeat("a_long_name", 8)
	lesson := &rubric.Lesson{Name: "02-random-walk"}
	r := &row{Student: long, Upload: lms.Upload{File: long + ".ipynb"}, Page: "a.html", Lesson: lesson}
	for i, name := range []string{"everHome", "endsAtHome", "farAway", "possible"} {
		e := &rubric.Exercise{Name: name, Points: 1, Answers: []string{name}}
		outcome := result{Exercise: e, Solved: i%2 == 1, Why: "your code does not compile: undefined: " + long}
		outcome.feedback = feedback{Said: outcome.Why, Listings: []listing{{"cell 3, line 1", []line{{"func f() {", false}, {"\t" + long, true}, {"}", false}}}}}
		lesson.Exercises, r.Results = append(lesson.Exercises, e), append(r.Results, outcome)
	}
	asked := &rubric.Exercise{Name: long, Points: 2, Cell: 9, Question: &question.Question{Before: long, Model: long}}
	lesson.Questions, r.WrittenAs = []*rubric.Exercise{asked}, long
	r.Results = append(r.Results, result{Exercise: asked, Reply: long + "\n" + long, Given: new(1.5), Comment: long})
	out, err := openOutput(t.TempDir())
	must(t, err)
	defer out.close()
	class := newResults([]*rubric.Lesson{lesson}, []*row{r})
	class.Absent = []string{long}
	class.doubt(r, "%s", long)
	_, err = out.finish(class, &log{})
	must(t, err)
	page.Viewport(390, 800)
	for _, name := range []string{IndexFile, questionPath(lesson, asked), filepath.Join(feedbackDir, r.Page)} {
		for _, dark := range []bool{false, true} {
			page.Dark(dark)
			page.Open(testenv.FileURL(filepath.Join(out.dir, name)))
			if faults := page.Axe(); len(faults) > 0 || page.ScrollsSideways() {
				t.Errorf("%s scrolls sideways, or has faults: %q", name, faults)
			}
		}
	}
	page.CheckClean()
}
