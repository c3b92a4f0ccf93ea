package rubric

import (
	"errors"
	"fmt"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
	"example.com/knightbook/internal/notebook/region"
	"example.com/knightbook/internal/student/withhold"
	"example.com/knightbook/internal/text/mathtext"
)

// CheckPackage is the package through which every check gives its verdict.
const CheckPackage = "example.com/knightbook/notebooks/exercise"

// A Lesson is a teacher's notebook. It serves one goroutine at a time.
type Lesson struct {
	Name      string // its file's, without the extension
	Notebook  *notebook.Notebook
	Exercises []*Exercise // those with code
	Questions []*Exercise // those without, if they carry points
	Warnings  []string

	tools   Tools
	edition *notebook.Notebook
	teacher *book
	given   *book           // the student edition
	lines   map[string]bool // the lines of the student edition, by which a hand-in is recognised

	published [][]string // the statements of the cells that have exercises or checks, with and without their secrets
}

// Tools answer what only the compiler and the teacher's folder can.
type Tools interface {
	types.Importer
	Catalog() cell.Catalog

	// Compiles reports whether a program compiles. It reports true if that cannot be found out.
	Compiles(Program) bool

	// Withholds reports whether students lack a package, or a part of it.
	Withholds(path string) bool
}

// An Exercise earns its points if all its checks pass. A question has no checks.
type Exercise struct {
	Name    string // that of its first answer, or a question's heading or first words
	Title   string // the heading above it, if it has one of its own
	Points  float64
	Cell    int
	Answers []string // the declarations of its cell that students write
	Checks  []*Check

	Question *question.Question // nil if it has code

	hasRegion bool // its cell has a solution between markers
}

// Read finds the exercises in a notebook, which may have none. Call [Lesson.Prepare] before marking.
func Read(nb *notebook.Notebook) (*Lesson, error) {
	name := filepath.Base(nb.Path)
	l := &Lesson{Name: strings.TrimSuffix(name, filepath.Ext(name)), Notebook: nb, edition: nb.Clone(), teacher: readBook(nb)}
	if _, err := withhold.Strip(l.edition); err != nil {
		return nil, err
	}
	l.given, l.lines = readBook(l.edition), linesOf(l.edition)

	title := ""
	for i := range nb.Cells {
		c, own := &nb.Cells[i], l.teacher.cells[i+1]
		if headings := heading.FindAllStringSubmatch(l.edition.Cells[i].Source, -1); c.Type == notebook.Markdown && headings != nil {
			title = mathtext.Plain(mathtext.Mark(headings[len(headings)-1][1]))
		}
		l.noteSolutions(i + 1)
		secret := region.SecretOf(c)
		if question.Is(c) && secret == "" && l.readQuestion(i+1) {
			title = ""
		}
		if c.Type != notebook.Code || secret == region.Solution {
			continue
		}
		if own.broken && (c.HasTag("exercise") || secret != "" || strings.Contains(c.Source, "exercise.")) {
			return nil, errors.New(cell.NewSession(cell.Index{}).Add(i+1, c.Source).Err.Describe(nb.Place))
		}
		isCheck := own.main != nil && l.teacher.leadsToCheck(own.main)
		if e := l.readExercise(i+1, isCheck && !slices.ContainsFunc(own.main.names, l.isAnswer)); e != nil && secret == "" {
			var err error
			if e.Points, err = question.Points(c); err != nil {
				return nil, fmt.Errorf("%s: %w", nb.Place(i+1, 0), err)
			}
			e.Title, title = title, ""
			l.addExercise(e)
		}
		if isCheck && l.Exercises != nil {
			l.addCheck(&Check{Cell: i + 1, Hidden: secret != "", main: own.main})
		}
	}
	l.keepMarkable()
	return l, nil
}

var heading = regexp.MustCompile(`(?m)^#{1,6} +(.*?)(?: *\{#[^{}]*\})?[ #]*$`)

// touches reports whether a declaration of the teacher's has a line in a region.
func (l *Lesson) touches(d *decl, secret region.Secret) bool {
	regions, _ := region.Find(l.Notebook.Cells[d.cell-1].Source) // Strip has reported any error
	return slices.ContainsFunc(regions, func(r region.Region) bool {
		return r.Secret == secret && r.First <= d.line+strings.Count(d.text, "\n") && d.line <= r.Last
	})
}

// noteSolutions marks the declarations of a cell that are solutions. One that has the name of an answer is a model for that answer.
func (l *Lesson) noteSolutions(number int) {
	wholeCell := region.SecretOf(&l.Notebook.Cells[number-1]) == region.Solution
	for _, d := range l.teacher.cells[number].decls {
		d.isSolution = wholeCell || l.touches(d, region.Solution)
		if above := upTo(l.teacher.byKey[d.keys[0]], number-1); wholeCell && len(above) > 0 {
			d.answerTo = above[len(above)-1].answerTo
		}
	}
}

