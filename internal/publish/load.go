package publish

import (
	"io/fs"
	"slices"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/site"
)

// DefaultPaths returns what is meant when no path is given: the folder
// "notebooks" if there is one, and else the built-in lessons.
func DefaultPaths(embedded fs.FS) (paths []string, builtIn bool, err error) {
	if disk.IsDir("notebooks") {
		return []string{"notebooks"}, false, nil
	}
	paths, err = course.Lessons(embedded)
	if err == nil && len(paths) == 0 {
		err = refuse("there is no folder named notebooks here; name a notebook or a folder of them")
	}
	return paths, true, err
}

// load reads the notebooks that the paths name, each once.
func load(paths []string) ([]*notebook.Notebook, error) {
	files, err := findAll(paths)
	if err != nil {
		return nil, err
	}
	return readAll(files)
}

func readAll(files []string) ([]*notebook.Notebook, error) {
	notebooks := make([]*notebook.Notebook, len(files))
	for i, file := range files {
		var err error
		if notebooks[i], err = notebook.Read(file); err != nil {
			return nil, InputError{err}
		}
	}
	return notebooks, nil
}

// warnAbout passes on what reading the notebooks has noticed.
func (o Options) warnAbout(notebooks []*notebook.Notebook) {
	for _, nb := range notebooks {
		o.warnOf(nb.Warnings)
		if nb.Diverged {
			o.Log.Warn(nb.Path + ": " + notebook.OutputsPath(nb.Path) + " has edits of its own, which are not used; 'knightbook convert' brings the two in step")
		}
	}
}

// findAll returns the files of the notebooks that the paths name, each once.
func findAll(paths []string) ([]string, error) {
	var files []string
	seen := make(map[string]bool)
	for _, path := range paths {
		found, err := find(path)
		if err != nil {
			return nil, InputError{err}
		}
		for _, file := range found {
			if id := disk.Canonical(file); !seen[id] {
				files, seen[id] = append(files, file), true
			}
		}
	}
	return notebook.WithoutOutputFiles(files), nil
}

// find passes over the copies that an earlier build put into a folder, unless
// they are all that there is, as when a site is published again.
func find(path string) ([]string, error) {
	found, err := notebook.Find(path)
	if originals := slices.DeleteFunc(slices.Clone(found), site.Wrote()); len(originals) > 0 {
		return originals, nil
	}
	return found, err
}
