package rubric

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Unit is one check with all the code that it needs.
type Unit struct {
	Fault   *Fault    // why it cannot be compiled; if set, only Code is of use
	Code    []Snippet // what the student wrote of it
	IsValue bool      // it is no check, and sends a question's value
	Secret  bool      // the teacher's side has code that the student edition lacks

	// Lean is the unit to judge if this one never reaches its check, or nil. It lacks the
	// start-up code that the answer does not plainly use, so a fault there costs nothing.
	Lean *Unit

	// Sways names a method of the lesson's that the student has changed, and that the
	// check may call through an interface, where the teacher's cannot stand in. Or it is "".
	Sways string

	parts    map[string]part  // by what they declare
	places   map[string]*decl // the student's own declarations, by id
	teachers map[string]*decl
	messages map[string]bool
	setUp    string // the function to run first, or ""
	entry    string // the function that is the check
}

// A Snippet is a declaration as the student wrote it.
type Snippet struct {
	Cell, Line int
	Source     string

	isGiven bool // the student edition has it as it is
}

// A part is a declaration as it stands in a program.
type part struct {
	text    string
	path    string // of an import
	teacher bool
	effects bool // it runs when the program starts
}

// lineDirective names a part by its content, so the same code gives the same program wherever in a hand-in it stands.
func lineDirective(id string) string { return "//line /part-" + id + ".go:1\n" }

// partKey returns the key of a part that is not a method. Parts are written in the order of their keys, which
// decides the order in which initialisers run. So the keys sort as in a cell's program, with blank names in source order.
func partKey(d *decl, name string) string {
	if isBlank(name) {
		return fmt.Sprintf("_~%09d %09d %s", d.cell, d.line, strings.ReplaceAll(name, ".", " "))
	}
	return name
}

// Spells reports whether the teacher's code makes an error of just this text, so that nothing in it was computed.
func (u *Unit) Spells(message string) bool { return u.messages[message] || u.messages[message+"."] }

// Key is the same for two units if and only if they are the same code, and equally secret.
func (u *Unit) Key() string {
	h := sha256.New()
	fmt.Fprintln(h, u.Secret, u.Fault, u.setUp, u.entry)
	if u.Lean != nil {
		fmt.Fprintln(h, u.Lean.Key())
	}
	seen := map[part]bool{} // a block of constants is stored under each of its names
	for _, key := range slices.Sorted(maps.Keys(u.parts)) {
		if p := u.parts[key]; !seen[p] {
			seen[p] = true
			fmt.Fprintf(h, "%q %t\n", p.text, p.teacher)
		}
	}
	return fmt.Sprintf("%.16x", h.Sum(nil))
}

// Imports returns, sorted, the paths of the packages that the unit's code imports.
func (u *Unit) Imports() []string {
	var paths []string
	for _, p := range u.parts {
		if p.path != "" {
			paths = append(paths, p.path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// A Position is a line of a declaration, wherever in a notebook that stands.
type Position struct {
	Part string `json:"part,omitempty"`
	Line int    `json:"line,omitempty"`
}

// position matches how the compiler and the runtime write a Position.
var position = regexp.MustCompile(`\S*part-(t?[0-9a-f]+)\.go:(\d+)(?::\d+)?`)

// positionPrefix also takes what separates a position from its message.
var positionPrefix = regexp.MustCompile(position.String() + `:? ?`)

// Find returns the first position in the text that lies in the student's own code.
func (u *Unit) Find(text string) Position {
	for _, m := range position.FindAllStringSubmatch(text, -1) {
		if line, err := strconv.Atoi(m[2]); err == nil && u.places[m[1]] != nil {
			return Position{m[1], line}
		}
	}
	return Position{}
}

// Place returns where a position lies in the hand-in, or zeros.
func (u *Unit) Place(p Position) (cell, line int) {
	if d := u.places[p.Part]; d != nil {
		return d.cell, d.line + p.Line - 1
	}
	return 0, 0
}

// TeachersPlace returns the first place in the teacher's side that a text names, or zeros.
func (u *Unit) TeachersPlace(text string) (cell, line int) {
	for _, m := range position.FindAllStringSubmatch(text, -1) {
		if line, err := strconv.Atoi(m[2]); err == nil && u.teachers[m[1]] != nil {
			return u.teachers[m[1]].cell, u.teachers[m[1]].line + line - 1
		}
	}
	return 0, 0
}

// Plain takes the positions and the altered names out of a message.
func Plain(message string) string {
	message = positionPrefix.ReplaceAllString(message, "")
	return strings.NewReplacer(teachersMark, "", checksMark, "", shadowsMark, "").Replace(message)
}
