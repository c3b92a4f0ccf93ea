package preview

import (
	"fmt"
	"hash/maphash"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/knightbook/internal/notebook"
)

// pollEvery is how often the files that notebooks mention are looked at. They may
// lie anywhere, or not exist yet, so no folder could be watched for them.
const pollEvery = 250 * time.Millisecond

// maxPolled is the most files of one folder or pattern that are looked at.
const maxPolled = 1000

// A poller notices changes to the files that notebooks mention.
type poller struct {
	files map[string]polled
}

type polled struct {
	stamp   uint64
	means   change
	byCells bool // it has changed during a build, so a cell probably writes it
}

// follow starts afresh after a build that began at start.
//
// A file that changed meanwhile was written by a cell or by the author. The first
// time that this happens to a known file, it is taken for the author's doing.
func (p *poller) follow(inCode, inProse []string, start time.Time) {
	last := p.files
	p.files = make(map[string]polled)
	add := func(paths []string, means change) {
		for _, path := range paths {
			if _, added := p.files[path]; added {
				continue
			}
			stamp, modified := look(path, means)
			now := polled{stamp, means, modified.After(start)}
			if before, known := last[path]; known && before.means == means {
				now.byCells = now.byCells || before.byCells
				if !before.byCells && modified.After(start) {
					now.stamp = before.stamp
				}
			}
			p.files[path] = now
		}
	}
	add(inCode, dependency)
	add(inProse, picture)
}

// poll returns the greatest change since the last call.
func (p *poller) poll() change {
	seen := nothing
	for path, file := range p.files {
		if stamp, _ := look(path, file.means); stamp != file.stamp {
			file.stamp, seen = stamp, max(seen, file.means)
			p.files[path] = file
		}
	}
	return seen
}

var stampSeed = maphash.MakeSeed()

// look returns a checksum of the sizes and times of the files at path, and the
// latest time. Code may name many files at once, by a folder or a pattern.
func look(path string, means change) (stamp uint64, modified time.Time) {
	var h maphash.Hash
	h.SetSeed(stampSeed)
	files := []string{path}
	if means == dependency {
		files = expand(path)
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			fmt.Fprintln(&h, file, info.Size(), info.ModTime().UnixNano())
			if info.ModTime().After(modified) {
				modified = info.ModTime()
			}
		}
	}
	return h.Sum64(), modified
}

// expand passes over notebooks and editors' files, whose saving must not run every cell.
func expand(path string) (files []string) {
	var candidates []string
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		entries, _ := os.ReadDir(path) // a folder that cannot be read counts as empty
		for _, e := range entries {
			candidates = append(candidates, filepath.Join(path, e.Name()))
		}
	} else if err != nil && strings.Contains(filepath.Base(path), "*.") {
		candidates, _ = filepath.Glob(path) // nor does a bad pattern match
	} else {
		return []string{path}
	}
	for _, file := range candidates[:min(len(candidates), maxPolled)] {
		name := filepath.Base(file)
		if name[0] != '.' && !strings.HasSuffix(name, "~") && filepath.Ext(name) != notebook.Ext && !notebook.IsMarkdown(name) {
			files = append(files, file)
		}
	}
	return files
}
