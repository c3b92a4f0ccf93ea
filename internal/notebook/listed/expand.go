package listed

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/knightbook/internal/disk"
)

// Expand returns the files that a pattern names from dir. A folder stands for the files in
// and below it. As in a shell, a hidden name must be spelled out, unless all are wanted.
func Expand(dir, pattern string, all bool) (files []string, err error) {
	if path.IsAbs(pattern) || filepath.IsAbs(pattern) || pattern == "" {
		return nil, fmt.Errorf("%q: want a name that is relative to the notebook", pattern)
	}
	rest := path.Clean(pattern)
	for ; rest == ".." || strings.HasPrefix(rest, "../"); rest = path.Clean("." + rest[2:]) {
		dir = filepath.Dir(dir)
	}
	folder := os.DirFS(dir)
	names := []string{rest}
	if _, err := fs.Stat(folder, rest); err != nil { // a file may have [ in its name
		names, _ = fs.Glob(folder, rest) // the pattern has been checked
	}
	for _, name := range names {
		err := fs.WalkDir(folder, name, func(name string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			file := filepath.Join(dir, filepath.FromSlash(name))
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && (all || hiddenParts(name) <= hiddenParts(rest)) {
				files = append(files, file)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, errors.New("there is no file " + disk.Short(filepath.Join(dir, filepath.FromSlash(rest))))
	}
	return files, nil
}

// backup matches the names of editors' backups and lock files.
var backup = regexp.MustCompile(`~$|\.(?i:bak|orig)$|^~\$|^#.*#$`)

// hiddenParts counts the parts of a path that start with a dot, and a last one that is a backup.
func hiddenParts(name string) int {
	n := strings.Count("/"+strings.TrimSuffix(name, "."), "/.")
	if backup.MatchString(path.Base(name)) {
		n++
	}
	return n
}
