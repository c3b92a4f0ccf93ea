package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var command struct {
	once sync.Once
	path string
}

// Command returns the path of the knightbook command. It is built in a copy of
// the checkout that is then deleted, so no test can pass by finding the source.
// All test packages share the file, and go build decides whether it is stale.
func Command(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds and runs the command")
	}
	command.once.Do(func() {
		dir := checkoutDir(t)
		defer lock(t, filepath.Join(dir, "command"))()
		// The copy always has the same path, so that Go's build cache serves it.
		checkout, path := filepath.Join(dir, "checkout"), filepath.Join(dir, "bin", "knightbook")
		Must(t, os.RemoveAll(checkout))
		CopyCheckout(t, checkout)
		Run(t, checkout, "go", "build", "-buildvcs=false", "-o", path, ".")
		Must(t, os.RemoveAll(checkout))
		command.path = path
	})
	if command.path == "" {
		t.Fatal("the command did not build in an earlier test")
	}
	return command.path
}

// CopyCheckout copies the module's files to a folder.
func CopyCheckout(t testing.TB, dir string) {
	t.Helper()
	WriteTree(t, dir, ReadTree(t, Root(t), notSource))
}

// Run runs a program that must succeed.
func Run(t testing.TB, dir, program string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errOut bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, &out, &errOut)
	}
	return out.String(), errOut.String()
}
