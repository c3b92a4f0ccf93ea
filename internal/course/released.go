package course

import (
	"io/fs"
	"os"
	"path/filepath"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/settings"
)

// Starter is the notebook that a course folder offers for the student's own work.
const Starter = "starter.ipynb"

// frontFile is where the course's front page lies, from the folder of the lessons.
var frontFile = filepath.Join("front", "index.ipynb")

// releasedLessons is the length of the course in release 0.1.0.
const releasedLessons = 6

// ReleasedSettings returns the settings for the lessons in dir, if they are a
// course of release 0.1.0, which wrote no settings file. Lessons that were all
// copied without their front page keep the playground, to which each one links.
func ReleasedSettings(dir string) (s settings.Settings, ok bool) {
	s = settings.Settings{Dir: dir, Playground: true, Exclude: []string{Starter}}
	names, wanted := "0[1-6]-*"+notebook.Ext, releasedLessons
	if _, err := os.Stat(filepath.Join(dir, frontFile)); err == nil {
		s.Front, names, wanted = frontFile, "*"+notebook.Ext, 1
	}
	lessons := make(map[int]bool)
	files, _ := fs.Glob(os.DirFS(dir), names) // it fails only on a bad pattern
	for _, name := range files {
		if nb, err := notebook.Read(filepath.Join(dir, name)); err == nil && nb.Lesson() > 0 {
			lessons[nb.Lesson()] = true
		}
		if len(lessons) == wanted {
			return s, true
		}
	}
	return settings.Settings{}, false
}

// RestoreMetadata undoes what Jupyter saves of one session in a lesson or the
// front page: its timings, and the kernel that it used, which the next reader may
// not have. It leaves other notebooks alone.
func RestoreMetadata(nb *notebook.Notebook) {
	if !nb.IsLesson() && !isFront(nb.Path) {
		return
	}
	for _, c := range nb.Cells {
		delete(c.Metadata, "execution")
	}
	nb.Metadata["kernelspec"] = notebook.GoKernel()
	nb.Metadata["language_info"] = map[string]any{"file_extension": ".go", "mimetype": "text/x-go", "name": "go"}
}

func isFront(path string) bool {
	root, ok := Enclosing(filepath.Dir(path))
	front, errFront := os.Stat(filepath.Join(root, "notebooks", frontFile))
	file, errFile := os.Stat(path)
	return ok && errFront == nil && errFile == nil && os.SameFile(front, file)
}
