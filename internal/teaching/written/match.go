package written

import (
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/teaching/spreadsheet"
)

// earlierLabel begins the answer in a row that a new answer has replaced.
const earlierLabel = "[earlier answer] "

// shown returns as much of an answer as a spreadsheet's cell takes. One that begins
// as only the sheet's own marks do is put in quotes.
func shown(answer string) string {
	const maxBytes = 20_000
	if strings.HasPrefix(answer, "'") || strings.HasPrefix(answer, strings.TrimSpace(earlierLabel)) {
		answer = `"` + answer + `"`
	}
	if len(answer) <= maxBytes {
		return answer
	}
	return strings.ToValidUTF8(answer[:maxBytes], "") + " [cut short]"
}

// takeRows copies the points and comments from the sheet to the entries.
func (s *Sheet) takeRows() error {
	cleared := map[*Entry]Entry{}
	for _, r := range s.table.rows {
		e, err := s.entryFor(r)
		switch {
		case err != nil:
			return fmt.Errorf("%s:%d: %w", s.path, r.line, err)
		case e == nil:
		case e.line == 0:
			cleared[e] = *e
			e.line, e.Points, e.Comment = r.line, r.points, r.comment
		case clash(e.Points, r.points) || clash(e.Comment, r.comment):
			return fmt.Errorf("%s:%d: line %d is for the same answer of %s, with other points or another comment; delete one of the two", s.path, r.line, e.line, e.Student)
		default:
			e.Points, e.Comment = max(e.Points, r.points), max(e.Comment, r.comment)
		}
	}
	// A row that fits no hand-in is the teacher's own, to correct or delete.
	isWithdrawn := func(e *Entry) bool { return e.OutOf == 0 && e.line == 0 && len(s.table.rows) > 0 }
	for topic, entries := range s.byTopic {
		s.byTopic[topic] = slices.DeleteFunc(entries, isWithdrawn)
	}
	s.Entries = slices.DeleteFunc(s.Entries, isWithdrawn)
	for _, e := range s.Entries {
		if was := cleared[e]; was.Points != "" && e.Points == "" || was.Comment != "" && e.Comment == "" {
			s.cleared = append(s.cleared, was.row())
			s.note("%s no longer has all that you entered for %s on %q; the row as it was is in %s", FileName, e.Student, e.Question, clearedName)
		}
	}
	return nil
}

func clash(a, b string) bool { return a != "" && b != "" && a != b }

// entryFor returns the entry that a row stands for. One that is unknown gets a new entry if it is filled in, and else nil.
func (s *Sheet) entryFor(r row) (*Entry, error) {
	unlabelled := strings.TrimSpace(strings.TrimPrefix(r.answer, strings.TrimSpace(earlierLabel)))
	known := s.byTopic[r.Topic]
	for _, answer := range []string{r.answer, unlabelled} {
		if i := slices.IndexFunc(known, func(e *Entry) bool { return isShownAs(e, answer) }); i >= 0 {
			return known[i], nil
		}
	}
	if r.points == "" && r.comment == "" {
		return nil, nil
	}
	written := slices.DeleteFunc(slices.Clone(known), func(e *Entry) bool { return e.OutOf == 0 })
	if len(written) == 0 {
		return s.add(&Entry{Topic: r.Topic, Answer: unlabelled}), nil
	}
	if i := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.Answer != "" && isShownAs(e, r.answer) }); i >= 0 {
		return nil, fmt.Errorf("this row of %s has the answer of %s, as if only some columns had been sorted; undo that, or delete the file to get the last one back", r.Student, s.Entries[i].Student)
	}
	if len(written) > 1 {
		return nil, fmt.Errorf("%s has given %d answers to %q, and this is none of them; undo the change to the answer, or delete the row to get it back", r.Student, len(written), r.Question)
	}
	return written[0], nil
}

// isShownAs allows for an answer that itself has an apostrophe where reading takes one out.
func isShownAs(e *Entry, answer string) bool {
	return shown(e.Answer) == answer || spreadsheet.FromText(shown(e.Answer)) == answer
}
