package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/written"
)

// isComputed reports whether marking must run code for the number that a question asks for.
func isComputed(nb *notebook.Notebook, e *rubric.Exercise) bool {
	return e.Question.Expr != "" && !nb.Cells[e.Cell-1].HasTag("skip-execution")
}

// findValues gives a paper the numbers that its questions ask for.
func (m *marker) findValues(ctx context.Context, p *paper) (fault, err error) {
	p.values = map[*rubric.Exercise]*big.Rat{}
	j, a := &job{paper: p}, answer{verdicts: map[*rubric.Unit]*pending{}}
	units := map[*rubric.Exercise]*rubric.Unit{}
	for _, e := range p.Questions {
		if isComputed(p.Notebook, e) {
			u := p.ValueUnit(e)
			if err := m.claim(ctx, j, a, &u, m.limits(1)); err != nil {
				return nil, err
			}
			units[e] = u
		}
	}
	if err := m.judge.all(ctx, programsOf(j.tasks)); err != nil {
		return nil, err
	}
	for _, e := range p.Questions {
		value, ok := e.Question.Value()
		why := "none is saved; put the number between the markers"
		if u := units[e]; u != nil && u.Fault != nil {
			ok, why = false, u.Fault.Text
		} else if u != nil {
			v, err := a.verdicts[u].wait(ctx)
			if err != nil {
				return nil, err
			}
			value, ok = question.ReadValue(v.Value)
			why = cmp.Or(v.Text, fmt.Sprintf("it is %.100q; for a written answer, put words beside it", v.Value))
		}
		if e.Question.IsNumber && !ok {
			return fmt.Errorf("%s: this question has no number to mark against: %s", p.Notebook.Place(e.Cell, 0), why), nil
		}
		p.values[e] = value
	}
	return nil, nil
}

// judgeReply marks what a machine can. The result is open if the teacher must.
func judgeReply(q *question.Question, value *big.Rat, reply rubric.Reply) result {
	r := result{Reply: reply.Text}
	n, err := question.ReadNumber(reply.Text)
	both, isAmbiguous := errors.AsType[question.AmbiguousError](err)
	switch {
	case reply.Missing:
		r.Open, r.Doubt = true, "no cell of the hand-in is this question's"
	case strings.TrimSpace(reply.Text) == "":
		r.Why = "there is no answer"
	case !q.IsNumber:
		r.Open = true
	case q.Expr != "" && reply.Text == q.Unfolded(): // the teacher's own notebook
		r.Solved = true
	case isAmbiguous:
		r.Open, r.Doubt = true, fmt.Sprintf("the answer may mean %.50s or %.50s", both.Thousands, both.Decimal)
	case err != nil:
		r.Open, r.Doubt = true, "the answer cannot be read as a number"
	case question.IsRight(n, value, q.Within):
		r.Solved = true
	default:
		r.Why = fmt.Sprintf("the answer is not %.50s", strings.TrimSpace(reply.Text))
	}
	return r
}

// takeWritten gives the results of the questions what the teacher has entered for them.
func takeWritten(sheet *written.Sheet, rows []*row) error {
	var answers []written.Answer
	var results []*result
	for _, row := range rows {
		for i := range row.Results {
			r := &row.Results[i]
			if r.Question == nil {
				continue
			}
			var names []string
			for _, e := range row.Lesson.Questions {
				names = append(names, e.Name)
			}
			a := written.Answer{Topic: sheet.Topic(row.Person, row.Lesson.Name, r.Name), Text: r.Reply, OutOf: r.Points, IsSettled: !r.Open}
			sheet.Rename(a, names)
			answers, results, row.WrittenAs = append(answers, a), append(results, r), a.Student
		}
	}
	marks, err := sheet.Marks(answers)
	for i, mark := range marks {
		r := results[i]
		switch r.Comment = mark.Comment; {
		case mark.HasPoints:
			r.Given, r.Solved, r.Open, r.Doubt = &mark.Points, mark.Points == r.Points, false, ""
			r.Why = fmt.Sprintf("%s of %s", figure(mark.Points), figure(r.Points))
		case mark.Earlier != "":
			r.Open, r.Doubt = true, "the answer has changed since you gave it "+mark.Earlier
		}
	}
	return err
}

// A questionPage shows the teacher all the answers to one question.
type questionPage struct {
	*rubric.Exercise
	Lesson  string
	Replies []shownReply
}

type shownReply struct {
	result
	Row *row
}

// questionPath returns where in the results the page on a question lies.
func questionPath(l *rubric.Lesson, e *rubric.Exercise) string {
	return fmt.Sprintf("%s/%s.cell-%d.html", questionsDir, l.Name, e.Cell)
}

// questionPages returns them by path.
func (r *results) questionPages() map[string]*questionPage {
	pages := map[string]*questionPage{}
	for _, row := range r.rows {
		for _, result := range row.Results {
			if result.Question == nil {
				continue
			}
			path := questionPath(row.Lesson, result.Exercise)
			if pages[path] == nil {
				pages[path] = &questionPage{Exercise: result.Exercise, Lesson: row.Lesson.Name}
			}
			pages[path].Replies = append(pages[path].Replies, shownReply{result, row})
		}
	}
	return pages
}
