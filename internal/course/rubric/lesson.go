// Package rubric reads the exercises in a teacher's notebook, recognises a
// hand-in of it, and composes programs that run the teacher's checks on the
// student's declarations. It starts no process and reads no file.
//
// From a hand-in it takes only declarations, and only those that an answer
// needs. The checks, and all that they need apart from the answers, come from
// the teacher's notebook, under names that a student cannot write.
package rubric

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/cell/memory"
	"example.com/knightbook/internal/format/mathtext"
	"example.com/knightbook/internal/format/notebook"
	"example.com/knightbook/internal/publish/edition"
)

// CheckPackage is the package through which every check gives its verdict.
const CheckPackage = "example.com/knightbook/notebooks/exercise"

// A Lesson is a teacher's notebook.
type Lesson struct {
	Name      string // its file's, without the extension
	Notebook  *notebook.Notebook
	Exercises []*Exercise
	Warnings  []string

	// Catalog finds the packages that code uses without importing them. It must
	// be set before any program is composed.
	Catalog cell.Catalog

	teacher *scope
	given   *scope          // the student edition
	answers map[string]bool // the keys of the declarations that students write
	lines   map[string]bool // those of the student edition, by which it is recognised
}

// An Exercise earns its points if all its checks pass.
type Exercise struct {
	Name    string // that of its first answer
	Title   string // the heading above it, if it has one of its own
	Points  float64
	Cell    int
	Answers []string // the declarations of its cell that come from the student
	Checks  []*Check
}

// A Check is the part below %% of one of the teacher's cells.
type Check struct {
	Cell   int
	Hidden bool // the student edition has none of it

	exercise *Exercise
	main     *decl
	secret   bool // the student edition lacks some or all of it
}

// Read finds the exercises in a notebook, which may have none.
func Read(nb *notebook.Notebook) (*Lesson, error) {
	name := filepath.Base(nb.Path)
	l := &Lesson{Name: strings.TrimSuffix(name, filepath.Ext(name)), Notebook: nb, answers: map[string]bool{}}
	student := nb.Clone()
	if _, err := edition.Strip(student); err != nil {
		return nil, err
	}
	l.given, l.lines = newScope(declarations(student)), linesOf(student)
	all := declarations(nb)
	l.teacher = newScope(all)

	var current *Exercise
	title := ""
	for i := range nb.Cells {
		c := &nb.Cells[i]
		if headings := heading.FindAllStringSubmatch(student.Cells[i].Source, -1); c.Type == notebook.Markdown && headings != nil {
			title = mathtext.Plain(mathtext.Mark(headings[len(headings)-1][1]))
		}
		secret := edition.SecretOf(c)
		if c.Type != notebook.Code || secret == edition.Solution {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(all), func(d *decl) bool { return d.cell != i+1 })
		check, err := l.readCheck(i+1, c.Source)
		if err != nil && (c.HasTag("exercise") || secret != "" || strings.Contains(c.Source, "exercise.")) {
			return nil, err
		}
		if secret == "" {
			if e := l.readExercise(i+1, own, check); e != nil {
				if e.Points, err = points(c); err != nil {
					return nil, fmt.Errorf("%s: %w", nb.Place(i+1, 0), err)
				}
				e.Title, title, current = title, "", e
				l.Exercises = append(l.Exercises, e)
			}
		}
		if check != nil && current != nil {
			check.Hidden, check.exercise = secret != "", current
			given, _ := l.readCheck(i+1, student.Cells[i].Source) // nil if there is none to read
			check.secret = given == nil || !sameCode(check.main, given.main)
			current.Checks = append(current.Checks, check)
		}
	}
	l.keepMarkable()
	return l, nil
}

var heading = regexp.MustCompile(`(?m)^#{1,6} +(.*?)(?: *\{#[^{}]*\})?[ #]*$`)

func declarations(nb *notebook.Notebook) (decls []*decl) {
	for i, c := range nb.Cells {
		if c.Type == notebook.Code {
			decls = append(decls, readCell(i+1, c.Source)...)
		}
	}
	return decls
}

