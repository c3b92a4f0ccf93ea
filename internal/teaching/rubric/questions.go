package rubric

import (
	"cmp"
	"fmt"
	"go/parser"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/text/mathtext"
)

// readQuestion adds the question in a cell, and reports whether it carries points. Marking passes over one that does not.
func (l *Lesson) readQuestion(number int) bool {
	q, _ := question.Of(&l.Notebook.Cells[number-1]) // Strip has reported any error
	if q.Unmarked != "" {
		l.Warnings = append(l.Warnings, l.Notebook.Place(number, 0)+": this question is not marked, as "+q.Unmarked)
	}
	if q.Points > 0 {
		l.Questions = append(l.Questions, &Exercise{Name: l.questionName(number), Points: q.Points, Cell: number, Question: &q})
	}
	return q.Points > 0
}

// questionName returns the name under which the teacher's points for a question are kept. Questions of one
// name all get a number, those without points too, so that none takes over the name of another that goes.
func (l *Lesson) questionName(number int) string {
	nameAt := func(i int) string {
		if !question.Is(&l.edition.Cells[i]) {
			return ""
		}
		given, _ := question.Of(&l.edition.Cells[i]) // the name reaches students, so it must hold no secret
		return nameOf(given.Before)
	}
	name, namesakes := nameAt(number-1), []int(nil)
	for i := range l.edition.Cells {
		if nameAt(i) == name {
			namesakes = append(namesakes, i+1)
		}
	}
	if len(namesakes) > 1 {
		name += fmt.Sprintf(" (%d)", slices.Index(namesakes, number)+1)
	}
	return name
}

var (
	markup   = regexp.MustCompile("</?[a-zA-Z][^<>]*>|[`*]")
	computed = regexp.MustCompile("`\\{go\\}[^`]*`") // it may differ from one edition to the next
)

// nameOf returns a question's heading, or else its first words. Unlike a number, these stay when another question is added.
func nameOf(text string) string {
	const most = 8
	if m := heading.FindAllStringSubmatch(text, -1); m != nil {
		text = m[len(m)-1][1]
	}
	text, _, _ = strings.Cut(text, "\n\n")
	words := strings.Fields(mathtext.Plain(mathtext.Mark(markup.ReplaceAllString(computed.ReplaceAllString(text, "_"), ""))))
	if len(words) > most {
		words = append(words[:most], "...")
	}
	return cmp.Or(strings.Join(words, " "), "question")
}

// Marked returns the exercises and the questions, in the notebook's order.
func (l *Lesson) Marked() []*Exercise {
	all := slices.Concat(l.Exercises, l.Questions)
	slices.SortFunc(all, func(a, b *Exercise) int { return a.Cell - b.Cell })
	return all
}

// ValueMessage begins the message in which a unit from [Lesson.ValueUnit] sends its value.
const ValueMessage = "value "

// ValueUnit returns a unit that computes a question's model from the teacher's code. Call [Lesson.Prepare] first.
// It runs in the sandbox, as a hand-in chooses the parameters.
func (l *Lesson) ValueUnit(e *Exercise) *Unit {
	if _, err := parser.ParseExpr(e.Question.Expr); err != nil {
		return &Unit{Fault: &Fault{Text: err.Error()}}
	}
	nb := &notebook.Notebook{Cells: slices.Clone(l.Notebook.Cells[:e.Cell])}
	source := fmt.Sprintf("func main() {\nvar valueˑ interface{} = %s\nsendˑ(%q + fmt.Sprint(valueˑ))\n}", e.Question.Expr, ValueMessage)
	nb.Cells[e.Cell-1] = notebook.Cell{Type: notebook.Code, Source: source}
	above := &Lesson{tools: l.tools, teacher: readBook(nb)}
	main := above.teacher.cells[e.Cell].main
	if main == nil {
		return &Unit{Fault: &Fault{Text: "it is not Go"}}
	}
	v := above.view(above.teacher, e.Cell, nil)
	v.add(main)
	v.complete(nil)
	u := v.unit()
	u.entry, u.IsValue = main.mainName(), true
	return u
}
