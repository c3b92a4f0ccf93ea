package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/teaching/rubric"
	"example.com/knightbook/internal/teaching/sandbox"
)

// A job is a hand-in that has been read.
type job struct {
	row   *row
	paper *paper
	place func(cell, line int) string

	answers []answer // one for each exercise
	replies []result // one for each question
	tasks   []task   // the units that this job is to judge
}

// An answer is a hand-in's to one exercise, with the verdicts that it waits for.
type answer struct {
	rubric.Answer
	checks   []*rubric.Check
	verdicts map[*rubric.Unit]*pending // none for a unit that has a fault
}

// stepsPerNanosecond is what a fast core makes of a tight loop, so that an answer which is
// in time in a notebook is in time here. An endless loop uses up all those steps, so
// a starter, and an answer that is known to have got stuck, have only stuckShare of them.
const stepsPerNanosecond, stuckShare = 4, 1.0 / 16

// limits returns those of a unit that has a share of the usual steps.
func (m *marker) limits(share float64) sandbox.Limits {
	steps := share * min(stepsPerNanosecond*float64(m.Timeout), 1<<62)
	return sandbox.Limits{Steps: int64(steps), Memory: memoryLimit, Output: notebook.MaxOutputSize}
}

// plan composes a hand-in's units, and claims those that have no verdict.
func (m *marker) plan(ctx context.Context, j *job, work *rubric.Work) error {
	for _, e := range j.paper.Exercises {
		a := answer{work.Answer(e), e.Checks, map[*rubric.Unit]*pending{}}
		for _, version := range a.Versions {
			limits := m.limits(1)
			if a.Saved == rubric.SavedStuck || version.Untouched {
				limits = m.limits(stuckShare)
			}
			for i := range version.Units {
				if err := m.claim(ctx, j, a, &version.Units[i], limits); err != nil {
					return err
				}
			}
		}
		j.answers = append(j.answers, a)
	}
	return j.paper.deskError()
}

// claim finds a unit's verdict, or makes it a task. If the unit imports a package
// that the sandbox lacks, its lean form or a fault takes its place.
func (m *marker) claim(ctx context.Context, j *job, a answer, unit **rubric.Unit, limits sandbox.Limits) error {
	u, desk := *unit, j.paper.desk
	if u.Fault != nil {
		return nil
	}
	if err := desk.load(ctx, slices.Concat(u.Imports(), cmp.Or(u.Lean, u).Imports()), false); err != nil {
		return err
	}
	if _, err := desk.archives.Identify(cmp.Or(u.Lean, u).Imports()); err != nil {
		u.Lean = nil
	}
	key, err := desk.key(u, fmt.Sprint(m.Version, verdictFormat, limits, desk.filesSum))
	missing, isMissing := errors.AsType[unavailable](err)
	switch {
	case isMissing && u.Lean != nil:
		*unit = u.Lean
		return m.claim(ctx, j, a, unit, limits)
	case isMissing: // whose reason may name the teacher's files
		u.Fault = &rubric.Fault{Text: fmt.Sprintf("package %s is not available to a marked answer", missing.Path), Limit: true}
		return nil
	}
	var isMine bool
	if a.verdicts[u], isMine = m.out.verdicts.claim(key); isMine {
		j.tasks = append(j.tasks, task{u, key, limits, desk})
	}
	return nil
}

// An outcome is how one version of an answer did.
type outcome struct {
	*rubric.Version
	failure     *failure // of the first check that did not pass, or nil
	passed      int      // how many did
	passedShown bool     // all that the student could run did
	hasShown    bool     // there are such checks
}

func (o outcome) isSolved() bool { return o.failure == nil }

// A failure is why a check did not pass, for the teacher and for the student.
type failure struct {
	rubric.Fault
	Cause    cause
	said     string
	compiler string
	check    *rubric.Check
	unit     *rubric.Unit
}

