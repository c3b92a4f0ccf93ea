package mark

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"unicode/utf8"

	"example.com/knightbook/internal/teaching/rubric"
)

// marksCSV returns a row for each hand-in, with a column for each exercise of the lessons.
func marksCSV(lessons []*rubric.Lesson, rows []*row) []byte {
	header := []string{"student", "notebook", "total", "out_of", "note"}
	first := map[*rubric.Lesson]int{} // each lesson's first column
	for _, l := range lessons {
		first[l] = len(header)
		for _, e := range l.Exercises {
			header = append(header, asText(l.Name+"/"+e.Name))
		}
	}
	header = append(header, "id")
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	_ = w.Write(header) // a buffer takes all
	for _, r := range rows {
		record := make([]string, len(header))
		record[0], record[4], record[len(record)-1] = asText(r.Student), asText(printable(r.Notes())), r.Person.ID
		if r.Lesson != nil {
			record[1], record[3] = asText(r.Lesson.Name), figure(r.OutOf())
		}
		if r.Lesson != nil && !r.IsOpen() { // else no total is honest
			record[2] = figure(r.Total())
		}
		for i, result := range r.Results {
			if !result.Open {
				record[first[r.Lesson]+i] = figure(result.Earned())
			}
		}
		_ = w.Write(record)
	}
	w.Flush()
	// Excel reads UTF-8 only after this mark. Some scripts trip over it, so plain ASCII goes without.
	if slices.ContainsFunc(b.Bytes(), func(c byte) bool { return c >= utf8.RuneSelf }) {
		return append([]byte("\ufeff"), b.Bytes()...)
	}
	return b.Bytes()
}

var (
	// notText matches what a spreadsheet would take for a formula, a number, a date or a truth value.
	notText = regexp.MustCompile(`(?i)^\s*([=+\-@＝＋－＠]|([\d\s.,:/%$()-]*\d[\d\s.,:/%$()-]*(e[+-]?\d+)?|true|false|` +
		`(\d+[ -]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[ -]?\d{1,4}|\d+[ -]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))$)`)

	// Where the decimal mark is a comma, a spreadsheet starts a new cell at a semicolon.
	laterFormula = regexp.MustCompile(`;([\s"]*[=+\-@])`)
)

// asText puts an apostrophe before what a spreadsheet would not leave as text.
func asText(text string) string {
	if text = laterFormula.ReplaceAllString(text, ";'$1"); notText.MatchString(text) {
		return "'" + text
	}
	return text
}
