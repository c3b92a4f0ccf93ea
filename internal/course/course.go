package course

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// extras holds what a course folder has and the module has not.
//
//go:embed extras
var extras embed.FS

// ErrOccupied is the cause of a refusal to write a course folder over other files.
var ErrOccupied = errors.New("nothing was written, as no file is ever overwritten; choose another folder")

// WriteCourse writes a course folder with [Write]: the lessons, a starter
// notebook, and the library as a module of its own.
func WriteCourse(embedded fs.FS, dir string) error {
	files, err := Files(embedded)
	if err != nil {
		return err
	}
	return Write(dir, files)
}

// Files returns those of a course folder with the built-in lessons, by their
// paths in it, with slashes.
func Files(embedded fs.FS) (map[string][]byte, error) {
	files, err := read(embedded)
	if err != nil {
		return nil, err
	}
	more, err := read(extras)
	byName := map[string][]byte{}
	for _, f := range append(files, more...) {
		// Cellwasm always comes from the binary's own source.
		if !strings.HasPrefix(f.name, "internal/cell/") && !strings.HasPrefix(f.name, "internal/live/cellwasm/") {
			byName[strings.TrimPrefix(f.name, "extras/")] = f.data
		}
	}
	return byName, err
}

// Write writes files under dir. Those that it already holds with the same
// content are passed over. If any has other content, or writing fails, dir is
// left as it was.
func Write(dir string, byName map[string][]byte) error {
	var files []file
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		files = append(files, file{name, byName[name]})
	}
	return writeNew(dir, files)
}

func writeNew(dir string, files []file) error {
	var missing []file
	var inTheWay []string
	for _, f := range files {
		dst := f.path(dir)
		if blocker := nonFolder(filepath.Dir(dst)); blocker != "" {
			inTheWay = append(inTheWay, blocker)
		} else if _, err := os.Lstat(dst); err != nil {
			missing = append(missing, f)
		} else if old, err := os.ReadFile(dst); err != nil || !bytes.Equal(old, f.data) {
			inTheWay = append(inTheWay, dst)
		}
	}
	switch inTheWay = slices.Compact(inTheWay); len(inTheWay) {
	case 0:
		return create(dir, missing)
	case 1:
		return fmt.Errorf("%s is in the way: %w", inTheWay[0], ErrOccupied)
	}
	return fmt.Errorf("%s and %d more are in the way: %w", inTheWay[0], len(inTheWay)-1, ErrOccupied)
}

// nonFolder returns the file that keeps dir from being a folder, or "".
func nonFolder(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
		if _, err := os.Lstat(dir); err == nil {
			return dir
		}
	}
	return ""
}

// partial is the pattern of the name under which a file is written, before it
// gets its own. So a run that is killed leaves no half of a file in the next one's way.
const partial = ".knightbook-new-*.tmp"

// create writes new files under root: all of them, or none.
func create(root string, files []file) (err error) {
	left, _ := fs.Glob(os.DirFS(root), partial)
	for _, name := range left {
		os.Remove(filepath.Join(root, name))
	}
	var made []string
	defer func() {
		if err != nil {
			for _, name := range slices.Backward(made) {
				os.Remove(name)
			}
		}
	}()
	var mkdir func(dir string) error
	mkdir = func(dir string) error {
		if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
			return err
		}
		if err := mkdir(filepath.Dir(dir)); err != nil {
			return err
		}
		if err := os.Mkdir(dir, 0o777); err != nil {
			return err
		}
		made = append(made, dir)
		return nil
	}
	for _, f := range files {
		dst := f.path(root)
		if err := mkdir(filepath.Dir(dst)); err != nil {
			return err
		}
		if err := writeWhole(root, dst, f.data); err != nil {
			return err
		}
		made = append(made, dst)
	}
	return nil
}

func writeWhole(root, dst string, data []byte) error {
	tmp := filepath.Join(root, strings.Replace(partial, "*", strconv.Itoa(os.Getpid()), 1))
	defer os.Remove(tmp)
	if err := os.WriteFile(tmp, data, 0o666); err != nil {
		return fmt.Errorf("cannot write %s: %w", dst, errors.Unwrap(err))
	}
	return os.Rename(tmp, dst)
}
