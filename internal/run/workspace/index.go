package workspace

import (
	"context"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	modpath "golang.org/x/mod/module"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/toolchain"
)

// An index holds the packages that can be imported automatically, by name.
// Each tier is read when it is first needed. Only FindInCache scans the module
// cache, so Named is quick and its answers do not depend on the machine.
type index struct {
	standard tier
	local    tier // of the library and the author's modules
	required tier // of the modules that those, or shell lines, brought in
	cached   tier // of the module cache, by the name that the path suggests
	pins     []modpath.Version
	names    map[string]string // by path, those that the go command was asked for
}

type tier map[string][]*pkg

func (t tier) add(p *pkg) {
	if name := p.name(); name != "" && name != "main" {
		t[name] = append(t[name], p)
	}
}

func (t tier) candidates(name string) (group []cell.Candidate) {
	for _, p := range t[name] {
		group = append(group, cell.Candidate{Path: p.path, Exports: p.has})
	}
	return group
}

// Rescan forgets what was read about the packages that can change.
func (w *Workspace) Rescan() { w.index.local, w.index.required = nil, nil }

// Named implements [cell.Catalog].
func (w *Workspace) Named(name string) iter.Seq[[]cell.Candidate] {
	return func(yield func([]cell.Candidate) bool) {
		for _, read := range []func() tier{w.standard, w.local, w.required} {
			if !yield(read().candidates(name)) {
				return
			}
		}
	}
}

// LearnName looks up the name that a package declares, for NameOf. It reports
// false if the workspace does not have the package.
func (w *Workspace) LearnName(ctx context.Context, env []string, path string) bool {
	w.index.names[path] = w.Toolchain(env, toolchain.Target{}).Name(ctx, path)
	return w.index.names[path] != ""
}

// NameOf implements [cell.Catalog]. It knows what LearnName has found.
func (w *Workspace) NameOf(path string) string { return w.index.names[path] }

// Index returns the packages that have the given paths, or all if there is none.
func (w *Workspace) Index(paths []string) (index cell.Index) {
	named := tier{}
	for _, t := range []tier{w.standard(), w.local(), w.required()} {
		for name, packages := range t {
			for _, p := range packages {
				if len(paths) == 0 || slices.Contains(paths, p.path) {
					named[name] = append(named[name], p)
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		for _, p := range named[name] {
			entry := cell.Importable{Path: p.path, Name: name, Editable: !w.IsFixed(p.path)}
			if len(named[name]) > 1 {
				entry.Exports = p.exported()
			}
			index = append(index, entry)
		}
	}
	return index
}

func (w *Workspace) standard() tier {
	if w.index.standard == nil {
		t := tier{}
		walkPackages(filepath.Join(w.goEnv["GOROOT"], "src"), "", false, func(p *pkg) {
			if p.path != "" && p.path != "builtin" && !cell.Within(p.path, "encoding/json/v2") {
				name := filepath.Base(strings.TrimSuffix(p.path, "/v2"))
				t[name] = append(t[name], p)
			}
		})
		w.index.standard = t
	}
	return w.index.standard
}

func (w *Workspace) local() tier {
	if w.index.local != nil {
		return w.index.local
	}
	t := tier{}
	for i, m := range w.authors {
		walkPackages(m.dir, m.path(), i == 0, t.add)
	}
	if w.library != nil {
		for _, top := range []string{"knightlib", "notebooks"} {
			walkPackages(filepath.Join(w.library.dir, top), w.library.path()+"/"+top, false, t.add)
		}
	}
	w.index.local = t
	return t
}

func (w *Workspace) required() tier {
	if w.index.required != nil {
		return w.index.required
	}
	t := tier{}
	versions := slices.DeleteFunc(slices.Clone(w.pins()), func(v modpath.Version) bool { return slices.Contains(datasetModules, v.Path) })
	modules := slices.Clone(w.authors)
	if work, err := toolchain.ReadWork(w.WorkFile()); err == nil {
		for _, dir := range toolchain.UsedDirs(work, w.Dir) {
			m, err := readModule(dir)
			if err != nil || slices.ContainsFunc(w.modules(), func(known *module) bool { return known.path() == m.path() }) {
				continue
			}
			modules = append(modules, m)
			walkPackages(dir, m.path(), false, t.add)
		}
	}
	for _, m := range modules {
		for _, r := range m.file.Require {
			versions = append(versions, r.Mod)
		}
		for _, r := range m.file.Replace {
			if r.New.Version == "" {
				walkPackages(toolchain.Resolve(m.dir, r.New.Path), r.Old.Path, false, t.add)
			}
		}
	}
	for _, v := range versions {
		if escaped, err := modpath.EscapePath(v.Path); err == nil {
			walkPackages(filepath.Join(w.goEnv["GOMODCACHE"], escaped+"@"+v.Version), v.Path, false, t.add)
		}
	}
	if w.isPinned(echarts) {
		for _, name := range echartsPackages {
			// The first build that imports one downloads it, at the library's version.
			if path := echarts + "/" + name; !slices.ContainsFunc(t[name], func(p *pkg) bool { return p.path == path }) {
				t[name] = append(t[name], &pkg{path: path, absent: true})
			}
		}
	}
	for _, path := range gonumPackages {
		// A package of the same name that the author requires comes first.
		if name := declarations.AssumedName(path); w.isPinned(gonum) && t[name] == nil {
			t[name] = []*pkg{{path: path, absent: true}}
		}
	}
	w.index.required = t
	return t
}

// IsFixed implements [cell.Catalog].
func (w *Workspace) IsFixed(path string) bool {
	if slices.ContainsFunc(w.authors, func(m *module) bool { return cell.Within(path, m.path()) }) {
		return false
	}
	return cell.IsStandard(path) || w.library != nil && cell.Within(path, w.library.path()) ||
		slices.ContainsFunc(w.pins(), func(v modpath.Version) bool { return cell.Within(path, v.Path) })
}
