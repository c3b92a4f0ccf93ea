package questions

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/test/livetest"
	"example.com/knightbook/internal/test/testenv"
)

// The cells of testdata/quiz.md.
const (
	guess = iota + 3
	exercise
	number
	written
)

// essay would be markup, a formula and the end of a fence, if it did not stay text.
const essay = "<img src=x onerror=alert(1)> $x$\n```\n  *Your answer here.*"

// publish makes a site of the quiz in dir, with each old text replaced by the new one after it.
func publish(t *testing.T, dir string, flags []string, oldNew ...string) (site string) {
	t.Helper()
	testenv.Chromium(t)
	testenv.WriteFile(t, filepath.Join(dir, "quiz.md"), strings.NewReplacer(oldNew...).Replace(testenv.ReadFile(t, "testdata/quiz.md")))
	return livetest.Publish(t, dir, append([]string{"quiz.md"}, flags...)...)
}

func prose(source string, tags ...any) notebook.Cell {
	return notebook.Cell{Type: notebook.Markdown, Source: source, Metadata: map[string]any{"tags": tags}}
}

type reader struct {
	*livetest.Reader
	t *testing.T
}

func open(t *testing.T, base string) reader {
	t.Helper()
	r := reader{livetest.NewReader(t, base), t}
	r.Timeout = testenv.Patience
	r.Visit("quiz.html")
	return r
}

func box(cell int) string { return livetest.Cell(cell) + `.querySelector("input, textarea")` }

// answer types over the text in a box, and stays in it.
func (r reader) answer(cell int, text string) {
	r.t.Helper()
	r.Run(box(cell) + ".focus();" + box(cell) + ".select()")
	_, err := chromedp.Call(r.Context(), input.InsertText, input.InsertTextParams{Text: text})
	testenv.Must(r.t, err)
}

func (r reader) waitFor(cell int, text string) {
	r.t.Helper()
	r.Wait(fmt.Sprintf("%s.value === %q", box(cell), text))
}

func (r reader) wantReading(cell int, want string) {
	r.t.Helper()
	if got := r.Text(livetest.Cell(cell) + `.querySelector(".live-reading")`); got != want {
		r.t.Errorf("cell %d says %q, want %q", cell, got, want)
	}
}

func (r reader) page() string { return r.Text(`document.querySelector("main")`) }

// wantAnswers demands the answers that marking finds in a file, given the teacher's notebook.
func wantAnswers(t *testing.T, teacher, handIn string, want ...string) {
	t.Helper()
	questionsIn := func(path string) []notebook.Cell {
		return slices.DeleteFunc(testenv.ReadNotebook(t, path).Cells, func(c notebook.Cell) bool { return !question.Is(&c) })
	}
	var got []string
	answered := questionsIn(handIn)
	for i, c := range questionsIn(teacher) {
		q, err := question.Of(&c)
		testenv.Must(t, err)
		got = append(got, q.AnswerIn(answered[i].Source))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s has the answers %q, want %q", handIn, got, want)
	}
}

