package rubric

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/dialect"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/question"
)

// maxSource is the most bytes of code in a hand-in. A lesson has about 10 kB.
const maxSource = 1_000_000

// Recognise returns a hand-in as work on the lesson that it resembles most. The
// evidence is the answers that it declares, the checks that it calls, the questions that it has,
// and its lines that are in that lesson alone. If several fit equally, the file's name decides.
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
	w := &Work{Notebook: nb, own: readBook(nb)}
	lines := linesOf(nb)
	best, fits := enough, []*Lesson(nil)
	for _, l := range lessons {
		score, answered, shared := 0, 0, 0
		for _, e := range l.Exercises {
			if slices.ContainsFunc(e.Answers, func(key string) bool { return w.own.byKey[key] != nil }) {
				score, answered = score+perName, answered+1
			}
			if slices.ContainsFunc(e.Checks[0].main.names, w.callsReadyCheck) {
				score += perName
			}
		}
		if l.Questions != nil {
			found := w.findQuestions(l)
			for _, e := range l.Questions {
				if at := slices.Index(found, e.Cell); at >= 0 && w.isSurelyQuestion(at, l.edition.Cells[e.Cell-1]) {
					score, answered = score+perName, answered+1
				}
			}
		}
		if 2*answered >= len(l.Exercises)+len(l.Questions) { // so one name is enough for a notebook of one or two exercises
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
	if len(fits) == 0 && size == 0 {
		return nil, fmt.Errorf("%s: it has no code cells", nb.Path)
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

// isSurelyQuestion reports whether a cell has more in common with a question than words that any prose may have.
func (w *Work) isSurelyQuestion(index int, given notebook.Cell) bool {
	c := &w.Notebook.Cells[index]
	return question.Is(c) || share(w.wordsAt(index), wordsOf(given.Source)) >= 0.5
}

// callsReadyCheck reports whether a name is that of a check of the lessons, and the hand-in calls it.
func (w *Work) callsReadyCheck(check name) bool {
	return check.text == "exercise" && check.selected != "Check" && slices.ContainsFunc(w.own.cells, func(c codeCell) bool {
		return c.main != nil && c.main.words[check.text] && c.main.words[check.selected]
	})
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
