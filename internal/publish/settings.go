package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook/settings"
)

// siteSettings returns the settings in the first folder that has any, among
// those that the user named and those of the notebooks' files.
func (o Options) siteSettings(files []string) (settings.Settings, error) {
	var dirs []string
	for _, path := range slices.Concat(o.Paths, files) {
		if !disk.IsDir(path) {
			path = filepath.Dir(path)
		}
		dirs = append(dirs, filepath.Clean(path))
	}
	var chosen settings.Settings
	seen := make(map[string]bool)
	for _, dir := range slices.Compact(dirs) {
		id := disk.Canonical(dir)
		if seen[id] {
			continue
		}
		seen[id] = true
		s, err := settings.Read(dir)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if chosen.Dir == "" {
				chosen, _ = course.ReleasedSettings(dir)
			}
		case chosen.Dir != "":
			o.Log.Warn(fmt.Sprintf("%s is not used: the site takes its settings from %s", filepath.Join(dir, settings.FileName), chosen.Dir))
		case err != nil:
			return s, InputError{err}
		default:
			chosen = s
		}
	}
	return chosen, nil
}

// choose returns the files that become pages, and the settings that apply to
// them. A front page and a playground belong to the whole folder, so a selection
// from it has neither.
func (o Options) choose() (pages []string, s settings.Settings, err error) {
	files, err := findAll(o.Paths)
	if err != nil {
		return nil, s, err
	}
	if s, err = o.siteSettings(files); err != nil || s.Dir == "" {
		return files, s, err
	}
	named, front := canonicalSet(o.Paths), ""
	if s.Front != "" {
		front = disk.Canonical(s.FrontPath())
	}
	files = slices.DeleteFunc(files, func(file string) bool { return s.Excludes(file) && !named[disk.Canonical(file)] })
	if len(files) == 0 {
		return nil, s, refuse("%s excludes every notebook", filepath.Join(s.Dir, settings.FileName))
	}
	pages = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return disk.Canonical(file) == front })

	chosen := canonicalSet(files)
	all, _ := find(s.Dir) // if that fails, nothing is known to be missing
	selection := slices.ContainsFunc(all, func(file string) bool {
		id := disk.Canonical(file)
		return filepath.Dir(file) == s.Dir && !chosen[id] && id != front && !s.Excludes(file)
	})
	if selection || len(pages) == 0 {
		s.Front, s.Playground = "", false
		return files, s, nil
	}
	return pages, s, nil
}

func canonicalSet(paths []string) map[string]bool {
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[disk.Canonical(path)] = true
	}
	return set
}
