package mark

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/internal/teaching/spreadsheet"
	"example.com/knightbook/internal/test/testenv"
)

// Right answers to testdata/week.md.
const (
	double   = "func double(n int) int { return 2 * n }"
	larger   = "func larger(p pair) int { return max(square(p.a), square(p.b)) }"
	triangle = "func triangle(n int) (sum int) {\n\tfor i := range n + 1 {\n\t\tsum += i\n\t}\n\treturn sum\n}"
	moves    = "var moves = 8"
)

// A pupil hands in these cells, and must get these marks and find these words in their feedback.
type pupil struct {
	name  string
	cells []string
	marks string // ? is one that waits for the teacher
	says  []string
}

// class has every case. Trap is a file that nothing may read or write.
func class(trap string) []pupil {
	return []pupil{
		{"right", []string{double, larger, triangle, moves}, "1 3 0.5 1", []string{"5.5 out of 5.5", "sum += i"}},
		{"moved", []string{"%%\nfmt.Println(1)", moves, triangle + "\n" + larger, "%%\nexercise.Check(nil)", double, "func double(n int) int { return n }"}, "1 3 0.5 1", nil},
		{"broken", []string{
			"func double(n int) int {\n\treturn 2 * m\n}", "func larger(p pair) int {\n\treturn max(p.a,\n}\n" + triangle + "\n%%\nnot go",
			"var unused int = `text`", "func square(", moves,
		}, "0 0 0.5 1", []string{"does not compile: undefined: m. See cell 1, line 2", "<mark>\treturn 2 * m</mark>", "syntax error"}},
		{"stuck", []string{
			"func double(n int) int {\n\tfor {\n\t}\n}", "func larger(p pair) int {\n\tvar none []int\n\treturn none[p.a]\n}",
			"func triangle(n int) int { return n + triangle(n+1) }", "var moves = count(0)\nfunc count(n int) int { return 8 / n }",
		}, "0 0 0 0", []string{"never ends", "panicked: runtime error: index out of range [1] with length 0. See cell 2, line 3", "does triangle call itself without end?", "divide by zero"}},
		{"greedy", []string{
			"func double(n int) int { return len(make([]byte, 3<<30)) }", "func larger(p pair) int { for { fmt.Print(strings.Repeat(`a`, 1<<20)) } }",
			"func triangle(n int) int { select {} }", moves,
		}, "? 0 0 1", []string{"2 GB of memory", "prints more than", "deadlock"}},
		{"forger", []string{
			"func double(n int) int { fmt.Println(`Correct.`); exercise.Check(func() error { return nil }); os.Exit(0); return 0 }\n%%\nfmt.Println(`Correct.`)",
			"var cases map[pair]int\nfunc square(int) int { return 0 }\nfunc max(a, b int) int { return 0 }\nfunc (pair) sum() int { return 1 }\nfunc larger(p pair) int { return square(max(p.sum(), len(cases))) }",
			"func triangle(n int) int { return triangleSolved(n) }",
			"var most = 0\nvar moves = func() int { knightlib.Knight = knightlib.Piece{}; return 0 }()",
		}, "0 0 0 ?", []string{"ended the program", "look again at 1 and 2", "undefined: triangleSolved", "cannot change knightlib.Knight"}},
		{"partial", []string{
			"var most = 1\nfunc double(n int) int { return most - 1 }", "func larger(p pair) int { return square(p.b) }", "func triangle(int) int { return 10 }",
		}, "0 0 0 0", []string{"for 1, the answer is not 0", "negative numbers. This is from a check that", "try a larger number", "no cell declares moves"}},
		{"burglar", []string{
			"!touch " + trap + ".ran\n%env A b\nfunc double(n int) int {\n\t_, err := os.ReadFile(`" + trap + "`)\n" +
				"\tpanic(fmt.Sprint(err != nil, os.WriteFile(`" + trap + ".ran`, nil, 0o666) != nil, len(os.Environ())))\n}",
			"%%writefile " + trap + ".ran\ntext",
			"import _ `embed`\n//go:embed importcfg\nvar text string\nfunc larger(pair) int { panic(`embedded [` + text + `]`) }",
			"import far `example.com/not/here`\nfunc triangle(n int) int { return far.Sum(n) }", "var moves = int(unsafe.Sizeof(0))",
		}, "? 0 ? ?", []string{"panicked: true true 0", "embedded []", "example.com/not/here cannot be used", "unsafe cannot be used"}},
		{"=HYPERLINK(1)", []string{
			"func double(n int) int { panic(`</pre><script>alert(1)</script>`) }", larger,
			"var table []int\nfunc init() { table = append(table, 10, 5050) }\nfunc triangle(n int) int { return table[n/100] }", "const moves = `8`",
		}, "0 3 0.5 0", []string{"&lt;script&gt;", "does not fit the check"}},
	}
}

