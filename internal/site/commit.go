package site

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// The two halves of a staging folder.
const oldFiles, newFiles = "old", "new"

// commit writes the files into dir and removes the stale ones. All content is
// written to a staging folder first. What follows is only renaming, which is
// undone if one step fails.
func commit(dir string, files Files, stale []string, rename func(from, to string) error) error {
	stage, err := os.MkdirTemp(dir, stagePrefix)
	if err != nil {
		return err
	}
	staged := func(side, name string) string { return filepath.Join(stage, side, name) }
	if err := errors.Join(os.Mkdir(staged(oldFiles, ""), 0o777), os.Mkdir(staged(newFiles, ""), 0o777)); err != nil {
		return errors.Join(err, os.RemoveAll(stage))
	}

	// Backwards, so that the manifest, whose name starts with a dot, comes late.
	names := slices.Sorted(maps.Keys(files))
	slices.Reverse(names)
	type move struct{ from, to string }
	var moves []move
	for _, name := range slices.Concat(stale, names) {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			moves = append(moves, move{path, staged(oldFiles, name)})
		}
		if data, wanted := files[name]; wanted {
			if err := os.WriteFile(staged(newFiles, name), data, 0o666); err != nil {
				return errors.Join(err, os.RemoveAll(stage))
			}
			moves = append(moves, move{staged(newFiles, name), path})
		}
	}

	for done, m := range moves {
		if err = rename(m.from, m.to); err == nil {
			continue
		}
		for _, m := range slices.Backward(moves[:done]) {
			if undo := rename(m.to, m.from); undo != nil {
				return fmt.Errorf("%w; the previous files are kept in %s, as restoring them failed too: %w", err, stage, undo)
			}
		}
		break
	}
	return errors.Join(err, os.RemoveAll(stage))
}
