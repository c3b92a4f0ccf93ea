package handin

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A group holds the hand-ins that were found under one command-line argument.
type group struct {
	arg       string
	container bool // it is a folder or a zip
	found     []HandIn
}

// nameStudents sets the student of each hand-in. Moodle and Canvas put the name in the path.
// Otherwise it is the name of the student's folder, if there is one, and else that of the file.
//
// Sorting folders, such as "late", are ignored. So are wrappers: the folders that hold all of an
// argument's notebooks. The next folder down is a student's. If there is none, and the file's name
// cannot tell students apart (as with "homework.ipynb"), the innermost wrapper or the argument
// itself is taken for the student's folder.
func nameStudents(groups []group, isLesson func(string) bool) {
	isCommon := func(name string) bool {
		name = WithoutCopyNumber(name)
		return isLesson(name) || commonFileName.MatchString(name)
	}
	readUploads(groups)
	sorting := sortingFolders(groups, isCommon)
	folderOf := map[string]string{} // by a file's name; "" if several students' folders have one
	oneEach := len(groups) > 1      // each argument is one student's folder
	for _, g := range groups {
		notebooks := g.notebooks()
		oneEach = oneEach && g.container && len(notebooks) <= 1
		for _, h := range notebooks {
			name, dir := stem(h.Name), filepath.Dir(h.Name)
			if other, ok := folderOf[name]; sorting[dir] {
				continue
			} else if ok && other != dir {
				dir = ""
			}
			folderOf[name] = dir
		}
	}
	for _, g := range groups {
		for i, h := range g.found {
			g.found[i].folders = withoutSorting(h, sorting)
		}
		wrappers := g.wrappers()
		oneCourse := g.isCourse(wrappers)
		hasLesson := slices.ContainsFunc(g.found, func(h HandIn) bool {
			return len(h.folders) == wrappers && isLesson(WithoutCopyNumber(stem(h.Name)))
		})
		for i := range g.found {
			h := &g.found[i]
			folder, known := folderOf[stem(h.Name)]
			common := isCommon(stem(h.Name))
			anonymous := oneEach || known && folder == "" || common && (g.container || len(groups) > 1) || hasLesson && g.container && len(groups) > 1
			switch {
			case h.Upload.Name == "Participant": // as all are, where Moodle hides the names
				h.Student = h.Upload.Name + " " + h.Upload.ID
			case h.Upload.System != "":
				h.Student = h.Upload.Name
			case oneCourse:
				h.Student = g.owner(h.folders[:min(wrappers, len(h.folders))])
			case len(h.folders) > wrappers:
				h.Student = h.folders[wrappers]
			case anonymous && (!sorting[filepath.Dir(h.Name)] || common && wrappers > 0):
				h.Student = g.owner(h.folders)
			default:
				h.Student = stem(h.Name)
			}
			h.Student = printable(h.Student)
		}
	}
}

// WithoutCopyNumber removes what a browser adds to the name of a second download, as in "name (1)".
func WithoutCopyNumber(name string) string { return copyNumber.ReplaceAllString(name, "") }

var copyNumber = regexp.MustCompile(` ?\(\d+\)$`)

func (g group) notebooks() []HandIn {
	return slices.DeleteFunc(slices.Clone(g.found), HandIn.isOther)
}

// wrappers counts the folders that lead to everything in the group. Other
// files that lie loose beside them, such as a list of the class, do not count.
func (g group) wrappers() int {
	var common []string
	first := true
	for _, h := range g.found {
		if h.isOther() && len(h.folders) == 0 {
			continue
		}
		if first {
			common, first = h.folders, false
		}
		n := 0
		for n < min(len(common), len(h.folders)) && common[n] == h.folders[n] {
			n++
		}
		common = common[:n]
	}
	return len(common)
}

// courseNotebooks is the folder in which a course folder has its lessons.
const courseNotebooks = "notebooks"

// isCourse reports whether the group is one student's course folder, and not a
// class in which somebody has handed in a folder or a zip named "notebooks".
func (g group) isCourse(wrappers int) bool {
	var inside, outside, module bool
	for _, h := range g.found {
		switch {
		case len(h.folders) > wrappers && h.folders[wrappers] == courseNotebooks:
			inside = true
		case !h.isOther():
			outside = true
		case len(h.folders) == wrappers && filepath.Base(h.Name) == "go.mod":
			module = true
		}
	}
	return inside && (module || !outside)
}

// owner returns the nearest name that can be a student's, of the folders and then the argument.
func (g group) owner(folders []string) string {
	abs, _ := filepath.Abs(g.arg) // the path has been read, so it has an absolute form
	if !g.container {
		abs = filepath.Dir(abs)
	} else if isZip(abs) {
		abs = strings.TrimSuffix(abs, filepath.Ext(abs))
	}
	for _, name := range slices.Backward(append(strings.Split(abs, string(filepath.Separator)), folders...)) {
		if name != courseNotebooks {
			return name
		}
	}
	return ""
}

// stem returns a file's name without its extension.
func stem(name string) string {
	name = filepath.Base(name)
	if i := strings.LastIndex(name, ".ipynb."); i > 0 {
		return name[:i]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// printable composes the accents that macOS stores as separate characters, and replaces control
// characters.
func printable(name string) string {
	return cmp.Or(strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) {
			return unicode.ReplacementChar
		}
		return c
	}, norm.NFC.String(name)), "unnamed")
}