// readCheck returns the cell's main if it leads to a check, and else nil.
func (l *Lesson) readCheck(number int, source string) (*Check, error) {
	c := cell.NewSession(cell.Index{}).Add(number, source)
	if c.Err != nil {
		return nil, errors.New(c.Err.Describe(l.Notebook.Place))
	}
	if c.Code == nil || c.Code.Main == nil {
		return nil, nil
	}
	// No arguments reach a check, and package flag would make every program larger.
	code, err := memory.Parse(number, strings.Replace(c.Dialect.Go, "{ flag.Parse();", "{", 1))
	if err != nil {
		return nil, err
	}
	main := newDecl(code.Main, 0)
	if !l.leadsToCheck(main, map[*decl]bool{}) {
		return nil, nil
	}
	return &Check{Cell: number, main: main}, nil
}

// leadsToCheck reports whether a declaration of the teacher's uses package exercise, or another that does.
func (l *Lesson) leadsToCheck(d *decl, seen map[*decl]bool) bool {
	seen[d] = true
	return slices.ContainsFunc(d.names, func(n name) bool {
		if used := inForce(l.teacher.byKey[n.text], d.cell); used != nil {
			return !seen[used] && l.leadsToCheck(used, seen)
		}
		if imported := inForce(l.teacher.imports[n.text], d.cell); imported != nil {
			return imported.path == CheckPackage
		}
		return n.text == "exercise" && n.selected != ""
	})
}

// readExercise returns the exercise that a cell starts, if it starts one.
//
// Where the cell has solution regions, the answers are the declarations that
// have one. Otherwise they are its functions, and only failing those its
// variables and constants, which more often hold a check's cases. Its types
// always are the student's, and what leads to a check never is.
func (l *Lesson) readExercise(number int, decls []*decl, check *Check) *Exercise {
	c := &l.Notebook.Cells[number-1]
	regions, _ := edition.Regions(c.Source) // Strip has reported any error
	touches := func(d *decl, secret edition.Secret) bool {
		return slices.ContainsFunc(regions, func(r edition.Region) bool {
			return r.Secret == secret && r.First <= d.line+strings.Count(d.text, "\n") && d.line <= r.Last
		})
	}
	var marked, functions, values, types []string
	for _, d := range decls {
		switch {
		case d.kind == memory.Import || d.isInit() || touches(d, edition.HiddenCheck) || l.leadsToCheck(d, map[*decl]bool{}):
		case d.kind == memory.Type:
			types = append(types, d.keys...)
		case touches(d, edition.Solution):
			marked = append(marked, d.keys...)
		case d.kind == memory.Func:
			functions = append(functions, d.keys...)
		default:
			values = append(values, d.keys...)
		}
	}
	e := &Exercise{Cell: number, Answers: marked}
	for _, keys := range [][]string{functions, values} {
		if e.Answers == nil && (c.HasTag("exercise") || check != nil && !l.usesAnswer(check.main)) {
			e.Answers = keys
		}
	}
	if e.Answers == nil && !c.HasTag("exercise") {
		return nil
	}
	e.Answers = append(e.Answers, types...)
	for _, key := range e.Answers {
		l.answers[key] = true
	}
	return e
}

// usesAnswer reports whether a declaration names the answer to an earlier exercise.
func (l *Lesson) usesAnswer(d *decl) bool {
	return slices.ContainsFunc(d.names, func(n name) bool { return l.answers[n.text] })
}

// keepMarkable names the exercises, and drops those that cannot be marked.
func (l *Lesson) keepMarkable() {
	taken := map[string]int{}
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
			if taken[e.Name]++; taken[e.Name] > 1 {
				e.Name += fmt.Sprintf(" (%d)", taken[e.Name])
			}
			return false
		}
		return true
	})
}

var pointsTag = regexp.MustCompile(`(?i)^points?\s*[:=]\s*(.*)`)

func points(c *notebook.Cell) (float64, error) {
	tags, _ := c.Metadata["tags"].([]any)
	for _, t := range tags {
		tag, _ := t.(string)
		if m := pointsTag.FindStringSubmatch(tag); m != nil {
			n, err := strconv.ParseFloat(m[1], 64)
			if err != nil || math.IsNaN(n) || n < 0 || n > 1e6 {
				return 0, fmt.Errorf("the tag %q needs a number from 0 to a million, as in points:2", tag)
			}
			return n, nil
		}
	}
	return 1, nil
}

// linesOf returns the lines of a notebook that are long enough to tell it from others.
func linesOf(nb *notebook.Notebook) map[string]bool {
	lines := map[string]bool{}
	for _, c := range nb.Cells {
		for _, line := range dialect.Lines(c.Source) {
			if line = strings.Join(strings.Fields(line), ""); len(line) >= 12 {
				lines[line] = true
			}
		}
	}
	return lines
}
