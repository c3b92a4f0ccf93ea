package rubric

import (
	"go/token"
	"maps"
	"slices"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/notebook"
)

// Work is a hand-in, with the lesson that it answers.
type Work struct {
	Lesson   *Lesson
	Notebook *notebook.Notebook

	// Renames has other names for answers, for the checks of later exercises that use them.
	Renames map[string]string

	own   *book
	words []map[string]bool // of each cell, once they have been asked for
}

// Own returns the teacher's notebook as if it had been handed in.
func (l *Lesson) Own() *Work {
	return &Work{Lesson: l, Notebook: l.Notebook, own: l.teacher, Renames: map[string]string{}}
}

// Blank returns the student edition as if it had been handed in untouched.
func (l *Lesson) Blank() *Work { return &Work{Lesson: l, Notebook: l.edition, own: l.given} }

// An Answer is what a hand-in has for one exercise.
type Answer struct {
	Versions []*Version // from the top; at least one
	Saved    Saved
	Shadowed string // an answer that a cell declares again below its %% line, where no check sees it; or ""
}

// A Version is the student's side as it stands at one cell.
type Version struct {
	Cell      int
	Units     []*Unit           // one for each of the exercise's checks
	Renames   map[string]string // the names that the answers have there, where they differ
	Untouched bool              // the answers and all that they use are as the student edition has them
	IsGuess   bool              // in the teacher's notebook, it takes any declaration of a solution cell for the answer
}

// maxVersions is how many are tried: the first, and the last others.
const maxVersions = 8

// A place is where a hand-in checks an exercise, or would.
type place struct {
	cell    int
	renames map[string]string // the student's names for answers, where they differ
	setUp   []statement       // the student's own, above the check
	ready   *statement        // the student's call of the exercise's ready-made check, with an answer in it
	isGuess bool
}

// Answer returns the versions of an exercise in the cells that check it. If there is none
// but for starters, it has those in the cells that declare the answer.
func (w *Work) Answer(e *Exercise) Answer {
	var places []place
	var verdicts []Saved
	for number := range w.own.cells {
		if p, ok := w.checks(number, e); ok && !w.isRivals(number, e) {
			places, verdicts = append(places, p), append(verdicts, savedIn(&w.Notebook.Cells[number-1]))
		}
	}
	if !slices.ContainsFunc(places, func(p place) bool { return !w.hasStarters(p, e) }) {
		places = append(places, w.declaring(e)...)
	}
	if w.own == w.Lesson.teacher {
		places = append(places, w.models(e)...)
	}
	if places == nil {
		places = []place{{cell: len(w.own.cells) - 1}}
	}
	if len(places) > maxVersions {
		places = slices.Delete(places, 1, 1+len(places)-maxVersions)
	}
	a := Answer{Saved: savedFor(e, verdicts)}
	for _, p := range places {
		for _, s := range p.setUp {
			if i := slices.IndexFunc(s.variables(), func(name string) bool { return slices.Contains(e.Answers, name) }); i >= 0 {
				a.Shadowed = s.variables()[i]
			}
		}
		v := &Version{Cell: p.cell, Renames: p.renames, Untouched: w.isUntouched(p, e), IsGuess: p.isGuess}
		for _, check := range e.Checks {
			u := w.compose(check, p)
			v.Units, v.Untouched = append(v.Units, u), v.Untouched && !slices.ContainsFunc(u.Code, func(s Snippet) bool { return !s.isGiven })
		}
		if !slices.ContainsFunc(a.Versions, v.isSameCode) {
			a.Versions = append(a.Versions, v)
		}
	}
	return a
}

func (v *Version) isSameCode(other *Version) bool {
	return slices.EqualFunc(v.Units, other.Units, func(a, b *Unit) bool { return a.Key() == b.Key() })
}

// checks reports whether a cell checks an exercise: it has one of the published checks, or
// gives package exercise the answer and none to a later exercise.
func (w *Work) checks(number int, e *Exercise) (p place, ok bool) {
	main := w.own.cells[number].main
	if main == nil {
		return p, false
	}
	p = place{cell: number, renames: map[string]string{}}
	own := w.own.statements(number)
	end := w.findPublished(own, e, &p)
	if end < 0 && w.own.leadsToCheck(main) && w.usesLast(main, e) {
		end = slices.IndexFunc(own, func(s statement) bool { return w.own.leadsToCheck(s.decl) })
	}
	p.setUp = w.setUp(own[:max(end, 0)], e, p)
	return p, end >= 0
}

// setUp returns those of some statements that are the student's own, with the
// teacher's that declare what they use. The check runs the teacher's in any case.
func (w *Work) setUp(statements []statement, e *Exercise, p place) (kept []statement) {
	used := map[string]bool{}
	if p.ready != nil {
		maps.Copy(used, p.ready.words)
	}
	for _, s := range slices.Backward(statements) {
		isIt := func(tokens []string) bool { return w.fits(s.tokens, tokens, e, map[string]string{}) }
		isOwn := !slices.ContainsFunc(w.Lesson.published, isIt) && !w.own.leadsToCheck(s.decl)
		if isOwn || slices.ContainsFunc(s.variables(), func(name string) bool { return used[name] }) {
			kept = append(kept, s)
			maps.Copy(used, s.words)
		}
	}
	slices.Reverse(kept)
	return kept
}