func TestPractice(t *testing.T) {
	dir := t.TempDir()
	site, teacher := publish(t, dir, nil), filepath.Join(dir, "quiz.md")
	wantAnswers(t, teacher, filepath.Join(site, "quiz.ipynb"), "", "", "")
	host := livetest.NewHost(t)
	host.Mount("a/", site)
	host.Mount("b/", site)
	r := reader{livetest.NewReader(t, host.URL), t}
	r.Timeout = testenv.Patience
	r.Visit("a/quiz.html")
	if text := r.page(); strings.Contains(text, "0.125") || strings.Contains(text, "colour") || strings.Contains(text, "after you hand") {
		t.Errorf("a model is in view, or marking is promised:\n%s", text)
	}
	r.Want("a box is named by its question", `document.getElementById(`+box(written)+`.getAttribute("aria-labelledby")).innerText.startsWith("Why is")`)

	t.Log("A number is judged when it is finished.")
	r.answer(guess, "1,250")
	r.wantReading(guess, "")
	r.Keys(kb.Enter)
	r.Press(livetest.Cell(guess), "1250 (thousands)")
	r.wantReading(guess, "Read as 1250. Not quite, but it is only a guess. Read on to find out.")
	r.answer(guess, "28")
	r.answer(number, "an eighth")
	r.wantReading(guess, "Read as 28. Good guess!")
	r.Press(livetest.Cell(number), "Check")
	r.wantReading(number, "Write one number: a decimal, a fraction or a percentage.")
	testenv.Contains(t, "with a guess and no number", r.page(), "0 of 2 questions answered")
	r.answer(number, "1/7")
	r.Keys(kb.Enter)
	r.wantReading(number, "Read as about 0.142857. Not yet: try again.")
	r.answer(number, "12.5%")
	r.Keys(kb.Enter)
	r.wantReading(number, "Read as 0.125. Correct.")

	t.Log("Another tab keeps in step.")
	r.Run(`new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), {src: "quiz.html", onload})))`)
	r.answer(written, essay)
	r.Wait(fmt.Sprintf("frames[0].%s.value === %q", box(written), essay))
	r.Visit("a/index.html")
	r.Wait(`document.querySelector(".listing").innerText.includes("2 of 2 questions answered")`)

	t.Log("Answers follow the site to another address.")
	r.Visit("b/quiz.html")
	r.waitFor(written, essay)
	r.CheckAccessible()
	handIn := r.Download("quiz.ipynb")
	wantAnswers(t, teacher, handIn, "28", "12.5%", essay)
	livetest.Knightbook(t, dir, "mark", handIn, filepath.Join(site, "quiz.ipynb"), "--against", teacher)
	if rows := testenv.ReadFile(t, filepath.Join(dir, "marking", "written.csv")); strings.Count(rows, "\n") != 2 || strings.Contains(rows, "colour") {
		t.Errorf("want the one written answer, and no model:\n%s", rows)
	}

	t.Log("In a new edition one question is reworded, and another has gone.")
	publish(t, dir, nil, "How likely is a", "How likely is it to show a", "Why is a knight never home after three moves?", "Name a famous mathematician.")
	r.Reload()
	r.waitFor(number, "12.5%")
	r.waitFor(written, "")
	r.waitFor(written+1, essay)
	testenv.Contains(t, "the new edition", r.page(), "changed this question since you answered it", "changed or removed: Why is a knight", "1 of 2 questions")
	r.CheckAccessible()
	handIn = r.Download("quiz.ipynb")
	wantAnswers(t, teacher, handIn, "28", "12.5%", "")
	r.Forget()
	r.Reload()
	r.waitFor(number, "")
	r.answer(number, "1/2")
	for range 2 {
		r.Load(handIn)
		r.Reload()
	}
	r.waitFor(number, "12.5%")
	r.waitFor(written+1, essay)
	r.Want("there is one box for the answer that has no question, and no picture", `document.querySelectorAll(".live-own, main img").length === 1`)
	r.Press(livetest.Cell(number), "Previous edit")
	r.waitFor(number, "1/2")
	r.CheckClean()
}

