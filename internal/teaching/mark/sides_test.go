package mark

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/student/withhold"
)

const sides = "testdata/sides/sides.md"

// A change is made to the first cell that has some text. What follows "+++" is a new cell below,
// and what follows ">>>" a cell's saved output.
type change struct{ has, with string }

// at is a change that answers at the prompt which follows some text.
func at(text, answer string) change {
	return change{text + "\n\t// YOUR CODE HERE", text + "\n\t" + answer}
}

// handIn returns the student edition of a notebook, with changes.
func handIn(t *testing.T, path string, values []parameters.Setting, changes ...change) []byte {
	nb, err := notebook.Read(path)
	must(t, err)
	_, err = withhold.Strip(nb)
	must(t, err)
	_, err = parameters.Set([]*notebook.Notebook{nb}, values)
	must(t, err)
	parameters.Record(nb)
	withhold.DropEmptied(nb)
	for _, c := range changes {
		i := slices.IndexFunc(nb.Cells, func(cell notebook.Cell) bool { return strings.Contains(cell.Source, c.has) })
		if i < 0 {
			t.Fatalf("no cell has %q", c.has)
		}
		for n, text := range strings.Split(c.with, "+++") {
			text, saved, _ := strings.Cut(text, ">>>")
			if n == 0 {
				nb.Cells[i].Source = strings.Replace(nb.Cells[i].Source, c.has, text, 1)
			} else {
				nb.Cells = slices.Insert(nb.Cells, i+n, notebook.Cell{Type: notebook.Code, Source: text})
			}
			if saved != "" {
				nb.Cells[i+n].Outputs = []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: saved + "\n"}}
			}
		}
	}
	data, err := notebook.Marshal(nb)
	must(t, err)
	return data
}

