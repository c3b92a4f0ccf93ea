package handin

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// commonFileName matches a name that says what a file is, and not whose.
	commonFileName = regexp.MustCompile(`(?i)^((my|answers?|solutions?|homework|hw|assignment|exercises?|notebook|notes|report|starter|untitled|draft|final|scratch|copy|old|new|part|v|version|try|attempt|backup)[\d _-]*)+$`)

	// sortingName matches the name of a folder that is no student's.
	sortingName = regexp.MustCompile(`(?i)^((in|late|on[ _-]?time|extensions?|hand-?ins?|(re)?submissions?|resits?|(mon|tues|wednes|thurs|fri|satur|sun)day)[\d _()-]*)+$`)
)

// sortingFolders returns the paths of the folders that divide a class into parts, and belong to no
// one student. A folder is one of these if any of the following holds:
//
//   - Its name is one such as "late" or "monday".
//   - Most of its notebooks, and at least two, are named after people, and none after the folder. A name is
//     taken for a person's if it is not common, and no other folder has a notebook of that name.
//   - It holds no notebook itself, and several of its subfolders that are named after people
//     hold notebooks of the same name.
func sortingFolders(groups []group, isCommon func(string) bool) map[string]bool {
	sorting := map[string]bool{}
	names, holders := map[string][]string{}, map[string]int{}
	for _, g := range groups {
		for _, h := range g.found {
			for dir, n := filepath.Dir(h.Name), 0; n <= len(h.folders); dir, n = filepath.Dir(dir), n+1 {
				sorting[dir] = sortingName.MatchString(stem(dir))
			}
			dir, name := filepath.Dir(h.Name), WithoutCopyNumber(stem(h.Name))
			isOwn := filepath.Base(dir) == courseNotebooks || len(h.members) > 0 && h.File != g.arg || len(h.members) > 1 // a student's course or zip
			if !h.isOther() && !isOwn && !sorting[dir] && !slices.Contains(names[dir], name) {
				names[dir], holders[name] = append(names[dir], name), holders[name]+1
			}
		}
	}
	for dir, all := range names {
		people := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return isCommon(name) || holders[name] > 1 })
		isOwners := !isCommon(stem(dir)) && slices.ContainsFunc(all, func(name string) bool {
			return slices.Contains(strings.FieldsFunc(strings.ToLower(name), isSeparator), strings.ToLower(stem(dir)))
		})
		sorting[dir] = len(people) > max(1, len(all)-len(people)) && !isOwners
	}
	copies := map[string]int{} // by the path that a notebook would have one folder up
	for dir, all := range names {
		if parent := filepath.Dir(dir); names[parent] == nil && !sorting[dir] && !isCommon(stem(dir)) {
			for _, name := range all {
				copies[filepath.Join(parent, name)]++
			}
		}
	}
	for path, n := range copies {
		sorting[filepath.Dir(path)] = sorting[filepath.Dir(path)] || n > 1
	}
	return sorting
}

func isSeparator(c rune) bool { return strings.ContainsRune(" _-.", c) }

// withoutSorting returns the folders on the way to a hand-in, less the sorting folders.
func withoutSorting(h HandIn, sorting map[string]bool) []string {
	folders, dir := slices.Clone(h.folders), filepath.Dir(h.Name)
	if h.isFolder {
		dir = h.Name
	}
	for i := len(folders) - 1; i >= 0; i, dir = i-1, filepath.Dir(dir) {
		if sorting[dir] {
			folders = slices.Delete(folders, i, i+1)
		}
	}
	return folders
}
