package student

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/listed"
)

// notFound matches the words in which Go, its compiler and a shell say that a file is missing, and what precedes them.
var notFound = regexp.MustCompile(`(?i)([^\n:]{1,255}): (?:no such file or directory|no matching files found)`)

// Missed returns the names that a cell's outputs may be reporting as missing files.
func Missed(c notebook.Cell) (names []string) {
	for _, o := range c.Outputs {
		names = append(names, MissedIn(strings.Join(append([]string{o.Text, o.ErrValue}, o.Traceback...), "\n"))...)
	}
	return names
}

// MissedIn is [Missed] for a text.
func MissedIn(text string) (names []string) {
	if !strings.Contains(text, "o such file") && !strings.Contains(text, "no matching files") { // it may be long
		return nil
	}
	for _, m := range notFound.FindAllStringSubmatch(text, -1) {
		// Words such as "open" come first, and the name may have spaces too.
		for rest, more := m[1], true; more; _, rest, more = strings.Cut(rest, " ") {
			names = append(names, strings.Trim(rest, `'"‘’`))
		}
	}
	return names
}

// Unlisted returns those of the names, from a notebook's folder, that the teacher has and the
// scratch folder lacks. A name may be a pattern.
func (s *Scratch) Unlisted(source Source, names []string) (unlisted []string) {
	for _, name := range names {
		if filepath.IsAbs(name) {
			if !strings.HasPrefix(name, s.root) {
				continue
			}
			name, _ = filepath.Rel(s.Path(source.Dir), name)
		}
		name = filepath.ToSlash(filepath.Clean(name))
		if strings.Trim(name, "./*? ") != "" && exists(source.Dir, name) && !exists(s.Path(source.Dir), name) && !slices.Contains(unlisted, name) {
			unlisted = append(unlisted, name)
		}
	}
	return unlisted
}

func exists(dir, pattern string) bool {
	if _, err := os.Stat(filepath.Join(dir, pattern)); err == nil {
		return true
	}
	files, _ := listed.Expand(dir, pattern, false)
	return len(files) > 0
}