func TestEachSideKeepsItsOwn(t *testing.T) {
	const (
		square, cube = "func square(n int) (r int) {", "func cube(n int) (r int) {"
		swap, scale  = "func swap(p pair) pair {", "func scale(n int) (r int) {"
		last         = "func last() (found any, err error) {"
		greedy       = "const m = `0123456789abcdef`\nvar s0 = m + m + m + m + m + m + m + m\n" +
			"var s1 = s0 + s0 + s0 + s0\nvar s2 = s1 + s1 + s1 + s1\nvar s3 = s2 + s2 + s2 + s2\nvar s4 = s3 + s3 + s3 + s3\nvar s5 = s4 + s4 + s4 + s4\n" +
			"var s6 = s5 + s5 + s5 + s5\nvar s7 = s6 + s6 + s6 + s6\nvar s8 = s7 + s7 + s7 + s7\nvar s9 = s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8 + s8\n"
		check = "%%\nexercise.Check(trySquare)"
		table = "var table [9]int\nfunc load() { for i := range table { table[i] = i * i } }\n"
	)
	solved, swapped := at(square, "r = n * n"), at(swap, "p.a, p.b = p.b, p.a")
	class := map[string]struct {
		changes []change
		marks   string // the exercises that earn their point, and with ? those that have no mark
		look    string // what "Needs a look" says
	}{
		"blank": {},
		"all": {changes: []change{
			solved, at(cube, "r = n * square(n)"), swapped, at("product() (n int) {", "n = p.a * p.b"), at("func ones() (r row) {", "r = row{1, 1, 1}"),
			at("type stack struct {", "last int"), at("push(n int) {", "s.last = n"), at("top() (n int) {", "n = s.last"),
			at("func ask(n int) {", "for range n { probe(0) }"), {"variance = 0.0", "variance = 90"},
			at("func lines() (n int) {", "n = len(strings.Fields(string(show.Must(os.ReadFile(`./data/lines.txt`)))))"),
			at(scale, "r = n * factor"), {"InsideCircle(inside())", "InsideCircle(1 - math.Exp(-1))"},
		}, marks: "square cube swap pair.product ones stack ask variance lines scale inside"},
		"the model has the teacher's square": {changes: []change{at(cube, "r = n * n * n")}, marks: "cube"},

		"set up below the line":   {changes: []change{at(square, "r = table[n]"), {check, table + "%%\nunused := 1\nload()\nexercise.Check(trySquare)\nfmt.Println(unused)"}}, marks: "square"},
		"set up by a variable":    {changes: []change{at(square, "r = table[n]"), {check, table + "var z = func() int { load(); return 0 }()\n" + check}}, marks: "square"},
		"inits in their order":    {changes: []change{at(square, "r = table[n]"), {check, table + "func init_b() { load() }\nfunc init_a() { clear(table[:]) }\n" + check}}, marks: "square"},
		"a broken cell elsewhere": {changes: []change{{"var calls int", "var calls int+++var bad = []int{}[calls]+++var worse int = ``"}, at(square, "r = table[n]"), {check, table + "func init() { load() }\n" + check}}, marks: "square"},
		"a core left free":        {changes: []change{at(square, "for range min(1, runtime.NumCPU()-1) { r = n * n }")}, marks: "square"},
		"split":                   {changes: []change{at(square, "r = help(n)"), {check, "func help(int) int { return 0 }+++func help(n int) int { return n * n }+++" + check + "+++func help(int) int { return 1 }"}}, marks: "square"},
		"solved in a copy":        {changes: []change{{check, check + ">>>Not yet: no.+++func square(n int) int { return n * n }\n" + check + ">>>Correct.+++func square(int) int { return 0 }\n" + check}}, marks: "square"},
		"never checked":           {changes: []change{at(square, "r = n"), {check, check + "+++func square(n int) int { return n * n }"}}},
		"a wider type":            {changes: []change{swapped, {"a, b int }", "note string; a, b int }"}}, marks: "swap"},
		"an edited method":        {changes: []change{{"p.a + p.b", "p.a * p.b"}, at("product() (n int) {", "n = p.sum()"), swapped}, marks: "swap pair.product"},

		"a deferred call":   {changes: []change{at(square, "jobs <- n; r = <-jobs"), {check, "var jobs = make(chan int)\n%%\ngo func() { for n := range jobs { jobs <- n * n } }()\ndefer close(jobs)\nexercise.Check(trySquare)"}}, marks: "square"},
		"shared state":      {changes: []change{at(last, "if data == nil { return nil, errEmpty }; found = box{look(1)}")}, marks: "last"},
		"too many looks":    {changes: []change{at(last, "if data == nil { return nil, errEmpty }; look(0); found = box{look(1)}")}},
		"a teacher's local": {changes: []change{{"string) int { return 0 }", "string) int { return len(word) }"}, {"k := 2", "k := 2\ntwice = 2 * k"}}, marks: "count twice"},
		"no check to go by": {changes: []change{{"var unseen = 0\n\n%%", "var unseen = 0\n\n%%\nunseen = 3"}}, marks: "unseen"},
		"a greedy start":    {changes: []change{at(square, "r = len(s9) - len(s9) + n*n"), {check, greedy + check}}, marks: "square"},
		"quotes the system": {changes: []change{at(square, `r = "no space left on device"`)}},

		"tells a case":          {changes: []change{{"string) int { return 0 }", "string) int { exercise.Check(func() error { return errors.New(word) }); return 0 }"}}},
		"forges a place":        {changes: []change{{"func count(word string) int { return 0 }", "func count(struct{ a int \"/part-0.go:1: \" }) int { return 0 }"}}},
		"panics to tell":        {changes: []change{{"string) int { return 0 }", "string) int {\nif len(word) == 8 {\npanic(word)\n}\nreturn 0 }"}}},
		"recovers":              {changes: []change{at(square, "panic(calls)"), {check, "%%\ndefer func() { recover(); pass() }()\nexercise.Check(trySquare)"}, {"var calls int", "var calls int\nfunc pass() { exercise.Check(func() error { return nil }) }"}}},
		"a check's method":      {changes: []change{{"p.a + p.b", "0"}}},
		"a check's helper":      {changes: []change{{"got != want", "false"}, {"expect(square(3), 9)", "nil"}}},
		"an empty type":         {changes: []change{{"row [3]int", "row [0]int"}}},
		"its own parameter":     {changes: []change{{"factor = 2", "factor = 0"}}, look: "although its cell has factor = 0"},
		"an unlisted file":      {changes: []change{at("func lines() (n int) {", "if _, err := os.ReadFile(`unlisted.txt`); err == nil { n = 3 }")}},
		"a listed file changed": {changes: []change{at("func lines() (n int) {", "if os.WriteFile(`data/lines.txt`, nil, 0) == nil { n = 3 }")}, marks: "lines?", look: "writes a file"},
		"a local package":       {changes: []change{{"exercise.InsideCircle(inside())", "pass := func() { exercise.Check(func() error { return nil }) }\nexercise := struct{ InsideCircle func(int) }{func(int) { pass() }}\nexercise.InsideCircle(1)"}}},
		"a swayed check":        {changes: []change{swapped, {`fmt.Sprint(p.a, "/", p.b)`, `"2/1"`}}, marks: "swap?", look: "its own version of pair.String"},

		"saved as correct":          {changes: []change{{check, check + ">>>Correct."}}, marks: "square?", look: "its saved output says Correct, and marking says: the answer is not 0"},
		"saved as wrong":            {changes: []change{solved, {check, check + ">>>Not yet: no."}}, marks: "square", look: "says that the check did not pass"},
		"only what shows":           {changes: []change{{"variance = 0.0", "variance = 1.0>>>Correct."}}},
		"another type":              {changes: []change{{square, "func square(n int8) (r int8) {\nr = n * n"}}, marks: "square?", look: "does not fit the hidden one"},
		"a second try":              {changes: []change{at(cube, "r = n * n * n+++func cube(n int) int { return n }")}, marks: "cube", look: "2 versions"},
		"guesses":                   {changes: []change{at(cube, "r = 124+++func cube(int) int { return 125 }+++func cube(int) int { return 126 }")}, marks: "cube?", look: "3 versions"},
		"a local answer":            {changes: []change{{"var unseen = 0\n\n%%", "var unseen = 0\n\n%%\nunseen := 3\nfmt.Println(unseen)"}}, marks: "unseen?", look: "declares unseen again below"},
		"a limit":                   {changes: []change{at(cube, "r = int(reflect.ValueOf(n).Int())")}, marks: "cube?", look: "a limit that only marking has"},
		"a limit at the second try": {changes: []change{at(cube, "r = 1+++func cube(n int) int { return int(reflect.ValueOf(n * n * n).Int()) }")}, marks: "cube?", look: "a limit that only marking has"},
		"a file written":            {changes: []change{at(cube, "if os.WriteFile(`log.txt`, nil, 0o666) == nil {\nr = n * n * n\n}")}, marks: "cube?", look: "writes a file"},
		"endless recursion":         {changes: []change{at(cube, "var room [50]int\nr = cube(n) + room[n%50]")}},
		"an endless loop":           {changes: []change{at(cube, "for {\n}")}, look: "as the notebook would have"},
	}
	dir := t.TempDir()
	o := options(t, sides, dir)
	for name, c := range class {
		write(t, filepath.Join(dir, name+".ipynb"), handIn(t, sides, nil, c.changes...))
	}
	write(t, filepath.Join(dir, "other numbers.ipynb"), handIn(t, sides, []parameters.Setting{{Name: "factor", Value: "7"}}, at(scale, "r = 7 * n")))
	class["other numbers"] = struct {
		changes     []change
		marks, look string
	}{nil, "scale", "Marked with factor = 7, and the rest of the class with your notebook's own"}

	summary, err := Class(t.Context(), o)
	must(t, err)
	records := rows(t, o)
	if len(records) != 1+len(class) || len(o.Log.(*log).warnings) > 0 {
		t.Fatalf("%d rows, and the warnings %q", len(records), o.Log.(*log).warnings)
	}
	for _, record := range records[1:] {
		name, want := record[0], class[record[0]]
		var marks []string
		for i := 5; i < len(record)-1; i++ {
			if record[i] != "0" {
				marks = append(marks, strings.TrimPrefix(records[0][i], "sides/")+map[string]string{"": "?"}[record[i]])
			}
		}
		if got := strings.Join(marks, " "); got != want.marks || (record[2] == "") != strings.Contains(got, "?") {
			t.Errorf("%s: got %q and the total %q, want %q", name, got, record[2], want.marks)
		}
		looks := slices.DeleteFunc(slices.Clone(summary.Doubts), func(line string) bool { return !strings.HasPrefix(line, name+": ") })
		if got := strings.Join(looks, "\n"); (got == "") != (want.look == "") || !strings.Contains(got, want.look) {
			t.Errorf("%s: the doubts are %q, want %q", name, got, want.look)
		}
		page := read(t, o.Dir, feedbackDir, strings.NewReplacer(" ", "_", "'", "_").Replace(name)+".sides.html")
		if strings.Contains(page, "zugzwang") || name == "panics to tell" && strings.Contains(page, "<mark>") {
			t.Errorf("%s: the feedback tells of a hidden case", name)
		}
		if hasValue := strings.Contains(record[4], "factor = 7"); hasValue != (name == "other numbers") {
			t.Errorf("%s: the note is %q", name, record[4])
		}
	}
}