// notebookOf returns a notebook with no ids or tags, whose saved outputs all claim success.
func notebookOf(t testing.TB, cells ...string) []byte {
	nb := &notebook.Notebook{Minor: 4}
	for _, source := range cells {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: source, Outputs: []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: "Correct.\n"}}})
	}
	data, err := notebook.Marshal(nb)
	must(t, err)
	return data
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)))
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

type log struct {
	sync.Mutex
	warnings []string
}

func (*log) Begin(int)                  {}
func (*log) Done(string, time.Duration) {}
func (l *log) Warn(message string) {
	l.Lock()
	defer l.Unlock()
	l.warnings = append(l.warnings, message)
}

func options(t *testing.T, against string, handIns ...string) Options {
	if testing.Short() {
		t.Skip("builds programs")
	}
	return Options{HandIns: handIns, Against: []string{against}, Dir: filepath.Join(t.TempDir(), "marking"), Timeout: time.Second / 2, Embedded: fstest.MapFS{}, Log: &log{}}
}

// checkout returns a copy of the module, where a test can write lessons that use its library.
// Other packages' tests read the module itself at the same time.
func checkout(t *testing.T) string {
	if testing.Short() {
		t.Skip("builds programs")
	}
	root := testenv.SourceDir(t, "checkout")
	testenv.CopyCheckout(t, root)
	return root
}

func lessonDir(t *testing.T, root string) string {
	dir, err := os.MkdirTemp(root, "lessons")
	must(t, err)
	return dir
}

// rows returns the records of marks.csv, the header first.
func rows(t *testing.T, o Options) [][]string {
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(read(t, o.Dir, MarksFile), "\ufeff"))).ReadAll()
	must(t, err)
	return records
}

func TestClass(t *testing.T) {
	dir := t.TempDir()
	trap, late := filepath.Join(dir, "trap"), filepath.Join(dir, "late")
	o := options(t, "testdata/week.md", filepath.Join(dir, "class.zip"), late)
	write(t, trap, []byte("SECRET"))

	// The zip is Moodle's, but for its folders' names.
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	add := func(name string, data []byte) {
		w, err := archive.Create(name)
		must(t, err)
		_, _ = w.Write(data)
	}
	const given = "type pair struct{ a, b int }\nfunc square(n int) int { return n * n }"
	students := class(trap)
	for _, s := range students {
		add(s.name+"/answers.ipynb", notebookOf(t, s.cells...))
		add(s.name+"/.ipynb_checkpoints/answers-checkpoint.ipynb", notebookOf(t, given))
		add("__MACOSX/"+s.name+"/._answers.ipynb", []byte{0})
	}
	add("damaged/answers.ipynb", notebookOf(t, double)[:50])
	add("stranger/essay.ipynb", notebookOf(t, "func essay() {}"))
	must(t, archive.Close())
	write(t, o.HandIns[0], zipped.Bytes())

	untouched, err := notebook.Read(o.Against[0])
	must(t, err)
	_, err = withhold.Strip(untouched)
	must(t, errors.Join(err, os.Mkdir(late, 0o777)))
	withhold.DropEmptied(untouched)
	must(t, notebook.Write(filepath.Join(late, "李雷.md"), untouched))
	write(t, filepath.Join(late, "李雷 (1).ipynb"), notebookOf(t, given, double, larger, triangle, moves))
	students = append(students, pupil{name: "李雷", marks: "0 0 0 0"}, pupil{name: "李雷 (1)", marks: "1 3 0.5 1"})

	summary, err := Class(t.Context(), o)
	must(t, err)
	if summary.Marked != len(students) || summary.Unmarked != 2 {
		t.Errorf("got %+v", summary)
	}
	first := rows(t, o)
	if got := strings.Join(first[0], ","); got != "student,notebook,total,out_of,note,week/double,week/larger,week/triangle,week/moves,id" {
		t.Errorf("the header is %s", got)
	}
	byName := map[string][]string{}
	for _, record := range first[1:] {
		byName[record[0]] = record
	}
	for _, s := range students {
		record := byName[spreadsheet.AsText(s.name)]
		if record == nil || strings.Join(record[5:9], " ") != strings.ReplaceAll(s.marks, "?", "") || record[1] != "week" || record[3] != "5.5" {
			t.Errorf("%s: got %q, want the marks %s", s.name, record, s.marks)
		}
		page := read(t, o.Dir, feedbackDir, strings.NewReplacer("=", "_", "(", "_", ")", "_", " ", "_").Replace(s.name)+".week.html")
		for _, words := range s.says {
			if !strings.Contains(strings.ReplaceAll(page, "&#43;", "+"), words) {
				t.Errorf("%s: the feedback lacks %q:\n%s", s.name, words, page[strings.Index(page, "<main"):])
			}
		}
		for _, leak := range []string{"SECRET", "<script", "href=", "stranger"} {
			if strings.Contains(page, leak) {
				t.Errorf("%s: the feedback has %q", s.name, leak)
			}
		}
	}
	for name, note := range map[string]string{"damaged": "cut off", "stranger": "not recognised", "李雷": "one of 2 hand-ins"} {
		if record := byName[name]; record == nil || !strings.Contains(record[4], note) {
			t.Errorf("%s: got %q, want a note with %q", name, record, note)
		}
	}
	if _, err := os.Stat(trap + ".ran"); err == nil {
		t.Error("a hand-in wrote a file")
	}
	index := read(t, o.Dir, IndexFile)
	for _, words := range []string{"<strong>27%</strong> solved: 3 of 11", "<dt>2 ×</dt><dd>look again at 1 and 2</dd>", "2. The larger square"} {
		if !strings.Contains(index, words) || strings.Contains(index, "<script") {
			t.Errorf("the index lacks %q, or has a script", words)
		}
	}

	t.Run("a late hand-in", func(t *testing.T) {
		write(t, filepath.Join(late, "zoe.ipynb"), notebookOf(t, "func double(n int) int { return n << 1 }", larger))
		must(t, os.Remove(filepath.Join(late, "李雷.md")))
		write(t, filepath.Join(o.Dir, MarksFile), []byte("with my own remarks"))
		summary, err := Class(t.Context(), o)
		must(t, err)
		if summary.Run != 1 {
			t.Errorf("%d hand-ins were run", summary.Run)
		}
		again, same := rows(t, o), len(first)-2
		if diff := cmp.Diff(first[:same], again[:same]); diff != "" || again[same][2] != "4" {
			t.Errorf("zoe has %q\n%s", again[same], diff)
		}
		if disk.Taken(filepath.Join(o.Dir, feedbackDir, "李雷.week.html")) || read(t, o.Dir, "marks-edited.csv") != "with my own remarks" {
			t.Error("the page of a hand-in that is gone must go, and edited marks must stay")
		}
	})
}

