package written

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/teaching/lms"
)

// A Topic is one student's part in one question.
type Topic struct {
	Student  string `json:"student"`
	Notebook string `json:"notebook"`
	Question string `json:"question"`
}

// An Entry is a row of the sheet.
type Entry struct {
	Topic
	Answer  string  `json:"answer"`           // on one line
	OutOf   float64 `json:"out_of,omitempty"` // 0 if no hand-in has ever had this answer
	Points  string  `json:"points,omitempty"` // as they were typed
	Comment string  `json:"comment,omitempty"`

	line    int  // in the sheet, or 0
	current bool // a hand-in of this marking has the answer, and it is the teacher's to mark
}

func (e *Entry) isFilledIn() bool { return e.Points != "" || e.Comment != "" }

func (e *Entry) row() row {
	return row{Topic: e.Topic, answer: shown(e.Answer), outOf: e.OutOf, points: e.Points, comment: e.Comment}
}

// memory is the second file.
type memory struct {
	People  map[string]string `json:"people"` // whose each name in the student column is
	Entries []*Entry          `json:"entries"`
}

// A Sheet is written.csv during one marking. It serves one goroutine at a time.
type Sheet struct {
	Notes []string // what the teacher should know about the file

	path, memoryPath string
	memory
	byTopic map[Topic][]*Entry
	present map[Topic][]string // the answers in this marking's hand-ins

	file    []byte // as it was at the start; nil if there was none
	table   table
	cleared []row // as they were before
}

// Open reads the sheet and its memory, of which either may be missing.
func Open(path, memoryPath string) (*Sheet, error) {
	s := &Sheet{path: path, memoryPath: memoryPath, byTopic: map[Topic][]*Entry{}, present: map[Topic][]string{}}
	stored, err := readIfThere(memoryPath)
	if err == nil && stored != nil {
		err = json.Unmarshal(stored, &s.memory)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; delete it, and %s alone will count", memoryPath, err, path)
	}
	if s.People == nil {
		s.People = map[string]string{}
	}
	s.Entries = slices.DeleteFunc(s.Entries, func(e *Entry) bool { return e == nil })
	for _, e := range s.Entries {
		s.byTopic[e.Topic] = append(s.byTopic[e.Topic], e)
	}
	if s.file, err = readIfThere(path); err != nil {
		return nil, err
	}
	if s.table, err = readTable(path, s.file); err != nil {
		return nil, err
	}
	return s, s.takeRows()
}

func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func (s *Sheet) add(e *Entry) *Entry {
	s.Entries, s.byTopic[e.Topic] = append(s.Entries, e), append(s.byTopic[e.Topic], e)
	return e
}

// oneLine returns a text as a cell of the sheet holds it.
func oneLine(text string) string {
	isSpace := func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }
	return strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToValidUTF8(text, "\ufffd")), isSpace), " ")
}

// Topic returns what a person's row on a question is known by. The first person of a name
// has that alone, and another has their ID after it, also in later markings.
func (s *Sheet) Topic(person lms.Account, notebook, question string) Topic {
	whose, name := fmt.Sprintf("%s %s %s", person.System, person.ID, oneLine(person.Name)), oneLine(person.Name)
	for s.People[name] != "" && s.People[name] != whose {
		name += fmt.Sprintf(" (%s)", cmp.Or(person.ID, "no ID"))
	}
	s.People[name] = whose
	return Topic{name, oneLine(notebook), oneLine(question)}
}

// An Answer is one in a hand-in.
type Answer struct {
	Topic
	Text      string
	OutOf     float64
	IsSettled bool // it needs no teacher
}

// A Mark is what the teacher has entered for an answer.
type Mark struct {
	Points    float64
	HasPoints bool
	Comment   string
	Earlier   string // the points of another answer, which this one has replaced
}

// Marks takes all the answers of a marking, and returns what has been entered for each. Those that
// are not settled get a row, as does a blank one in the place of an answer with points.
func (s *Sheet) Marks(answers []Answer) ([]Mark, error) {
	for _, a := range answers {
		s.present[a.Topic] = append(s.present[a.Topic], oneLine(a.Text))
	}
	marks := make([]Mark, len(answers))
	for i, a := range answers {
		m, text := &marks[i], oneLine(a.Text)
		for _, e := range s.byTopic[a.Topic] {
			if s.isReplaced(e) && e.Points != "" && (!a.IsSettled || text == "") {
				m.Earlier = e.Points
			}
		}
		e := s.find(a.Topic, text)
		if a.IsSettled && m.Earlier == "" && (e == nil || !e.isFilledIn()) {
			continue
		}
		if e == nil {
			e = s.add(&Entry{Topic: a.Topic, Answer: text})
		}
		m.Points, m.HasPoints = readPoints(e.Points)
		if m.Points > a.OutOf {
			return nil, fmt.Errorf("%s: %s has %s points for %q, which is out of %v", s.place(e), e.Student, e.Points, e.Question, a.OutOf)
		}
		if m.HasPoints && e.OutOf != 0 && e.OutOf != a.OutOf {
			s.note("%s has %s points for %q, which was out of %v and is now out of %v", e.Student, e.Points, e.Question, e.OutOf, a.OutOf)
		}
		m.Comment, e.OutOf, e.current = e.Comment, a.OutOf, true
	}
	for _, e := range s.Entries {
		if e.OutOf == 0 && e.isFilledIn() && !s.isReplaced(e) {
			s.note("The row for %q on %q in %s fits no hand-in. It counts for nobody until its first three cells are as they were", e.Student, e.Question, FileName)
		}
	}
	return marks, nil
}