// findPublished returns the index of the statement that is an exercise's published check, or -1.
// The answer may have another name there, and in a ready-made check it may be any expression.
func (w *Work) findPublished(own []statement, e *Exercise, p *place) (index int) {
	index = -1
	for _, check := range e.Checks {
		for _, published := range w.Lesson.given.statements(check.Cell) {
			i := slices.IndexFunc(own, func(s statement) bool { return w.fits(s.tokens, published.tokens, e, p.renames) })
			if i < 0 && check.isReady {
				if i = slices.IndexFunc(own, func(s statement) bool { return s.readyCheck() == published.readyCheck() }); i >= 0 {
					p.ready = &own[i]
				}
			}
			if i >= 0 && index < 0 && w.Lesson.given.leadsToCheck(published.decl) {
				index = i
			}
		}
	}
	return index
}

// fits reports whether a statement is a published one, but for new names of the answers, which it adds to renames.
func (w *Work) fits(own, published []string, e *Exercise, renames map[string]string) bool {
	if len(own) != len(published) {
		return false
	}
	found := map[string]string{}
	for i, word := range published {
		isNew := token.IsIdentifier(own[i]) && w.own.byKey[own[i]] != nil && w.Lesson.given.byKey[own[i]] == nil
		switch {
		case own[i] == word:
		case isNew && slices.Contains(e.Answers, word) && (found[word] == "" || found[word] == own[i]):
			found[word] = own[i]
		default:
			return false
		}
	}
	maps.Copy(renames, found)
	return true
}

// usesLast reports whether code uses an answer to an exercise, and none that is only to a later one.
func (w *Work) usesLast(main *decl, e *Exercise) bool {
	isAnswer := func(d *decl) bool { return d.kind != declarations.Type && w.Lesson.isAnswer(name{text: d.keys[0]}) }
	reached := slices.DeleteFunc(w.own.reach(main, main.cell, isAnswer), func(d *decl) bool { return !isAnswer(d) })
	answers := func(e *Exercise) func(*decl) bool {
		return func(d *decl) bool { return slices.Contains(e.Answers, d.keys[0]) }
	}
	others := slices.DeleteFunc(slices.Clone(reached), answers(e))
	return len(others) < len(reached) && !slices.ContainsFunc(w.Lesson.Exercises, func(later *Exercise) bool {
		return later.Cell > e.Cell && slices.ContainsFunc(others, answers(later))
	})
}

// isRivals reports whether the version at a cell answers another exercise that asks for the same name. The cell's
// id decides. Without one, if there are as many versions as such exercises, they are paired in order.
func (w *Work) isRivals(number int, e *Exercise) bool {
	return slices.ContainsFunc(e.Answers, func(key string) bool {
		asking := slices.DeleteFunc(slices.Clone(w.Lesson.Exercises), func(e *Exercise) bool { return !slices.Contains(e.Answers, key) })
		versions := w.own.byKey[key]
		d := nearest(versions, number)
		if len(asking) < 2 || d == nil || d.kind == declarations.Type {
			return false
		}
		id := w.Notebook.Cells[d.cell-1].ID
		if i := slices.IndexFunc(asking, func(e *Exercise) bool { return id != "" && w.Lesson.Notebook.Cells[e.Cell-1].ID == id }); i >= 0 {
			return asking[i] != e
		}
		return len(versions) == len(asking) && asking[slices.Index(versions, d)] != e
	})
}

// declaring returns the places of a hand-in that has no check to go by: each cell that
// changes an answer, and the last cell before the next answer. A starter counts only if it is alone.
func (w *Work) declaring(e *Exercise) (places []place) {
	declares := func(number int, is func(key string) bool) bool {
		return slices.ContainsFunc(w.own.cells[number].decls, func(d *decl) bool { return slices.ContainsFunc(d.keys, is) })
	}
	for number := range w.own.cells {
		if !declares(number, func(key string) bool { return slices.Contains(e.Answers, key) }) || w.isRivals(number, e) {
			continue
		}
		end := number
		for end+1 < len(w.own.cells) && !declares(end+1, func(key string) bool { return w.Lesson.isAnswer(name{text: key}) }) {
			end++
		}
		places = append(places, place{cell: number, setUp: w.setUp(w.own.statements(number), e, place{})}, place{cell: end})
	}
	if changed := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return w.isUntouched(p, e) }); len(changed) > 0 {
		return changed
	}
	return places
}

// models returns places at which a declaration of a solution cell stands for the exercise's one answer.
func (w *Work) models(e *Exercise) (places []place) {
	keys := e.ownAnswers()
	if e.hasRegion || len(keys) != 1 {
		return nil
	}
	for _, d := range w.Lesson.solutionsTo(e) {
		if d.answerTo == nil && d.kind != declarations.Type && d.kind != declarations.Import && token.IsIdentifier(d.keys[0]) && !d.isInit() {
			places = append(places, place{cell: d.cell, renames: map[string]string{keys[0]: d.keys[0]}, isGuess: true})
		}
	}
	return places
}

func (w *Work) isUntouched(p place, e *Exercise) bool { return p.setUp == nil && w.hasStarters(p, e) }

func (w *Work) hasStarters(p place, e *Exercise) bool {
	return len(p.renames) == 0 && p.ready == nil && !slices.ContainsFunc(e.Answers, func(key string) bool {
		d := nearest(w.own.byKey[key], p.cell)
		return d != nil && !w.Lesson.given.has(d)
	})
}
