package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"

	"example.com/knightbook/internal/assets/pin"
)

// The cache is found at the start, as a test may name a temporary one later.
var cacheDir, errCacheDir = pin.CacheDir()

// sharedDir returns the folder in Knightbook's cache that holds what the test
// packages of this checkout share.
func sharedDir(t testing.TB) string {
	t.Helper()
	Must(t, errCacheDir)
	dir := filepath.Join(cacheDir, "test", fmt.Sprintf("%.8x", sha256.Sum256([]byte(Root(t)))))
	Must(t, os.MkdirAll(dir, 0o755))
	return dir
}

// lock waits until no other test, in any process, works on a path.
func lock(t testing.TB, path string) (unlock func()) {
	t.Helper()
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	Must(t, err)
	return unlock
}

// shared returns a folder that create has filled with the help of the command.
// The first test to ask calls create, and tests in other packages wait for it.
// The folder is made again once the command or the Go toolchain has changed.
func shared(t testing.TB, name string, create func(dir string)) string {
	t.Helper()
	program := ReadFile(t, Command(t))
	Assets(t)
	toolchain, _ := Run(t, Root(t), "go", "env", "GOVERSION", "GOROOT", "GOEXPERIMENT", "GOFLAGS", "GOAMD64", "GOWASM")
	key := fmt.Sprintf("%x\n%s", sha256.Sum256([]byte(program)), toolchain)

	dir := filepath.Join(sharedDir(t), name)
	defer lock(t, dir)()
	if made, _ := os.ReadFile(dir + ".key"); string(made) != key {
		Must(t, os.RemoveAll(dir+".key"))
		Must(t, os.RemoveAll(dir))
		Must(t, os.Mkdir(dir, 0o755))
		create(dir)
		WriteFile(t, dir+".key", key)
	}
	return dir
}