// outcomes waits for the verdicts on each version.
func (a answer) outcomes(ctx context.Context) (all []outcome, err error) {
	for _, version := range a.Versions {
		o := outcome{Version: version, passedShown: true}
		for i, u := range version.Units {
			f, err := a.failure(ctx, u)
			if err != nil {
				return nil, err
			}
			if o.hasShown = o.hasShown || a.checks[i].Shown; f == nil {
				o.passed++
				continue
			}
			f.check, f.unit = a.checks[i], u
			o.failure, o.passedShown = cmp.Or(o.failure, f), o.passedShown && !f.check.Shown
		}
		all = append(all, o)
	}
	return all, nil
}

// failure returns nil if a unit passed. Of a check with hidden code, a student is told
// nothing that was computed, as that may hold a hidden case.
func (a answer) failure(ctx context.Context, u *rubric.Unit) (*failure, error) {
	if u.Fault != nil {
		f := &failure{Fault: *u.Fault, Cause: compileError, said: u.Fault.Text}
		if u.Fault.Limit {
			f.Cause = limit
		}
		return f, nil
	}
	v, err := a.verdicts[u].wait(ctx)
	if err != nil || v.Correct {
		return nil, err
	}
	cell, line := u.Place(v.Position)
	f := &failure{Fault: rubric.Fault{Cell: cell, Line: line, Text: v.Text}, Cause: v.Cause, said: v.Text, compiler: v.Compiler}
	if u.Secret && v.Cause != compileError { // even the line of a panic can tell a case
		f.said, f.Cell, f.Line = cmp.Or(v.Guarded, v.Text), 0, 0
	}
	return f, nil
}

// furthest returns the version that counts: the first of those that pass the most checks, and a starter last.
func furthest(tried []outcome) outcome {
	rank := func(o outcome) int {
		if o.Untouched {
			return 2 * o.passed
		}
		return 2*o.passed + 1
	}
	return slices.MaxFunc(tried, func(a, b outcome) int { return rank(a) - rank(b) })
}

// doubtAbout returns why the teacher should look at an exercise, or "", and whether it has no mark until then.
func doubtAbout(a rubric.Answer, best outcome, tried []outcome, place func(cell, line int) string) (doubt string, isOpen bool) {
	saved := a.Saved
	if f := best.failure; f != nil {
		limited := slices.IndexFunc(tried, func(o outcome) bool { return !o.Untouched && o.failure.Cause == limit })
		switch {
		case a.Shadowed != "":
			return fmt.Sprintf("it declares %s again below a %%%% line, where the check does not see it", a.Shadowed), true
		case saved == rubric.SavedCorrect && !slices.ContainsFunc(tried, func(o outcome) bool { return o.passedShown }):
			return "its saved output says Correct, and marking says: " + f.Text, true
		case f.Cause == misfit && best.hasShown && best.passedShown:
			return "it passes the check that students have, and does not fit the hidden one: " + rubric.Plain(f.compiler), true
		case saved == rubric.SavedStuck:
		case limited >= 0:
			return "it met a limit that only marking has: " + tried[limited].failure.Text, true
		case f.Cause == endless && !best.Untouched:
			return "marking stopped it, as the notebook would have: " + f.Text, false
		}
		return "", false
	}
	// Versions that only a hidden check tells apart may be guesses at it.
	guesses := slices.DeleteFunc(slices.Clone(tried), func(o outcome) bool {
		return o.isSolved() || o.Untouched || !o.passedShown || o.failure.Cause != ""
	})
	swayed := slices.IndexFunc(best.Units, func(u *rubric.Unit) bool { return u.Sways != "" })
	switch {
	case swayed >= 0:
		return fmt.Sprintf("it passes, with its own version of %s, which the check may call", best.Units[swayed].Sways), true
	case len(guesses) > 0:
		return fmt.Sprintf("it has %d versions that only a hidden check tells apart; the one down to %s passes", 1+len(guesses), place(best.Cell, 1)), len(guesses) > 1
	case saved == rubric.SavedWrong || saved == rubric.SavedStuck:
		return "its saved output says that the check did not pass", false
	}
	return "", false
}
