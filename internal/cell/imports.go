package cell

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
)

// A Catalog tells which packages a cell can use without importing them.
type Catalog interface {
	// Named yields the packages of that name, in groups from the likeliest:
	// Go's own, then the local modules', then those that these require.
	Named(name string) iter.Seq[[]Candidate]

	// NameOf returns the name that a package declares, or "" if it is not known.
	NameOf(path string) string

	// IsFixed reports whether a package is Go's own, the library's, or one
	// that the library is built on. Running a cell does not change those.
	IsFixed(path string) bool
}

// A Candidate is a package that a name could mean.
type Candidate struct {
	Path    string
	Exports func(symbol string) bool
}

func (p Candidate) exportsAll(symbols []string) bool {
	return !slices.ContainsFunc(symbols, func(symbol string) bool { return !p.Exports(symbol) })
}

// An Index is a Catalog as plain data, with the likeliest packages first.
type Index []Importable

// An Importable is a package in an Index.
type Importable struct {
	Path     string   `json:"path"`
	Name     string   `json:"name"`
	Exports  []string `json:"exports,omitempty"`  // sorted; needed only if another package has the same name
	Editable bool     `json:"editable,omitempty"` // the opposite of Catalog.IsFixed
}

// Named implements [Catalog].
func (x Index) Named(name string) iter.Seq[[]Candidate] {
	var group []Candidate
	for _, p := range x {
		if p.Name == name {
			group = append(group, Candidate{p.Path, func(symbol string) bool { return slices.Contains(p.Exports, symbol) }})
		}
	}
	return slices.Values([][]Candidate{group})
}

func (x Index) lookup(path string) Importable {
	if i := slices.IndexFunc(x, func(p Importable) bool { return p.Path == path }); i >= 0 {
		return x[i]
	}
	return Importable{Editable: !IsStandard(path)}
}

// NameOf implements [Catalog].
func (x Index) NameOf(path string) string { return x.lookup(path).Name }

// IsFixed implements [Catalog].
func (x Index) IsFixed(path string) bool { return !x.lookup(path).Editable }

// preferred lists, from the last choice to the first, the packages that win
// over others of their name. For rand it is the order that goimports has.
var preferred = []string{"text/template", "math/rand", "math/rand/v2", "crypto/rand"}

// Choices yields, best first, the paths of the packages that have the given
// name and export the given symbols.
func Choices(c Catalog, name string, symbols []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for group := range c.Named(name) {
			byRank := func(a, b Candidate) int { return slices.Index(preferred, b.Path) - slices.Index(preferred, a.Path) }
			for _, p := range slices.SortedStableFunc(slices.Values(group), byRank) {
				if p.exportsAll(symbols) && !yield(p.Path) {
					return
				}
			}
		}
	}
}

// Resolve returns the path that an automatic import takes: the first of the
// Choices; failing that, any package of that name; failing that, "".
func Resolve(c Catalog, name string, symbols []string) string {
	for _, wanted := range [][]string{symbols, nil} {
		for path := range Choices(c, name, wanted) {
			return path
		}
	}
	return ""
}

// imports returns the packages that the remembered declarations and main,
// which may be nil, use: first the remembered imports, then automatic ones.
// For doubtful, see [Build.Doubtful].
func (s *Session) imports(m *declarations.Memory, main *declarations.Decl) (packages []declarations.Package, doubtful []string) {
	used := m.Qualifiers(main)
	var unused []string
	for _, d := range m.Imports() {
		known := s.catalog.NameOf(d.Path)
		name := cmp.Or(d.Alias, known, declarations.AssumedName(d.Path))
		if _, ok := used[name]; ok || name == "_" || name == "." {
			packages = append(packages, declarations.Package{Name: name, Path: d.Path, Decl: d})
			delete(used, name)
		} else if d.Alias == "" && known == "" && !s.catalog.IsFixed(d.Path) {
			unused = append(unused, d.Path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if path := Resolve(s.catalog, name, used[name]); path != "" {
			packages = append(packages, declarations.Package{Name: name, Path: path})
		} else {
			doubtful = unused
		}
	}

	// A package is quiet if linking it in changes nothing for code that does not use it.
	// Beside third-party code, which could inspect any package, only Go's own count as quiet.
	foreign := slices.ContainsFunc(packages, func(p declarations.Package) bool { return !s.catalog.IsFixed(p.Path) })
	for i, p := range packages {
		noticed := slices.ContainsFunc(loud, func(tree string) bool { return Within(p.Path, tree) })
		packages[i].Quiet = s.catalog.IsFixed(p.Path) && !noticed && (!foreign || IsStandard(p.Path))
	}
	return packages, doubtful
}

// loud lists the standard packages that change a program merely by being linked in.
var loud = []string{
	// These, or their imports, register a hash, a format or the like when the program starts.
	"crypto", "expvar", "image/gif", "image/jpeg", "image/png", "net", "testing/quick", "time/tzdata",
	// These may link in cgo, with which the runtime no longer reports a deadlock.
	"C", "archive/tar", "log/syslog", "mime/multipart", "os/user", "plugin", "runtime/cgo",
}

// IsStandard reports whether an import path has the form of one of Go's own.
func IsStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

// Within reports whether an import path is parent, or lies below it.
func Within(path, parent string) bool { return path == parent || strings.HasPrefix(path, parent+"/") }
