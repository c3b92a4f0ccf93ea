package testenv

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Root returns the folder of the module. A test that asks for it is likely to
// hand it to another program, whose reading go test cannot see. So Root tells go
// test that a cached result holds only while no file of the module changes.
func Root(t testing.TB) string {
	t.Helper()
	root := findRoot(t)
	listed.Do(func() {
		// The result cache records the size and time of every entry in a folder that is opened.
		Must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.IsDir() && path != "." && notSource(path) {
				return fs.SkipDir
			}
			return err
		}))
	})
	return root
}

var listed sync.Once

// notSource reports whether a path from the module's folder is hidden, installed or built.
func notSource(path string) bool {
	return strings.HasPrefix(filepath.Base(path), ".") || path == "node_modules" || path == "site" || path == "knightbook"
}

func findRoot(t testing.TB) string {
	t.Helper()
	_, file, _, _ := runtime.Caller(0)
	dir := filepath.Dir(file)
	if !filepath.IsAbs(dir) { // built with -trimpath
		dir, _ = os.Getwd()
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the test does not run inside the module")
	return ""
}
