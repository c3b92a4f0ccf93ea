package workspace

import (
	"context"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	modpath "golang.org/x/mod/module"

	"example.com/knightbook/internal/cell/declarations"
)

// FindInCache looks for a package among all the modules that were ever
// downloaded to this machine, as goimports does. It can take seconds the first
// time. It returns the shortest path that fits, or "".
func (w *Workspace) FindInCache(ctx context.Context, name string, symbols []string) string {
	if slices.ContainsFunc(symbols, func(s string) bool { return !token.IsExported(s) }) {
		return ""
	}
	if w.index.cached == nil {
		w.index.cached = scanCache(ctx, w.goEnv["GOMODCACHE"])
	}
	best := ""
	for _, p := range w.index.cached[name] {
		if (best == "" || len(p.path) < len(best)) && w.CanFetch(p.path) && p.name() == name && !slices.ContainsFunc(symbols, func(s string) bool { return !p.has(s) }) {
			best = p.path
		}
	}
	return best
}

// scanCache returns nil if it was cancelled.
func scanCache(ctx context.Context, cache string) tier {
	t := tier{}
	err := filepath.WalkDir(cache, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return ctx.Err()
		}
		relative := filepath.ToSlash(strings.TrimPrefix(dir, cache+string(filepath.Separator)))
		escaped, _, isModule := strings.Cut(relative, "@")
		if escaped == "cache" || escaped == "golang.org/toolchain" {
			return fs.SkipDir
		}
		if !isModule {
			return ctx.Err()
		}
		if path, err := modpath.UnescapePath(escaped); err == nil {
			walkPackages(dir, path, false, func(p *pkg) {
				name := declarations.AssumedName(p.path)
				t[name] = append(t[name], p)
			})
		}
		return fs.SkipDir
	})
	if err != nil {
		return nil
	}
	return t
}
