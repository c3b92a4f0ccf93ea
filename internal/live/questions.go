package live

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
)

// Questions are those of a page. They are kept apart from its [Page], which outlasts a change of the prose.
type Questions struct {
	source Source
	cells  []cellData
}

// An asked is what the page's script is told of a question.
type asked struct {
	Before   string `json:"before"`
	After    string `json:"after"`
	Model    string `json:"model,omitempty"`
	Computed bool   `json:"computed,omitempty"`
	Number   bool   `json:"number,omitempty"`
	Counts   bool   `json:"counts,omitempty"`
	Deferred bool   `json:"deferred,omitempty"`
	Value    string `json:"value,omitempty"`
	Within   string `json:"within,omitempty"`
}

// QuestionsOf describes the questions of a source. Resolved is its notebook with the prose of the page's
// copy, and with the cells in their places. If the source is a student edition, marking checks them.
func QuestionsOf(s Source, resolved *notebook.Notebook, student bool) Questions {
	qs := Questions{source: s}
	taken := map[string]bool{}
	for _, c := range describeCells(s.Notebook) {
		taken[c.Key] = true
	}
	for i := range s.Notebook.Cells {
		c := &s.Notebook.Cells[i]
		if !question.Is(c) {
			continue
		}
		a := describeQuestion(c, &resolved.Cells[i])
		a.Deferred = a.Counts && student
		data := cellData{Number: i + 1, Key: newKey(c.ID, a.Before+"\n"+a.After, taken), Question: a}
		if a.Counts {
			data.Edition = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", s.Site, s.Name, data.Key)))
		}
		qs.cells = append(qs.cells, data)
	}
	return qs
}

func describeQuestion(typed, resolved *notebook.Cell) *asked {
	q, err := question.Of(typed)
	if err != nil { // the page warns of it, and gives it no box
		return &asked{Before: resolved.Source}
	}
	worded, _ := question.Of(resolved) // only its text is needed, which is found before any error
	a := &asked{Before: worded.Before, After: worded.After, Model: worded.Model, Computed: q.Expr != "", Number: q.IsNumber}
	a.Counts = q.Points > 0
	if value, ok := q.Value(); ok {
		if a.Value = value.String(); q.Within != nil {
			a.Within = q.Within.String()
		}
	}
	return a
}

// among returns cells of code with the questions in their places.
func (qs Questions) among(code []cellData) []cellData {
	cells := slices.Concat(code, qs.cells)
	slices.SortFunc(cells, func(a, b cellData) int { return a.Number - b.Number })
	return cells
}

// Foot returns the HTML that ends the body of a page in which no cell runs, or "" if there are no questions.
// It needs no Go, and no file beside the page.
func (qs Questions) Foot(ctx context.Context) (string, error) {
	if len(qs.cells) == 0 {
		return "", nil
	}
	script, err := pagePart(ctx)
	if err != nil {
		return "", err
	}
	s := qs.source
	return foot("knightbook-live", manifest{Site: s.Site, Name: s.Name, Cells: qs.among(describeCells(s.Notebook))}, script)
}
