package rubric

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/region"
)

// A Check is the part below %% of one of the teacher's cells.
type Check struct {
	Cell   int
	Hidden bool // the student edition has none of it
	Shown  bool // the student edition has all of it, so a hand-in may have saved its verdict

	exercise *Exercise
	main     *decl
	isReady  bool // it only hands the answer to one of the lessons' own checks
	*teachersSide
}

// A teachersSide is a check as it stands in a program.
type teachersSide struct {
	parts    map[string]part // with studentsMark after each name that is the student's
	entry    string
	places   map[string]*decl
	messages map[string]bool // the error texts that are string literals, and so hold no computed value

	wanted  []string        // the keys of what it takes from the student
	methods map[string]bool // the names of the student's methods that it may call
	dynamic []string        // the keys of the lesson's own methods among those

	usesAnswer bool // it uses at least one answer to its exercise
	secret     bool // it has code that students lack
	partHidden bool // some of the check is hidden; the model solutions that it calls do not count
}

// Prepare works out the teacher's side of each check. An error is a fault in the notebook.
func (l *Lesson) Prepare(tools Tools) error {
	l.tools = tools
	shown := l.withoutHiddenChecks()
	for _, e := range l.Exercises {
		var checks []*Check
		for _, check := range e.Checks {
			side, fault := l.separate(l.teacher, check)
			if fault == nil && !side.usesAnswer {
				fault = &Fault{Text: "it uses no answer of the student's; name one in it, and put that between // BEGIN SOLUTION and // END SOLUTION"}
			}
			if fault != nil {
				return l.Refusal(check, fault)
			}
			check.teachersSide, check.Shown = side, !side.partHidden
			// What students see of it is a check too, whose verdict may be shown in full.
			if part := (&Check{Cell: check.Cell, exercise: e, main: shown.cells[check.Cell].main, Shown: true}); side.partHidden && part.main != nil {
				if part.teachersSide, fault = l.separate(shown, part); fault == nil && part.usesAnswer && !part.partHidden {
					checks = append(checks, part)
				}
			}
			checks = append(checks, check)
		}
		e.Checks = checks
	}
	return nil
}

// Refusal returns the error for a check that cannot be used.
func (l *Lesson) Refusal(check *Check, f *Fault) error {
	if f.Cell == 0 {
		f = &Fault{Cell: check.Cell, Line: check.main.line, Text: f.Text}
	}
	return fmt.Errorf("%s: this check cannot be used for marking: %s", l.Notebook.Place(f.Cell, f.Line), f.Text)
}

// withoutHiddenChecks returns the teacher's code with its solutions, and no other secret.
func (l *Lesson) withoutHiddenChecks() *book {
	nb := &notebook.Notebook{Cells: slices.Clone(l.Notebook.Cells)}
	for i := range nb.Cells {
		c := &nb.Cells[i]
		lines := strings.Split(c.Source, "\n")
		regions, _ := region.Find(c.Source) // Strip has reported any error
		for _, r := range regions {
			if r.Secret == region.HiddenCheck {
				clear(lines[r.First-1 : r.Last])
			}
		}
		if c.Source = strings.Join(lines, "\n"); region.SecretOf(c) == region.HiddenCheck {
			c.Source = ""
		}
	}
	b := readBook(nb)
	for key, versions := range b.byKey {
		for _, d := range versions {
			if whole := nearest(l.teacher.byKey[key], d.cell); whole != nil {
				d.answerTo, d.isSolution = whole.answerTo, whole.isSolution
			}
		}
	}
	return b
}

// ownAnswers returns the keys of those answers of an exercise that its checks take from the student.
func (e *Exercise) ownAnswers() []string {
	wanted := map[string]bool{}
	for _, check := range e.Checks {
		for _, key := range check.wanted {
			if slices.Contains(e.Answers, key) {
				wanted[key] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(wanted))
}