func TestACopyFromJupyterOutlivesARewording(t *testing.T) {
	const asked, typedInside = "Why is a knight never home after three moves?", "Why is a knight (parity!) never home after three moves?"
	dir := t.TempDir()
	given := testenv.ReadFile(t, filepath.Join(publish(t, dir, nil), "quiz.ipynb"))
	r := open(t, livetest.OnDisk(publish(t, dir, nil, asked, "Why is a knight never at home after an odd number of moves?", "Each move changes", "A move swaps")))
	for name, c := range map[string]struct {
		change func(nb *notebook.Notebook, at int)
		want   string
	}{
		"untouched":    {func(*notebook.Notebook, int) {}, ""},
		"in its place": {func(nb *notebook.Notebook, at int) { nb.Cells[at].Source = asked + "\n\nA knight is never home." }, "A knight is never home."},
		"from a page, and mended": {func(nb *notebook.Notebook, at int) {
			nb.Cells[at].Source = question.Question{Before: asked[:len(asked)-2] + "?"}.With("Parity.")
		}, "Parity."},
		"inside":          {func(nb *notebook.Notebook, at int) { nb.Cells[at].Source = typedInside }, typedInside},
		"under the model": {func(nb *notebook.Notebook, _ int) { nb.Cells = append(nb.Cells, prose("Colours.")) }, "Colours."},
	} {
		t.Log(name)
		handIn := filepath.Join(t.TempDir(), "ada.ipynb")
		testenv.WriteFile(t, handIn, given)
		nb := testenv.ReadNotebook(t, handIn)
		c.change(nb, len(nb.Cells)-2) // the model is last
		nb.Cells[guess-1].Source = strings.Replace(nb.Cells[guess-1].Source, question.Prompt, "7", 1)
		testenv.Must(t, notebook.Write(handIn, nb))
		r.Forget()
		r.Reload()
		r.Load(handIn)
		r.waitFor(guess, "7")
		r.waitFor(written, c.want)
		r.Want("no cell is added", `!document.querySelector(".live-own")`)
	}

	t.Log("An answer under a question that has gone is kept, and reaches the teacher.")
	handIn := filepath.Join(t.TempDir(), "ada.ipynb")
	const last = "of its square.\n<!-- END SOLUTION -->\n<!-- #endregion -->"
	nb := testenv.ReadNotebook(t, filepath.Join(publish(t, dir, nil, last, last+"\n\nColours.\n\nThis prose starts as the answer does, and goes too."), "quiz.ipynb"))
	nb.Cells = slices.Insert(nb.Cells, len(nb.Cells)-1, prose("Colours."))
	testenv.Must(t, notebook.Write(handIn, nb))
	publish(t, dir, nil, asked, "Explain parity.")
	r.Forget()
	r.Reload()
	r.Load(handIn)
	r.Wait(`document.querySelector(".live-own textarea")?.value === "Colours."`)
	livetest.Knightbook(t, dir, "mark", r.Download("quiz.ipynb"), "--against", "quiz.md")
	testenv.Contains(t, "the written answers", testenv.ReadFile(t, filepath.Join(dir, "marking", "written.csv")), "Colours.")
	r.CheckClean()
}

// The samples are what a site stored and gave to readers when questions were new. Never write them again.
func TestStoredAnswersOpen(t *testing.T) {
	r := open(t, livetest.Serve(t, publish(t, t.TempDir(), nil)))
	sample, err := filepath.Abs("testdata/answers-format-2")
	testenv.Must(t, err)
	for _, bring := range []func(){
		func() { r.Run(`Object.assign(localStorage, ` + testenv.ReadFile(t, sample+".json") + `)`) },
		func() { r.Load(sample + ".ipynb") },
	} {
		r.Forget()
		r.Reload()
		r.waitFor(written, "")
		bring()
		r.Reload()
		r.waitFor(guess, "28")
		r.waitFor(number, "12.5%")
		r.waitFor(written, essay)
	}

	t.Log("A site's copy was answered as in Jupyter. Its last paragraph has since gone.")
	r.Forget()
	r.Reload()
	r.Load(filepath.Join(filepath.Dir(sample), "answered-copy.ipynb"))
	r.waitFor(number, "12.5%")
	r.waitFor(written, "Colours.")
}

