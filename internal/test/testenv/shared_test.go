package testenv

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func useEmptyCache(t *testing.T) {
	usual := cacheDir
	cacheDir = t.TempDir()
	t.Cleanup(func() { cacheDir = usual })
}

func TestSourceDirIsEmptyAndKeepsItsPath(t *testing.T) {
	useEmptyCache(t)
	var first string
	t.Run("first", func(t *testing.T) {
		first = SourceDir(t, "a")
		WriteFile(t, filepath.Join(first, "left.go"), "package left")
		if SourceDir(t, "a") == first {
			t.Error("a folder in use was given out again")
		}
	})
	if second := SourceDir(t, "a"); second != first || len(ReadTree(t, second, nil)) > 0 {
		t.Errorf("got %s with %q, want an empty %s", second, ReadTree(t, second, nil), first)
	}
}

func TestOnlyUnusedFoldersArePruned(t *testing.T) {
	useEmptyCache(t)
	for _, name := range []string{"used", "unused"} {
		dir := filepath.Join(testCache(t), name)
		WriteFile(t, filepath.Join(dir, "file"), "")
		Must(t, os.Chtimes(dir, time.Time{}, time.Now().Add(-2*keepFor)))
	}
	sharedDir(t, "used")
	prune(t, testCache(t), time.Now().Add(-keepFor))
	if left := ReadTree(t, testCache(t), nil); len(left) != 1 || left["used/file"] == nil {
		t.Errorf("the cache holds %q", left)
	}
}

func TestFillFollowsItsKey(t *testing.T) {
	dir, made := filepath.Join(t.TempDir(), "folder"), ""
	for _, key := range []string{"a", "a", "b"} {
		fill(t, dir, key, func() {
			made += key
			WriteFile(t, filepath.Join(dir, key), "")
		})
	}
	if left := ReadTree(t, dir, nil); made != "ab" || len(left) != 1 {
		t.Errorf("it was made for %q, and holds %q", made, left)
	}
}
