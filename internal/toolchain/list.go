package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A Package is what "go list" says of a package.
type Package struct {
	ImportPath, Name, Dir string
	Standard              bool
	DepOnly               bool // it is listed only because another imports it
	Module                *struct{ GoVersion string }

	GoFiles, CgoFiles []string
	EmbedPatterns     []string
	ImportMap         map[string]string // for the imports that stand for another path
	Deps              []string          // all that it imports, directly or not

	// Export is the compiled package, if it was asked for and compiles. The
	// file lies in Go's build cache, and is named after its content.
	Export string

	DefaultGODEBUG string // of a main package

	Error      *struct{ Err string }
	DepsErrors []struct{ Err string }
}

// packageFields spares the go command the work for the fields that Package lacks.
const packageFields = "ImportPath,Name,Dir,Standard,DepOnly,Module,GoFiles,CgoFiles,EmbedPatterns,ImportMap,Deps,DefaultGODEBUG,Error,DepsErrors,Export"

// List returns the packages that match the patterns, each after those that it
// imports. A package that is missing or faulty is listed with its Error.
func (t Toolchain) List(ctx context.Context, patterns ...string) ([]Package, error) {
	return t.list(ctx, []string{"-deps"}, patterns)
}

// Compile is List, which also compiles the packages with the given build flags.
func (t Toolchain) Compile(ctx context.Context, patterns []string, flags ...string) ([]Package, error) {
	return t.list(ctx, append([]string{"-deps", "-export"}, flags...), patterns)
}

// Name returns the name that a package declares, or "" if it is not found.
func (t Toolchain) Name(ctx context.Context, path string) string {
	found, err := t.list(ctx, []string{"-find"}, []string{path})
	if err != nil || len(found) == 0 {
		return ""
	}
	return found[0].Name
}

func (t Toolchain) list(ctx context.Context, flags, patterns []string) (packages []Package, err error) {
	out, err := t.Go(ctx, slices.Concat([]string{"list", "-e", "-json=" + packageFields}, flags, []string{"--"}, patterns)...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var p Package
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// configLine returns the line that tells the compiler and the linker where a package is.
func configLine(path, archive string) string { return "packagefile " + path + "=" + archive + "\n" }
