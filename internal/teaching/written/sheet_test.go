package written

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/teaching/lms"
	"example.com/knightbook/internal/teaching/spreadsheet"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A folder holds a sheet and its memory.
type folder struct {
	testing.TB
	dir   string
	notes []string // of the last marking
}

func sample(t testing.TB) *folder {
	f := &folder{TB: t, dir: t.TempDir()}
	must(t, os.CopyFS(f.dir, os.DirFS("testdata")))
	return f
}

func (f *folder) read(name string) string {
	data, err := readIfThere(filepath.Join(f.dir, name))
	must(f, err)
	return strings.TrimPrefix(string(data), "\ufeff")
}

func (f *folder) write(text string) {
	must(f, os.WriteFile(filepath.Join(f.dir, FileName), []byte(text), 0o666))
}

func (f *folder) open() (*Sheet, error) {
	return Open(filepath.Join(f.dir, FileName), filepath.Join(f.dir, "entered.json"))
}

func setAside(path string) error { return os.Rename(path, path+".aside") }

func (f *folder) mark(answers ...Answer) ([]Mark, error) {
	s, err := f.open()
	if err != nil {
		return nil, err
	}
	for _, a := range answers {
		s.Rename(a, []string{answers[0].Question, "A one"})
	}
	marks, err := s.Marks(answers)
	if err != nil {
		return nil, err
	}
	f.notes = s.Notes
	return marks, s.Save(setAside)
}

func (f *folder) want(name string, answers []Answer, want []Mark) {
	f.Helper()
	got, err := f.mark(answers...)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		f.Errorf("%s: %v\n%s", name, err, diff)
	}
}

var (
	class = []Answer{
		{Topic: Topic{"Ann Lee", "week3", "Why"}, Text: "It is \"fair\",\n so", OutOf: 2},
		{Topic: Topic{"Zoë", "week3", "Why"}, Text: "=1+1", OutOf: 2},
		{Topic: Topic{"Bob", "week3", "A one"}, Text: "1/4.0.", OutOf: 1},
	}
	entered = []Mark{{Points: 1.5, HasPoints: true, Comment: "Close, but why?"}, {HasPoints: true, Comment: "- no"}, {Points: 1, HasPoints: true}}
)

func TestSavedByASpreadsheet(t *testing.T) {
	plain := sample(t).read(FileName)
	lines := strings.SplitAfter(plain, "\n")
	for name, c := range map[string]struct {
		text  string
		aside bool
	}{
		"as it was":         {text: plain},
		"Windows":           {text: "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n")},
		"sorted":            {text: lines[0] + lines[3] + lines[2] + ",,,,,,\n" + lines[1]},
		"filtered":          {text: lines[0] + lines[2]},
		"emptied":           {text: ""},
		"a row twice":       {text: plain + lines[1]},
		"no apostrophes":    {text: strings.ReplaceAll(plain, "'", "")},
		"answers evaluated": {text: strings.NewReplacer("'=1+1", "2", "'1/4.0.", "04-Jan").Replace(plain)},
		"German":            {text: "Points;Comment;Student;Notebook;Question;Answer;Out of\n1,50;Close, but why?;Ann Lee;week3;Why;\"It is \"\"fair\"\", so\";2\n"},
		"a title and a sum": {text: "Week 3\n\n" + lines[0] + lines[1] + "Sum,,,,,=SUM(F4),\n", aside: true},
		"a column of notes": {text: "notes," + lines[0] + "ask her," + lines[1], aside: true},
	} {
		f := sample(t)
		f.write(c.text)
		f.want(name, class, entered)
		if aside := f.read(FileName + ".aside"); (aside == c.text && aside != "") != c.aside {
			t.Errorf("%s: set aside %q", name, aside)
		}
		must(t, os.Remove(filepath.Join(f.dir, "entered.json")))
		f.want(name+", and then without the memory", class, entered)
	}
}

func TestFaultsOverwriteNothing(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"1.5", "good"}:      `:2: the points of Ann Lee are "good"`,
		{"1.5", "1/2"}:       ":2: the points",
		{"1.5", "-1"}:        ":2: the points",
		{"1.5", "01.Mai"}:    ":2: the points",
		{"1.5", "15"}:        ":2: Ann Lee has 15 points",
		{"1.5", "1,5"}:       ":2: this row has 8 cells",
		{"'- no", `"no`}:     ":3: extraneous or missing",
		{"points", "marks"}:  ":1: no line has the headings",
		{"ë", "\xeb"}:        `: it is not a CSV file in UTF-8`,
		{"'=1+1", "'1/4.0."}: ":3: this row of Zoë has the answer of Bob",
		{"1,1,\n", "1,1,\nZoë,week3,Why,=1+1,2,1,\n"}: ":5: line 3 is for the same answer",
	} {
		f := sample(t)
		text, memory := strings.Replace(f.read(FileName), change[0], change[1], 1), f.read("entered.json")
		f.write(text)
		if _, err := f.mark(class...); err == nil || !strings.Contains(err.Error(), FileName+want) || f.read(FileName) != text || f.read("entered.json") != memory {
			t.Errorf("%q: %v", change, err)
		}
	}
}