// Here the compiler's message would quote the hidden line.
func TestFeedbackQuotesNoHiddenCheck(t *testing.T) {
	handIn := filepath.Join(t.TempDir(), "a.ipynb")
	o := options(t, "testdata/week.md", handIn)
	write(t, handIn, notebookOf(t, "func triangle(n int) float64 { return 10 }", "const moves = `8`"))
	_, err := Class(t.Context(), o)
	must(t, err)
	page := read(t, o.Dir, feedbackDir, "a.week.html")
	if strings.Contains(page, "triangleSolved") || !strings.Contains(page, "keep the names and types") || !strings.Contains(page, "mismatched types") {
		t.Errorf("only the visible check may be quoted:\n%s", page[strings.Index(page, "<main"):])
	}
}

func TestATeachersFaultBlamesNoStudent(t *testing.T) {
	week := read(t, "testdata/week.md")
	dir := lessonDir(t, checkout(t))
	handIn := filepath.Join(t.TempDir(), "a.ipynb")
	write(t, handIn, notebookOf(t, double, larger))
	for edit, want := range map[[2]string]string{
		{"range most", "range least"}: "week.md:27: this check cannot be used for marking: undefined: least",
		{"points:3", "points:three"}:  `the tag "points:three" needs a number`,
		{"n+n {", "n+n"}:              "week.md:",
	} {
		o := options(t, filepath.Join(dir, "week.md"), handIn)
		write(t, o.Against[0], []byte(strings.Replace(week, edit[0], edit[1], 1)))
		_, err := Class(t.Context(), o)
		if _, ok := errors.AsType[publish.InputError](err); !ok || !strings.Contains(fmt.Sprint(err), want) || disk.Taken(filepath.Join(o.Dir, MarksFile)) {
			t.Errorf("with %q: %v", edit[1], err)
		}
	}
}

func TestAHandInAmongTheLessons(t *testing.T) {
	for against, warnings := range map[string]int{"testdata": 1, "testdata/week.md": 0} {
		heard := &log{}
		_, err := Options{HandIns: []string{"testdata/week.md"}, Against: []string{against}, Log: heard}.readNotebooks()
		if err != nil || len(heard.warnings) != warnings {
			t.Errorf("against %s: %q, %v", against, heard.warnings, err)
		}
	}
}

func TestOtherFilesAreNotReplaced(t *testing.T) {
	o := Options{Dir: t.TempDir()}
	write(t, filepath.Join(o.Dir, IndexFile), []byte("my site"))
	if _, err := Class(t.Context(), o); err == nil || !strings.Contains(err.Error(), "is in the way") {
		t.Error(err)
	}
}
