package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"example.com/knightbook/internal/cell/assist"
)

// Sources is the [assist.Source] of the packages that a toolchain builds with.
type Sources struct{ Toolchain }

// Standard implements [assist.Source].
func (s Sources) Standard(ctx context.Context) ([]assist.Package, error) { return s.Match(ctx, "std") }

// Library implements [assist.Source].
func (s Sources) Library(ctx context.Context) ([]assist.Package, error) {
	library := []string{"example.com/knightbook/knightlib/...", "example.com/knightbook/notebooks/..."}
	// The library's own source is enough, so a key press need not wait for its modules to download.
	offline := Sources{s.With("GOPROXY=off", "GONOPROXY=none")}
	if packages, err := offline.Match(ctx, library...); err == nil {
		return packages, nil
	}
	return s.Match(ctx, library...)
}

// Find implements [assist.Source].
func (s Sources) Find(ctx context.Context, path string) ([]assist.Package, error) {
	return s.Match(ctx, path)
}

// ReadFile implements [assist.Source].
func (Sources) ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

// Match is [Toolchain.List] in the terms of package assist.
func (s Sources) Match(ctx context.Context, patterns ...string) (packages []assist.Package, err error) {
	listed, err := s.List(ctx, patterns...)
	for _, p := range listed {
		files := slices.Concat(p.GoFiles, p.CgoFiles)
		for i, name := range files {
			files[i] = filepath.Join(p.Dir, name)
		}
		packages = append(packages, assist.Package{
			Path: p.ImportPath, Name: p.Name, Standard: p.Standard, DepOnly: p.DepOnly, Files: files, ImportMap: p.ImportMap,
		})
	}
	return packages, err
}
