package livetest

import (
	_ "embed"
	"path/filepath"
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
	testenv.WriteFile(t, filepath.Join(dir, "sheet.md"), Sheet)
	return dir, Publish(t, dir, "sheet.md", "--live", "--student")
}

// The cells of [Sheet], and the first that a reader adds to its student edition.
const (
	Declares = iota + 2
	Scaled
	Unrelated
	Slid
	Exercise
	Added
)
