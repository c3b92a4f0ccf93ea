package livetest

import (
	_ "embed"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

// Sheet is a small Markdown notebook with an input and an exercise.
//
//go:embed testdata/sheet.md
var Sheet string

// PublishSheet publishes the live student edition of [Sheet], as sheet.md in a new folder.
func PublishSheet(t testing.TB) (dir, site string) {
	t.Helper()
	testenv.Chromium(t)
	dir = t.TempDir()
	return dir, Republish(t, dir)
}

// Republish publishes [Sheet] in dir, with each old text replaced by the new one after it.
func Republish(t testing.TB, dir string, oldNew ...string) (site string) {
	t.Helper()
	testenv.WriteFile(t, filepath.Join(dir, "sheet.md"), strings.NewReplacer(oldNew...).Replace(Sheet))
	return Publish(t, dir, "sheet.md", "--live", "--student")
}

// The exercise of [Sheet]: its check, and a whole cell that passes it.
const (
	Check  = "%%\nexercise.Check(func() error {\n\tif square(3) != 9 {\n\t\treturn errors.New(\"try 3\")\n\t}\n\treturn nil\n})"
	Answer = "func square(n int) int { return n * n }\n\n" + Check
)

// The cells of [Sheet], and the first that a reader adds to its student edition.
const (
	Declares = iota + 2
	Scaled
	Unrelated
	Slid
	Exercise
	Added
)
