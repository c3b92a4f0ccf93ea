package workspace

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/mod/modfile"
	modpath "golang.org/x/mod/module"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/toolchain"
)

var missingPackage = regexp.MustCompile(`no required module provides package ([^\s;:]+)|missing go.sum entry for module providing package ([^\s;:]+)`)

// Missing returns the packages that a failed build lacked and that can be fetched.
func (w *Workspace) Missing(err *toolchain.Error) (paths []string) {
	for _, m := range missingPackage.FindAllStringSubmatch(err.Text, -1) {
		if path := m[1] + m[2]; w.CanFetch(path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// CanFetch reports whether a package would come from elsewhere than Go itself
// and the local modules.
func (w *Workspace) CanFetch(path string) bool {
	return !cell.IsStandard(path) && modpath.CheckImportPath(path) == nil &&
		!slices.ContainsFunc(w.modules(), func(m *module) bool { return cell.Within(path, m.path()) })
}

// Fetch adds the modules that provide the packages to go.mod. The modules that
// the library is built on stay at their versions, whatever the new ones ask for.
func (w *Workspace) Fetch(ctx context.Context, env, paths []string) error {
	w.index.required = nil
	if err := w.pin(); err != nil {
		return err
	}
	_, err := w.Toolchain(env, toolchain.Target{}).With("GOWORK=off").Go(ctx, append([]string{"get", "--"}, paths...)...)
	return err
}

func (w *Workspace) pin() error {
	own, err := readModule(w.Dir)
	if err != nil || w.library == nil {
		return err
	}
	for _, pin := range w.pins() {
		replaces := func(m *module) bool {
			return slices.ContainsFunc(m.file.Replace, func(r *modfile.Replace) bool { return r.Old.Path == pin.Path })
		}
		requires := func(m *module) bool {
			return slices.ContainsFunc(m.file.Require, func(r *modfile.Require) bool { return r.Mod.Path == pin.Path })
		}
		if replaces(own) || slices.ContainsFunc(w.modules(), replaces) || slices.ContainsFunc(w.authors, requires) {
			continue // the author has chosen
		}
		if err := own.file.AddReplace(pin.Path, "", pin.Path, pin.Version); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(w.Dir, "go.mod"), modfile.Format(own.file.Syntax), 0o600)
}

// echarts is the module with which cells draw charts of their own. The library
// takes such charts without importing it.
const echarts = "github.com/go-echarts/go-echarts/v2"

// echartsPackages are those that a cell may name before the module is downloaded.
var echartsPackages = []string{"charts", "components", "event", "opts", "render", "types"}

const gonum = "gonum.org/v1/gonum"

// gonumPackages are the only ones of gonum that a cell may name before the module is downloaded.
var gonumPackages = []string{gonum + "/stat", gonum + "/stat/distuv"}

// datasetModules are those that only package dataset needs. They are not searched for
// names, as they are large, and a machine has them only once that package has been used.
var datasetModules = []string{gonum, "golang.org/x/text", "github.com/jszwec/csvutil"}

// isPinned reports whether the library is built on a module.
func (w *Workspace) isPinned(module string) bool {
	return slices.ContainsFunc(w.pins(), func(v modpath.Version) bool { return v.Path == module })
}

// pins returns the modules that the library is built on.
func (w *Workspace) pins() []modpath.Version {
	if w.library == nil || w.index.pins != nil {
		return w.index.pins
	}
	imports := []string{echarts}
	walkPackages(filepath.Join(w.library.dir, "knightlib"), "", true, func(p *pkg) { imports = append(imports, p.imports()...) })
	for _, r := range w.library.file.Require {
		if slices.ContainsFunc(imports, func(path string) bool { return cell.Within(path, r.Mod.Path) }) {
			w.index.pins = append(w.index.pins, r.Mod)
		}
	}
	return w.index.pins
}
