package rubric

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// compose joins a check with the student's code as it stands at a place. It makes two units: a full one, which
// has all the start-up code that Run All would run, and a lean one to fall back on. See [Unit.Lean].
func (w *Work) compose(check *Check, p place) *Unit {
	full, lean := w.join(check, p, false), w.join(check, p, true)
	if full.Fault != nil {
		return lean
	}
	if lean.Fault == nil && lean.Key() != full.Key() {
		full.Lean = lean
	}
	return full
}

var studentsName = regexp.MustCompile(`[\pL\pN_]+` + studentsMark)

func (w *Work) join(check *Check, p place, lean bool) *Unit {
	l := w.Lesson
	var given *view
	if w.own != l.teacher {
		given = l.view(l.given, check.Cell, nil)
	}
	v := l.view(w.own, p.cell, given)
	v.lean = lean
	if p.ready != nil && check.isReady {
		return w.joinReady(v, check, p)
	}
	ownName := func(key string) string {
		if slices.Contains(check.exercise.Answers, key) {
			return cmp.Or(p.renames[key], key)
		}
		return cmp.Or(w.Renames[key], key)
	}
	for _, key := range check.wanted {
		if slices.Contains(check.exercise.Answers, key) && w.lacks(ownName(key)) {
			return &Unit{Fault: &Fault{Text: fmt.Sprintf("there is no answer: no cell declares %s above its %%%% line", key)}}
		}
		if !v.found[ownName(key)] {
			v.add(v.findAnswer(ownName(key)))
		}
	}
	v.complete(check.methods)
	var setUp *decl
	if p.setUp != nil && !lean && v.hasState() {
		setUp = setUpOf(w.own.cells[p.cell].main, p.setUp, nil)
		v.add(setUp)
		v.complete(check.methods)
	}
	u := v.unit()
	u.Code = w.snippets(v, check)
	if u.Fault != nil {
		return u
	}
	spell := func(marked string) string { return v.spelling(ownName(strings.TrimSuffix(marked, studentsMark))) }
	for key, part := range check.parts {
		part.text = studentsName.ReplaceAllStringFunc(part.text, spell)
		u.parts[studentsName.ReplaceAllStringFunc(key, spell)] = part
	}
	u.entry, u.teachers, u.messages, u.Secret = check.entry, check.places, check.messages, check.secret
	if setUp != nil {
		u.setUp = setUp.mainName()
	}
	for _, key := range check.dynamic {
		if d := v.find(name{text: key}); d != nil && w.own != l.teacher && slices.ContainsFunc(w.own.reach(d, p.cell, nil), func(d *decl) bool {
			return d.kind != declarations.Type && !l.given.has(d)
		}) {
			u.Sways = key
		}
	}
	return u
}

// findAnswer returns the declaration of an answer. Unlike find, it never takes the name for a field, a package or a built-in.
func (v *view) findAnswer(key string) *decl {
	return cmp.Or(v.find(name{text: key}), nearest(v.byKey[key], v.cell))
}

// lacks reports whether the hand-in declares no such answer. A missing type is taken from the student
// edition, and a method may be promoted from an embedded type, so neither counts as missing.
func (w *Work) lacks(key string) bool {
	if _, method, ok := strings.Cut(key, "."); ok {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(w.own.byKey)), func(own string) bool { return strings.HasSuffix(own, "."+method) })
	}
	given := nearest(w.Lesson.given.byKey[key], 0)
	return w.own.byKey[key] == nil && (given == nil || given.kind != declarations.Type)
}

// joinReady runs the student's own call of a check that package exercise has ready. All
// of such a check is in that package, and its argument is the answer.
func (w *Work) joinReady(v *view, check *Check, p place) *Unit {
	setUp := setUpOf(w.own.cells[p.cell].main, p.setUp, p.ready)
	v.add(setUp)
	v.complete(nil)
	isPackage := slices.ContainsFunc(setUp.names, func(n name) bool { return n.end == p.ready.from+len("exercise") })
	if !isPackage || v.found["exercise"] || v.packages()["exercise"] != CheckPackage {
		p.ready = nil
		return w.join(check, p, v.lean)
	}
	u := v.unit()
	u.Code, u.setUp, u.entry = w.snippets(v, check), setUp.mainName(), readyCheck
	return u
}

