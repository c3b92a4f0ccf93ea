package handin

import (
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/teaching/lms"
)

// readUploads sets the Upload of each hand-in from the names that Moodle or Canvas put in its path.
//
// A file name with a date in it can look like one of Canvas's. So a folder's names are not read as
// Canvas's if two of its files have the same attachment number. Nor are they if it is one of several
// such folders, has only one user, and is no sorting folder.
func readUploads(groups []group) {
	type folder struct {
		users   map[string]bool
		files   map[string]string // by attachment
		repeats bool
		found   []*HandIn
	}
	folders := map[string]*folder{}
	for _, g := range groups {
		for i := range g.found {
			h := &g.found[i]
			var named string
			if h.Upload, named = g.upload(*h, len(groups) > 1); h.Upload.System != lms.Canvas {
				continue
			}
			f := folders[filepath.Dir(named)]
			if f == nil {
				f = &folder{users: map[string]bool{}, files: map[string]string{}}
				folders[filepath.Dir(named)] = f
			}
			other, taken := f.files[h.Upload.Attachment]
			f.repeats = f.repeats || taken && other != named && h.Upload.Attachment != ""
			f.users[h.Upload.ID], f.files[h.Upload.Attachment], f.found = true, named, append(f.found, h)
		}
	}
	for dir, f := range folders {
		if f.repeats || len(f.users) == 1 && len(folders) > 1 && !sortingName.MatchString(stem(dir)) {
			for _, h := range f.found {
				h.Upload = lms.Upload{File: filepath.Base(h.Name)}
			}
		}
	}
}

// upload parses the outermost part of a hand-in's path that looks named by Moodle or Canvas, and
// returns the path up to that part. Inner parts are not trusted, since a student chooses them. A zip
// that is the only argument is the whole class's, so its name is not read as one student's file.
func (g group) upload(h HandIn, isOneOfMany bool) (u lms.Upload, named string) {
	paths := []string{filepath.Dir(g.arg), g.arg}
	if below, _ := filepath.Rel(g.arg, h.Name); below != "." { // the name was joined to the argument
		for part := range strings.SplitSeq(below, string(filepath.Separator)) {
			paths = append(paths, filepath.Join(paths[len(paths)-1], part))
		}
	}
	for i, path := range paths {
		isLast := i == len(paths)-1
		if u, ok := lms.Parse(filepath.Base(path), isLast || isZip(path) && (i > 1 || isOneOfMany)); ok {
			if !isLast {
				u.File = filepath.Base(h.Name)
			}
			return u, path
		}
	}
	return lms.Upload{File: filepath.Base(h.Name)}, ""
}
