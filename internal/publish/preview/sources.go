package preview

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/settings"
)

// sources knows where the files lie that a site is built from.
type sources struct {
	paths []string // the notebooks and folders that the user named

	// These hold canonical paths, and are set by locate.
	known   map[string]bool // the notebooks
	folders map[string]bool // that hold a notebook, or a link to one
	modules map[string]bool // the folders of the Go modules that cells may import
	goWork  map[string]bool // the files of their workspaces
}

// locate finds the notebooks and their modules. It reads notebooks, so it is too
// slow to call for every listing.
func (s *sources) locate() {
	s.known, s.folders, s.modules, s.goWork = map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, path := range s.paths {
		files, _ := notebook.Find(path) // the build reports what cannot be read
		if disk.IsDir(path) {
			s.folders[disk.Canonical(path)] = true
		} else {
			files = []string{path} // even while it is missing
		}
		for _, file := range files {
			target := disk.Canonical(file)
			s.known[target] = true
			s.folders[disk.Canonical(filepath.Dir(file))], s.folders[filepath.Dir(target)] = true, true
		}
	}
	for dir := range s.folders {
		modules, work := goFolders(dir)
		for _, module := range modules {
			s.modules[module] = true
		}
		if work != "" {
			s.goWork[work] = true
		}
	}
}

// listNotebooks lists the notebooks that locate has found.
func (s *sources) listNotebooks() listing {
	files := listing{}
	for path := range s.known {
		files.add(path, notebooks)
	}
	return files
}

// listFolders lists the other files below the named folders and beside the notebooks.
// New notebooks first show here.
func (s *sources) listFolders() listing {
	files := listing{}
	for _, path := range s.paths {
		if disk.IsDir(path) {
			files.addFolder(disk.Canonical(path), picture, true)
		} else {
			files.add(disk.Canonical(path), notebooks) // it may be a link that now leads elsewhere
		}
	}
	for dir := range s.folders {
		files.addFolder(dir, picture, false)
	}
	maps.DeleteFunc(files, func(path string, _ stamp) bool { return s.known[path] })
	return files
}

// listModules lists the Go source that cells may import.
func (s *sources) listModules() listing {
	files := listing{}
	for dir := range s.modules {
		files.addFolder(dir, dependency, true)
	}
	for path := range s.goWork {
		files.add(path, dependency)
	}
	return files
}

// A listing holds the state of some files at one moment, by path.
type listing map[string]stamp

type stamp struct {
	size, modified int64
	means          change
}

func (l listing) add(path string, means change) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		l[path] = stamp{info.Size(), info.ModTime().UnixNano(), means}
	}
}

// addFolder adds those files in dir whose saving means the least change or a greater one.
func (l listing) addFolder(dir string, least change, subfolders bool) {
	entries, _ := os.ReadDir(dir) // the build reports what cannot be read
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		switch means := meaning(e.Name()); {
		case e.IsDir():
			if subfolders && notebook.Searched(e.Name()) {
				l.addFolder(path, least, true)
			}
		case means >= least:
			l.add(path, means)
		case least <= notebooks && e.Type()&fs.ModeSymlink != 0 && disk.IsDir(path):
			// A new link to a folder is a change, after which locate finds the notebooks behind it.
			l[disk.Canonical(path)] = stamp{means: notebooks}
		}
	}
}

// meaning returns what it means when a file of this name is saved.
func meaning(name string) change {
	switch {
	case strings.HasPrefix(name, "."):
		return nothing
	case name == settings.FileName || notebook.IsMarkdown(name):
		return notebooks
	case name == "go.mod" || name == "go.work":
		return dependency
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case notebook.Ext:
		return notebooks
	case ".go", ".s", ".c", ".h":
		return dependency
	case ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif":
		return picture
	}
	return nothing
}
