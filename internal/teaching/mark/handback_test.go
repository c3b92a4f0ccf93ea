package mark

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/disk"
)

// zippedPages returns the pages of the feedback zip by name.
func zippedPages(t *testing.T, o Options) map[string]string {
	t.Helper()
	archive, err := zip.OpenReader(filepath.Join(o.Dir, FeedbackZip))
	must(t, err)
	defer archive.Close()
	pages := map[string]string{}
	for _, f := range archive.File {
		page, err := fs.ReadFile(archive, f.Name)
		must(t, err)
		pages[f.Name] = string(page)
	}
	return pages
}

func TestBackToMoodle(t *testing.T) {
	dir := t.TempDir()
	o := options(t, "testdata/week.md", filepath.Join(dir, "class"))
	for name, content := range map[string][]byte{
		"Ann Lee_1_assignsubmission_file/a.ipynb":               notebookOf(t, double, moves),
		"Ann Lee_1_assignsubmission_file/b.ipynb":               notebookOf(t, double, moves, larger),
		"Ann Lee_1_assignsubmission_onlinetext/onlinetext.html": nil,
		"Ann Lee_2_assignsubmission_file/a.ipynb":               notebookOf(t, double, moves),
		"Bob_3_assignsubmission_file/a.ipynb":                   []byte("{"),
		"Eve_9_assignsubmission_file/a.ipynb":                   notebookOf(t, double, moves),
	} {
		write(t, filepath.Join(o.HandIns[0], name), content)
	}
	summary, err := Class(t.Context(), o)
	if err != nil || summary.Uploads != nil || !strings.Contains(strings.Join(summary.Doubts, "\n"), "--gradebook") {
		t.Fatalf("without the worksheet: %+v, %v", summary, err)
	}

	const sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ann Lee,%1,11\nParticipant 2,Ann Lee,%2,11\nParticipant 3,Bob,,11\nParticipant 4,Cy,,11\n"
	o.Gradebook = filepath.Join(dir, "sheet.csv")
	write(t, o.Gradebook, []byte(strings.NewReplacer("%1", "", "%2", "").Replace(sheet)))
	page := filepath.Join(o.Dir, feedbackDir, "Ann_Lee-2.week.html")
	write(t, page, []byte(read(t, page)+"Well done."))
	summary, err = Class(t.Context(), o)
	must(t, err)
	if got := read(t, o.Dir, GradebookFile); got != strings.NewReplacer("%1", "10", "%2", "4").Replace(sheet) {
		t.Errorf("the gradebook is\n%s", got)
	}
	pages := zippedPages(t, o)
	for name, words := range map[string]string{
		"Participant_1_assignsubmission_file/Ann_Lee-1.week.2.html": "5 out of 5.5",
		"Participant_2_assignsubmission_file/Ann_Lee-2.week.html":   "Well done.",
		"Participant_3_assignsubmission_file/Bob-3.not-marked.html": "Not marked",
	} {
		if !strings.Contains(pages[name], words) || len(pages) != 3 {
			t.Errorf("%s lacks %q, in a zip of %q", name, words, slices.Collect(maps.Keys(pages)))
		}
	}
	for _, words := range []string{"Bob: Not marked", "Bob: No hand-in of week was marked", "Eve: No row", "no hand-in: Cy"} {
		if !strings.Contains(strings.Join(summary.Doubts, "\n"), words) {
			t.Errorf("%q lacks %q", summary.Doubts, words)
		}
	}
	var marks []string
	for _, r := range rows(t, o)[1:] {
		marks = append(marks, strings.Join([]string{r[0], r[2], r[len(r)-1], r[4][strings.LastIndex(r[4], ";")+1:]}, "|"))
	}
	want := []string{
		"Ann Lee|2|1| another counts, whose total is no lower", "Ann Lee|5|1| this one counts, as none has a higher total",
		"Ann Lee|2|2|", "Bob||3|a.ipynb:1: the JSON is cut off", "Eve|2|9|",
	}
	if diff := cmp.Diff(want, marks); diff != "" {
		t.Error(diff)
	}

	// A grade that was typed in stays when a late hand-in comes.
	write(t, filepath.Join(o.Dir, GradebookFile), []byte(strings.Replace(read(t, o.Dir, GradebookFile), "Bob,,", "Bob,7,", 1)))
	write(t, filepath.Join(o.HandIns[0], "Cy_4_assignsubmission_file", "a.ipynb"), notebookOf(t, double, moves))
	for range 2 {
		_, err = Class(t.Context(), o)
		must(t, err)
		if got := read(t, o.Dir, GradebookFile); !strings.Contains(got, "Bob,7,") || !strings.Contains(got, "Cy,4,") || disk.Taken(filepath.Join(o.Dir, "gradebook-edited.csv")) {
			t.Errorf("after a late hand-in, the gradebook is\n%s", got)
		}
	}

	// With a new mark, the edited page is set aside. What is not written again goes, so it cannot be uploaded.
	write(t, filepath.Join(o.HandIns[0], "Ann Lee_2_assignsubmission_file", "a.ipynb"), notebookOf(t, double, moves, larger))
	o.Gradebook = ""
	summary, err = Class(t.Context(), o)
	must(t, err)
	if !strings.Contains(read(t, o.Dir, IndexFile), "kept as Ann_Lee-2.week-edited.html") {
		t.Errorf("the index does not name the page that was set aside: %q", summary.Doubts)
	}
	if !strings.Contains(read(t, page), "5 out of") || !strings.HasSuffix(read(t, o.Dir, feedbackDir, "Ann_Lee-2.week-edited.html"), "Well done.") || disk.Taken(filepath.Join(o.Dir, FeedbackZip)) {
		t.Error("the page is not new, the remark is lost, or the old zip is left")
	}
}

