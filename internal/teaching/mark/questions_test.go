package mark

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/internal/teaching/written"
)

// answered returns the student edition of a notebook, with texts in place of its prompts, and after any edits.
func answered(t *testing.T, path string, texts []string, edits ...func(*notebook.Notebook)) []byte {
	t.Helper()
	nb, err := notebook.Read(path)
	must(t, err)
	_, err = withhold.Strip(nb)
	must(t, err)
	for i := range nb.Cells {
		if c := &nb.Cells[i]; question.Is(c) {
			c.Source, texts = strings.Replace(c.Source, question.Prompt, texts[0], 1), texts[1:]
		}
	}
	for _, edit := range edits {
		edit(nb)
	}
	data, err := notebook.Marshal(nb)
	must(t, err)
	return data
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

func TestQuestions(t *testing.T) {
	const quiz, blank = "testdata/quiz.md", question.Prompt
	dir := t.TempDir()
	o := options(t, quiz, dir)
	handIn := func(name, number, why string, edits ...func(*notebook.Notebook)) {
		write(t, filepath.Join(dir, name+".ipynb"), answered(t, quiz, []string{"no idea", number, why}, edits...))
	}
	below := func(index int, cellType, source string) func(*notebook.Notebook) {
		return func(nb *notebook.Notebook) {
			nb.Cells = slices.Insert(nb.Cells, index+1, notebook.Cell{Type: cellType, Source: source})
		}
	}
	handIn("ann", "25 %", "=1+1\n<script>alert(1)</script>")
	handIn("bob", "1,250", blank)
	handIn("cy", "0.3", blank, func(nb *notebook.Notebook) { nb.Cells = slices.Delete(nb.Cells, 3, 4) }) // from before the guess
	handIn("di", blank, blank, below(5, notebook.Markdown, "It is wood."), below(4, notebook.Code, ".25"))
	handIn("ed", "1/6", blank, func(nb *notebook.Notebook) { nb.Cells[1].Source = "var sides = 6" })
	handIn("flo", blank, blank)
	handIn("gus", "1/4", blank, func(nb *notebook.Notebook) { nb.Cells = slices.Delete(nb.Cells, 5, 6) })
	mark := func(rows ...string) string {
		t.Helper()
		summary, err := Class(t.Context(), o)
		must(t, err)
		wantIn(t, read(t, o.Dir, MarksFile), rows...)
		return strings.Join(summary.Doubts, "\n")
	}
	doubts := mark("note,quiz/A one,quiz/Why,id\n", "ann,quiz,,3,Why has no points yet,1,,\n", "bob,quiz,,3,A one needs a look,,0,\n", "cy,quiz,0,3,,0,0,\n",
		"di,quiz,,3,Why has no points yet,1,,\n", "ed,quiz,1,3,sides = 6,1,0,\n", "flo,quiz,0,3,,0,0,\n", "gus,quiz,,3,Why needs a look,1,,\n")
	wantIn(t, doubts, "may mean 1250 or 1.250", "2 written answers", "no cell of the hand-in")
	const sheet = "student,notebook,question,answer,out_of,points,comment\n" +
		"ann,quiz,Why,'=1+1 <script>alert(1)</script>,2,A\ndi,quiz,Why,It is wood.,2,D\ngus,quiz,Why,,2,G\nbob,quiz,A one,\"'1,250\",1,B\n"
	fill := func(a, b, d, g string) string {
		return strings.NewReplacer(",A\n", ","+a+"\n", ",B\n", ","+b+"\n", ",D\n", ","+d+"\n", ",G\n", ","+g+"\n").Replace(sheet)
	}
	path := filepath.Join(o.Dir, written.FileName)
	if got := read(t, path); got != fill(",", ",", ",", ",") {
		t.Errorf("the sheet is\n%s", got)
	}
	wantIn(t, read(t, o.Dir, questionsDir, "quiz.cell-6.html"), "Each throw is independent.", "=1&#43;1\n&lt;script&gt;", "It is wood.")
	if page := read(t, o.Dir, feedbackDir, "cy.quiz.html"); strings.Contains(page, "1/4") || strings.Contains(page, "independent") || !strings.Contains(page, "is not 0.3") {
		t.Errorf("the feedback is\n%s", page)
	}

	marks := read(t, o.Dir, MarksFile)
	write(t, path, []byte(fill("1,", "0,", "3,", "0,")))
	if _, err := Class(t.Context(), o); !errors.As(err, new(publish.InputError)) || !strings.Contains(err.Error(), "written.csv:3: di has 3 points") {
		t.Errorf("too many points gave %v", err)
	}
	if read(t, o.Dir, MarksFile) != marks || read(t, path) != fill("1,", "0,", "3,", "0,") {
		t.Error("a marking that failed wrote a file")
	}

	write(t, path, []byte(fill("1.5,<b>Close</b>", "0,", "2,", "0,")))
	mark("ann,quiz,2.5,3,,1,1.5,\n", "bob,quiz,0,3,,0,0,\n", "di,quiz,3,3,,1,2,\n", "gus,quiz,1,3,,1,0,\n")
	wantIn(t, read(t, o.Dir, feedbackDir, "ann.quiz.html"), "2.5 out of 3", "1.5 of 2", "&lt;b&gt;Close")

	handIn("ann", "1/4", "It is memoryless.")
	wantIn(t, mark("ann,quiz,,3,Why needs a look,1,,\n", "di,quiz,3,3,"), "has changed since you gave it 1.5")
	wantIn(t, read(t, path), "ann,quiz,Why,It is memoryless.,2,,\n", ",2,1.5,<b>Close</b>\n")
}

func TestQuestionsWithoutAnyCode(t *testing.T) {
	dir := lessonDir(t, checkout(t))
	ask := func(text, model string) string {
		return "<!-- #region tags=[\"exercise\"] -->\n" + text + "\n<!-- BEGIN SOLUTION -->\n" + model + "\n<!-- END SOLUTION -->\n<!-- #endregion -->\n\n"
	}
	sheet, other := filepath.Join(dir, "sheet.md"), filepath.Join(dir, "other.md")
	write(t, sheet, []byte(ask("How many moves has a knight in the corner?", "2")+ask("How many moves has a knight in the centre?", "8")))
	write(t, other, []byte(ask("What colour is a1?", "Dark.")))
	o := options(t, sheet, t.TempDir())
	o.Against = append(o.Against, other)
	write(t, filepath.Join(o.HandIns[0], "ann.ipynb"), answered(t, sheet, []string{"2", "8"}, func(nb *notebook.Notebook) { slices.Reverse(nb.Cells) }))
	write(t, filepath.Join(o.HandIns[0], "bob.md"), []byte("An essay on how many moves a knight has in the corner, on the rim, and anywhere else that it may find itself in a long game."))
	_, err := Class(t.Context(), o)
	must(t, err)
	wantIn(t, read(t, o.Dir, MarksFile), "ann,sheet,2,2,,1,1,\n", "bob,,,,")

	for model, want := range map[string]string{"`{go} missing`": "undefined: missing", "`{go} \"two\"`": `it is "two"`} {
		write(t, sheet, []byte(ask("How many moves has a knight in the corner?", model)+ask("How many moves has a knight in the centre?", "8")))
		if _, err := Class(t.Context(), o); err == nil || !strings.Contains(err.Error(), "sheet.md:2: this question has no number") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", model, err)
		}
	}
}
