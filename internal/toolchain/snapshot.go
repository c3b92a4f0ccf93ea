package toolchain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A Snapshot records the source of some packages, in order to tell later
// whether a file has been edited, added or removed.
type Snapshot struct {
	Packages map[string][]string // by folder, the patterns of the files that each embeds
	Others   []string            // further files
	Digest   string
}

// Snapshot records the given packages, all that they import outside Go itself,
// and the files that choose the modules' versions.
func (t Toolchain) Snapshot(ctx context.Context, paths []string) (Snapshot, error) {
	settings, err := t.Settings(ctx, "GOMOD", "GOWORK")
	if err != nil {
		return Snapshot{}, err
	}
	packages, err := t.List(ctx, paths...)
	return takeSnapshot(packages, moduleFiles(settings)), err
}

func takeSnapshot(packages []Package, others []string) Snapshot {
	s := Snapshot{Packages: map[string][]string{}, Others: others}
	for _, p := range packages {
		if !p.Standard && p.Dir != "" {
			s.Packages[p.Dir] = p.EmbedPatterns
		}
	}
	s.Digest = s.digest()
	return s
}

// Changed reports whether the files differ from those that were recorded.
func (s Snapshot) Changed() bool { return s.Digest != "" && s.Digest != s.digest() }

func (s Snapshot) digest() string {
	h := sha256.New()
	buffer := make([]byte, 32<<10)
	for _, path := range s.paths() {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		// The time shows an edit that was undone, and the content one that kept the time.
		fmt.Fprintf(h, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
		if file, err := os.Open(path); err == nil {
			_, _ = io.CopyBuffer(h, io.LimitReader(file, info.Size()), buffer) // a short read gives another digest
			file.Close()
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// isOlderThan reports whether all the files and folders were surely last written before t.
func (s Snapshot) isOlderThan(t time.Time) bool {
	const coarsestClock = 2 * time.Second // of a file system
	return !slices.ContainsFunc(s.paths(), func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.ModTime().After(t.Add(-coarsestClock))
	})
}

// sourceFile matches the names of the files that the go command may take into a build.
var sourceFile = regexp.MustCompile(`^[^._].*\.(go|[sS]|sx|c|cc|cpp|cxx|h|hh|hpp|hxx|m|f|F|for|f90|swig|swigcxx|syso)$|^go\.(mod|work)$`)

// paths returns, sorted, the files that the snapshot covers now, and their folders.
func (s Snapshot) paths() []string {
	paths := slices.Clone(s.Others)
	for dir, patterns := range s.Packages {
		paths = append(paths, dir)
		entries, _ := os.ReadDir(dir) // a folder that is gone has no files
		for _, entry := range entries {
			if name := entry.Name(); !strings.HasSuffix(name, "_test.go") && sourceFile.MatchString(name) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
		folder := os.DirFS(dir)
		for _, pattern := range patterns {
			matches, _ := fs.Glob(folder, strings.TrimPrefix(pattern, "all:")) // the build reports a bad pattern
			for _, match := range matches {
				_ = fs.WalkDir(folder, match, func(name string, _ fs.DirEntry, _ error) error {
					paths = append(paths, filepath.Join(dir, name))
					return nil
				})
			}
		}
	}
	slices.Sort(paths)
	return paths
}
