package testenv

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"example.com/knightbook/internal/assets/pin"
)

// keepFor is how long a folder that no test has used stays in the cache.
const keepFor = 3 * 24 * time.Hour

// The cache is found at the start, as a test may name a temporary one later.
var cacheDir, errCacheDir = pin.CacheDir()

var pruned sync.Once

// testCache returns the folder "test" of Knightbook's cache.
func testCache(t testing.TB) string {
	t.Helper()
	Must(t, errCacheDir)
	dir := filepath.Join(cacheDir, "test")
	Must(t, os.MkdirAll(dir, 0o755))
	return dir
}

// sharedDir returns a folder in the test cache, and marks it as used. The first
// call also removes the folders that have not been used for keepFor.
func sharedDir(t testing.TB, name string) string {
	t.Helper()
	cache := testCache(t)
	defer lock(t, cache)() // so that no process removes a folder that another has just taken
	dir := filepath.Join(cache, name)
	Must(t, os.MkdirAll(dir, 0o755))
	Must(t, os.Chtimes(dir, time.Time{}, time.Now()))
	pruned.Do(func() { prune(t, cache, time.Now().Add(-keepFor)) })
	return dir
}

// prune removes the entries of a folder that were last modified before a time.
func prune(t testing.TB, dir string, before time.Time) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	Must(t, err)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
			Must(t, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
}

// checkoutDir returns the folder that holds what the test packages of this checkout share.
func checkoutDir(t testing.TB) string {
	t.Helper()
	return sharedDir(t, fmt.Sprintf("%.8x", sha256.Sum256([]byte(Root(t)))))
}

// SourceDir is t.TempDir for a folder in which Go packages will be compiled. Go's
// build cache is keyed by a package's path, so a random one would have them
// compiled again for every test. This path is the name and the lowest number that
// no running test holds. Tests that write the same packages should give the same name.
func SourceDir(t testing.TB, name string) string {
	t.Helper()
	cache := testCache(t)
	for i := 0; ; i++ {
		dir := filepath.Join(cache, fmt.Sprintf("%s-%d", name, i))
		if err := os.Mkdir(dir, 0o755); !errors.Is(err, fs.ErrExist) {
			Must(t, err)
			t.Cleanup(func() { Must(t, os.RemoveAll(dir)) })
			return dir
		}
	}
}

// lock waits until no other test, in any process, works on a path.
func lock(t testing.TB, path string) (unlock func()) {
	t.Helper()
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	Must(t, err)
	return unlock
}

// fill has create fill an empty folder, unless it has done so for the same key and
// the same Go toolchain. Tests in other packages that ask for the folder wait for it.
func fill(t testing.TB, dir, key string, create func()) {
	t.Helper()
	toolchain, _ := Run(t, Root(t), "go", "env", "GOVERSION", "GOROOT", "GOEXPERIMENT", "GOFLAGS", "GOAMD64", "GOWASM")
	key += "\n" + toolchain

	defer lock(t, dir)()
	if made, _ := os.ReadFile(dir + ".key"); string(made) != key {
		Must(t, os.RemoveAll(dir+".key"))
		Must(t, os.RemoveAll(dir))
		Must(t, os.Mkdir(dir, 0o755))
		create()
		WriteFile(t, dir+".key", key)
	}
}
