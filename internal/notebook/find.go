package notebook

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
)

// Ext is the extension of a notebook's file.
const Ext = ".ipynb"

// Find returns the notebooks that path names: the file itself, or those in the
// folder by name, followed by those in its subfolders. A folder with none is an error.
//
// In a folder, a Markdown file counts only if it is known to be a notebook, and
// then stands for the .ipynb of the same name. Links to folders are followed.
func Find(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	s := search{root: disk.Canonical(path), visited: make(map[string]bool)}
	if err := s.folder(path); err != nil {
		return nil, err
	}
	switch {
	case len(s.found) > 0:
		return s.found, nil
	case s.plainMarkdown != "":
		return nil, fmt.Errorf("%s: the folder holds no notebooks; name a Markdown file such as %s itself, or declare a kernel in its front matter", path, s.plainMarkdown)
	}
	return nil, fmt.Errorf("%s: the folder holds no notebooks (*%s, *%s)", path, Ext, MarkdownExt)
}

// List returns the notebooks that [Find] would in the folder itself, and not in its subfolders.
func List(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read counts as empty
	for _, e := range entries {
		if path := filepath.Join(dir, e.Name()); !e.IsDir() && counts(path) {
			paths = append(paths, path)
		}
	}
	return WithoutOutputFiles(paths)
}

type search struct {
	root          string          // the folder that is searched, as a canonical path
	visited       map[string]bool // by canonical path, so that a loop of links ends
	found         []string
	plainMarkdown string // a Markdown file that is no notebook, to name in an error
}

func (s *search) folder(dir string) error {
	target := disk.Canonical(dir)
	if leadsUp := target != s.root && disk.Within(s.root, target); leadsUp || s.visited[target] {
		return nil
	}
	s.visited[target] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fileError(dir, err)
	}
	var files, folders []string
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		switch {
		case e.IsDir() || e.Type()&fs.ModeSymlink != 0 && disk.IsDir(path):
			if Searched(e.Name()) {
				folders = append(folders, path)
			}
		case counts(path):
			files = append(files, path)
		case IsMarkdown(path):
			s.plainMarkdown = path
		}
	}
	s.found = append(s.found, WithoutOutputFiles(files)...)
	for _, path := range folders {
		if err := s.folder(path); err != nil {
			return err
		}
	}
	return nil
}

// counts reports whether a file in a folder is taken for a notebook. A Markdown
// file must declare a kernel, or have had its outputs saved beside it.
func counts(path string) bool {
	if hidden := strings.HasPrefix(filepath.Base(path), "."); hidden || !IsMarkdown(path) {
		return !hidden && strings.EqualFold(filepath.Ext(path), Ext)
	}
	if data, err := readBytes(path); err == nil && declaresKernel(data) {
		return true
	}
	saved, err := readFile(OutputsPath(path))
	return err == nil && saved.Metadata[stampKey] != nil
}

// WithoutOutputFiles removes the .ipynb of each pair from a list of notebooks.
func WithoutOutputFiles(paths []string) []string {
	paired := make(map[string]bool)
	for _, path := range paths {
		if IsMarkdown(path) {
			paired[disk.Abs(OutputsPath(path))] = true
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return len(paired) > 0 && paired[disk.Abs(path)] })
}

// Searched reports whether Find looks into a subfolder of this name. Like the go
// command it passes over testdata and names that start with "." or "_", which
// covers Jupyter's checkpoints; and it passes over installed packages.
func Searched(folder string) bool {
	switch folder {
	case "testdata", "node_modules", "vendor", "site-packages":
		return false
	}
	return !strings.HasPrefix(folder, ".") && !strings.HasPrefix(folder, "_")
}
