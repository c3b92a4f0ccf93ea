package mark

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/text/number"
)

// What the folder of results holds.
const (
	MarksFile     = "marks.csv"
	IndexFile     = "index.html"
	GradebookFile = "gradebook.csv"
	FeedbackZip   = "feedback.zip"
	feedbackDir   = "feedback"
	questionsDir  = "questions"

	stateDir     = ".knightbook-marking"
	verdictsFile = "verdicts.jsonl"
	writtenFile  = "written"      // see ledger
	enteredFile  = "entered.json" // the memory of package written
)

// holdsResults reports whether a marking has written to the folder.
func holdsResults(dir string) bool {
	return disk.Exists(filepath.Join(dir, stateDir))
}

// checkDir refuses a folder in which results would replace something else.
func checkDir(dir string) error {
	if dir == "" || disk.Exists(dir) && !disk.IsDir(dir) {
		return fmt.Errorf("%q cannot be the folder for the results; choose another with -o", dir)
	}
	for _, name := range []string{MarksFile, IndexFile, GradebookFile, FeedbackZip, feedbackDir} {
		if disk.Taken(filepath.Join(dir, name)) && !holdsResults(dir) {
			return fmt.Errorf("%s is in the way, and is not from an earlier marking; choose another folder with -o", filepath.Join(dir, name))
		}
	}
	return nil
}

// An output is the folder of results. Those of an earlier marking stay as they
// are until finish.
type output struct {
	dir      string
	verdicts *verdicts
	pages    map[string]bool // their names, in lower case, as some disks compare them
}

func openOutput(dir string) (o *output, err error) {
	o = &output{dir: dir, pages: map[string]bool{}}
	if err := os.MkdirAll(filepath.Join(dir, stateDir), 0o777); err != nil {
		return nil, err
	}
	o.verdicts, err = openVerdicts(filepath.Join(dir, stateDir, verdictsFile))
	return o, err
}

func (o *output) close() { o.verdicts.file.Close() }

// pageName returns a name for a hand-in's feedback that any disk takes, and that no other has.
func (o *output) pageName(r *row, work *rubric.Work) string {
	const maxBytes = 100
	safe := func(text string) string {
		text = strings.Map(func(c rune) rune {
			if unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark) || c == '-' {
				return c
			}
			return '_'
		}, text)
		return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
	}
	student := safe(r.Student)
	if r.Person.ID != "" { // two may have one name, and an edited page must stay with its student
		student += "-" + r.Person.ID
	}
	stem := student + ".not-marked"
	if work != nil {
		stem = student + "." + safe(work.Lesson.Name)
	}
	name := stem + ".html"
	for n := 2; o.pages[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s.%d.html", stem, n)
	}
	o.pages[strings.ToLower(name)] = true
	return name
}

// writePage gives a file one of the pages.
func (l *ledger) writePage(name, template string, data any) error {
	var page bytes.Buffer
	if err := pages.ExecuteTemplate(&page, template, data); err != nil {
		return err
	}
	return l.write(name, page.Bytes())
}

// writeQuestions saves the sheet of written answers, and writes a page on each question.
func (l *ledger) writeQuestions(r *results) error {
	if r.written != nil {
		if err := r.written.Save(l.setAside); err != nil {
			return err
		}
		l.notes = append(l.notes, r.written.Notes...)
	}
	for path, page := range r.questionPages() {
		if err := l.writePage(path, "question", page); err != nil {
			return err
		}
	}
	return nil
}

// finish puts the new results in place of the old, and returns the paths of those that are for uploading.
func (o *output) finish(r *results, log publish.Log) (uploads []string, err error) {
	files := openLedger(o.dir)
	if err := files.writeQuestions(r); err != nil {
		return nil, err
	}
	for _, row := range r.rows {
		if err := files.writePage(feedbackDir+"/"+row.Page, "feedback", row); err != nil {
			return nil, err
		}
		if zipped := slices.Collect(maps.Values(r.feedback)); len(zipped) > 0 && !slices.Contains(zipped, row) && files.isEdited(feedbackDir+"/"+row.Page) {
			r.doubt(row, "You have edited %s, which is not among the pages in %s", row.Page, FeedbackZip)
		}
	}
	if n := files.lostPages(); n > 0 {
		r.doubt(nil, "The last marking had %s that this one lacks. The results are of the hand-ins that you give, so give the late ones with the others", number.Of(n, "hand-in"))
	}
	zipped, err := o.zipPages(r.feedback)
	if err != nil {
		return nil, err
	}
	for _, f := range []struct {
		name    string
		content []byte
	}{{MarksFile, marksCSV(r.lessons, r.rows)}, {GradebookFile, r.gradebook}, {FeedbackZip, zipped}} {
		if f.content == nil {
			continue
		}
		if f.name == GradebookFile {
			err = files.writeGradebook(f.content)
		} else {
			err = files.write(f.name, f.content)
		}
		if err != nil {
			return nil, err
		}
		if f.name == GradebookFile || f.name == FeedbackZip {
			uploads = append(uploads, filepath.Join(o.dir, f.name))
		}
	}
	for _, note := range files.notes {
		r.doubt(nil, "%s", note)
	}
	files.notes = nil
	if err := files.writePage(IndexFile, "index", newOverview(r)); err != nil {
		return nil, err
	}
	for _, note := range files.notes {
		log.Warn(note)
	}
	return uploads, files.removeOthers()
}

// zipPages takes the pages as they lie in the folder, with any remarks of the teacher's. It returns nil for none.
func (o *output) zipPages(named map[string]*row) ([]byte, error) {
	if len(named) == 0 {
		return nil, nil
	}
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		page, err := os.ReadFile(filepath.Join(o.dir, feedbackDir, named[name].Page))
		if err != nil {
			return nil, err
		}
		// A fixed date lets the same pages give the same bytes.
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err == nil {
			_, err = member.Write(page)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return zipped.Bytes(), err
}
