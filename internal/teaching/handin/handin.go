package handin

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/teaching/lms"
)

// The limits, beside [notebook.MaxSize] for one notebook.
const (
	maxFiles    = 100_000   // in one zip
	maxInnerZip = 200 << 20 // bytes of a zip within a zip
	maxUnpacked = 10 << 30  // bytes of all the zips within one zip
	maxDepth    = 3         // of zips within zips, the outermost included
)

// A HandIn is one notebook, or one file or folder that should have held one.
type HandIn struct {
	Student string
	Name    string // the path as a teacher would find it, which may lead into zips
	File    string // the file on disk that is the notebook or holds it

	// Upload is what Moodle or Canvas says of it. Without either, it has only the file's name.
	Upload lms.Upload

	problem  error
	isFolder bool     // it stands for a folder or a zip that yields no file
	members  []int    // its index in each zip on the way
	folders  []string // those on the way from the argument, zips included
}

// Person is the same for all that one student or group has handed in.
func (h HandIn) Person() lms.Account {
	if h.Upload.System != "" {
		return h.Upload.Account
	}
	return lms.Account{Name: WithoutCopyNumber(h.Student)}
}

// A Class is a list of hand-ins. It serves one goroutine at a time, and must be closed.
type Class struct {
	HandIns []HandIn // by student, then by name

	skip func(dir string) bool
	zip  openZip
}

// Find lists the hand-ins at the given paths, each once. It passes over the
// folders for which skip is true. A name for which isLesson is true is that of
// a lesson, and so not of a student.
//
// Only a path that does not exist is an error. Anything else that is wrong is
// what [Class.Read] says of that hand-in.
func Find(paths []string, isLesson, skip func(string) bool) (*Class, error) {
	c := &Class{skip: skip}
	var groups []group
	for _, arg := range paths {
		arg = filepath.Clean(arg)
		info, err := os.Stat(arg)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, cause(err))
		}
		g := group{arg: arg, container: info.IsDir() || isZip(arg)}
		if info.IsDir() {
			g.found = c.folder(arg, nil)
		} else if g.found = c.file(arg, nil, info.Mode()); isZip(arg) {
			for i := range g.found {
				g.found[i].folders = g.found[i].folders[min(len(g.found[i].folders), 1):]
			}
		}
		g.found = withoutCheckpoints(g.found)
		groups = append(groups, g)
	}
	nameStudents(groups, isLesson)

	seen, hasNotebook := map[string]bool{}, map[lms.Account]bool{}
	for _, g := range groups {
		for _, h := range g.found {
			abs, _ := filepath.Abs(h.File) // the path has been read, so it has an absolute form
			if id := fmt.Sprint(abs, h.members); !seen[id] {
				c.HandIns, seen[id] = append(c.HandIns, h), true
				hasNotebook[h.Person()] = hasNotebook[h.Person()] || !h.isOther()
			}
		}
	}
	slices.SortStableFunc(c.HandIns, func(a, b HandIn) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Student), strings.ToLower(b.Student)), cmp.Compare(a.Student, b.Student), cmp.Compare(a.Name, b.Name))
	})
	// A file that is no notebook is listed only for a student who has none, and only once, to explain
	// why.
	c.HandIns = slices.DeleteFunc(c.HandIns, func(h HandIn) bool {
		if !h.isOther() {
			return false
		}
		explained := hasNotebook[h.Person()]
		hasNotebook[h.Person()] = true
		return explained
	})
	return c, nil
}

var (
	errOtherFile = errors.New("it is not a notebook (.ipynb or .md)")
	errEmpty     = errors.New("it holds no files")
)

// isOther reports whether h is a file of some other kind than a notebook.
func (h HandIn) isOther() bool {
	return errors.Is(h.problem, errOtherFile) || errors.Is(h.problem, errEmpty)
}

func (c *Class) folder(dir string, folders []string) (found []HandIn) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return []HandIn{{Name: dir, File: dir, folders: folders, problem: cause(err), isFolder: true}}
	}
	skipped := false
	for _, e := range entries {
		name := filepath.Join(dir, e.Name())
		switch {
		case isClutter(e.Name()):
		case !e.IsDir():
			found = append(found, c.file(name, folders, e.Type())...)
		case c.skip(name):
			skipped = true
		default:
			found = append(found, c.folder(name, append(slices.Clip(folders), e.Name()))...)
		}
	}
	if found == nil && folders != nil && !skipped && !sortingName.MatchString(filepath.Base(dir)) {
		return []HandIn{{Name: dir, File: dir, folders: folders, problem: errEmpty, isFolder: true}}
	}
	return found
}

func (c *Class) file(name string, folders []string, mode fs.FileMode) []HandIn {
	h := HandIn{Name: name, File: name, folders: folders}
	switch {
	case !isZip(name) && !isNotebook(name):
		h.problem = errOtherFile
	case !mode.IsRegular(): // a link from a student's zip could lead to the solutions
		h.problem = errors.New("it is a link or a device, which is not followed")
	case isZip(name):
		return c.listZip(h)
	}
	return []HandIn{h}
}

// isClutter reports whether a file or folder is one that a system or a tool leaves about.
func isClutter(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "thumbs.db", "desktop.ini", "node_modules", "readme.md":
		return true
	}
	return strings.HasPrefix(name, ".") && name != ".."
}

// withoutCheckpoints drops Jupyter's checkpoint of each notebook that is itself there. A checkpoint
// with no such notebook stays, as it is all that the student handed in.
func withoutCheckpoints(found []HandIn) []HandIn {
	names := map[string]bool{}
	for _, h := range found {
		names[h.Name] = true
	}
	return slices.DeleteFunc(found, func(h HandIn) bool {
		original, ok := strings.CutSuffix(h.Name, "-checkpoint"+notebook.Ext)
		return ok && names[original+notebook.Ext]
	})
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// isNotebook also takes the names, such as a.ipynb.txt, that browsers and mail give.
func isNotebook(name string) bool {
	name = strings.ToLower(name)
	return notebook.IsMarkdown(name) || path.Ext(strings.TrimSuffix(strings.TrimSuffix(name, ".txt"), ".json")) == notebook.Ext
}

// Read returns the hand-in's notebook. Its errors name the file without its folders.
func (c *Class) Read(h HandIn) (*notebook.Notebook, error) {
	name := filepath.Base(h.Name)
	if h.problem != nil {
		return nil, fmt.Errorf("%s: %w", name, h.problem)
	}
	data, err := c.bytes(h)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	return notebook.Parse(name, data)
}

func (c *Class) bytes(h HandIn) ([]byte, error) {
	if h.members != nil {
		return c.unzip(h)
	}
	f, err := os.Open(h.File)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAtMost(f, notebook.MaxSize)
}

func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
}

func tooLarge(limit int64) error { return fmt.Errorf("it is over the limit of %d MB", limit>>20) }

// cause leaves out the path and the name of the system call.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
