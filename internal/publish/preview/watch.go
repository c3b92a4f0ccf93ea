package preview

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/settings"
)

// quietTime is how long the files must be quiet: one save can be many events.
const quietTime = 60 * time.Millisecond

// A change says what was saved. The greater one counts.
type change int

const (
	nothing change = iota
	picture
	notebooks
	dependency // Go source or data that cells use
)

// A watcher watches folders and not files, because many editors save by
// renaming a new file over the old one.
type watcher struct {
	events   *fsnotify.Watcher
	paths    []string
	known    map[string]bool              // the notebooks, with no links in their paths
	contents map[string][sha256.Size]byte // of the files that count only if they differ
}

func newWatcher(paths []string) (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	absolute := make([]string, len(paths)) // so that a folder is watched under one name
	for i, path := range paths {
		if absolute[i], err = filepath.Abs(path); err != nil {
			events.Close()
			return nil, err
		}
	}
	w := &watcher{events, absolute, make(map[string]bool), make(map[string][sha256.Size]byte)}
	if err := w.addFolders(); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *watcher) close() { w.events.Close() }

func (w *watcher) addFolders() error {
	dirs := make(map[string]bool) // those that notebooks lie in, with no links in them
	for _, path := range w.paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			dirs[resolve(path)] = true
			if err := w.addTree(resolve(path)); err != nil {
				return err
			}
		} else {
			dirs[resolve(filepath.Dir(path))] = true
		}
		files, _ := notebook.Find(path) // the build reports what cannot be read
		for _, file := range files {
			w.known[resolve(file)] = true
			dirs[resolve(filepath.Dir(file))], dirs[filepath.Dir(resolve(file))] = true, true
		}
	}
	modules := make(map[string]bool)
	for dir := range dirs {
		if err := w.events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		found, work := goFolders(dir)
		for _, module := range found {
			modules[module] = true
		}
		if work != "" {
			_ = w.events.Add(filepath.Dir(work))
		}
	}
	for module := range modules {
		_ = w.addTree(module) // a large module may have more folders than the system can watch
	}
	return nil
}

func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (w *watcher) addTree(root string) error {
	return filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || !d.IsDir():
			return nil // the build reports what cannot be read
		case path != root && !notebook.Searched(d.Name()):
			return fs.SkipDir
		}
		return w.events.Add(path)
	})
}

// wait returns after the next change that matters, or with nothing when ctx ends.
// It also asks poll for changes, at intervals and before it returns.
func (w *watcher) wait(ctx context.Context, poll func() change) change {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	seen := nothing
	doubtful := make(map[string]change) // files whose content is compared once all is quiet
	var quiet <-chan time.Time
	for {
		c := nothing
		select {
		case <-ctx.Done():
			return nothing
		case <-quiet:
			if c := w.compare(doubtful); c != nothing {
				_ = w.addFolders() // there may be a new notebook, or go.mod may name other folders
				seen = max(seen, c)
			}
			if seen = max(seen, poll()); seen != nothing {
				return seen
			}
		case <-ticker.C:
			c = poll()
		case <-w.events.Errors: // events were lost
			c = notebooks
		case event := <-w.events.Events:
			c = w.classify(event)
			if c == dependency || c == notebooks && notebook.IsMarkdown(event.Name) && !w.known[resolve(event.Name)] {
				doubtful[event.Name], c, quiet = c, nothing, time.After(quietTime)
			}
		}
		if c != nothing {
			seen, quiet = max(seen, c), time.After(quietTime)
		}
	}
}

// compare returns the greatest change among the files that are not as they were
// last saved. A cell that writes one of them would otherwise run for ever.
func (w *watcher) compare(files map[string]change) (greatest change) {
	for path, c := range files {
		data, _ := os.ReadFile(path) // a file that is gone counts as empty
		if sum := sha256.Sum256(data); w.contents[path] != sum {
			w.contents[path], greatest = sum, max(greatest, c)
		}
	}
	return greatest
}

func (w *watcher) classify(event fsnotify.Event) change {
	name := filepath.Base(event.Name)
	if event.Op == fsnotify.Chmod || strings.HasPrefix(name, ".") {
		return nothing
	}
	switch {
	case slices.ContainsFunc(w.paths, func(path string) bool { return filepath.Base(path) == name }):
		_ = w.addFolders() // it may be a link that leads elsewhere
		return notebooks
	case name == settings.FileName || notebook.IsMarkdown(name):
		return notebooks
	case name == "go.mod" || name == "go.work":
		return dependency
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case notebook.Ext:
		return notebooks
	case ".go", ".s", ".c", ".h":
		return dependency
	case ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif":
		return picture
	}
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() && event.Has(fsnotify.Create) {
		_ = w.addFolders() // the folder may be gone again already
		if _, err := notebook.Find(event.Name); err == nil {
			return notebooks
		}
	}
	return nothing
}
