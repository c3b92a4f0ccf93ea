// Package course finds the Knightbook module that cells build against: the
// checkout or course folder that holds a notebook, or else the copy that is
// embedded in the binary. It also writes course folders.
package course

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/cache"
	"example.com/knightbook/internal/disk"
)

const modulePath = "example.com/knightbook"

// sourceCache holds a folder for each version of the embedded source. None is ever
// removed, as a running kernel may be building against it.
var sourceCache = cache.Cache{Name: "source"}

// Root returns the absolute path of the Knightbook module for notebooks in
// dir: the one that holds dir, or else the embedded source, unpacked.
func Root(embedded fs.FS, dir string) (string, error) {
	if root, ok := Enclosing(dir); ok {
		return root, nil
	}
	return Unpack(embedded)
}

// Enclosing returns the absolute path of the checkout or course folder that
// holds dir, if there is one. Other modules on the way up are passed over.
func Enclosing(dir string) (root string, ok bool) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", false
	}
	for {
		mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		if err == nil && modfile.ModulePath(mod) == modulePath {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// Unpack writes the embedded source to a folder of the cache that is named
// after its content, and returns the folder. Files that are already right are
// left alone and others are replaced in one step, so any number of processes
// may unpack at once, and a cache that was partly cleaned away is mended.
func Unpack(embedded fs.FS) (string, error) {
	files, err := read(embedded)
	if err != nil {
		return "", err
	}
	sources, err := sourceCache.Dir()
	if err != nil {
		return "", err
	}
	root := filepath.Join(sources, digest(files))
	for _, f := range files {
		if err := f.restore(root); err != nil {
			return "", fmt.Errorf("cannot unpack the library: %w (KNIGHTBOOK_CACHE names another cache folder)", err)
		}
	}
	if err := setStraysAside(root, files); err != nil {
		return "", fmt.Errorf("the cached library holds a file that is not its own: %w (KNIGHTBOOK_CACHE names another cache folder)", err)
	}
	return root, nil
}

// compiled matches the names of the files that the go command would take into a build.
var compiled = regexp.MustCompile(`^[^._].*\.(go|[sS]|sx|c|cc|cpp|cxx|m|f|F|for|f90|swig|swigcxx|syso)$|^go\.(mod|work)$`)

// setStraysAside renames the files under root that are not the library's and
// could break its build. A cell or an editor may have left them, so they are kept.
func setStraysAside(root string, files []file) error {
	own := map[string]bool{}
	for _, f := range files {
		own[f.path(root)] = true
	}
	return filepath.WalkDir(root, func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !own[name] && compiled.MatchString(d.Name()) {
			err = os.Rename(name, name+".stray")
		}
		if errors.Is(err, fs.ErrNotExist) { // another process was quicker
			return nil
		}
		return err
	})
}

// IsUnpacked reports whether dir lies in source that [Unpack] wrote.
func IsUnpacked(dir string) bool {
	root, ok := Enclosing(dir)
	sources, err := sourceCache.Dir()
	return ok && err == nil && filepath.Dir(root) == sources
}

// Lessons unpacks the embedded source and returns the paths of the built-in
// lessons, in their order. The files are read-only.
func Lessons(embedded fs.FS) ([]string, error) {
	root, err := Unpack(embedded)
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(embedded, "notebooks/*.ipynb")
	for i, name := range names {
		names[i] = filepath.Join(root, filepath.FromSlash(name))
	}
	return names, err
}

// A file is one file of the module.
type file struct {
	name string // from the module's root, with slashes
	data []byte
}

// read returns the embedded files in name order, without tests and their data,
// which need packages that are not embedded.
func read(embedded fs.FS) ([]file, error) {
	var files []file
	err := fs.WalkDir(embedded, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && path.Base(name) == "testdata":
			return fs.SkipDir
		case d.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		data, err := fs.ReadFile(embedded, name)
		files = append(files, file{name, data})
		return err
	})
	return files, err
}

func digest(files []file) string {
	h := sha256.New()
	for _, f := range files {
		fmt.Fprintf(h, "%q %d\n", f.name, len(f.data))
		h.Write(f.data)
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8])
}

func (f file) path(root string) string {
	return filepath.Join(root, filepath.FromSlash(f.name))
}

// restore makes the file under root hold f's data, read-only.
func (f file) restore(root string) error {
	dst := f.path(root)
	if old, err := os.ReadFile(dst); err == nil && bytes.Equal(old, f.data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dst), 0o777); err != nil {
		return err
	}
	return disk.WriteBytes(dst, 0o444, f.data)
}
