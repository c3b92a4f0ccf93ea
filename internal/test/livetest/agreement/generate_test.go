package agreement

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// A layout is a way to spread the work on an exercise over cells.
type layout string

const (
	oneCell        layout = "one cell"
	helpersAbove   layout = "helpers in an added cell above"
	helpersInGiven layout = "helpers in the author's cell above"
	answerAbove    layout = "the answer in an added cell above"
	checkBelow     layout = "the check in an added cell below"
	mendedBetween  layout = "a draft, its replacement, and then the check"
	copyBelow      layout = "the starter, and then a copy with the answer"
	secondTry      layout = "the answer, and then a wrong copy"
	movedToEnd     layout = "the cell moved to the end"
	checkAtEnd     layout = "the check in a last cell, with others"
)

// Twice, so that the last cell often has more than one check.
var layouts = []layout{oneCell, helpersAbove, helpersInGiven, answerAbove, checkBelow, mendedBetween, copyBelow, secondTry, movedToEnd, checkAtEnd, checkAtEnd}

// An extra is something beside the answer that must not change its verdict.
type extra string

const (
	nothing     extra = "nothing else"
	printing    extra = "a trial above the check"
	otherAnswer extra = "a later cell with another answer"
	otherHelper extra = "a later cell with other helpers"
	brokenCopy  extra = "a later copy that does not compile"
	brokenAbove extra = "an unrelated cell that does not compile"
)

var extras = []extra{nothing, printing, otherAnswer, otherHelper, brokenCopy, brokenAbove}

// A fault is what makes an answer wrong.
type fault string

const (
	none         fault = "right"
	wrongFormula fault = "a wrong formula"
	panics       fault = "a panic"
	misspelt     fault = "a compile error"
	untouched    fault = "the untouched starter"
)

var faults = []fault{none, none, none, none, none, none, none, none, none, none, none, wrongFormula, wrongFormula, wrongFormula, panics, misspelt, untouched}

// A plan is how a student works on one exercise.
type plan struct {
	kind   kind
	form   form
	style  style
	layout layout
	extra  extra
	fault  fault
}

func (p plan) right() bool { return p.fault == none && !p.style.futile }

func (p plan) String() string {
	return fmt.Sprintf("%s (%s; %s; %s; %s; %s)", p.kind.name, p.fault, p.form.name, p.style.name, p.layout, p.extra)
}

// A handIn is a notebook with what its student meant.
type handIn struct {
	name string
	*notebook.Notebook
	plans  []plan           // by exercise
	checks map[string][]int // by a cell's id, the exercises whose checks it runs, in order
}

// A generator deals from shuffled decks, so that a few hand-ins have every choice.
type generator struct {
	rng   *rand.Rand
	decks map[string][]int
}

func deal[T any](g generator, deck string, choices []T) T {
	if len(g.decks[deck]) == 0 {
		g.decks[deck] = g.rng.Perm(len(choices))
	}
	top := g.decks[deck][0]
	g.decks[deck] = g.decks[deck][1:]
	return choices[top]
}

func (g generator) plan(k kind) plan {
	p := plan{kind: k, fault: deal(g, "faults", faults)}
	side := fmt.Sprint(p.fault == none) // a style shows most in a right answer, so those have decks of their own
	p.form, p.style = deal(g, k.name+side, k.forms), deal(g, "styles"+side, styles)
	p.layout, p.extra = deal(g, "layouts"+side, layouts), deal(g, "extras"+side, extras)
	if k.atStart && p.style.late {
		p.form = k.forms[len(k.forms)-1]
	}
	// These would also end the runs of other exercises' checks.
	if p.fault == panics && k.atStart || (p.fault == panics || p.fault == misspelt) && p.layout == checkAtEnd {
		p.fault = wrongFormula
	}
	return p
}

// An attempt is the code that a student writes for an exercise.
type attempt struct{ helpers, answer, setUp, trial string }

var valueCall = regexp.MustCompile(`VALUE\(((?:[^()]|\(\))*)\)`)

func (p plan) attempt(rightFormula bool, f fault) attempt {
	formula, reused := p.kind.wrong, ""
	if rightFormula {
		formula = p.kind.right
	}
	if p.layout == checkAtEnd { // other exercises come between the answer and its check
		reused = "_" + p.kind.name
	}
	value := "(" + strings.ReplaceAll(p.style.value, "ARG", "${1}") + ")"
	switch f {
	case panics:
		value = "[]int{}[" + value + "]"
	case misspelt:
		value += " + misspelt"
	}
	names := strings.NewReplacer("FORMULA", formula, "OWN", "_"+p.kind.name, "REUSED", reused)
	write := func(text string) string { return names.Replace(valueCall.ReplaceAllString(text, value)) }
	return attempt{write(p.style.helpers), write(p.form.answer), write(join("\n", p.style.setUp, p.form.setUp)), "fmt.Println(" + p.kind.trial + ")"}
}

// join leaves out the parts that are empty.
func join(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
}

// source returns a cell's text, which has no %% line if it has no statements.
func source(statements string, declarations ...string) string {
	if statements != "" {
		statements = "%%\n" + statements
	}
	return join("\n\n", append(declarations, statements)...)
}