// readExercise returns the exercise that a cell starts, if it starts one: it has a
// solution, the tag, or a check that is of no earlier exercise.
//
// The answers are the declarations that have a solution in them. If none has, they are
// the cell's functions, and only failing those its variables and constants, which more
// often hold a check's cases. What leads to a check is never one.
func (l *Lesson) readExercise(number int, hasNewCheck bool) *Exercise {
	var started, unstarted, functions, values, types []*decl
	for _, d := range l.teacher.cells[number].decls {
		switch {
		case d.kind == declarations.Import || d.isInit() || l.touches(d, region.HiddenCheck):
		case d.kind != declarations.Type && l.teacher.leadsToCheck(d):
		case d.isSolution && l.isStarted(d):
			started = append(started, d)
		case d.isSolution:
			unstarted = append(unstarted, d)
		case d.kind == declarations.Type:
			types = append(types, d)
		case d.kind == declarations.Func:
			functions = append(functions, d)
		default:
			values = append(values, d)
		}
	}
	// Among the declarations that students never see, those that another one uses are helpers and not answers.
	fromScratch := slices.DeleteFunc(slices.Clone(unstarted), func(d *decl) bool {
		return d.kind != declarations.Type && !strings.Contains(d.keys[0], ".") &&
			slices.ContainsFunc(unstarted, func(other *decl) bool { return other != d && other.words[d.keys[0]] && !d.words[other.keys[0]] })
	})
	answers := firstOf(started, fromScratch)
	e := &Exercise{Cell: number, hasRegion: answers != nil}
	tagged := l.Notebook.Cells[number-1].HasTag("exercise")
	if answers == nil && (tagged || hasNewCheck) {
		answers = firstOf(functions, values)
	}
	if answers == nil && !tagged {
		return nil
	}
	for _, d := range slices.Concat(answers, types) {
		e.Answers = append(e.Answers, d.keys...)
	}
	return e
}

func (l *Lesson) isAnswer(n name) bool {
	return slices.ContainsFunc(l.Exercises, func(e *Exercise) bool { return slices.Contains(e.Answers, n.text) })
}

func firstOf(lists ...[]*decl) []*decl {
	if i := slices.IndexFunc(lists, func(list []*decl) bool { return len(list) > 0 }); i >= 0 {
		return lists[i]
	}
	return nil
}

// isStarted reports whether the student edition declares a name in the same cell, or uses it.
func (l *Lesson) isStarted(d *decl) bool {
	receiver, method := d.method()
	return slices.ContainsFunc(l.given.cells[d.cell:], func(c codeCell) bool {
		return slices.ContainsFunc(append(slices.Clone(c.decls), c.main), func(given *decl) bool {
			return given != nil && (given.cell == d.cell && given.keys[0] == d.keys[0] || receiver != "" && given.words[method] ||
				slices.ContainsFunc(given.names, func(n name) bool { return n.text == d.keys[0] && !n.isKey && l.given.byKey[n.text] == nil }))
		})
	})
}

func (l *Lesson) addExercise(e *Exercise) {
	l.Exercises = append(l.Exercises, e)
	l.notePublished(e.Cell)
	for _, d := range l.teacher.cells[e.Cell].decls {
		if d.kind != declarations.Import && slices.Contains(e.Answers, d.keys[0]) {
			d.answerTo = e
			d.isSolution = d.isSolution || d.kind != declarations.Type || !e.hasRegion
		}
	}
}

// addCheck gives a check to the exercise in its cell, else to the last whose answer it
// uses. One that uses none goes to the exercise above, for Prepare to refuse.
func (l *Lesson) addCheck(check *Check) {
	e := l.Exercises[len(l.Exercises)-1]
	if used := l.checkedBy(check.main); used != nil && e.Cell != check.Cell {
		e = used
	}
	check.exercise, e.Checks = e, append(e.Checks, check)
	if all := l.teacher.statements(check.Cell); len(all) == 1 && all[0].readyCheck() != "" && !check.Hidden {
		argument := strings.Join(all[0].tokens[4:len(all[0].tokens)-1], "")
		check.isReady = slices.Contains(e.Answers, strings.TrimSuffix(argument, "()"))
	}
	l.notePublished(check.Cell)
}

func (l *Lesson) notePublished(cell int) {
	for _, s := range slices.Concat(l.teacher.statements(cell), l.given.statements(cell)) {
		l.published = append(l.published, s.tokens)
	}
}

// checkedBy returns the last exercise whose answer some code of the teacher's uses, other than
// through a solution, or nil. A type that students only use is no answer.
func (l *Lesson) checkedBy(main *decl) (last *Exercise) {
	reached := l.teacher.reach(main, main.cell, func(d *decl) bool { return d.isSolution })
	for _, named := range []bool{true, false} { // failing all else, it may call a method through an interface
		for _, d := range reached {
			_, method := d.method()
			isUsed := !named || method == "" || slices.ContainsFunc(reached, func(user *decl) bool { return (user == main || !user.isSolution) && user.words[method] })
			if e := d.answerTo; e != nil && d.isSolution && isUsed && (last == nil || e.Cell > last.Cell) {
				last = e
			}
		}
		if last != nil {
			break
		}
	}
	return last
}

// keepMarkable names the exercises, and drops those that cannot be marked.
func (l *Lesson) keepMarkable() {
	l.Exercises = slices.DeleteFunc(l.Exercises, func(e *Exercise) bool {
		switch place := l.Notebook.Place(e.Cell, 0); {
		case len(e.Checks) == 0:
			l.Warnings = append(l.Warnings, place+": this exercise is not marked, as it has no check; call exercise.Check below %%")
		case len(e.Answers) == 0:
			l.Warnings = append(l.Warnings, place+": this exercise is not marked, as it declares no answer above %%")
		default:
			e.Name = e.Answers[0]
			if i := slices.IndexFunc(e.Answers, func(key string) bool { return e.Checks[0].main.words[key] }); i >= 0 {
				e.Name = e.Answers[i]
			}
			return false
		}
		return true
	})
	taken := map[string]int{}
	for _, e := range slices.Concat(l.Exercises, l.Questions) {
		if taken[e.Name]++; taken[e.Name] > 1 {
			e.Name += fmt.Sprintf(" (%d)", taken[e.Name])
		}
	}
}
