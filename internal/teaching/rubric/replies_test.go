package rubric

import (
	"fmt"
	"slices"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
)

func TestReplies(t *testing.T) {
	type cells = []notebook.Cell
	const why, blank, next = "Why does the walk of `{go} n` moves end on a dark square?\n", question.Prompt, "Now turn to the bishop, which keeps its colour."
	prose := func(source string) notebook.Cell { return notebook.Cell{Type: notebook.Markdown, Source: source} }
	code := func(source string) notebook.Cell { return notebook.Cell{Type: notebook.Code, Source: source} }
	asked := func(id, source string) notebook.Cell {
		return notebook.Cell{Type: notebook.Markdown, ID: id, Source: source, Metadata: map[string]any{"tags": []any{"exercise"}}}
	}
	const solution = "<!-- BEGIN SOLUTION -->\nSo.\n<!-- END SOLUTION -->"
	const given = "%%\nfmt.Println(knightlib.Rect(8, 8))"
	l, err := Read(&notebook.Notebook{Cells: cells{asked("a", why+solution), prose(next), asked("b", "Explain.\n"+solution), code(given), asked("c", "Explain.\n"+solution+"\nSo it is ___ there.")}})
	if err != nil {
		t.Fatal(err)
	}
	const missing = "(missing)"
	for name, c := range map[string]struct {
		cells cells
		want  []string
	}{
		"untouched":      {l.edition.Cells, []string{"", "", ""}},
		"no tags or ids": {cells{prose("Why does the walk of 8 moves end on a dark square?\nA"), prose(next), prose("Explain.\nB"), prose("Explain.\nC\nSo it is ___ there.")}, []string{"A", "B", "C"}},
		"a twin deleted": {cells{asked("a", why+"A"), asked("c", "Explain.\nC")}, []string{"A", missing, "Explain.\nC"}},
		"kept by a page": {cells{{Type: notebook.Markdown, Source: "Gone\n\n```text\nA\n```", Metadata: map[string]any{"knightbook": map[string]any{
			"wording": map[string]any{"before": "Gone", "after": ""}}}}, asked("a", why+blank), asked("b", "Explain.\nB")}, []string{"Gone\n\nA", "B", missing}},
		"written over":            {cells{asked("a", "Parity."), asked("b", "B"), asked("c", "C")}, []string{"Parity.", "B", "C"}},
		"a gap filled in":         {cells{asked("c", "Explain.\n"+blank+"\nSo it is dark there.")}, []string{missing, missing, "Explain.\n" + blank + "\nSo it is dark there."}},
		"within its sentence":     {cells{asked("c", "Explain.\n"+blank+"\nSo it is (dark) ___ there.")}, []string{missing, missing, "Explain.\n" + blank + "\nSo it is (dark) ___ there."}},
		"from a page, and mended": {cells{asked("a", why[1:]+"```text\nA\n```")}, []string{"A", missing, missing}},
		"in both places":          {cells{asked("c", "Explain.\nC\nSo it is dark there.")}, []string{missing, missing, "Explain.\nC\nSo it is dark there."}},
		"after the prose":         {cells{asked("a", why+blank), prose(next + "\n\nA")}, []string{"A", missing, missing}},
		"above the model":         {cells{asked("a", why+blank), prose("A"), {Type: notebook.Markdown, Source: "So.", Metadata: map[string]any{"tags": []any{"solution"}}}}, []string{"A", missing, missing}},
		"an earlier wording": {cells{{Type: notebook.Markdown, ID: "b", Source: "Reasons\n\n" + blank, Metadata: map[string]any{"knightbook": map[string]any{
			"wording": map[string]any{"before": "Reasons", "after": ""}}}}}, []string{missing, "", missing}},
		"that, without ids":   {cells{asked("", "Parity."), asked("", "Explain.\nB"), asked("", "C")}, []string{"Parity.", "B", "C"}},
		"new cells":           {cells{asked("a", why+blank), prose("One."), code("// Two."), prose(next), prose("Notes.")}, []string{"One.\n\n// Two.", missing, missing}},
		"a new cell echoes":   {cells{asked("a", why+blank), prose("The walk does end on a dark square."), prose(next)}, []string{"The walk does end on a dark square.", missing, missing}},
		"a copied cell":       {cells{asked("a", why+blank), asked("x", why+"A"), prose(next)}, []string{"A", missing, missing}},
		"joined to the prose": {cells{asked("a", why+blank), prose("A\n\n" + next)}, []string{"A", missing, missing}},
		"given code, changed": {cells{asked("b", "Explain.\n"+blank), code("%%\nfmt.Println(knightlib.Rect(9, 8))")}, []string{missing, "", missing}},
	} {
		w := &Work{Lesson: l, Notebook: &notebook.Notebook{Cells: c.cells}}
		w.own = readBook(w.Notebook)
		var got []string
		for _, e := range l.Questions {
			if reply := w.Replies()[e]; reply.Missing {
				got = append(got, missing)
			} else {
				got = append(got, reply.Text)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if got := []string{l.Questions[0].Name, l.Questions[2].Name}; !slices.Equal(got, []string{"Why does the walk of _ moves end ...", "Explain. (2)"}) {
		t.Errorf("the names are %q", got)
	}
}

func TestAValueInAShortLineIsNoPartOfTheAnswer(t *testing.T) {
	tags := map[string]any{"tags": []any{"exercise"}}
	const asked = "How likely is a one?\n- Sides: %s\n%s"
	model := fmt.Sprintf(asked, "`{go} sides`", "<!-- BEGIN SOLUTION -->\n0.25\n<!-- END SOLUTION -->")
	l, err := Read(&notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Markdown, Source: model, Metadata: tags}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{fmt.Sprintf(asked, "4", "1/4"), fmt.Sprintf(asked, "4 1/4", question.Prompt)} {
		w := &Work{Lesson: l, Notebook: &notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Markdown, Source: source, Metadata: tags}}}}
		if got := w.Replies()[l.Questions[0]].Text; got != "1/4" {
			t.Errorf("%q: got %q", source, got)
		}
	}
}
