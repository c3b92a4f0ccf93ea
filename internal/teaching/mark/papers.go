package mark

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/teaching/rubric"
)

// A paper is a lesson with the parameters of one edition, ready for marking.
type paper struct {
	*rubric.Lesson
	desk   *desk                         // nil if there is no code to run
	values map[*rubric.Exercise]*big.Rat // of the questions that ask for a number
	fault  error                         // why it cannot be used
}

type paperKey struct {
	lesson     *rubric.Lesson
	parameters string
}

// paperFor returns a lesson with the parameters that a hand-in's edition was published with,
// unless the options set them. Its fault is only those parameters' if the error is nil.
func (m *marker) paperFor(ctx context.Context, l *rubric.Lesson, handIn *notebook.Notebook) (*paper, error) {
	nb, own := l.Notebook.Clone(), parameters.Of(l.Notebook)
	differs := false
	for _, s := range parameters.Published(handIn) {
		if slices.Contains(own, s) || slices.ContainsFunc(m.Parameters, func(given parameters.Setting) bool { return given.Name == s.Name }) {
			continue
		}
		if _, err := parameters.Set([]*notebook.Notebook{nb}, []parameters.Setting{s}); err == nil { // else the lesson has no such parameter
			differs = true
		}
	}
	p, err := m.paper(ctx, l, nb)
	if err != nil || p.fault == nil {
		return p, err
	}
	fault := p.fault
	if differs {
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
	key := paperKey{l, fmt.Sprintf("%q", parameters.Of(nb))}
	if p = m.papers[key]; p != nil {
		return p, nil
	}
	hasCode := len(l.Exercises) > 0 || slices.ContainsFunc(l.Questions, func(e *rubric.Exercise) bool { return isComputed(nb, e) })
	if m.desks[l] == nil && hasCode {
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
	if p.fault == nil && err == nil {
		p.fault, err = m.findValues(ctx, p)
	}
	m.papers[key] = p
	return p, cmp.Or(p.deskError(), err)
}

func (p *paper) deskError() error {
	if p.desk == nil {
		return nil
	}
	return p.desk.err
}

func describe(values []parameters.Setting) string {
	var all []string
	for _, s := range values {
		all = append(all, fmt.Sprintf("%s = %.100s", s.Name, s.Value))
	}
	return strings.Join(all, ", ")
}

// without returns the settings that are not among the others.
func without(settings, others []parameters.Setting) []parameters.Setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s parameters.Setting) bool { return slices.Contains(others, s) })
}

// try marks the teacher's own solutions, which must pass, and the untouched student
// edition, which must not. So no student is blamed or paid for a fault of the teacher's.
func (m *marker) try(ctx context.Context, p *paper) (fault, err error) {
	own := p.Own()
	for {
		outcomes, err := m.outcomesOf(ctx, p, own, p.Blank())
		if err != nil {
			return nil, err
		}
		// A solution under another name stands for its answer in later checks, once it is known.
		known := len(own.Renames)
		for _, solutions := range outcomes[0] {
			if best := furthest(solutions); best.isSolved() {
				maps.Copy(own.Renames, best.Renames)
			}
		}
		if len(own.Renames) > known {
			continue
		}
		for i, e := range p.Exercises {
			if fault := m.trySolutions(p, e, outcomes[0][i]); fault != nil {
				return fault, nil
			}
			if slices.ContainsFunc(outcomes[1][i], outcome.isSolved) && e.Points > 0 {
				return fmt.Errorf("%s: the untouched student edition passes this exercise, so a blank hand-in would get its points; "+
					"put the solution between // BEGIN SOLUTION and // END SOLUTION, or check a case that the starter gets wrong", p.Notebook.Place(e.Cell, 1)), nil
			}
		}
		return nil, nil
	}
}

// outcomesOf marks some works at once, and returns their outcomes by work and by exercise.
func (m *marker) outcomesOf(ctx context.Context, p *paper, works ...*rubric.Work) ([][][]outcome, error) {
	var jobs []*job
	var programs []program
	for _, work := range works {
		j := &job{paper: p}
		if err := m.plan(ctx, j, work); err != nil {
			return nil, err
		}
		jobs, programs = append(jobs, j), append(programs, programsOf(j.tasks)...)
	}
	if err := m.judge.all(ctx, programs); err != nil {
		return nil, err
	}
	all := make([][][]outcome, len(jobs))
	for i, j := range jobs {
		for _, a := range j.answers {
			outcomes, err := a.outcomes(ctx)
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], outcomes)
		}
	}
	return all, nil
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
			"In marking, code reads only what is listed under \"files\", and writes no file. The check and the answer each have\n"+
			"their own copy of a variable, unless one of them assigns to it or calls a pointer method on it", f.Text)}
	} else if f.Cause == misfit {
		fault.Cell, fault.Line = f.unit.TeachersPlace(f.compiler)
	}
	return p.Refusal(f.check, &fault)
}
