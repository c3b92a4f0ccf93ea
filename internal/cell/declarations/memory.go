package declarations

import (
	"maps"
	"slices"
	"strings"
)

// A Memory holds the declarations that later cells are built with. Applying
// a cell costs time in proportion to that cell alone.
type Memory struct {
	byKey     map[key]*Decl
	order     map[*Decl]int  // when each declaration was made
	clock     int            // the next value for order
	names     map[string]int // how many declarations put each name in the package's scope
	imports   map[*Decl]bool
	embeds    map[*Decl]bool
	selectors map[Selector]int // how many uses each has, whatever their arguments
}

type key struct {
	kind Kind
	name string
}

// New returns an empty memory.
func New() *Memory {
	return &Memory{
		byKey:     map[key]*Decl{},
		order:     map[*Decl]int{},
		names:     map[string]int{},
		imports:   map[*Decl]bool{},
		embeds:    map[*Decl]bool{},
		selectors: map[Selector]int{},
	}
}

// Clone returns a memory that starts as m and changes independently.
func (m *Memory) Clone() *Memory {
	return &Memory{
		byKey:     maps.Clone(m.byKey),
		order:     maps.Clone(m.order),
		clock:     m.clock,
		names:     maps.Clone(m.names),
		imports:   maps.Clone(m.imports),
		embeds:    maps.Clone(m.embeds),
		selectors: maps.Clone(m.selectors),
	}
}

// A Change is what applying one cell did to a memory.
type Change struct {
	Code     *Code
	added    []*Decl
	replaced map[*Decl]int // with their places in the order
	effects  bool          // the cell adds initialisation that a program could notice
}

// Apply remembers a cell's declarations in place of those that they redefine.
func (m *Memory) Apply(code *Code) *Change {
	c := &Change{Code: code, replaced: map[*Decl]int{}}
	start := m.clock
	for _, d := range code.Decls {
		for _, name := range d.Keys {
			if old := m.byKey[key{d.Kind, name}]; old != nil {
				if m.order[old] < start {
					c.replaced[old] = m.order[old]
				}
				m.remove(old)
			}
		}
		m.insert(d, m.clock)
		m.clock++
	}
	for _, d := range code.Decls {
		if _, kept := m.order[d]; kept {
			c.added = append(c.added, d)
			c.effects = c.effects || m.runsAtStart(d)
		}
	}
	return c
}

// runsAtStart reports whether declaring d runs code that a program could notice.
func (m *Memory) runsAtStart(d *Decl) bool { return d.effects || d.Kind == Var && m.hidesEffects(d) }

// hidesEffects reports whether an initialiser that looks inert could call a
// function or follow a nil pointer, given what its names mean here.
func (m *Memory) hidesEffects(d *Decl) bool {
	for name := range d.free {
		if m.names[name] > 0 && isInertBuiltin(name) {
			return true
		}
	}
	return slices.ContainsFunc(d.Selectors, func(s Selector) bool { return m.names[s.Base] > 0 })
}

// Undo takes back the latest change.
func (m *Memory) Undo(c *Change) {
	for _, d := range c.added {
		m.remove(d)
	}
	for d, when := range c.replaced {
		m.insert(d, when)
	}
}

// Forget drops the declarations that have the given key, and returns their kinds.
func (m *Memory) Forget(name string) (kinds []Kind) {
	for _, kind := range Kinds {
		if d := m.byKey[key{kind, name}]; d != nil {
			m.remove(d)
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (m *Memory) insert(d *Decl, when int) {
	m.order[d] = when
	for _, name := range d.Keys {
		m.byKey[key{d.Kind, name}] = d
	}
	if d.Kind == Import {
		m.imports[d] = true
	}
	if d.Embeds {
		m.embeds[d] = true
	}
	count(m.names, d.Names, +1)
	count(m.selectors, withoutArguments(d.Selectors), +1)
}

func (m *Memory) remove(d *Decl) {
	delete(m.order, d)
	for _, name := range d.Keys {
		delete(m.byKey, key{d.Kind, name})
	}
	delete(m.imports, d)
	delete(m.embeds, d)
	count(m.names, d.Names, -1)
	count(m.selectors, withoutArguments(d.Selectors), -1)
}

func count[K comparable](counts map[K]int, keys []K, by int) {
	for _, k := range keys {
		if counts[k] += by; counts[k] == 0 {
			delete(counts, k)
		}
	}
}

// Decls returns the remembered declarations, oldest first.
func (m *Memory) Decls() []*Decl {
	return slices.SortedFunc(maps.Keys(m.order), m.compare)
}

// Imports returns the remembered imports, oldest first.
func (m *Memory) Imports() []*Decl {
	return slices.SortedFunc(maps.Keys(m.imports), m.compare)
}

// Needs returns, oldest first, the remembered declarations on which a cell's
// output can depend: those that its code reaches by name, the methods of the
// types among them, and all that run when a program starts.
func (m *Memory) Needs(code *Code) []*Decl {
	all, byName := m.Decls(), map[string][]*Decl{}
	queue := append(slices.Clone(code.Decls), code.Main)
	for _, d := range all {
		names := d.Names
		if names == nil { // an import, or a method, which comes with its receiver
			name, _, _ := strings.Cut(d.Keys[0], ".")
			names = []string{name}
		}
		for _, name := range names {
			byName[name] = append(byName[name], d)
		}
		if m.runsAtStart(d) || d.Alias == "_" || d.Alias == "." {
			queue = append(queue, d)
		}
	}
	needed := map[*Decl]bool{nil: true}
	for ; len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !needed[d] {
			needed[d] = true
			for name := range d.free {
				queue = append(queue, byName[name]...)
			}
		}
	}
	return slices.DeleteFunc(all, func(d *Decl) bool { return !needed[d] })
}

// InitialiserAt returns the variable or init function that runs code at the
// given line, or nil.
func (m *Memory) InitialiserAt(cell, line int) (found *Decl) {
	for _, d := range m.Decls() {
		if d.Cell == cell && d.Line <= line && m.runsAtStart(d) {
			found = d
		}
	}
	return found
}

// Embeds reports whether a remembered variable embeds a file.
func (m *Memory) Embeds() bool { return len(m.embeds) > 0 }

func (m *Memory) compare(a, b *Decl) int { return m.order[a] - m.order[b] }

// Qualifiers returns the names that can only be packages, because the
// remembered declarations or main, which may be nil, select from them and
// nothing declares them. With each come the selected names, sorted.
func (m *Memory) Qualifiers(main *Decl) map[string][]string {
	used := map[string][]string{}
	add := func(s Selector) {
		if m.names[s.Base] == 0 {
			used[s.Base] = append(used[s.Base], s.Name)
		}
	}
	for s := range m.selectors {
		add(s)
	}
	if main != nil {
		for _, s := range main.Selectors {
			add(s)
		}
	}
	for base, names := range used {
		slices.Sort(names)
		used[base] = slices.Compact(names)
	}
	return used
}

func withoutArguments(selectors []Selector) []Selector {
	bare := slices.Clone(selectors)
	for i := range bare {
		bare[i].Argument = ""
	}
	return bare
}
