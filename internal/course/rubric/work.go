package rubric

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/format/notebook"
)

// Work is a hand-in, with the lesson that it answers.
type Work struct {
	Lesson   *Lesson
	Notebook *notebook.Notebook

	own   *scope
	calls map[string]string // by the name of a check, what the student passes to it
}

// maxSource is the most bytes of code in a hand-in. A lesson has about 10 kB.
const maxSource = 1_000_000

// checkCall matches a check of the lessons, and the name that is its argument.
var checkCall = regexp.MustCompile(`\bexercise\.(\w+)\(\s*([\pL_][\pL\pN_]*)\s*(?:\(\))?\s*\)`)

// Recognise returns a hand-in as work on the lesson that it resembles most. The
// evidence is the answers that it declares, the checks that it calls, and its
// lines that are in that lesson alone. If several fit equally, the file's name decides.
func Recognise(lessons []*Lesson, nb *notebook.Notebook, fileName string) (*Work, error) {
	const perName, enough = 5, 6
	size := 0
	for _, c := range nb.Cells {
		if c.Type == notebook.Code {
			size += len(c.Source)
		}
	}
	if size > maxSource {
		return nil, fmt.Errorf("%s: its code is over the limit of %d MB", nb.Path, maxSource/1_000_000)
	}
	w := readWork(nb)
	lines := linesOf(nb)
	best, fits := enough, []*Lesson(nil)
	for _, l := range lessons {
		score, answered, shared := 0, 0, 0
		for _, e := range l.Exercises {
			if slices.ContainsFunc(e.Answers, func(key string) bool { return w.own.byKey[key] != nil }) {
				score, answered = score+perName, answered+1
			}
			if m := checkCall.FindStringSubmatch(e.Checks[0].main.text); m != nil && m[1] != "Check" && w.calls[m[1]] != "" {
				score += perName
			}
		}
		if 2*answered >= len(l.Exercises) { // so one name is enough for a notebook of one or two exercises
			score++
		}
		for line := range l.lines {
			if lines[line] && !slices.ContainsFunc(lessons, func(other *Lesson) bool { return other != l && other.lines[line] }) {
				shared++
			}
		}
		// Lines alone count only if there are many: any notebook may begin as a lesson does.
		if score > 0 || shared > len(l.lines)/4 {
			score += shared
		}
		if score > best {
			best, fits = score, nil
		}
		if score == best {
			fits = append(fits, l)
		}
	}
	if len(fits) == 0 {
		return nil, fmt.Errorf("%s: it is not recognised as any of the notebooks with exercises", nb.Path)
	}
	var names []string
	for _, l := range fits {
		named := regexp.MustCompile(`(?i)(^|[^\pL\pN])` + regexp.QuoteMeta(l.Name) + `($|[^\pL\pN])`).MatchString(fileName)
		if names = append(names, l.Name); len(fits) == 1 || named && (w.Lesson == nil || len(l.Name) > len(w.Lesson.Name)) {
			w.Lesson = l
		}
	}
	if w.Lesson == nil {
		return nil, fmt.Errorf("%s: it fits %s equally; name the file after one of them, or give only one with --against", nb.Path, strings.Join(names, " and "))
	}
	return w, nil
}

// Own returns the teacher's notebook as if it had been handed in.
func (l *Lesson) Own() *Work {
	w := readWork(l.Notebook)
	w.Lesson = l
	return w
}

func readWork(nb *notebook.Notebook) *Work {
	w := &Work{Notebook: nb, own: newScope(declarations(nb)), calls: map[string]string{}}
	for _, c := range nb.Cells {
		for _, m := range checkCall.FindAllStringSubmatch(c.Source, -1) {
			if c.Type == notebook.Code && w.calls[m[1]] == "" {
				w.calls[m[1]] = m[2]
			}
		}
	}
	return w
}

// renamed returns what the student calls an answer. That is the teacher's name,
// unless it is not declared, and the student passes another to the same check.
func (w *Work) renamed(check *Check, key string) string {
	for _, m := range checkCall.FindAllStringSubmatch(check.main.text, -1) {
		if other := w.calls[m[1]]; m[2] == key && w.own.byKey[key] == nil && w.own.byKey[other] != nil {
			return other
		}
	}
	return key
}

// versions returns the student's declarations of a name. A starter that was
// left as it came does not hide an answer that was written in another cell.
func (w *Work) versions(key string) []*decl {
	all := w.own.byKey[key]
	if edited := slices.DeleteFunc(slices.Clone(all), w.isGiven); w.Lesson.answers[key] && len(edited) > 0 && !w.reused(key) {
		return edited
	}
	return all
}

// isGiven reports whether the student edition has the declaration as it is.
func (w *Work) isGiven(d *decl) bool {
	return slices.ContainsFunc(w.Lesson.given.byKey[d.keys[0]], func(given *decl) bool { return sameCode(d, given) })
}

// checkedIn returns the cell in which the student's own check of an exercise
// would run: the last that declares an answer, or that checks one.
func (w *Work) checkedIn(check *Check) (cell int) {
	for _, key := range check.exercise.Answers {
		key = w.renamed(check, key)
		for _, d := range w.versions(key) {
			cell = max(cell, d.cell)
		}
		if w.reused(key) {
			return w.nthVersion(key, check)
		}
		for i, c := range w.Notebook.Cells {
			for _, m := range checkCall.FindAllStringSubmatch(c.Source, -1) {
				if c.Type == notebook.Code && m[2] == key {
					cell = max(cell, i+1)
				}
			}
		}
	}
	return cell
}

// reused reports whether several exercises ask for the same name, and the
// hand-in has as many versions of it.
func (w *Work) reused(key string) bool {
	return len(w.asking(key)) > 1 && len(w.asking(key)) == len(w.own.byKey[key])
}

func (w *Work) asking(key string) []*Exercise {
	return slices.DeleteFunc(slices.Clone(w.Lesson.Exercises), func(e *Exercise) bool { return !slices.Contains(e.Answers, key) })
}

// nthVersion returns the cell of the version of a reused name that belongs to the check's exercise.
func (w *Work) nthVersion(key string, check *Check) int {
	return w.own.byKey[key][slices.Index(w.asking(key), check.exercise)].cell
}
