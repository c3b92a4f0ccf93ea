package rubric

import (
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestSavedVerdicts(t *testing.T) {
	printed := func(text string) notebook.Output { return notebook.Output{Type: notebook.Stream, Text: text} }
	l := lesson(t, "#exercise\nfunc f() {}\n%%\nexercise.Check(f)")
	for name, c := range map[string]struct {
		output notebook.Output
		want   Saved
	}{
		"correct":     {printed("4\nCorrect.\n"), SavedCorrect},
		"wrong":       {printed("Not yet: no.\n"), SavedWrong},
		"both":        {printed("Correct.\nNot yet: no.\n"), NothingSaved},
		"other words": {printed("That is Correct.\n"), NothingSaved},
		"too slow":    {printed("Not yet: your code is too slow, or has a loop that never ends.\n"), SavedStuck},
		"stopped":     {notebook.Output{Type: notebook.Error, ErrName: "Interrupted"}, SavedStuck},
		"failed":      {notebook.Output{Type: notebook.Error, ErrName: "CompileError"}, SavedWrong},
	} {
		w := work(l, "func f() { f() }\n%%\nexercise.Check(f)", "%%\nprintln(`Correct.`)")
		w.Notebook.Cells[0].Outputs = []notebook.Output{c.output}
		w.Notebook.Cells[1].Outputs = []notebook.Output{printed("Correct.\n")}
		if got := w.Answer(l.Exercises[0]).Saved; got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