// A writer makes a hand-in of the student edition, from the top.
type writer struct {
	handIn
	moved, afterLast []notebook.Cell // what stands before and after the last cell of checks
	lastChecks       []string
	added            int
}

const lastCell = "last"

func (g generator) handIn(name string, edition *notebook.Notebook) handIn {
	w := &writer{handIn: handIn{name: name, Notebook: edition.Clone(), checks: map[string][]int{}}}
	published := w.Cells
	w.Cells = nil
	for _, c := range published {
		if c.Outputs, c.Count = nil, 0; c.HasTag("exercise") {
			w.solve(c, g.plan(kinds[len(w.plans)]))
		} else {
			w.Cells = append(w.Cells, c)
		}
	}
	w.Cells = append(w.Cells, w.moved...)
	if len(w.lastChecks) > 0 {
		w.Cells = append(w.Cells, notebook.Cell{Type: notebook.Code, ID: lastCell, Source: source(join("\n", w.lastChecks...))})
	}
	w.Cells = append(w.Cells, w.afterLast...)
	return w.handIn
}

// add returns a new cell, or none if there is nothing to put in it.
func (w *writer) add(source string) []notebook.Cell {
	if source == "" {
		return nil
	}
	w.added++
	return []notebook.Cell{{Type: notebook.Code, ID: fmt.Sprint("added-", w.added), Source: source}}
}

// solve writes the work on an exercise, given its cell.
func (w *writer) solve(starter notebook.Cell, p plan) {
	exercise := len(w.plans)
	w.plans = append(w.plans, p)
	checking := func(cells []notebook.Cell) []notebook.Cell {
		w.checks[cells[0].ID] = append(w.checks[cells[0].ID], exercise)
		return cells
	}
	edited := func(source string) []notebook.Cell {
		c := starter
		c.Source = source
		return []notebook.Cell{c}
	}
	if p.fault == untouched {
		w.Cells = append(w.Cells, checking(edited(starter.Source))...)
		return
	}

	given := &w.Cells[len(w.Cells)-1]
	if old := p.form.given[0]; old != "" {
		given.Source = strings.Replace(given.Source, old, p.form.given[1], 1)
	}
	if p.extra == brokenAbove {
		defer func(at int) {
			w.Cells = slices.Insert(w.Cells, at, w.add("var notes = lookUp(\"later\")\n\n%%\nfmt.Println(notes)")...)
		}(len(w.Cells))
	}
	_, check, _ := strings.Cut(starter.Source, "%%\n")
	statements := func(a attempt) string {
		if p.extra == printing {
			return join("\n", a.setUp, a.trial, check)
		}
		return join("\n", a.setUp, check)
	}
	right := p.fault != wrongFormula
	a := p.attempt(right, p.fault)
	whole := func(a attempt) string { return source(statements(a), a.helpers, a.answer) }

	var cells []notebook.Cell
	switch p.layout {
	case oneCell, movedToEnd:
		cells = checking(edited(whole(a)))
	case helpersAbove, helpersInGiven:
		if p.layout == helpersInGiven && given.Type == notebook.Code {
			given.Source = join("\n\n", a.helpers, given.Source)
		} else {
			cells = w.add(a.helpers)
		}
		cells = append(cells, checking(edited(source(statements(a), a.answer)))...)
	case answerAbove:
		cells = slices.Concat(w.add(source("", a.helpers, a.answer)), checking(edited(source(statements(a)))))
	case checkBelow:
		cells = slices.Concat(edited(source("", a.helpers, a.answer)), checking(w.add(source(statements(a)))))
	case mendedBetween:
		draft := p.attempt(!right, p.fault)
		cells = slices.Concat(edited(source("", draft.helpers, draft.answer)), w.add(cmp.Or(a.helpers, a.answer)), checking(w.add(source(statements(a)))))
	case copyBelow:
		cells = slices.Concat(checking(edited(starter.Source)), checking(w.add(whole(a))))
	case secondTry:
		cells = slices.Concat(checking(edited(whole(a))), checking(w.add(whole(p.attempt(false, p.fault)))))
	case checkAtEnd:
		cells = edited(source("", a.helpers, a.answer))
		w.lastChecks, w.checks[lastCell] = append(w.lastChecks, statements(a)), append(w.checks[lastCell], exercise)
	}

	var later []notebook.Cell
	switch other := p.attempt(!p.right(), none); p.extra {
	case otherAnswer:
		later = w.add(source(join("\n", other.setUp, other.trial), other.helpers, other.answer))
	case otherHelper:
		later = w.add(other.helpers)
	case brokenCopy:
		later = w.add(source("unfinished()", other.helpers, other.answer))
	}
	switch p.layout {
	case movedToEnd:
		w.moved = slices.Concat(w.moved, cells, later)
	case checkAtEnd:
		w.Cells, w.afterLast = append(w.Cells, cells...), append(w.afterLast, later...)
	default:
		w.Cells = slices.Concat(w.Cells, cells, later)
	}
}
