package mark

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
	"example.com/knightbook/internal/site"
	"example.com/knightbook/internal/teaching/rubric"
)

// readLessons returns those of the teacher's notebooks that have exercises, and
// the values that their parameters had before the options set any.
func (o Options) readLessons() (lessons []*rubric.Lesson, defaults map[*notebook.Notebook][]parameters.Setting, err error) {
	notebooks, err := o.readNotebooks()
	if err != nil {
		return nil, nil, err
	}
	defaults = map[*notebook.Notebook][]parameters.Setting{}
	for _, nb := range notebooks {
		defaults[nb] = parameters.Of(nb)
	}
	if _, err := parameters.Set(notebooks, o.Parameters); err != nil {
		return nil, nil, err
	}
	var paths []string
	for _, nb := range notebooks {
		l, err := rubric.Read(nb)
		if err != nil {
			return nil, nil, err
		}
		for _, warning := range l.Warnings {
			o.Log.Warn(warning)
		}
		if len(l.Marked()) > 0 {
			lessons, paths = append(lessons, l), append(paths, nb.Path)
		}
	}
	if len(lessons) == 0 {
		return nil, nil, fmt.Errorf(`%s: there is no exercise to mark against: that is a cell tagged "exercise", with a check below its %%%% line or a question with points`, strings.Join(o.Against, ", "))
	}
	for i, name := range site.Names(paths) {
		lessons[i].Name = name
	}
	return lessons, defaults, nil
}

// readNotebooks passes over what else a teacher may keep below the notebooks'
// folder: a built site, and the hand-ins, which must never supply a check. A
// hand-in in the folder itself may be the teacher's own, and gets a warning.
func (o Options) readNotebooks() (notebooks []*notebook.Notebook, err error) {
	seen, built := map[string]bool{}, site.Wrote()
	for _, path := range o.Against {
		found, err := notebook.Find(path)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			below := file != path && filepath.Dir(file) != filepath.Clean(path)
			handedIn := slices.ContainsFunc(o.HandIns, func(arg string) bool { return disk.Within(file, arg) && !disk.Within(path, arg) })
			if seen[disk.Abs(file)] || below && (handedIn || built(file)) {
				continue
			}
			seen[disk.Abs(file)] = true
			if file != path && slices.ContainsFunc(o.HandIns, func(arg string) bool { return disk.Within(file, arg) }) {
				o.Log.Warn(fmt.Sprintf("%s is marked, and also supplies checks; if it is a student's, move it out of %s", file, path))
			}
			nb, err := notebook.Read(file)
			if err != nil {
				return nil, err
			}
			if nb.IsGo() {
				notebooks = append(notebooks, nb)
			}
		}
	}
	return notebooks, nil
}