func TestFromPageToMarks(t *testing.T) {
	dir := t.TempDir()
	site := publish(t, dir, []string{"--live", "--student", "-p", "sides=64"})
	for _, name := range []string{"quiz.html", "quiz.ipynb", "index.html"} {
		text := testenv.ReadFile(t, filepath.Join(site, name))
		for _, secret := range []string{"0.015625", "1/64", "1.0 / sides", "33/1", "**colour**", "Each move changes"} {
			if strings.Contains(text, secret) {
				t.Errorf("%s holds %q", name, secret)
			}
		}
	}
	r := open(t, livetest.OnDisk(site))
	r.answer(number, "1/64")
	r.answer(written, essay)
	r.wantReading(number, "Read as 0.015625.")
	if n := strings.Count(r.page(), "Checked after you hand it in"); n != 2 {
		t.Errorf("%d questions promise marking, want the two with points", n)
	}
	r.Reload()
	r.Load(r.Download("quiz.ipynb"))
	if i := slices.IndexFunc(r.Requests(), func(address string) bool { return strings.Contains(address, "/knightbook-") }); i >= 0 {
		t.Errorf("answering loaded %s", r.Requests()[i])
	}

	t.Log("Code runs among the answers.")
	r.Timeout *= 5
	const solved = "func square(n int) int { return n * n }\n\n" + livetest.Check
	testenv.Contains(t, "the exercise", r.RunCell(exercise, solved), "Correct.")
	r.answer(guess, "30")
	r.WaitDone(1)
	testenv.Contains(t, "the page", r.page(), "1 of 1 exercise done; 2 of 2 questions answered", "to hand in")
	r.CheckAccessible()
	livetest.Knightbook(t, dir, "mark", r.Download("quiz.ipynb"), "--against", "quiz.md")
	writtenCSV := filepath.Join(dir, "marking", "written.csv")
	rows := testenv.ReadFile(t, writtenCSV)
	testenv.Contains(t, "the written answers", rows, strings.Join(strings.Fields(essay), " ")) // a row is one line
	testenv.WriteFile(t, writtenCSV, strings.Replace(rows, ",3,,", ",3,2.5,", 1))
	livetest.Knightbook(t, dir, "mark", r.Download("quiz.ipynb"), "--against", "quiz.md")
	testenv.Contains(t, "the marks", testenv.ReadFile(t, filepath.Join(dir, "marking", "marks.csv")), ",5.5,6,")

	t.Log("Without the editor, the code is still carried.")
	publish(t, dir, []string{"--student", "-p", "sides=64"})
	r.Reload()
	r.waitFor(number, "1/64")
	if got := testenv.ReadNotebook(t, r.Download("quiz.ipynb")).Cells[exercise-1].Source; got != solved {
		t.Errorf("the download has %q", got)
	}
	r.CheckClean()
}

func TestWithoutCode(t *testing.T) {
	testenv.Chromium(t)
	dir := t.TempDir()
	const model = "\n\n<!-- BEGIN SOLUTION -->\n4\n<!-- END SOLUTION -->"
	teacher := filepath.Join(dir, "quiz.ipynb")
	testenv.Must(t, notebook.Write(teacher, &notebook.Notebook{Cells: []notebook.Cell{
		prose("How many corners?"+model, "exercise", "points:0"), prose("Why?", "exercise", "points:0"), prose("Why?", "exercise", "points:0"),
		prose("That is the end of the quiz."),
	}}))
	site := livetest.Publish(t, dir, "quiz.ipynb", "--live")
	if _, err := os.Stat(filepath.Join(site, "knightbook-live.js")); err == nil {
		t.Error("a site without code has a compiler")
	}
	r := open(t, livetest.OnDisk(site))
	if text := r.page(); strings.Contains(text, "hand in") || !strings.Contains(text, "Download your notebook") {
		t.Errorf("a page without points says:\n%s", text)
	}
	r.Load(teacher)
	r.Want("the author's model is no answer", box(1)+`.value === ""`)

	t.Log("A copy that was answered in Jupyter fills the boxes.")
	nb := testenv.ReadNotebook(t, filepath.Join(site, "quiz.ipynb"))
	nb.Cells[0].Source = strings.Replace(nb.Cells[0].Source, question.Prompt, "8/2", 1)
	nb.Cells[3].Source += "\n\nBecause,"
	nb.Cells = slices.Insert(nb.Cells, 4, prose("you see."))
	nb.Cells[5].Source = "That is the very end of the quiz."
	answered := filepath.Join(dir, "answered.ipynb")
	testenv.Must(t, notebook.Write(answered, nb))
	r.Load(answered)
	r.wantReading(1, "Read as 4. Good guess!")
	r.waitFor(3, "Because,\n\nyou see.")
	wantAnswers(t, teacher, r.Download("quiz.ipynb"), "8/2", "", "Because,\n\nyou see.")
	r.CheckClean()
}
