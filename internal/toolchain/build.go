package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Program is an order to compile one Go file as the main package in the
// toolchain's folder, together with any other files that lie there.
type Program struct {
	Source string
	Output string   // the executable to write, as an absolute path
	Flags  []string // more flags for go build
	Test   bool     // make a test binary

	// Aside keeps Source out of the folder, so that other builds that are also
	// set aside can run at the same time.
	Aside bool
}

// Build compiles and links a program, without symbols and debug data, which
// would take a third of the time. If the code is at fault, the error is an *Error.
func (t Toolchain) Build(ctx context.Context, p Program) error {
	if err := os.MkdirAll(filepath.Dir(p.Output), 0o700); err != nil {
		return err
	}
	if !p.Aside {
		if err := t.WriteSource(p.Source, p.Test); err != nil {
			return err
		}
	}
	r, ok := t.recipeFor(ctx, p, Settings.arePlain)
	direct := ok && !r.NeedsGo
	if direct && t.follow(ctx, r, p) == nil {
		return nil
	}
	// Every failure goes to the go command, so that all errors are in its words.
	err := t.goBuild(ctx, p)
	if direct && err == nil {
		r.discard() // it was at fault, as when Go's build cache has been cleaned
	}
	return err
}

func (t Toolchain) buildCommand() []string {
	return []string{"build", "-ldflags=" + strings.Join(t.stripFlags(), " "), "-gcflags=-dwarf=false"}
}

// stripFlags tell the linker what to leave out. WebAssembly keeps the names
// of its functions, by which package wasm finds those that it changes.
func (t Toolchain) stripFlags() []string {
	if slices.Contains(t.Env, "GOARCH=wasm") {
		return []string{"-w"}
	}
	return []string{"-s", "-w"}
}

func (t Toolchain) goBuild(ctx context.Context, p Program) error {
	args := t.buildCommand()
	if p.Test {
		args = []string{"test", "-c", "-vet=off", "-ldflags=-s -w"}
	}
	if p.Aside {
		overlay, remove, err := t.overlay(p.Output, p.Source)
		defer remove()
		if err != nil {
			return err
		}
		args = append(args, "-overlay", overlay)
	}
	_, err := t.Go(ctx, slices.Concat(args, p.Flags, []string{"-o", p.Output, "."})...)
	return err
}

// overlay writes a file for the go command's -overlay flag, with which source
// stands in for main.go. The names of its files start with prefix.
func (t Toolchain) overlay(prefix, source string) (path string, remove func(), err error) {
	file, path := prefix+".go", prefix+".json"
	remove = func() {
		os.Remove(file)
		os.Remove(path)
	}
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{t.mainFile(): file}})
	return path, remove, errors.Join(err, os.WriteFile(file, []byte(source), 0o600), os.WriteFile(path, replace, 0o600))
}

func (t Toolchain) mainFile() string { return filepath.Join(t.Dir, "main.go") }

// WriteSource makes source the folder's main.go, or its main_test.go.
func (t Toolchain) WriteSource(source string, test bool) error {
	name, other := "main.go", "main_test.go"
	if test {
		name, other = other, name
	}
	if err := os.Remove(filepath.Join(t.Dir, other)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(filepath.Join(t.Dir, name), []byte(source), 0o600)
}

// BuildPackage returns the executable of a main package, of the module or of
// Go itself. The same source and Go give the same bytes.
func (t Toolchain) BuildPackage(ctx context.Context, pkg string) ([]byte, error) {
	temp, err := os.MkdirTemp("", "knightbook-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	out := filepath.Join(temp, "program")
	if _, err := t.Go(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", out, pkg); err != nil {
		return nil, fmt.Errorf("go build in %s: %w", t.Dir, err)
	}
	return os.ReadFile(out)
}