func TestAnswersThatChange(t *testing.T) {
	f := sample(t)
	old, changed := f.read(FileName), slices.Clone(class)
	changed[0].Text, changed[1].Text, changed[1].IsSettled = "It is wood.", "", true
	waiting := []Mark{{Earlier: "1.5"}, {Earlier: "0"}, entered[2]}
	f.want("changed", changed, waiting)
	f.write(old)
	f.want("an older copy is saved over the sheet", changed, waiting)
	f.want("changed back", class, entered)

	renamed := slices.Clone(class)
	renamed[0].Question, renamed[1].Question = "Why not", "Why not"
	f.want("renamed", renamed, entered)

	f.write(strings.Replace(f.read(FileName), "1,1,\n", "1,,\nBobb,week3,A one,,1,1,\n", 1))
	f.want("cleared", renamed, []Mark{entered[0], entered[1], {}})
	if len(f.notes) != 2 || !strings.Contains(f.read(clearedName), "Bob,week3,A one,'1/4.0.,1,1,") || !strings.Contains(f.notes[1], `"Bobb"`) || !strings.Contains(f.read(FileName), "Bobb") {
		t.Errorf("the notes are %q", f.notes)
	}
	f.write(strings.Replace(f.read(FileName), "Bobb,week3,A one,,", "Bob,week3,A one,1/4.0.,", 1))
	if f.want("corrected", renamed, entered); f.notes != nil || strings.Contains(f.read(FileName), "Bobb") {
		t.Errorf("the notes are %q", f.notes)
	}
}

func TestSavedDuringTheMarking(t *testing.T) {
	f := sample(t)
	s, err := f.open()
	must(t, err)
	_, err = s.Marks(append(slices.Clone(class), Answer{Topic: Topic{"Cy", "week3", "Why"}, Text: "Late.", OutOf: 2}))
	must(t, err)
	newer := strings.Replace(f.read(FileName), "1.5", "2", 1)
	f.write(newer)
	if must(t, s.Save(setAside)); f.read(FileName+".aside") != newer {
		t.Error("the newer sheet was not kept")
	}
}

func TestNamesakesKeepTheirRows(t *testing.T) {
	s, err := sample(t).open()
	must(t, err)
	late := s.Topic(lms.Account{System: lms.Moodle, Name: "Ann Lee", ID: "2"}, "", "")
	first := s.Topic(lms.Account{System: lms.Moodle, Name: "Ann Lee", ID: "1"}, "", "")
	if late.Student != "Ann Lee (2)" || first.Student != "Ann Lee" {
		t.Errorf("got %q and %q", late.Student, first.Student)
	}
}

// Hand-ins come, go and change, and the teacher fills in, shuffles and drops rows. A plain map says what each answer has.
func TestNothingEnteredIsLost(t *testing.T) {
	texts := []string{"yes", "Yes", "'1", "=a;=b", "1,250", "-1", "1", "naïve \"so\"", earlierLabel + "yes"}
	for seed := range uint64(10) {
		r, f := rand.New(rand.NewPCG(seed, 0)), &folder{TB: t, dir: t.TempDir()}
		given := map[string]string{} // comments, by student and answer
		for round := range 12 {
			var answers []Answer
			for range 1 + r.IntN(5) {
				answers = append(answers, Answer{Topic: Topic{fmt.Sprint("s", r.IntN(3)), "n", "q"}, Text: texts[r.IntN(len(texts))], OutOf: 1})
			}
			marks, err := f.mark(answers...)
			must(t, err)
			for i, a := range answers {
				if want := given[a.Student+spreadsheet.AsText(shown(a.Text))]; marks[i].Comment != want || marks[i].HasPoints != (want != "") {
					t.Fatalf("seed %d, round %d: %+v has %+v, want %q", seed, round, a, marks[i], want)
				}
			}
			for _, comment := range given {
				if !strings.Contains(f.read(FileName), comment) {
					t.Fatalf("seed %d, round %d: the sheet lacks %q", seed, round, comment)
				}
			}
			records, err := csv.NewReader(strings.NewReader(f.read(FileName))).ReadAll()
			must(t, err)
			kept := records[:1:1]
			for _, i := range r.Perm(len(records) - 1) {
				row := records[i+1]
				if r.IntN(4) == 0 {
					continue
				}
				if row[5] == "" && r.IntN(2) == 0 {
					row[5], row[6] = "1", fmt.Sprintf("round %d row %d.", round, i)
					given[row[0]+row[3]] = row[6]
				}
				kept = append(kept, row)
			}
			f.write(string(spreadsheet.Encode(kept, ',')))
		}
	}
}

// What can be read is read alike once it has been written again.
func FuzzReadTable(f *testing.F) {
	f.Add(sample(f).read(FileName))
	f.Fuzz(func(t *testing.T, text string) {
		first, err := readTable("", []byte(text))
		if err != nil {
			return
		}
		again, err := readTable("", encode(first.rows, first.separator))
		if err != nil || !slices.EqualFunc(first.rows, again.rows, func(a, b row) bool { return a.points == b.points }) {
			t.Errorf("%+v became %+v, %v", first.rows, again.rows, err)
		}
	})
}
