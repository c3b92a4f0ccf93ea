package toolchain

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// ReadModule parses the go.mod in a folder.
func ReadModule(dir string) (*modfile.File, error) {
	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse(name, data, nil)
	if err == nil && file.Module == nil {
		return nil, fmt.Errorf("%s has no module line", name)
	}
	return file, err
}

// ReadWork parses a go.work file.
func ReadWork(name string) (*modfile.WorkFile, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return modfile.ParseWork(name, data, nil)
}

// UsedDirs returns the folders of the modules that a go.work in base uses.
func UsedDirs(work *modfile.WorkFile, base string) (dirs []string) {
	for _, use := range work.Use {
		dirs = append(dirs, Resolve(base, use.Path))
	}
	return dirs
}

// Resolve returns the folder that a path means in a go.mod or go.work in base.
func Resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// moduleFiles returns the files that choose the modules' versions, whether or
// not they exist: go.work, and the go.mod and go.sum of each module that it uses
// or that is replaced by a folder. The build reports those that do not parse.
func moduleFiles(settings Settings) (paths []string) {
	addReplacements := func(dir string, replacements []*modfile.Replace) {
		for _, r := range replacements {
			if r.New.Version == "" {
				paths = append(paths, filepath.Join(Resolve(dir, r.New.Path), "go.mod"))
			}
		}
	}
	modules := []string{filepath.Dir(settings["GOMOD"])}
	if path := settings["GOWORK"]; filepath.IsAbs(path) {
		paths = append(paths, path, path+".sum")
		if work, err := ReadWork(path); err == nil {
			modules = UsedDirs(work, filepath.Dir(path))
			addReplacements(filepath.Dir(path), work.Replace)
		}
	}
	for _, dir := range modules {
		paths = append(paths, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"))
		if module, err := ReadModule(dir); err == nil {
			addReplacements(dir, module.Replace)
		}
	}
	return paths
}
