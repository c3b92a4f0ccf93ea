package run

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ChecksDir returns the folder of the library's package exercise.
func (s *Session) ChecksDir() string { return filepath.Join(s.opts.Root, "notebooks", "exercise") }

// ReplaceCheck returns a file for the go command's -overlay flag. With it, package exercise
// gets one more file, which declares the function check through which every check goes, and
// its own is named checkInCell. That serves a course folder's copy of the package, of any
// release. If there is no such function, found is false and the overlay changes nothing.
func (s *Session) ReplaceCheck(name string, source []byte) (overlay string, found bool, err error) {
	dir, files := s.ChecksDir(), map[string][]byte{}
	entries, _ := os.ReadDir(dir) // no entries, no check
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), ".go") || strings.HasSuffix(e.Name(), "_test.go") {
			continue
		}
		own, err := os.ReadFile(filepath.Join(dir, e.Name()))
		if err != nil {
			return "", false, err
		}
		if before, after, ok := bytes.Cut(own, []byte("\nfunc check(")); ok {
			files[e.Name()], files[name] = slices.Concat(before, []byte("\nfunc checkInCell("), after), source
		}
	}
	replace := map[string]string{}
	for name, content := range files {
		path := filepath.Join(s.BuildDir(), name+".overlay")
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return "", false, err
		}
		replace[filepath.Join(dir, name)] = path
	}
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", false, err
	}
	overlay = filepath.Join(s.BuildDir(), "overlay.json")
	return overlay, len(files) > 0, os.WriteFile(overlay, data, 0o600)
}