func TestBackToCanvas(t *testing.T) {
	o := options(t, "testdata/week.md", t.TempDir())
	for _, name := range []string{"leeann_LATE_12_345_week-1.ipynb", "anon_77777_346_week.ipynb"} {
		write(t, filepath.Join(o.HandIns[0], name), notebookOf(t, double, moves))
	}
	summary, err := Class(t.Context(), o)
	must(t, err)
	if names := slices.Collect(maps.Keys(zippedPages(t, o))); len(names) != 1 || !strings.HasPrefix(names[0], "student_12_345_") || len(summary.Doubts) != 1 {
		t.Errorf("the zip has %q, and the doubts are %q", names, summary.Doubts)
	}
}

func TestFeedbackShowsNoHiddenCase(t *testing.T) {
	handIn := filepath.Join(t.TempDir(), "a.ipynb")
	o := options(t, "testdata/week.md", handIn)
	write(t, handIn, notebookOf(t,
		"func larger(p pair) int { return []int{0, 4}[p.a*p.a*p.a*p.a*p.a*p.a] }",
		"func triangle(n int) int {\n\tif n > 4 {\n\t\texercise.Check(func() error { return fmt.Errorf(`given %d`, n) })\n\t}\n\treturn 10\n}",
	))
	_, err := Class(t.Context(), o)
	must(t, err)
	page, index := read(t, o.Dir, feedbackDir, "a.week.html"), read(t, o.Dir, IndexFile)
	for _, computed := range []string{"range [729]", "given 100"} {
		if strings.Contains(page, computed) || !strings.Contains(index, computed) {
			t.Errorf("%q must be in the index and not in the feedback", computed)
		}
	}
	if !strings.Contains(page, "your code panicked. This is from a check") { // its line could tell the case
		t.Errorf("the feedback must tell of the panic, and not place it:\n%s", page[strings.Index(page, "<main"):])
	}
}

// The ledger of release 0.2.0 has only the hashes of marks.csv.
func TestLedgerOfHashesAlone(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, MarksFile), []byte("old\n"))
	write(t, filepath.Join(dir, stateDir, writtenFile), []byte("01d09d19c2139a46aebfb577780d123d7396e97201bc7ead210a2ebff8239dee\n"))
	files := openLedger(dir)
	must(t, files.write(MarksFile, []byte("new\n")))
	if left, _ := os.ReadDir(dir); len(left) != 2 || files.notes != nil || read(t, dir, MarksFile) != "new\n" {
		t.Errorf("%v, %q", left, files.notes)
	}
}

// The sample is what a marking wrote. Its marks are replaced without a word, as nobody has edited them.
func TestSavedLedger(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, MarksFile), []byte(read(t, "testdata", "ledger", MarksFile)))
	write(t, filepath.Join(dir, stateDir, writtenFile), []byte(read(t, "testdata", "ledger", writtenFile)))
	files := openLedger(dir)
	must(t, files.write(MarksFile, []byte("new\n")))
	if files.notes != nil || read(t, dir, MarksFile) != "new\n" {
		t.Errorf("the marks were taken for edited ones: %q", files.notes)
	}
}
