package rubric

import (
	"go/types"
	"slices"

	"example.com/knightbook/internal/cell/declarations"
)

// Both sides' code goes into one package, so that they can share types. What keeps them
// apart is a letter that is refused in the student's names, and that ends the teacher's.
const (
	reserved = "ˑ"

	teachersMark = reserved + "t" // the teacher's notebook, as it is
	checksMark   = reserved + "c" // a helper of the check, whose uses of answers cross over
	studentsMark = reserved + "a" // stands for the student's name until a hand-in is known
	shadowsMark  = reserved + "s" // a name of the student's that would hide a predeclared one
)

// A separator decides whose each name in a check is.
type separator struct {
	*typed
	lesson *Lesson
	book   *book
	check  *Check

	helpers map[*piece]bool // main, and all outside the solutions that leads to the exercise's answers
	shared  map[*piece]bool // the types and variables that are the student's on both sides
}

// separate returns the teacher's side of a check.
func (l *Lesson) separate(b *book, check *Check) (*teachersSide, *Fault) {
	t, fault := l.typeCheck(b, check.main)
	if fault != nil {
		return nil, fault
	}
	s := &separator{typed: t, lesson: l, book: b, check: check, helpers: map[*piece]bool{t.pieces[0]: true}, shared: map[*piece]bool{}}
	s.findHelpers()
	checking := s.checking()
	var solving []*decl
	for _, d := range l.solutionsTo(check.exercise) {
		solving = append(solving, l.teacher.reach(d, d.cell, nil)...)
	}
	s.shareState(checking, solving)
	s.shareTypes(checking, solving)
	side := s.write(false)
	if side.partHidden {
		side = s.write(true)
	}
	return side, nil
}

// isAnswer reports whether students write a piece. Those who design a type also own its methods.
func (s *separator) isAnswer(p *piece) bool {
	return p.answerTo != nil && p.isSolution || p.receiver != nil && s.isAnswer(p.receiver) && s.isGiven(p)
}

// isGiven reports whether the student edition has the name.
func (s *separator) isGiven(p *piece) bool { return s.lesson.given.byKey[p.keys[0]] != nil }

func (s *separator) findHelpers() {
	leads := func(p *piece) bool {
		return s.helpers[p] || s.isAnswer(p) && (p.answerTo == s.check.exercise || p.kind == declarations.Type)
	}
	isHelper := func(p *piece) bool { return s.helpers[p] }
	for size := 0; size < len(s.helpers); {
		size = len(s.helpers)
		for _, p := range s.pieces {
			if !p.isSolution && !s.isAnswer(p) && !p.isInit() && (slices.ContainsFunc(p.uses, leads) || slices.ContainsFunc(p.methods, isHelper)) {
				s.helpers[p] = true
			}
		}
	}
}

// checking returns main, the helpers that it reaches, and what these name.
func (s *separator) checking() []*piece {
	all := s.pieces[:1:1]
	for i := 0; i < len(all); i++ {
		if p := all[i]; s.helpers[p] {
			for _, used := range slices.Concat(p.uses, p.methods) {
				if !slices.Contains(all, used) && (used.receiver != p || s.helpers[used]) {
					all = append(all, used)
				}
			}
		}
	}
	return all
}

// shareState finds the variables through which a check and an answer talk: those that both
// use, and that either may change or that are known by their identity, as an error is.
func (s *separator) shareState(checking []*piece, solving []*decl) {
	running := slices.Clone(checking) // and, once the loop is done, all that they use outside the solutions
	for i := 0; i < len(running); i++ {
		for _, used := range running[i].uses {
			if !running[i].isSolution && !slices.Contains(running, used) {
				running = append(running, used)
			}
		}
	}
	both := slices.Clone(solving)
	for _, p := range running {
		if p.kind == declarations.Func && !p.isSolution {
			both = append(both, p.decl)
		}
	}
	for _, p := range running {
		if p.kind != declarations.Var || !s.isGiven(p) || s.isAnswer(p) || !slices.ContainsFunc(solving, p.isNamedIn) {
			continue
		}
		for _, v := range p.objects {
			s.shared[p] = s.shared[p] || hasIdentity(v.Type()) || slices.ContainsFunc(both, func(d *decl) bool { return mayChange(d, v) })
		}
	}
}

func (p *piece) isNamedIn(d *decl) bool {
	return slices.ContainsFunc(d.names, func(n name) bool { return slices.Contains(p.keys, n.text) })
}

func hasIdentity(t types.Type) bool {
	_, isChannel := t.Underlying().(*types.Chan)
	return isChannel || types.Identical(t, types.Universe.Lookup("error").Type())
}

// mayChange reports whether code assigns to a variable, or calls a method that takes its address.
func mayChange(d *decl, v types.Object) bool {
	return slices.ContainsFunc(d.changed(), func(n name) bool { return n.text == v.Name() }) || slices.ContainsFunc(d.names, func(n name) bool {
		if n.text != v.Name() || n.selected == "" {
			return false
		}
		found, _, _ := types.LookupFieldOrMethod(v.Type(), true, v.Pkg(), n.selected)
		method, isMethod := found.(*types.Func)
		if !isMethod {
			return false
		}
		_, takesAddress := method.Signature().Recv().Type().(*types.Pointer)
		return takesAddress
	})
}

// shareTypes finds the types whose values pass between the sides, also inside an interface.
func (s *separator) shareTypes(checking []*piece, solving []*decl) {
	share := func(t *piece) bool {
		if !s.isAnswer(t) && s.isGiven(t) {
			s.shared[t] = true
		}
		return s.isAnswer(t) || s.isGiven(t)
	}
	for _, p := range s.pieces {
		isUsed := slices.Contains(checking, p)
		switch {
		case s.shared[p], isUsed && (s.isAnswer(p) || p.kind == declarations.Type && slices.ContainsFunc(solving, p.isNamedIn)):
			s.typesOf(p, share)
		case isUsed:
			s.typesOf(p, func(t *piece) bool {
				// A type of the student's design is the teacher's own in a model solution, unless the check hands it there.
				if s.isAnswer(t) && !s.helpers[p] || !s.isAnswer(t) && slices.ContainsFunc(t.methods, s.isAnswer) {
					s.shared[t] = true
					s.typesOf(t, share)
				}
				return true
			})
		}
	}
}

// markOf returns the suffix for a use of a piece's name, which says to which side it refers. That depends on whether a helper uses it.
func (s *separator) markOf(p *piece, fromHelper bool) string {
	switch {
	case s.shared[p], fromHelper && s.isAnswer(p):
		return studentsMark
	case fromHelper && s.helpers[p]:
		return checksMark
	}
	return teachersMark
}

// solutionsTo returns an exercise's answers, and all in the solution cells before the next exercise.
func (l *Lesson) solutionsTo(e *Exercise) (all []*decl) {
	end := len(l.teacher.cells)
	if next := slices.Index(l.Exercises, e) + 1; next < len(l.Exercises) {
		end = l.Exercises[next].Cell
	}
	for number, c := range l.teacher.cells {
		for _, d := range c.decls {
			if d.isSolution && (d.answerTo == e || d.answerTo == nil && e.Cell < number && number < end) {
				all = append(all, d)
			}
		}
	}
	return all
}

// isNumber reports whether a type is one of the predeclared integers or floats.
func isNumber(t types.Type) bool {
	basic, ok := types.Unalias(t).(*types.Basic)
	return ok && basic.Info()&(types.IsInteger|types.IsFloat) != 0
}
