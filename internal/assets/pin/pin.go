// Package pin names the browser libraries that Knightbook uses, by version and
// by the SHA-256 of each file, and reads them from the user's cache.
//
// Notebook cells link this package, so it imports no network code; package
// assets fills the cache.
package pin

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
)

// CDN is the public server that holds every library's files, each under its
// [Library.ID].
const CDN = "https://cdn.jsdelivr.net/npm"

// A Library is one version of an npm package.
type Library struct {
	Name, Version string
	Files         []File // those that we use; the first is the script
}

// A File is one file of a library.
type File struct {
	Path   string // within the package, with slashes
	SHA256 string // in hexadecimal
}

// CacheDir returns the folder for all that Knightbook caches:
// $KNIGHTBOOK_CACHE, or else "knightbook" in the user's cache folder. The path
// is absolute, and the folder may not exist yet.
func CacheDir() (string, error) {
	if dir := os.Getenv("KNIGHTBOOK_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder (set KNIGHTBOOK_CACHE to one): %w", err)
	}
	return filepath.Join(dir, "knightbook"), nil
}

// ID returns the name and version as npm spells them, such as "echarts@6.1.0".
func (l Library) ID() string { return l.Name + "@" + l.Version }

// Dir returns the library's folder in the cache.
func (l Library) Dir() (string, error) {
	dir, err := CacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "assets", l.ID()), nil
}

// URL returns the address of the library's script on the CDN.
func (l Library) URL() string { return CDN + "/" + l.ID() + "/" + l.Files[0].Path }

// Integrity returns the integrity attribute for a script element that loads
// [Library.URL].
func (l Library) Integrity() string {
	sum, _ := hex.DecodeString(l.Files[0].SHA256)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum)
}

// Cached returns the library's script from the cache.
func (l Library) Cached() ([]byte, error) { return l.Read(l.Files[0].Path) }

// Read returns one of the library's files from the cache. It is an error if the
// file is not there, or is not the one that was pinned.
func (l Library) Read(path string) ([]byte, error) {
	dir, err := l.Dir()
	if err != nil {
		return nil, err
	}
	for _, f := range l.Files {
		if f.Path != path {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(path)))
		if err != nil {
			return nil, fmt.Errorf("%s is not in the cache: %w", l.ID(), err)
		}
		if err := f.Verify(data); err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		return data, nil
	}
	return nil, fmt.Errorf("%s has no pinned file %s", l.ID(), path)
}

// Verify returns an error unless data is the pinned content of the file.
func (f File) Verify(data []byte) error {
	sum := sha256.Sum256(data)
	if got := hex.EncodeToString(sum[:]); got != f.SHA256 {
		return fmt.Errorf("%s is not the pinned file: its SHA-256 is %s, not %s", f.Path, got, f.SHA256)
	}
	return nil
}
