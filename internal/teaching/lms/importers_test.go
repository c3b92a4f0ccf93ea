package lms

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The functions here are small models of what Moodle and Canvas do with an upload.

func records(t *testing.T, data []byte, separator rune) [][]string {
	t.Helper()
	r := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	r.Comma = separator
	all, err := r.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// moodleGrades returns the grades that Moodle takes, by participant. It skips one above the maximum.
func moodleGrades(t *testing.T, data []byte, separator rune, maximum float64) map[string]float64 {
	t.Helper()
	rows, grades := records(t, data, separator), map[string]float64{}
	id, grade := slices.Index(rows[0], "Identifier"), slices.Index(rows[0], "Grade")
	if !slices.Contains(rows[0], "Last modified (grade)") {
		t.Fatal("Moodle refuses the sheet")
	}
	for _, row := range rows[1:] {
		if n, err := strconv.ParseFloat(strings.Replace(row[grade], ",", ".", 1), 64); err == nil && n <= maximum {
			grades[row[id][len("Participant "):]] = n
		}
	}
	return grades
}

// moodleRecipient returns the participant who gets a file of a feedback zip.
func moodleRecipient(name string) string {
	for part := range strings.SplitSeq(name, "/") {
		if info := strings.SplitN(part, "_", 5); len(info) >= 4 && info[2] == "assignsubmission" && info[3] == "file" {
			return info[1]
		}
	}
	return ""
}

// canvasRecipient returns the user and the attachment that get a file of a feedback zip.
func canvasRecipient(name string) []string {
	parts := strings.Split(name, "_")
	if strings.HasPrefix(parts[len(parts)-1], "link") {
		return nil
	}
	numbers := slices.DeleteFunc(parts, func(part string) bool { return strings.Trim(part, "0123456789") != "" })
	return numbers[:min(2, len(numbers))]
}

func TestFeedbackReachesItsStudent(t *testing.T) {
	for _, page := range []string{"a.html", "B_7_assignsubmission_file.html", "1_2_3.html", "link.html", "a_link.html"} {
		if got := moodleRecipient(MoodleFeedback("12", page)); got != "12" {
			t.Errorf("Moodle gives %s to %q", page, got)
		}
		if got := canvasRecipient(CanvasFeedback(Upload{Account: Account{Canvas, "7", "12"}, Attachment: "34"}, page)); !slices.Equal(got, []string{"12", "34"}) {
			t.Errorf("Canvas gives %s to %q", page, got)
		}
	}
}

func TestParse(t *testing.T) {
	for name, want := range map[string]Upload{
		"Ann Lee_12_assignsubmission_file":            {Account: Account{Moodle, "Ann Lee", "12"}},
		"Ann Lee_12_assignsubmission_onlinetext_":     {Account: Account{Moodle, "Ann Lee", "12"}},
		"Participant_3_assignsubmission_file_a_1_2.x": {Account: Account{Moodle, "Participant", "3"}, File: "a_1_2.x"},
		"Default group_assignsubmission_file":         {Account: Account{Moodle, "Default group", ""}},
		"leeann_12_345_week_3_4-1.ipynb":              {Account{Canvas, "leeann", "12"}, "week_3_4-1.ipynb", "345", false},
		"leeann_LATE_12_345_a.ipynb":                  {Account{Canvas, "leeann", "12"}, "a.ipynb", "345", true},
		"leeann_12_text.html":                         {Account: Account{Canvas, "leeann", "12"}, File: "text.html"},
		"LATE_anon_12345_678_a.ipynb":                 {Account: Account{System: Canvas, Name: "anon_12345"}, File: "a.ipynb", Late: true},
		"ann_3_week.ipynb":                            {},
	} {
		if got, ok := Parse(name, true); got != want || ok != (want != Upload{}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

const worksheet = "\ufeff" + `Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)","Feedback comments"
"Participant 1","Ann Lee","Submitted, late",,20.00,-,"Two
lines"
"Participant 2","Zoë O'Neil",Submitted,,20.00,-,
"Participant 3","Ann Lee","No submission",7.00,20.00,-,
`

// fill gives each account 2 of 3, and returns the sheet.
func fill(t *testing.T, sheet, column string, accounts ...Account) []byte {
	t.Helper()
	g, err := ReadGradebook([]byte(sheet), column)
	if err != nil {
		t.Fatal(err)
	}
	for _, entries := range g.Match(accounts) {
		for _, e := range entries {
			g.Set(e, 2, 3)
		}
	}
	return g.Bytes()
}

func TestWorksheet(t *testing.T) {
	class := []Account{{Moodle, "Ann Lee", "1"}, {Moodle, "Zoe ONeil", "2"}, {Moodle, "Ann Lee", "9"}, {Name: "Ann Lee"}}
	if got, want := string(fill(t, worksheet, "", class...)), strings.ReplaceAll(worksheet, ",,20", ",13.33,20"); got != want {
		t.Errorf("got\n%s", got)
	}
	// As spreadsheets save it again.
	for _, separator := range ",;\t" {
		var again bytes.Buffer
		w := csv.NewWriter(&again)
		w.Comma, w.UseCRLF = separator, true
		_ = w.WriteAll(append(records(t, []byte(strings.ReplaceAll(worksheet, "20.00", `"20,00"`)), ','), make([]string, 7)))
		filled := bytes.TrimRight(fill(t, again.String(), "", class...), ",;\t\r\n")
		filled = append(filled, string(separator)...)
		if diff := cmp.Diff(map[string]float64{"1": 13.33, "2": 13.33, "3": 7}, moodleGrades(t, filled, separator, 20)); diff != "" {
			t.Errorf("with %q:\n%s", separator, diff)
		}
	}
	translated := strings.NewReplacer("Identifier", "ID", "Participant ", "Teilnehmer/in", "Grade", "Bewertung").Replace(worksheet)
	if got := string(fill(t, translated, "Bewertung", Account{Moodle, "Teilnehmerin", "2"})); strings.Count(got, "13.33") != 1 {
		t.Errorf("got\n%s", got)
	}
}

// The number of the group Red is also that of Cy, who is not in it.
func TestGroupWork(t *testing.T) {
	const sheet = `Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Ann,-,Red team,,3,-
Participant 2,Bob,-,Red team,,3,-
Participant 3,Cy Team,-,Blue,,3,-
Participant 4,Di,-,1.1,,3,-
Participant 5,Ed,-,11,,3,-
Participant 6,Fay,-,2/2,,3,-
Participant 7,Gus,-,2:2,,3,-
`
	for name, want := range map[string]map[string]float64{"Red team": {"1": 2, "2": 2}, "Green team": {}, "1.1": {"4": 2}, "22": {}} {
		if diff := cmp.Diff(want, moodleGrades(t, fill(t, sheet, "", Account{Moodle, name, "3"}), ',', 3)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestGroupWorkWithTranslatedHeadings(t *testing.T) {
	const sheet = "ID,Name,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in1,Ann,-,Bob,,3\nTeilnehmer/in2,Bob,-,Rot,,3\n"
	for account, row := range map[Account]string{{Moodle, "Rot", "1"}: "Rot,", {Moodle, "Bob", "2"}: "Rot,", {Moodle, "Bob", "7"}: "-,Bob,"} {
		if got := string(fill(t, sheet, "Bewertung", account)); got != strings.Replace(sheet, row, row+"2", 1) {
			t.Errorf("%v:\n%s", account, got)
		}
	}
}

const export = `Student,ID,SIS User ID,Section,Week 2 (40),Week 3 (41),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,6.00,(read only)
"Lee, Ann",12,007,A,5.00,,100
"Ray, Bob",13,008,A,4.00,EX,80
"Poe, Cy",14,009,A,,,
`

func TestExport(t *testing.T) {
	// Two names with one ID are not from Canvas, whatever they look like.
	class := []Account{{Canvas, "leeann", "12"}, {Canvas, "raybob", "13"}, {Canvas, "a", "14"}, {Canvas, "b", "14"}}
	if got := string(fill(t, export, "week 3", class...)); got != strings.Replace(export, "5.00,,100", "5.00,4,100", 1) {
		t.Errorf("got\n%s", got)
	}
}

func TestSheetsThatCannotBeUsed(t *testing.T) {
	for sheet, want := range map[string]string{
		export:               "choose one assignment with --column. They are: Week 2 (40), Week 3 (41)",
		"name,mark\nann,1\n": "neither Moodle's",
		"sep=,\n" + export:   "delete that line",
		"PK\x03\x04\x00":     "CSV UTF-8",
		strings.Replace(worksheet, "ë", "\xeb", 1):                                   "CSV UTF-8",
		strings.Replace(worksheet, "Grade,", "Note,", 1):                             "name the grades' with --column",
		strings.Replace(worksheet, "20.00", "Good", 1):                               `row 2: under "Maximum grade", "Good" is no maximum`,
		strings.Replace(worksheet, "ant 2", "ant 1", 1):                              "two rows have the ID 1",
		strings.NewReplacer("Week 2 (40)", "x", ",12,", ",1.2E+13,").Replace(export): "row 4: \"1.2E+13\" is no ID",
	} {
		if _, err := ReadGradebook([]byte(sheet), ""); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Whatever the sheet, only its grades change.
func TestEditsAreKept(t *testing.T) {
	const (
		earlier = "Identifier,Name,Grade,Maximum,Comment\nP 1,Ann,5,10.00,\nP 2,Bob,,10.00,\nP 3,Cy,,10.00,\n"
		latest  = "Identifier,Name,Grade,Maximum,Comment\nP 1,Ann,6,10.00,\nP 2,Bob,,10.00,\nP 3,Cy,9,10.00,\n"
		edited  = "Identifier;Name;Grade;Maximum;Comment\r\nP 2;Bob;7,5;10;\"say \"\"hi\"\", twice\"\r\nP 1;Ann;8;10;\r\nP 3;Cy;;10;\r\n;;;;\r\n"
		want    = "Identifier,Name,Grade,Maximum,Comment\nP 1,Ann,8,10.00,\nP 2,Bob,7.5,10.00,\"say \"\"hi\"\", twice\"\nP 3,Cy,9,10.00,\n"
	)
	got, clashes, ok := KeepEdits([]byte(earlier), []byte(edited), []byte(latest))
	if string(got) != want || !ok || len(clashes) != 1 || !strings.Contains(clashes[0], "P 1 keeps your 8 in place of the new 6") {
		t.Errorf("got %q, %q, %v", got, clashes, ok)
	}
	for _, other := range []string{earlier + "P 4,Di,1,10,\n", strings.Replace(earlier, "P 3,Cy,,10.00,\n", "", 1), strings.Replace(earlier, "Comment", "Note", 1), "\xff", ""} {
		if _, _, ok := KeepEdits([]byte(earlier), []byte(other), []byte(latest)); ok {
			t.Errorf("%q was taken for an edit of cells", other)
		}
	}
}

func FuzzGradebook(f *testing.F) {
	f.Add(worksheet)
	f.Add(strings.Replace(export, " (40)", "", 1))
	f.Fuzz(func(t *testing.T, sheet string) {
		g, err := ReadGradebook([]byte(sheet), "")
		if err != nil {
			return
		}
		want := map[int]string{}
		for _, e := range g.Entries {
			if grade, ok := g.Set(e, 2, 3); ok {
				want[e.cell.start] = grade
			}
		}
		got := records(t, g.Bytes(), rune(g.table.separator))
		for i, row := range g.table.rows {
			for j, cell := range row {
				if grade, set := want[cell.start]; got[i][j] != cell.text && (!set || got[i][j] != grade) {
					t.Fatalf("row %d, column %d: %q became %q", i, j, cell.text, got[i][j])
				}
			}
		}
	})
}
