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
	"strings"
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
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	defer lock(dir)()
	if err := tidy(dir); err != nil {
		return nil, err
	}
	f := folder{dir: dir, last: readManifest(dir), sources: make(map[fileKey][]fs.FileInfo)}
	for _, path := range sources {
		if info, err := os.Stat(path); err == nil {
			f.sources[keyOf(info)] = append(f.sources[keyOf(info)], info)
		}
	}

	own := Files{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !isPlainName(name) {
			return nil, fmt.Errorf("%q cannot be the name of a file in a site", name)
		}
		write, err := f.mayWrite(name, files[name])
		if err != nil {
			return nil, err
		}
		if write {
			own[name] = files[name]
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

	listing, err := manifestOf(own)
	if err != nil {
		return nil, err
	}
	own[manifestName] = listing
	return edited, commit(dir, own, stale, os.Rename)
}

// A folder is where a site is about to go.
type folder struct {
	dir     string
	last    manifest
	sources map[fileKey][]fs.FileInfo
}

// A fileKey narrows the search for a file under another name.
type fileKey struct{ size, modified int64 }

func keyOf(info fs.FileInfo) fileKey { return fileKey{info.Size(), info.ModTime().UnixNano()} }

func (f folder) isSource(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(f.sources[keyOf(info)], func(s fs.FileInfo) bool { return os.SameFile(s, info) })
}

// generator is in each of our pages, and identifies one whose manifest was lost.
var generator = []byte(`<meta name="generator" content="Knightbook`)

// hasOurPage reports whether the file is one of our pages, or lies beside its page.
func (f folder) hasOurPage(name string) bool {
	page, err := os.ReadFile(filepath.Join(f.dir, strings.TrimSuffix(name, filepath.Ext(name))+".html"))
	return err == nil && bytes.Contains(page, generator)
}

// mayWrite reports whether the site may take the name. It returns false with no
// error if a file of the user's is there and has the very content: that file
// serves, but stays the user's, or a later build would remove it.
func (f folder) mayWrite(name string, data []byte) (bool, error) {
	path := filepath.Join(f.dir, name)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return true, nil
	case err != nil:
		return false, err
	case f.isSource(path):
		return false, &ConflictError{path, "is a source of this site, and would be overwritten"}
	case !info.Mode().IsRegular():
		return false, &ConflictError{path, "is a folder or a link"}
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return false, err
	}
	recorded, listed := f.last.Files[name]
	switch sum := checksum(old); {
	case sum == recorded, filepath.Ext(name) == ".html" && f.hasOurPage(name):
		return true, nil
	case sum == checksum(data):
		return listed || f.last.Files == nil && f.hasOurPage(name), nil // ours, if the manifest was lost
	case listed:
		return false, &ConflictError{path, "has been edited since the last build, and would be overwritten"}
	}
	return false, &ConflictError{path, "was not written by knightbook, and would be overwritten"}
}
