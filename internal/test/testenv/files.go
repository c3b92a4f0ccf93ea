package testenv

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"example.com/knightbook/internal/notebook"
)

// ReadFile returns the text of a file.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

// WriteFile writes a file, and makes its folder if that is missing.
func WriteFile(t testing.TB, path, text string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(text), 0o644))
}

// ReadNotebook returns the notebook in a file.
func ReadNotebook(t testing.TB, path string) *notebook.Notebook {
	t.Helper()
	nb, err := notebook.Read(path)
	Must(t, err)
	return nb
}

// ReadTree returns the files under dir by their paths from there. Skip may be nil.
func ReadTree(t testing.TB, dir string, skip func(path string) bool) map[string][]byte {
	t.Helper()
	files := make(map[string][]byte)
	Must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		skipped := skip != nil && path != "." && skip(path)
		switch {
		case skipped && d.IsDir():
			return fs.SkipDir
		case err == nil && !skipped && d.Type().IsRegular():
			files[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

// WriteTree writes files under dir, by their paths from there.
func WriteTree(t testing.TB, dir string, files map[string][]byte) {
	t.Helper()
	for name, data := range files {
		WriteFile(t, filepath.Join(dir, name), string(data))
	}
}

// Size returns the number of bytes in the files that match a pattern.
func Size(t testing.TB, pattern string) (total int64) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	Must(t, err)
	for _, path := range paths {
		info, err := os.Stat(path)
		Must(t, err)
		total += info.Size()
	}
	return total
}
