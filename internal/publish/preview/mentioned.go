package preview

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook"
)

// maxListed is the most files of one folder or pattern that are looked at.
const maxListed = 1000

// mentions holds the paths that notebooks name, and the state of the files there.
// Cells may write those files, so they are looked at only between builds.
type mentions map[string]mention

// allListed stands among the paths for all the files that notebooks list.
const allListed = ""

type mention struct {
	list    func() listing
	files   listing
	means   change
	byCells bool // it has changed during a build, so a cell probably writes it
}

// follow replaces the paths with those of a build that began at start.
//
// A file that changed during the build was written by a cell, or saved by the
// author. The first time, poll reports it as a save, unless the path is new. From
// then on such changes are taken for a cell's, or the builds would never end.
func (m mentions) follow(inCode, inProse []string, listed func() []string, start time.Time) {
	last := maps.Clone(m)
	clear(m)
	add := func(path string, means change, list func() listing) {
		if _, added := m[path]; added {
			return
		}
		files := list()
		now := mention{list, files, means, files.modifiedAfter(start)}
		if before, known := last[path]; known && before.means == means {
			if now.byCells && !before.byCells {
				now.files = before.files
			}
			now.byCells = now.byCells || before.byCells
		}
		m[path] = now
	}
	for _, path := range inCode {
		add(path, dependency, func() listing { return listingOf(expand(path), dependency) })
	}
	for _, path := range inProse {
		add(path, picture, func() listing { return listingOf([]string{path}, picture) })
	}
	if listed != nil {
		add(allListed, dependency, func() listing { return listingOf(listed(), dependency) })
	}
}

// poll returns the greatest change since the last call.
func (m mentions) poll() change {
	seen := nothing
	for path, known := range m {
		if files := known.list(); !maps.Equal(files, known.files) {
			known.files, seen = files, max(seen, known.means)
			m[path] = known
		}
	}
	return seen
}

func (l listing) modifiedAfter(t time.Time) bool {
	for _, file := range l {
		if file.modified > t.UnixNano() {
			return true
		}
	}
	return false
}

func listingOf(paths []string, means change) listing {
	files := listing{}
	for _, path := range paths {
		files.add(path, means)
	}
	return files
}

// expand returns the files in a folder, or those that match a pattern, or else path
// itself. It leaves out notebooks and editors' backups, whose saving must not run every cell.
func expand(path string) (files []string) {
	var candidates []string
	switch {
	case disk.IsDir(path):
		entries, _ := os.ReadDir(path) // a folder that cannot be read counts as empty
		for _, e := range entries {
			candidates = append(candidates, filepath.Join(path, e.Name()))
		}
	case strings.Contains(filepath.Base(path), "*.") && !disk.Exists(path):
		candidates, _ = filepath.Glob(path) // a bad pattern matches nothing
	default:
		return []string{path}
	}
	for _, file := range candidates[:min(len(candidates), maxListed)] {
		name := filepath.Base(file)
		if name[0] != '.' && !strings.HasSuffix(name, "~") && filepath.Ext(name) != notebook.Ext && !notebook.IsMarkdown(name) {
			files = append(files, file)
		}
	}
	return files
}