// isReplaced reports whether the student's hand-ins now answer the entry's question otherwise.
func (s *Sheet) isReplaced(e *Entry) bool {
	return s.present[e.Topic] != nil && !slices.Contains(s.present[e.Topic], e.Answer)
}

// find returns the entry for an answer, or nil.
func (s *Sheet) find(t Topic, answer string) *Entry {
	if i := slices.IndexFunc(s.byTopic[t], func(e *Entry) bool { return e.Answer == answer }); i >= 0 {
		return s.byTopic[t][i]
	}
	return nil
}

// Rename gives a question's rows its new name, where a student's answer shows that it is the same question.
// Names are those that the notebook's questions have now.
func (s *Sheet) Rename(a Answer, names []string) {
	text := oneLine(a.Text)
	if text == "" || len(s.byTopic[a.Topic]) > 0 {
		return
	}
	fits := slices.DeleteFunc(slices.Clone(s.Entries), func(e *Entry) bool {
		return e.Student != a.Student || e.Notebook != a.Notebook || e.Answer != text ||
			slices.ContainsFunc(names, func(name string) bool { return oneLine(name) == e.Question })
	})
	if len(fits) == 1 { // an answer such as "Yes" may fit several
		e := fits[0]
		s.byTopic[e.Topic] = slices.DeleteFunc(s.byTopic[e.Topic], func(other *Entry) bool { return other == e })
		e.Topic, s.byTopic[a.Topic] = a.Topic, []*Entry{e}
	}
}

func (s *Sheet) place(e *Entry) string {
	if e.line == 0 {
		return s.path
	}
	return fmt.Sprintf("%s:%d", s.path, e.line)
}

func (s *Sheet) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// Save writes both files, if there is anything to write. It calls setAside, which must move
// the sheet away, before it would write over something that the new one lacks.
func (s *Sheet) Save(setAside func(path string) error) error {
	if len(s.Entries) == 0 {
		return nil
	}
	if err := s.keepCleared(); err != nil {
		return err
	}
	stored, err := json.MarshalIndent(s.memory, "", "\t")
	if err == nil {
		err = disk.WriteBytes(s.memoryPath, 0o644, stored)
	}
	if err != nil {
		return err
	}
	rows := s.rows()
	if s.table.has(rows) {
		return nil
	}
	now, err := readIfThere(s.path)
	if err == nil && now != nil && (s.table.hasMore || !bytes.Equal(now, s.file)) { // it may have been saved during the marking
		err = setAside(s.path)
	}
	if err != nil {
		return err
	}
	return disk.WriteBytes(s.path, 0o644, encode(rows, s.table.separator))
}

// keepCleared adds the cleared rows to their file.
func (s *Sheet) keepCleared() error {
	if s.cleared == nil {
		return nil
	}
	path := filepath.Join(filepath.Dir(s.path), clearedName)
	earlier, err := readIfThere(path)
	if err != nil {
		return err
	}
	t, err := readTable(path, earlier)
	if err != nil {
		return err
	}
	return disk.WriteBytes(path, 0o644, encode(append(t.rows, s.cleared...), s.table.separator))
}

// rows returns those of the new sheet: by question, so that like answers are read together, and last those that no hand-in has.
func (s *Sheet) rows() (rows []row) {
	var absent []row
	first := map[Topic]int{} // by notebook and question
	for _, e := range s.Entries {
		r := e.row()
		if s.isReplaced(e) {
			r.answer = oneLine(earlierLabel + r.answer)
		}
		if key := (Topic{"", e.Notebook, e.Question}); first[key] == 0 {
			first[key] = len(first) + 1
		}
		if e.current {
			rows = append(rows, r)
		} else if e.isFilledIn() {
			absent = append(absent, r)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.Notebook, b.Notebook), first[Topic{"", a.Notebook, a.Question}]-first[Topic{"", b.Notebook, b.Question}], cmp.Compare(a.Student, b.Student))
	})
	return append(rows, absent...)
}
