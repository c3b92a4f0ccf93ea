package rubric

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell/memory"
)

// A Unit is one check with all the code that it needs.
type Unit struct {
	Fault      *Fault    // why it cannot be compiled; if set, only Code is of use
	Code       []Snippet // what the student wrote of it
	UsesAnswer bool      // the check names one of the student's answers
	Secret     bool      // the teacher's part has code that the student edition lacks

	parts  map[string]part  // by what they declare
	places map[string]*decl // the student's own declarations, by id
	entry  string           // the function that is the check
}

// A Snippet is a declaration as the student wrote it.
type Snippet struct {
	Cell, Line int
	Source     string
}

// A part is a declaration as it stands in a program.
type part struct {
	text    string
	path    string // of an import
	teacher bool
	effects bool
}

// add renders a declaration. Its line directive names it by its content, so the
// same code gives the same program wherever in a hand-in it stands.
func (u *Unit) add(d *decl, s *side, fields *scope) {
	var b strings.Builder
	fmt.Fprintf(&b, "//line /part-%s.go:1\n", d.id())
	keys, copied := slices.Clone(d.keys), 0
	for i, n := range d.names {
		renamed, ok := s.renamed[n.text]
		switch {
		case i == 0 && d.kind == memory.Func && d.isInit():
			renamed = "init"
		case i == 0 && d.kind == memory.Func && n.text == "main":
			renamed = "check" + d.id() + teacherSuffix
			u.entry, keys = renamed, []string{renamed}
		case !ok || s.isField(n, fields):
			continue
		}
		b.WriteString(d.text[copied:n.end-len(n.text)] + renamed)
		copied = n.end
	}
	p := part{text: b.String() + d.text[copied:], teacher: s.teachers, effects: d.effects}
	for _, key := range keys {
		receiver, method, _ := strings.Cut(key, ".")
		if d.isInit() {
			key = "init " + d.id() + strconv.FormatBool(s.teachers)
		} else if renamed, ok := s.renamed[receiver]; ok {
			key = renamed + "." + method
		}
		u.parts[key] = p
	}
}

// Spells reports whether the teacher's code has a message as it is, so that nothing in it was computed.
func (u *Unit) Spells(message string) bool {
	quoted := strings.TrimSuffix(strconv.Quote(message), `"`)
	for _, p := range u.parts {
		if p.teacher && (strings.Contains(p.text, quoted+`"`) || strings.Contains(p.text, quoted+`."`)) {
			return true
		}
	}
	return false
}

// Key is the same for two units if and only if they are the same code, and equally secret.
func (u *Unit) Key() string {
	h := sha256.New()
	fmt.Fprintln(h, u.Secret)
	for _, key := range slices.Sorted(maps.Keys(u.parts)) {
		fmt.Fprintf(h, "%q %t\n", u.parts[key].text, u.parts[key].teacher)
	}
	return fmt.Sprintf("%.16x", h.Sum(nil))
}

// Imports returns, sorted, the paths of the packages that the unit's code imports.
func (u *Unit) Imports() []string {
	paths := []string{"os"} // for the function main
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
var position = regexp.MustCompile(`\S*part-([0-9a-f]+)\.go:(\d+)(?::\d+)?`)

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

// Plain takes the positions and the altered names out of a message.
func Plain(message string) string {
	message = positionPrefix.ReplaceAllString(message, "")
	return strings.NewReplacer(teacherSuffix, "", studentSuffix, "").Replace(message)
}

// A Program runs any one of several units. Its argument is the unit's index.
// When the check has returned, it sends the host Finished and that index.
type Program []*Unit

// Finished starts the last message of a program.
const Finished = "finished "

// Group puts units into as few programs as it can, since making one costs more
// than running most checks. Units share a program only if they mean the same by
// each name, and run the same code at the start: neither can then notice the other.
func Group(units []*Unit) (programs []Program) {
	for _, u := range units {
		i := slices.IndexFunc(programs, func(p Program) bool {
			return !slices.ContainsFunc(p, func(other *Unit) bool { return !u.admits(other) || !other.admits(u) })
		})
		if i < 0 {
			i, programs = len(programs), append(programs, nil)
		}
		programs[i] = append(programs[i], u)
	}
	return programs
}

func (u *Unit) admits(other *Unit) bool {
	for key, theirs := range other.parts {
		ours, has := u.parts[key]
		receiver, method, _ := strings.Cut(key, ".")
		_, hasReceiver := u.parts[receiver+"."]
		// An exported method could make a type satisfy an interface.
		noticed := theirs.effects || hasReceiver && token.IsExported(method)
		if has && ours != theirs || !has && noticed {
			return false
		}
	}
	return true
}

// Imports returns, sorted, the paths of the packages that the program imports.
func (p Program) Imports() (paths []string) {
	for _, u := range p {
		paths = append(paths, u.Imports()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Sources returns the program as two Go files, the teacher's and the student's.
func (p Program) Sources() (teacher, student string) {
	parts := map[string]part{}
	cases := ""
	for i, u := range p {
		maps.Copy(parts, u.parts)
		cases += fmt.Sprintf("\tcase \"%d\":\n\t\t%s()\n\t\tsendˑ(\"%s%[1]d\")\n", i, u.entry, Finished)
	}
	file := func(teacher bool) string {
		var imports, decls []string
		for _, key := range slices.Sorted(maps.Keys(parts)) {
			switch p := parts[key]; {
			case p.teacher != teacher || slices.Contains(decls, p.text):
			case p.path != "":
				imports = append(imports, p.text)
			default:
				decls = append(decls, p.text)
			}
		}
		return strings.Join(slices.Concat(imports, decls), "\n\n") + "\n"
	}
	return "package main\n\nimport osˑ \"os\"\n\n" + file(true) + fmt.Sprintf(mainSource, cases), "package main\n\n" + file(false)
}

const mainSource = `
//line /main.go:1

//go:wasmimport knightbook send
func sendˑ(message string)

func main() {
	switch osˑ.Args[1] {
%s	}
}
`
