package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/knightbook/internal/toolchain"
)

// Reset makes go.mod anew, which forgets the modules that were fetched.
func (w *Workspace) Reset() error {
	w.index.required, w.index.names = nil, map[string]string{}
	if err := w.writeGoMod(); err != nil {
		return err
	}
	return w.Sync()
}

// MoveTo makes the build folder of another kernel the workspace's.
func (w *Workspace) MoveTo(dir string) (err error) {
	if w.Dir, err = filepath.EvalSymlinks(dir); err != nil {
		return err
	}
	return w.Reset()
}

// Reclaim makes go.mod anew if another kernel has put its own there, as GoNB does for %reset.
func (w *Workspace) Reclaim() error {
	if m, err := readModule(w.Dir); err == nil && strings.HasPrefix(m.path(), "gonb_") {
		return w.Reset()
	}
	return nil // the build says what is wrong with any other go.mod
}

func (w *Workspace) writeGoMod() error {
	name := "notebook"
	if len(w.authors) > 0 {
		name = w.authors[0].path() + "/_notebook" // so that cells may import its internal packages
	}
	text := fmt.Sprintf("module %s\n\ngo %s\n", modfile.AutoQuote(name), w.goLine())
	return os.WriteFile(filepath.Join(w.Dir, "go.mod"), []byte(text), 0o600)
}

// WorkFile returns the path of the build folder's go.work.
func (w *Workspace) WorkFile() string { return filepath.Join(w.Dir, "go.work") }

// Sync adds to go.work, which shell lines may have changed or removed, each
// local module that it has no version of, and the author's godebug settings.
func (w *Workspace) Sync() error {
	work, err := toolchain.ReadWork(w.WorkFile())
	if errors.Is(err, fs.ErrNotExist) {
		work, err = w.newWork()
	}
	if err != nil {
		return err
	}
	dirs := toolchain.UsedDirs(work, w.Dir)
	if !slices.Contains(dirs, w.Dir) {
		work.AddNewUse(".", "")
	}
	present := map[string]bool{}
	for _, dir := range dirs {
		if m, err := readModule(dir); err == nil { // else the build will say what is wrong
			present[m.path()] = true
		}
	}
	for _, m := range w.modules() {
		if !present[m.path()] && !slices.Contains(dirs, m.dir) {
			work.AddNewUse(m.dir, "")
		}
	}
	for _, setting := range w.godebug {
		if !slices.ContainsFunc(work.Godebug, func(g *modfile.Godebug) bool { return g.Key == setting.Key }) {
			if err := work.AddGodebug(setting.Key, setting.Value); err != nil {
				return err
			}
		}
	}
	work.Cleanup()
	text := modfile.Format(work.Syntax)
	if old, _ := os.ReadFile(w.WorkFile()); bytes.Equal(old, text) {
		return nil
	}
	return os.WriteFile(w.WorkFile(), text, 0o600)
}

// newWork starts a go.work, with the replacements of the author's own.
func (w *Workspace) newWork() (*modfile.WorkFile, error) {
	work, err := modfile.ParseWork("go.work", []byte("go "+w.goLine()+"\n"), nil)
	if err != nil {
		return nil, err
	}
	return work, w.addReplacements(work)
}

func (s setup) addReplacements(work *modfile.WorkFile) error {
	for _, r := range s.replacements {
		if err := work.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version); err != nil {
			return err
		}
	}
	return nil
}