// setUpOf returns a cell's main with only some statements, and then the check, which may be the student's ready one.
func setUpOf(main *decl, statements []statement, ready *statement) *decl {
	d := &decl{kind: declarations.Func, keys: main.keys, cell: main.cell, line: main.line}
	d.text = main.text[:strings.Index(main.text, "{")+1]
	keep := func(s statement) {
		gap := main.text[len(d.text):s.from] // lines and offsets stay
		lines := strings.Count(gap, "\n")
		d.text += strings.Repeat(";", len(gap)-lines) + strings.Repeat("\n", lines) + main.text[s.from:s.to]
	}
	for _, s := range statements {
		keep(s)
		for _, name := range s.variables() { // the statements that used it may be left out, and Go refuses an unused variable
			d.edits = append(d.edits, edit{s.to, s.to, "; _ = " + name})
		}
	}
	if ready != nil && ready.from >= len(d.text) {
		keep(*ready)
		d.edits = append(d.edits, edit{ready.from, ready.from, readyCheck + " = func() { "}, edit{ready.to, ready.to, " }"})
	}
	d.source = "%%" + main.text[strings.Index(main.text, "{")+1:len(d.text)]
	d.edits = append(d.edits, edit{len(d.text), len(d.text), "; " + runCheck + "()"}) // inside main, so that the check runs before the student's deferred calls
	d.text += "\n}"
	return d.read()
}

func (d *decl) mainName() string { return "main" + d.id() + shadowsMark }

// snippets returns the answers among the student's side, and all else that they have changed.
func (w *Work) snippets(v *view, check *Check) (code []Snippet) {
	for _, d := range v.decls {
		if v.owns(d) && (!w.Lesson.given.has(d) || slices.Contains(check.exercise.Answers, d.keys[0])) {
			code = append(code, Snippet{d.cell, d.line, d.source, w.Lesson.given.has(d)})
		}
	}
	return code
}

// owns reports whether a declaration is from the view's own book.
func (v *view) owns(d *decl) bool {
	return d.keys[0] == "main" || slices.Contains(v.byKey[d.keys[0]], d)
}

// spelling returns a name of the student's as the program has it.
func (v *view) spelling(name string) string {
	if isPredeclared(name) && v.found[name] {
		return name + shadowsMark
	}
	return name
}

// unit writes out what the view has gathered.
func (v *view) unit() *Unit {
	u := &Unit{parts: map[string]part{}, places: map[string]*decl{}}
	packages := v.packages()
	if i := slices.IndexFunc(v.decls, func(d *decl) bool { return d.fault != nil }); i >= 0 {
		u.Fault = v.decls[i].fault
	} else if v.book != v.lesson.teacher {
		u.Fault = v.lesson.refuse(v, packages)
	}
	if u.Fault != nil {
		return u
	}
	for key, path := range packages {
		name, _, _ := strings.Cut(key, "~")
		u.parts["import "+key] = part{path: path, effects: name == "_", text: fmt.Sprintf("import %s %q", name, path)}
		if path == "runtime" && token.IsIdentifier(name) && name != "_" { // it may be there only to count the cores
			u.parts["use "+key] = part{text: "var _ = " + name + ".Version"}
		}
	}
	for _, d := range v.decls {
		if v.owns(d) {
			u.places[d.id()] = d
		}
		p := part{text: lineDirective(d.id()) + edited(d.text, v.edits(d, packages)), effects: v.runsAtStart(d) || v.given != nil && v.given.runsAtStart(d)}
		for _, key := range d.keys {
			switch receiver, method := d.method(); {
			case key == "main":
				key = d.mainName()
			case receiver != "":
				key = v.spelling(receiver) + "." + method
			default:
				key = partKey(d, v.spelling(key))
			}
			u.parts[key] = p
		}
	}
	return u
}

func (v *view) edits(d *decl, packages map[string]string) []edit {
	edits := slices.Clone(d.edits)
	for i, n := range d.names {
		spelling := v.spelling(n.text)
		switch isOwnName := i == 0 && d.kind == declarations.Func; {
		case isOwnName && d.isInit():
			spelling = "init"
		case isOwnName && n.text == "main":
			spelling = d.mainName()
		case n.isKey && v.fields[n.text]:
			continue
		case countsCores(packages[n.text], n.selected):
			spelling = machine
		}
		edits = append(edits, edit{n.end - len(n.text), n.end, spelling})
	}
	return edits
}
