package site

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// Names gives each notebook a name of its own in the site, without extension:
// that of its file, or where this is taken or reserved, the first free one of
// NAME-2, NAME-3 and so on. Names that differ only in case count as the same, as
// they do on macOS and Windows.
func Names(paths []string, reserved ...string) []string {
	taken := make(map[string]bool)
	claim := func(name string) bool {
		key := strings.ToLower(name)
		free := !taken[key]
		taken[key] = true
		return free
	}
	for _, name := range reserved {
		claim(name)
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		if name := stem(path); claim(name) {
			names[i] = name
		}
	}
	tried := make(map[string]int) // so that a thousand hand-ins of one name are quick
	for i, path := range paths {
		for base := stem(path); names[i] == ""; tried[base]++ {
			if name := fmt.Sprintf("%s-%d", base, 2+tried[base]); claim(name) {
				names[i] = name
			}
		}
	}
	return names
}

// stem also leaves out leading dots, since web servers hide such files.
func stem(path string) string {
	base := filepath.Base(path)
	name := strings.TrimLeft(strings.TrimSuffix(base, filepath.Ext(base)), ".")
	if name == "" {
		return "notebook"
	}
	return strings.ReplaceAll(strings.ToValidUTF8(name, "-"), `\`, "-")
}

// oddInName matches what some systems do not allow in a file's name.
var oddInName = regexp.MustCompile(`[\\:*?"<>|\x00-\x1f]`)

// FileName returns the name in the site of one of the author's files: its own, or where that is
// taken, the first free one of NAME-2.EXT, NAME-3.EXT and so on. A name that would mean
// something to a web server, or that is like those of our scripts, gets the prefix "file-".
func FileName(path string, isTaken func(name string) bool) string {
	name := oddInName.ReplaceAllString(strings.ToValidUTF8(filepath.Base(path), "-"), "-")
	if lower := strings.ToLower(name); name[0] == '.' || name[0] == '_' || lower == "cname" || strings.HasPrefix(lower, "knightbook") {
		name = "file-" + name
	}
	ext := filepath.Ext(name)
	for n, stem := 2, strings.TrimSuffix(name, ext); isTaken(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return name
}
