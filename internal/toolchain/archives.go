package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Archives is a set of compiled packages, against which code that is not
// trusted can be built. That code goes straight to the compiler and the linker,
// under limits, so it cannot embed a file, use cgo or have a module fetched.
//
// A package is compiled once and copied out of Go's build cache, so all programs
// see the same version of it whatever happens there. Goroutines may share the set.
type Archives struct {
	tools    Toolchain
	settings Settings
	flags    []string
	dir      string

	mu       sync.Mutex
	packages map[string]Package
}

// NewArchives returns an empty set, whose packages are compiled with the given
// build flags. It keeps its files below tempDir, which the caller removes.
func (t Toolchain) NewArchives(ctx context.Context, tempDir string, flags ...string) (*Archives, error) {
	settings, err := t.Settings(ctx)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(tempDir, "archives")
	return &Archives{tools: t, settings: settings, flags: flags, dir: dir, packages: map[string]Package{}}, err
}

// Load compiles those of the packages that have not been asked for yet, and
// downloads modules only with fetch. [Archives.Identify] reports one that fails.
func (a *Archives) Load(ctx context.Context, paths []string, fetch bool) error {
	a.mu.Lock()
	paths = slices.DeleteFunc(slices.Clone(paths), a.has)
	a.mu.Unlock()
	if len(paths) == 0 {
		return nil
	}
	tools := a.tools
	if !fetch {
		tools = tools.With("GOPROXY=off", "GONOPROXY=none")
	}
	packages, err := tools.Compile(ctx, paths, a.flags...)
	if err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, p := range packages {
		if a.has(p.ImportPath) {
			continue
		}
		if p.Export != "" {
			if err := copyFile(a.copyOf(p), p.Export); err != nil {
				return err
			}
		}
		a.packages[p.ImportPath] = p
	}
	return nil
}

func (a *Archives) has(path string) bool { return a.packages[path].ImportPath != "" }

func (a *Archives) copyOf(p Package) string { return filepath.Join(a.dir, filepath.Base(p.Export)) }

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return cmp.Or(err, target.Close())
}

// Open returns a loaded package's archive, as package go/importer asks for it.
func (a *Archives) Open(path string) (io.ReadCloser, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.packages[path].Export == "" {
		return nil, Unavailable{path, "it has not been compiled"}
	}
	return os.Open(a.copyOf(a.packages[path]))
}

// Unavailable says that a package cannot be imported.
type Unavailable struct{ Path, Why string }

func (u Unavailable) Error() string {
	return fmt.Sprintf("package %s is not available: %s", u.Path, u.Why)
}

// Identify returns a text that changes with the content of the loaded packages
// and of all that they import. If one did not compile, the error is an Unavailable.
func (a *Archives) Identify(paths []string) (string, error) {
	return a.config(paths, func(p Package) string { return p.Export })
}

// config returns the import configuration for loaded packages and all that they import.
func (a *Archives) config(paths []string, file func(Package) string) (string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	lines := map[string]bool{}
	for _, path := range paths {
		p := a.packages[path]
		switch {
		case p.Error != nil:
			return "", Unavailable{path, p.Error.Err}
		case p.DepsErrors != nil:
			return "", Unavailable{path, p.DepsErrors[0].Err}
		case p.Export == "" && path != "unsafe":
			return "", Unavailable{path, "it does not compile for WebAssembly"}
		}
		for _, path := range append(slices.Clone(p.Deps), path) {
			if p := a.packages[path]; p.Export != "" {
				lines[configLine(path, file(p))] = true
			}
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(lines)), ""), nil
}
