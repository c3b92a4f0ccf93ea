package preview

import (
	"context"
	"crypto/sha256"
	"maps"
	"os"
	"time"
)

const (
	// pollEvery is how often files are looked at. Polling, unlike the system's
	// notifications, also serves for files that may lie anywhere or not exist yet.
	pollEvery = 100 * time.Millisecond
	// quietTime is how long files must stay as they are: one save can take several steps.
	quietTime = 40 * time.Millisecond
	// restFactor keeps polling cheap in a large folder: after a scan that found
	// no change, the next one waits this many times as long as it took.
	restFactor = 20
)

// A change says what was saved. If several things were, the greatest counts.
type change int

const (
	nothing change = iota
	picture
	notebooks
	dependency // Go source or data that cells use
)

// A watcher notices saves by comparing the sizes and times of files.
type watcher struct {
	sources  sources
	scanners []*scanner
	sums     map[string][sha256.Size]byte // of each file's content when it was last saved
}

func newWatcher(paths []string) *watcher {
	w := &watcher{sources: sources{paths: paths}, sums: make(map[string][sha256.Size]byte)}
	w.sources.locate()
	// Each has its own pace, so that a large folder or module does not delay the notebooks.
	for _, list := range []func() listing{w.sources.listNotebooks, w.sources.listFolders, w.sources.listModules} {
		w.scanners = append(w.scanners, &scanner{list: list, last: list()})
	}
	return w
}

// wait returns after the next change that matters, or with nothing when ctx ends.
// Each time that it looks at the files, it also asks poll for other changes.
func (w *watcher) wait(ctx context.Context, poll func() change) change {
	seen, touched := nothing, make(map[string]change)
	for pause := pollEvery; ; {
		select {
		case <-ctx.Done():
			return nothing
		case <-time.After(pause):
		}
		polled, saving := poll(), false
		for _, s := range w.scanners {
			changed := s.scan()
			maps.Copy(touched, changed)
			saving = saving || len(changed) > 0
		}
		if saving {
			w.sources.locate() // there may be a new notebook, or go.mod may name other folders
		}
		if saving || polled > seen {
			seen, pause = max(seen, polled), quietTime
			continue
		}
		if seen = max(seen, w.greatest(touched)); seen != nothing {
			return seen
		}
		clear(touched)
		pause = pollEvery
	}
}

// greatest returns the greatest change among files that were written or removed.
// Saving a notebook of the site always counts. Any other file counts only if its
// content is new, or a cell that writes one would make itself run for ever.
func (w *watcher) greatest(touched map[string]change) (greatest change) {
	for path, c := range touched {
		data, _ := os.ReadFile(path) // a file that is gone counts as empty
		if sum := sha256.Sum256(data); w.sums[path] != sum || w.sources.known[path] {
			w.sums[path], greatest = sum, max(greatest, c)
		}
	}
	return greatest
}

// A scanner compares each listing of some files with the one before.
type scanner struct {
	list func() listing
	last listing
	due  time.Time
}

// scan returns the files that have changed, come or gone since the last scan.
// It returns none while the next scan is not yet due.
func (s *scanner) scan() map[string]change {
	start := time.Now()
	if start.Before(s.due) {
		return nil
	}
	now, changed := s.list(), make(map[string]change)
	for _, side := range []listing{s.last, now} {
		for path, file := range side {
			if s.last[path] != now[path] {
				changed[path] = file.means
			}
		}
	}
	s.last = now
	if len(changed) == 0 {
		s.due = start.Add(restFactor * time.Since(start))
	}
	return changed
}
