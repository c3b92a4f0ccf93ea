package handout

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/student"
)

// addFiles gives the edition's files their places in the handout, and completes it as a course folder.
func (h *handout) addFiles(e *student.Edition) error {
	builtIn, err := course.Files(h.Embedded)
	if err != nil {
		return err
	}
	from := map[string]string{} // the teacher's file, by its name in the handout
	for _, f := range e.Files {
		name, err := h.place(f)
		switch _, taken := h.files[name]; {
		case err != nil:
			return err
		case name == "" || f.Content == nil || taken && bytes.Equal(h.files[name], f.Content):
			continue
		case taken:
			return fmt.Errorf("%s would be %s in the handout, as would %s; rename one", f.Path, name, cmp.Or(from[name], "a notebook"))
		case builtIn[name] == nil:
			h.own = append(h.own, name)
		}
		h.files[name], from[name] = f.Content, f.Path
		if f.Kind == student.Listed && f.Mode&0o100 != 0 {
			h.programs = append(h.programs, name)
		}
	}

	h.keepFolders(e)

	_, hasLibrary := h.files["go.mod"]
	for name, content := range builtIn {
		isLesson := strings.HasPrefix(name, folder+"/") && path.Ext(name) != ".go"
		wanted := name == "README.md" || name == path.Join(folder, course.Starter) || !hasLibrary && !isLesson
		if _, taken := h.files[name]; wanted && !taken {
			h.files[name] = content
		}
	}
	return nil
}

// keepFolders puts an empty file into each listed folder of which students get nothing, as their code will write to it.
func (h *handout) keepFolders(e *student.Edition) {
	filled := map[string]bool{}
	for name := range h.files {
		filled[path.Dir(name)] = true
	}
	for _, f := range e.Files {
		if name, _ := h.place(f); f.Kind == student.Listed && !filled[path.Dir(name)] { // addFiles has reported any error
			h.files[path.Join(path.Dir(name), ".keep")] = []byte{}
		}
	}
}

// place returns a file's name in the handout, or "" if it needs none.
func (h *handout) place(f student.File) (string, error) {
	base, dir := f.Base, "."
	if f.Kind == student.Code {
		var inCourse bool
		if base, inCourse = course.Enclosing(f.Base); !inCourse {
			if filepath.Ext(f.Path) == ".go" {
				return "", fmt.Errorf("the notebooks import %s, and a handout takes packages only from a course folder: move it into one", filepath.Dir(f.Path))
			}
			return "", nil
		}
	} else {
		dir = path.Dir(h.names[slices.Index(h.notebooks, f.Notebook)])
	}
	name, err := filepath.Rel(base, f.Path)
	if name = path.Join(dir, filepath.ToSlash(name)); err != nil || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%s would lie outside the handout; move it beside its notebook", f.Path)
	}
	return name, nil
}
