package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	if err := WriteBytes(path, 0o644, []byte("old")); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("failure")
	err := Write(path, 0o644, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, failure)
	})
	got, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, failure) || string(got) != "old" || len(entries) != 1 {
		t.Errorf("error %v, %d bytes, files %v", err, len(got), entries)
	}
}

func TestLinkAndPermissionsStay(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Symlink(file, link), WriteBytes(link, 0o644, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(file)
	if info, _ := os.Stat(file); string(got) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the linked file holds %q with mode %v", got, info.Mode())
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "a.csv")
	if err := WriteBytes(path, 0o644, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") {
		t.Errorf("got %v", err)
	}
}
