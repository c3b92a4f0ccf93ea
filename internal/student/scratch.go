package student

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/student/withhold"
)

// A Scratch is a temporary folder that holds an edition and nothing else. Every file has
// in it the whole path that it has on the teacher's disk, so relative paths lead where they did.
// The zero value is ready for use, and must be removed.
type Scratch struct {
	root    string
	written map[string][]byte // by the teacher's path
}

// Path returns the place in the scratch folder that stands for an absolute path.
func (s *Scratch) Path(teachers string) string {
	volume := filepath.VolumeName(teachers)
	return filepath.Join(s.root, strings.TrimSuffix(volume, ":"), teachers[len(volume):])
}

// TempDir returns the cells' own folder for temporary files. The machine's may hold what a solution left there.
func (s *Scratch) TempDir() string { return filepath.Join(s.root, ".tmp") }

const scratchPrefix = "knightbook-edition-"

// create takes the first free name, and not a random one, since Go compiles a package again at every new path.
func (s *Scratch) create() error {
	temp, err := filepath.EvalSymlinks(os.TempDir())
	if err == nil {
		temp, err = filepath.Abs(temp)
	}
	for n := 1; err == nil && s.root == ""; n++ {
		root := filepath.Join(temp, fmt.Sprint(scratchPrefix, n))
		if err = os.Mkdir(root, 0o700); err == nil {
			s.root = root
			err = os.Mkdir(s.TempDir(), 0o700)
		} else if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return err
}

// Hold makes the folder hold an edition, whose notebooks then take their pictures from it.
// What the cells of an earlier edition wrote stays, since not all of them need to run again.
func (s *Scratch) Hold(e *Edition) error {
	if err := s.create(); err != nil {
		return err
	}
	files, err := e.notebookFiles()
	if err != nil {
		return err
	}
	before := s.written
	s.written = map[string][]byte{}
	for _, f := range append(files, e.Files...) {
		if f.Content == nil {
			if e.isResult(f) { // so that the edition can write it
				err = errors.Join(err, os.MkdirAll(filepath.Dir(s.Path(f.Path)), 0o777))
			}
			continue
		}
		if old, held := before[f.Path]; !held || !bytes.Equal(old, f.Content) {
			if err := s.write(f); err != nil {
				return err
			}
		}
		s.written[f.Path] = f.Content
	}
	for path := range before {
		if s.written[path] == nil {
			os.Remove(s.Path(path)) // a cell may have done so
		}
	}
	for _, source := range e.Sources {
		source.PictureFolder = s.Path(source.PictureDir)
		if err := os.MkdirAll(s.Path(source.Dir), 0o777); err != nil {
			return err
		}
	}
	return err
}

func (e *Edition) notebookFiles() (files []File, err error) {
	for _, s := range e.Sources {
		nb, marshal := s.Clone(), notebook.Marshal
		withhold.DropEmptied(nb)
		if notebook.IsMarkdown(nb.Path) {
			marshal = notebook.MarshalMarkdown
		}
		content, err := marshal(nb)
		if err != nil {
			return nil, err
		}
		files = append(files, File{Path: filepath.Join(s.Dir, filepath.Base(nb.Path)), Content: content})
	}
	return files, nil
}

func (s *Scratch) write(f File) error {
	path, content := s.Path(f.Path), f.Content
	if isModuleFile(path) {
		content = s.redirect(content)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, content, f.Mode|0o600)
}

func isModuleFile(path string) bool {
	return filepath.Base(path) == "go.mod" || filepath.Base(path) == "go.work"
}

// redirect makes the absolute paths in a go.mod or go.work lead into the scratch folder.
func (s *Scratch) redirect(content []byte) []byte {
	file, err := modfile.ParseLax("", content, nil)
	if err != nil {
		return content // the build will say what is wrong
	}
	for _, statement := range file.Syntax.Stmt {
		var lines []*modfile.Line
		switch statement := statement.(type) {
		case *modfile.Line:
			lines = append(lines, statement)
		case *modfile.LineBlock:
			lines = statement.Line
		}
		for _, line := range lines {
			last := &line.Token[len(line.Token)-1]
			if dir := strings.Trim(*last, `"`); filepath.IsAbs(dir) {
				*last = modfile.AutoQuote(s.Path(filepath.Clean(dir)))
			}
		}
	}
	return modfile.Format(file.Syntax)
}

// ReadBack gives the edition's listed files and pictures the content that its run has left
// in them. The teacher's copy of a file that a cell writes was made with the solutions.
func (s *Scratch) ReadBack(e *Edition) {
	for i, f := range e.Files {
		if f.Kind == Code && !e.isResult(f) {
			continue
		}
		if content, err := os.ReadFile(s.Path(f.Path)); err == nil {
			e.Files[i].Content = content
		}
	}
}

// Remove deletes the folder. It may be used again afterwards.
func (s *Scratch) Remove() {
	if s.root != "" {
		os.RemoveAll(s.root)
	}
	*s = Scratch{}
}
