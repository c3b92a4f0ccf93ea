package preview

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/knightbook/internal/notebook"
)

// settle is how long the files must be quiet: one save can be many events.
const settle = 60 * time.Millisecond

// A change says what was saved. The greater one counts.
type change int

const (
	nothing change = iota
	picture
	notebooks
)

// A watcher watches folders and not files, because many editors save by
// renaming a new file over the old one.
type watcher struct {
	events *fsnotify.Watcher
	paths  []string
}

func newWatcher(paths []string) (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{events, paths}
	if err := w.addFolders(); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *watcher) close() { w.events.Close() }

func (w *watcher) addFolders() error {
	for _, path := range w.paths {
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			target = path
		}
		if info, err := os.Stat(target); err == nil && info.IsDir() {
			if err := w.addTree(target); err != nil {
				return err
			}
			continue
		}
		for _, file := range []string{path, target} {
			if err := w.events.Add(filepath.Dir(file)); err != nil {
				return err
			}
		}
	}
	return nil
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
func (w *watcher) wait(ctx context.Context) change {
	seen := nothing
	var quiet <-chan time.Time
	for {
		c := nothing
		select {
		case <-ctx.Done():
			return nothing
		case <-quiet:
			return seen
		case <-w.events.Errors: // events were lost
			c = notebooks
		case event := <-w.events.Events:
			c = w.classify(event)
		}
		if c != nothing {
			seen, quiet = max(seen, c), time.After(settle)
		}
	}
}

func (w *watcher) classify(event fsnotify.Event) change {
	name := filepath.Base(event.Name)
	if event.Op == fsnotify.Chmod || strings.HasPrefix(name, ".") {
		return nothing
	}
	for _, path := range w.paths {
		if filepath.Clean(path) == filepath.Clean(event.Name) {
			return notebooks
		}
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case notebook.Ext:
		return notebooks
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
