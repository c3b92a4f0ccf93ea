package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/knightbook/internal/course/rubric"
	"example.com/knightbook/internal/format/notebook"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/publish/edition"
)

// A paper is a lesson with the parameters of one edition, ready for marking.
type paper struct {
	*rubric.Lesson
	desk  *desk
	fault error // why it cannot be used
}

type paperKey struct {
	lesson     *rubric.Lesson
	parameters string
}

// paperFor returns a lesson with the parameters that a hand-in's edition was published with,
// unless the options set them. Its fault is only those parameters' if the error is nil.
func (m *marker) paperFor(ctx context.Context, l *rubric.Lesson, handIn *notebook.Notebook) (*paper, error) {
	nb, own := l.Notebook.Clone(), edition.Parameters(l.Notebook)
	var taken []edition.Setting
	for _, s := range edition.PublishedParameters(handIn) {
		if slices.Contains(own, s) || slices.ContainsFunc(m.Parameters, func(given edition.Setting) bool { return given.Name == s.Name }) {
			continue
		}
		if _, err := edition.SetParameters([]*notebook.Notebook{nb}, []edition.Setting{s}); err == nil { // else the lesson has no such parameter
			taken = append(taken, s)
		}
	}
	p, err := m.paper(ctx, l, nb)
	if err != nil || p.fault == nil {
		return p, err
	}
	fault := p.fault
	if taken != nil {
		plain, err := m.paper(ctx, l, l.Notebook)
		if err != nil {
			return nil, err
		}
		fault = plain.fault
	}
	if fault != nil {
		return nil, publish.InputError{Err: fault}
	}
	return p, nil
}

// paper returns a lesson as a version of its notebook has it.
func (m *marker) paper(ctx context.Context, l *rubric.Lesson, nb *notebook.Notebook) (p *paper, err error) {
	key := paperKey{l, describe(edition.Parameters(nb))}
	if p = m.papers[key]; p != nil {
		return p, nil
	}
	if m.desks[l] == nil {
		if m.desks[l], err = m.newDesk(ctx, l); err != nil {
			return nil, err
		}
	}
	p = &paper{desk: m.desks[l]}
	if p.Lesson, err = rubric.Read(nb); err != nil {
		return nil, err
	}
	if p.fault = p.Prepare(p.desk); p.fault == nil {
		p.fault, err = m.try(ctx, p)
	}
	m.papers[key] = p
	return p, cmp.Or(p.desk.err, err)
}

func describe(parameters []edition.Setting) string {
	var all []string
	for _, s := range parameters {
		all = append(all, fmt.Sprintf("%s = %.100s", s.Name, s.Value))
	}
	return strings.Join(all, ", ")
}

// without returns the settings that are not among the others.
func without(settings, others []edition.Setting) []edition.Setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s edition.Setting) bool { return slices.Contains(others, s) })
}

// try marks the teacher's own solutions, which must pass, and the untouched student
// edition, which must not. So no student is blamed or paid for a fault of the teacher's.
func (m *marker) try(ctx context.Context, p *paper) (fault, err error) {
	own, blank := &job{paper: p}, &job{paper: p}
	if err := errors.Join(m.plan(ctx, own, p.Own()), m.plan(ctx, blank, p.Blank())); err != nil {
		return nil, err
	}
	if err := m.judge.all(ctx, slices.Concat(programsOf(own.tasks), programsOf(blank.tasks))); err != nil {
		return nil, err
	}
	for i, e := range p.Exercises {
		solutions, err := own.answers[i].outcomes(ctx)
		starters, blankErr := blank.answers[i].outcomes(ctx)
		if err := cmp.Or(err, blankErr); err != nil {
			return nil, err
		}
		if fault := m.trySolutions(p, e, solutions); fault != nil {
			return fault, nil
		}
		if slices.ContainsFunc(starters, outcome.isSolved) && e.Points > 0 {
			return fmt.Errorf("%s: the untouched student edition passes this exercise, so a blank hand-in would get its points; "+
				"put the solution between // BEGIN SOLUTION and // END SOLUTION, or check a case that the starter gets wrong", p.Notebook.Place(e.Cell, 1)), nil
		}
	}
	return nil, nil
}

// trySolutions returns the fault if the teacher's notebook has solutions to an exercise, and none passes.
func (m *marker) trySolutions(p *paper, e *rubric.Exercise, tried []outcome) error {
	if slices.ContainsFunc(tried, outcome.isSolved) {
		return nil
	}
	// Not all in a solution cell is meant for an answer.
	solutions := slices.DeleteFunc(slices.Clone(tried), func(o outcome) bool { return o.Untouched || o.IsGuess && o.failure.Cause == misfit })
	if len(solutions) == 0 { // then the checks must at least fit the starter
		solutions = slices.DeleteFunc(slices.Clone(tried), func(o outcome) bool { return !o.Untouched || o.failure.Cause != misfit })
	}
	if len(solutions) == 0 {
		if place := p.Notebook.Place(e.Cell, 1); !m.warned[place] {
			m.warned[place] = true
			m.Log.Warn(place + ": this exercise has no solution, so nothing shows that its checks can pass")
		}
		return nil
	}
	f := furthest(solutions).failure
	fault := rubric.Fault{Cell: f.Cell, Line: f.Line, Text: rubric.Plain(f.compiler)}
	if f.compiler == "" {
		fault = rubric.Fault{Text: fmt.Sprintf("your own solution does not pass it: %s\n"+
			"In marking, code can read only the files that are listed under \"files\", and write none", f.Text)}
	} else if f.Cause == misfit {
		fault.Cell, fault.Line = f.unit.TeachersPlace(f.compiler)
	}
	return p.Refusal(f.check, &fault)
}
