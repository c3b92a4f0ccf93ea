package mark

import (
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/spreadsheet"
)

// marksCSV returns a row for each hand-in, with a column for each exercise of the lessons.
func marksCSV(lessons []*rubric.Lesson, rows []*row) []byte {
	header := []string{"student", "notebook", "total", "out_of", "note"}
	first := map[*rubric.Lesson]int{} // each lesson's first column
	for _, l := range lessons {
		first[l] = len(header)
		for _, e := range l.Marked() {
			header = append(header, spreadsheet.AsText(l.Name+"/"+e.Name))
		}
	}
	header = append(header, "id")
	records := [][]string{header}
	for _, r := range rows {
		record := make([]string, len(header))
		record[0], record[4], record[len(record)-1] = spreadsheet.AsText(r.Student), spreadsheet.AsText(printable(r.Notes())), r.Person.ID
		if r.Lesson != nil {
			record[1], record[3] = spreadsheet.AsText(r.Lesson.Name), figure(r.OutOf())
		}
		if r.Lesson != nil && !r.IsOpen() { // else no total is honest
			record[2] = figure(r.Total())
		}
		for i, result := range r.Results {
			if !result.Open {
				record[first[r.Lesson]+i] = figure(result.Earned())
			}
		}
		records = append(records, record)
	}
	return spreadsheet.Encode(records, ',')
}