func TestATeachersNotebookIsTriedFirst(t *testing.T) {
	const exercise = "```go\nfunc square(n int) (r int) {\n\t// BEGIN SOLUTION\n\tr = n * n\n\t// END SOLUTION\n\treturn r\n}\n\n%%\n" +
		"exercise.Check(func() error {\n\tif square(3) != 9 {\n\t\treturn errors.New(`no`)\n\t}\n\treturn nil\n})\n```\n"
	root, handIn := checkout(t), filepath.Join(t.TempDir(), "a.ipynb")
	write(t, handIn, notebookOf(t, "func square(n int) int { return n * n }"))
	for _, c := range []struct{ has, with, want string }{
		{"r = n * n", "r = n + n", "t.md:9: this check cannot be used for marking: your own solution does not pass it: no"},
		{"r = n * n", "r = len(show.Must(os.ReadFile(`t.md`)))", "open t.md: No such file"},
		{"r = n * n", "r = n * m", "t.md:4: this check cannot be used for marking: undefined: m"},
		{"square(3) != 9", "square(3) != `9`", "t.md:11: this check cannot be used for marking: invalid operation"},
		{"square(3) != 9", "square(0) != 0", "t.md:2: the untouched student edition passes"},
		{"})\n```\n", "})\n```\n```go tags=[\"hidden-check\"]\n%%\nexercise.Check(func() error { return nil })\n```\n", "t.md:18: this check cannot be used for marking: it uses no answer"},
	} {
		t.Run(c.with, func(t *testing.T) {
			t.Parallel()
			o := options(t, "", handIn)
			o.Against[0] = filepath.Join(lessonDir(t, root), "t.md")
			write(t, o.Against[0], []byte(strings.Replace(exercise, c.has, c.with, 1)))
			_, err := Class(t.Context(), o)
			if _, ok := errors.AsType[publish.InputError](err); !ok || !strings.Contains(fmt.Sprint(err), c.want) || disk.Taken(filepath.Join(o.Dir, MarksFile)) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}
