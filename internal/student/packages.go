package student

import (
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
	"example.com/knightbook/internal/run/workspace"
	"example.com/knightbook/internal/student/withhold"
)

// A gatherer adds Go code to an edition.
type gatherer struct {
	*Edition
	local   *workspace.Local
	builtIn string          // the folder of the library, if it is not the teacher's own
	seen    map[string]bool // files and folders
}

// addPackages adds the teacher's copy of the library, and the local packages that the stripped notebooks import.
func (e *Edition) addPackages(embedded fs.FS) error {
	library, err := course.Files(embedded)
	if err != nil {
		return err
	}
	g := gatherer{Edition: e, seen: map[string]bool{}}
	unpack := sync.OnceValues(func() (string, error) { return course.Unpack(embedded) })
	leftover := map[string]string{} // by a package's folder, the complaint if nothing that students get uses it
	for n, s := range e.Sources {
		if !s.IsGo() {
			continue
		}
		root, isOwn := course.Enclosing(s.Dir)
		if g.builtIn = ""; !isOwn {
			if root, err = unpack(); err != nil {
				return err
			}
			g.builtIn = root
		}
		if g.local, err = workspace.FindLocal(s.Dir, root); err != nil {
			return fmt.Errorf("%s: %w", s.Path, err)
		}
		e.locals[n] = withhold.Local{Catalog: g.local, LibraryUsesFiles: isOwn && usesFiles(root, library)}
		if err := g.addModules(); err != nil {
			return err
		}
		if isOwn {
			if err := g.addLibrary(root, slices.Sorted(maps.Keys(library))); err != nil {
				return err
			}
		}
		declared, used := withhold.Imports(s.Notebook, g.local)
		_, usedByTeacher := withhold.Imports(e.whole[n], g.local)
		if !e.locals[n].LibraryUsesFiles {
			e.locals[n].Fileless = slices.DeleteFunc(slices.Clone(usedByTeacher), func(path string) bool { return !g.isFileless(path, nil) })
		}
		for _, importPath := range slices.Sorted(maps.Keys(declared)) {
			if dir, module := g.local.Folder(importPath); !slices.Contains(usedByTeacher, importPath) {
				used = append(used, importPath) // it is there for students to use
			} else if dir != "" && module != g.builtIn {
				leftover[dir] = declared[importPath] + ": only withheld code uses the package " + importPath
			}
		}
		if err := g.addImports(used); err != nil {
			return err
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(leftover)) {
		if !g.seen[dir] {
			return fmt.Errorf("%s: move this import into the solution; or, if students may have the package, use it in their code, as in var _ = %s.Name", leftover[dir], filepath.Base(dir))
		}
	}
	return nil
}

// usesFiles reports whether the teacher's copy of the library, in root, has come to import what may handle files.
func usesFiles(root string, released map[string][]byte) bool {
	const module = "example.com/knightbook/"
	folders := map[string]bool{}
	for name := range released {
		folders[path.Dir(name)] = true
	}
	for folder := range folders {
		if !withhold.IsFileless(module+folder) || folder == "knightlib/show" { // which opens the kernel's pipes
			continue
		}
		p, _ := build.ImportDir(filepath.Join(root, filepath.FromSlash(folder)), 0) // the build will say what is wrong
		for _, imported := range p.Imports {
			below, inModule := strings.CutPrefix(imported, module)
			if isReleased := inModule && folders[below]; !isReleased && !withhold.IsFileless(imported) {
				return true
			}
		}
	}
	return false
}

// isFileless reports whether a package is known to open no file, or is the teacher's and imports only such.
// Importers are the packages that led to it.
func (g gatherer) isFileless(path string, importers []string) bool {
	if withhold.IsFileless(path) {
		return true
	}
	dir, _ := g.local.Folder(path)
	if dir == "" || slices.Contains(importers, path) {
		return false
	}
	p, err := build.ImportDir(dir, 0)
	return err == nil && len(p.IgnoredGoFiles) == 0 &&
		!slices.ContainsFunc(p.Imports, func(imported string) bool { return !g.isFileless(imported, append(importers, path)) })
}

// addOnce adds a file of a module, if it is there and has not been added.
func (g gatherer) addOnce(file, module string) (added bool, err error) {
	if _, err := os.Stat(file); g.seen[file] || errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	g.seen[file] = true
	return true, g.add(File{Kind: Code, Path: file, Base: module})
}

// addModules adds the files that say what the local modules are.
func (g gatherer) addModules() error {
	var files []string
	for _, m := range g.local.Modules {
		if m.Dir != g.builtIn {
			files = append(files, filepath.Join(m.Dir, "go.mod"), filepath.Join(m.Dir, "go.sum"))
		}
	}
	if work := g.local.WorkFile; work != "" {
		files = append(files, work, work+".sum")
	}
	for _, file := range files {
		if _, err := g.addOnce(file, filepath.Dir(file)); err != nil {
			return err
		}
	}
	return nil
}

// addLibrary adds the packages that a new course folder has, whose files are given, as the teacher has them.
func (g gatherer) addLibrary(root string, names []string) error {
	for _, name := range names {
		if path.Ext(name) == ".go" {
			if err := g.addPackage(filepath.Join(root, filepath.FromSlash(path.Dir(name))), root); err != nil {
				return err
			}
		}
	}
	for _, name := range names {
		if !strings.HasPrefix(name, "notebooks/") && name != "README.md" {
			if _, err := g.addOnce(filepath.Join(root, filepath.FromSlash(name)), root); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g gatherer) addImports(paths []string) error {
	for _, importPath := range paths {
		if dir, module := g.local.Folder(importPath); dir != "" && module != g.builtIn {
			if err := g.addPackage(dir, module); err != nil {
				return err
			}
		}
	}
	return nil
}

// addPackage adds the files that build a package, and the packages that it still imports without its secrets.
func (g gatherer) addPackage(dir, module string) error {
	if g.seen[dir] {
		return nil
	}
	g.seen[dir] = true
	entries, _ := os.ReadDir(dir) // the build will say that a package is missing
	for _, entry := range entries {
		if entry.IsDir() || !builds(dir, entry.Name()) {
			continue
		}
		file := filepath.Join(dir, entry.Name())
		added, err := g.addOnce(file, module)
		if err == nil && added && filepath.Ext(file) == ".go" {
			err = g.addNeeds(g.Files[len(g.Files)-1])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// platforms are those on which students run cells.
var platforms = strings.Fields("linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 js/wasm wasip1/wasm")

// builds reports whether a file is part of its package on some platform. A test is not,
// nor is a file that needs a build tag, as a solution may.
func builds(dir, name string) bool {
	return !strings.HasSuffix(name, "_test.go") && slices.ContainsFunc(platforms, func(platform string) bool {
		context := build.Default
		context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
		context.CgoEnabled = context.GOARCH != "wasm"
		match, _ := context.MatchFile(dir, name)
		return match
	})
}

var (
	embedLine    = regexp.MustCompile(`(?m)^\s*//go:embed\s+(.*)`)
	embedPattern = regexp.MustCompile("\"[^\"]*\"|`[^`]*`|\\S+")
)

// addNeeds adds what a Go file embeds and imports.
func (g gatherer) addNeeds(f File) error {
	for _, line := range embedLine.FindAllSubmatch(f.Content, -1) {
		for _, pattern := range embedPattern.FindAllString(string(line[1]), -1) {
			pattern, all := strings.CutPrefix(strings.Trim(pattern, "\"`"), "all:")
			files, _ := listed.Expand(filepath.Dir(f.Path), pattern, all) // the build will say that one is missing
			for _, file := range files {
				if _, err := g.addOnce(file, f.Base); err != nil {
					return err
				}
			}
		}
	}
	var paths []string
	parsed, _ := parser.ParseFile(token.NewFileSet(), "", f.Content, parser.ImportsOnly) // or that it is no Go
	for _, spec := range parsed.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, importPath)
	}
	return g.addImports(paths)
}

// Withholds reports whether students lack the package in a folder, or may lack a part of
// it or of what it imports. They all have the library.
func (e *Edition) Withholds(dir string, isLibrary bool) bool {
	has := isLibrary
	for _, f := range e.Files {
		if f.Kind == Code && f.wasCut && (!isLibrary || filepath.Dir(f.Path) == dir) {
			return true
		}
		has = has || f.Kind == Code && filepath.Dir(f.Path) == dir
	}
	return !has
}

// PassesUnchecked reports whether an exercise that has been run untouched says that it is
// correct, in an edition whose packages may have lost the comparison.
func (e *Edition) PassesUnchecked(c notebook.Cell) bool {
	isExercise := c.HasTag("exercise") || slices.ContainsFunc(e.Starters, func(starter *notebook.Cell) bool { return starter.Source == c.Source })
	return isExercise && slices.ContainsFunc(e.Files, func(f File) bool { return f.Kind == Code && f.wasCut }) &&
		slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool { return o.Text == "Correct.\n" })
}
