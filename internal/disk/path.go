package disk

import (
	"os"
	"path/filepath"
)

// Exists reports whether path leads to a file or a folder. It follows symbolic links.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Taken reports whether the name is in use, if only by a link that leads nowhere.
func Taken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsDir reports whether path leads to a folder. It follows symbolic links.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// SameFile reports whether a and b name one file, which need not exist yet.
func SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA != nil && errB != nil && filepath.Base(a) == filepath.Base(b) {
		first, errA = os.Stat(filepath.Dir(a))
		second, errB = os.Stat(filepath.Dir(b))
	}
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Abs returns the absolute form of path. Without a working folder, where no
// relative path can be opened anyway, it returns path as it is.
func Abs(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// Canonical returns the same string for every way of naming a file: its absolute
// path with no symbolic links. For a file that does not exist it is [Abs].
func Canonical(path string) string {
	path = Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Within reports whether path is dir or lies below it. It compares the absolute
// names, and follows no links.
func Within(path, dir string) bool {
	rel, err := filepath.Rel(Abs(dir), Abs(path))
	return err == nil && filepath.IsLocal(rel)
}

// Around returns dir, or else the nearest folder above it, that holds a path. Both are absolute.
func Around(dir, path string) string {
	for !Within(path, dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// FindUp returns the path of the file with this name in dir or in the nearest
// folder above it, as the go command finds go.mod. It returns "" if there is none.
func FindUp(dir, name string) string {
	for dir = Abs(dir); ; dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, name); Exists(path) {
			return path
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Short returns the name of a file for a message: from the current folder, if it lies there.
func Short(path string) string {
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	if name, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(name) {
		return name
	}
	return path
}
