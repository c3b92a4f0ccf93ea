// Package site puts built pages into a folder without harm to what is there.
//
// A manifest in the folder records what the last build wrote. Only those files
// are ever replaced or removed, and either all changes are made or none.
package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// Files holds the content of a site by file name. A site has no subfolders.
type Files map[string][]byte

// A ConflictError reports a file that is in the way of the site.
type ConflictError struct {
	Path   string
	Reason string
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%s %s; move it, or choose another folder with -o", e.Path, e.Reason)
}

// CheckDir reports whether a site could go into dir, so that a build can fail
// before its work instead of after it.
func CheckDir(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case err == nil && !info.IsDir():
		return &ConflictError{dir, "is a file, not a folder"}
	case errors.Is(err, syscall.ENOTDIR):
		return CheckDir(filepath.Dir(dir))
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return err
}

// Write makes dir hold the files, and removes those of the last build that are
// not among them. It never touches one of the sources, which are the paths that
// the site was built from. It returns the paths of files of the last build that
// it left in place because they have been edited since.
func Write(dir string, files Files, sources []string) (edited []string, err error) {
	if err := CheckDir(dir); err != nil {
		return nil, err
	}
	f := folder{dir: dir, last: readManifest(dir)}
	for _, path := range sources {
		if info, err := os.Stat(path); err == nil {
			f.sources = append(f.sources, info)
		}
	}

	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !isPlainName(name) {
			return nil, fmt.Errorf("%q cannot be the name of a file in a site", name)
		}
		if err := f.mayReplace(name, files[name]); err != nil {
			return nil, err
		}
	}
	var stale []string
	for _, name := range slices.Sorted(maps.Keys(f.last.Files)) {
		path := filepath.Join(dir, name)
		if _, wanted := files[name]; wanted || f.isSource(path) {
			continue
		}
		if data, err := os.ReadFile(path); err == nil && checksum(data) == f.last.Files[name] {
			stale = append(stale, name)
		} else if !errors.Is(err, fs.ErrNotExist) {
			edited = append(edited, path)
		}
	}

	all := Files{}
	maps.Copy(all, files)
	if all[manifestName], err = manifestOf(files); err != nil {
		return nil, err
	}
	return edited, commit(dir, all, stale, os.Rename)
}

// A folder is where a site is about to go.
type folder struct {
	dir     string
	last    manifest
	sources []fs.FileInfo
}

func (f folder) isSource(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(f.sources, func(s fs.FileInfo) bool { return os.SameFile(s, info) })
}

// generator is in each of our pages, and identifies one whose manifest was lost.
var generator = []byte(`<meta name="generator" content="Knightbook`)

func (f folder) mayReplace(name string, data []byte) error {
	path := filepath.Join(f.dir, name)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case f.isSource(path):
		return &ConflictError{path, "is a source of this site, and would be overwritten"}
	case !info.Mode().IsRegular():
		return &ConflictError{path, "is a folder or a link"}
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	recorded, listed := f.last.Files[name]
	switch sum := checksum(old); {
	case sum == recorded, sum == checksum(data):
		return nil
	case filepath.Ext(name) == ".html" && bytes.Contains(old, generator):
		return nil
	case listed:
		return &ConflictError{path, "has been edited since the last build, and would be overwritten"}
	}
	return &ConflictError{path, "was not written by knightbook, and would be overwritten"}
}
