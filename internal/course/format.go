package course

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The formats of a course folder. Each has its own copy of the library, laid out in its own way.
const (
	// FormatPlain is that of release 0.1.0, whose library cannot show outputs in a browser.
	FormatPlain = 1
	// FormatLive is that of release 0.2.0.
	FormatLive = 2
	// CurrentFormat is the number in formatFile.
	CurrentFormat = 3
)

const formatFile = "internal/course-format"

// Format returns that of the checkout or course folder in root.
func Format(root string) int {
	text, _ := os.ReadFile(filepath.Join(root, formatFile)) // the first two formats have no such file
	if format, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
		return format
	}
	if _, err := os.Stat(filepath.Join(root, "internal/format/display")); err == nil {
		return FormatLive
	}
	return FormatPlain
}
