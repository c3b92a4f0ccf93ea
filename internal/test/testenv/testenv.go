// Package testenv finds the outside tools that some tests need, and drives
// Chromium for them. A test that asks for a missing tool is skipped, with the
// command that installs it. Tests that ask for Chromium, Jupyter or GoNB are
// slow, so -short skips them too.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/knightbook/internal/assets"
)

// Chromium returns the path of the browser: $KNIGHTBOOK_CHROMIUM, or the first
// of its usual names on PATH.
func Chromium(t testing.TB) string {
	t.Helper()
	return slowTool(t, "install it with `apt-get install chromium`, or set KNIGHTBOOK_CHROMIUM",
		os.Getenv("KNIGHTBOOK_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
}

// Jupyter returns the path of the jupyter command, from an installation that
// has JupyterLab.
func Jupyter(t testing.TB) string {
	t.Helper()
	const hint = "install it with `micromamba install -c conda-forge jupyterlab nbclient nbconvert`"
	slowTool(t, hint, "jupyter-lab")
	return slowTool(t, hint, "jupyter")
}

// GoNB returns the path of the GoNB kernel, and makes sure of the goimports
// that it needs.
func GoNB(t testing.TB) string {
	t.Helper()
	const hint = "see https://github.com/janpfeifer/gonb#installation"
	path := slowTool(t, hint, "gonb")
	slowTool(t, hint, "goimports")
	return path
}

// Pandoc returns the path of pandoc.
func Pandoc(t testing.TB) string {
	t.Helper()
	return slowTool(t, "install it with `apt-get install pandoc`", "pandoc")
}

func slowTool(t testing.TB, hint string, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("slow: skipped with -short")
	}
	first := ""
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
		if first == "" {
			first = name
		}
	}
	t.Skipf("%s is not on PATH: %s", first, hint)
	return ""
}

// NodeModule returns the content of a file under the module's node_modules,
// such as "requirejs/require.js".
func NodeModule(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(Root(t), "node_modules", filepath.FromSlash(path)))
	if err != nil {
		t.Skipf("node_modules/%s is missing: install it with `npm ci`", path)
	}
	return data
}

// Assets makes sure that the pinned browser libraries are in the cache, so that
// package pin can read them. It never asks the public CDN.
func Assets(t testing.TB) {
	t.Helper()
	sources := assets.DefaultSources()
	sources.CDN = ""
	err := sources.Ensure(t.Context())
	switch {
	case err != nil && sources == assets.Sources{}:
		t.Skip("the browser libraries are not cached: install npm, or set KNIGHTBOOK_ASSETS")
	case err != nil:
		t.Fatal(err)
	}
}
