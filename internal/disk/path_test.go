package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// tree makes a working folder that holds a/file, a/b, a link to a, and a link to nothing.
func tree(t *testing.T) (root string) {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(root)
	if err := errors.Join(os.MkdirAll("a/b", 0o777), os.WriteFile("a/file", nil, 0o666), os.Symlink("a", "link"), os.Symlink("gone", "broken")); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestWhatIsThere(t *testing.T) {
	tree(t)
	type answers struct{ exists, taken, isDir bool }
	for path, want := range map[string]answers{
		"a/file": {true, true, false}, "link": {true, true, true}, "broken": {false, true, false}, "gone": {}, "a/file/x": {},
	} {
		if got := (answers{Exists(path), Taken(path), IsDir(path)}); got != want {
			t.Errorf("%s: %+v, want %+v", path, got, want)
		}
	}
}

func TestPaths(t *testing.T) {
	root := tree(t)
	file := filepath.Join(root, "a", "file")
	for _, c := range []struct {
		what      string
		got, want any
	}{
		{"a file behind a link", Canonical("link/file"), file},
		{"a file that is not there", Canonical("a/../gone"), filepath.Join(root, "gone")},
		{"a file in the folder", FindUp("a", "file"), file},
		{"a file above the folder", FindUp("a/b", "file"), file},
		{"a file in no folder", FindUp("a/b", "no such file"), ""},
		{"a folder within itself", Within("a", filepath.Join(root, "a")), true},
		{"a file within its folder", Within(file, "."), true},
		{"a longer name", Within("ab", "a"), false},
		{"a folder within its child", Within("a", "a/b"), false},
		{"two names of a new file", SameFile("link/new", "a/new"), true},
		{"two new files", SameFile("new", "a/new"), false},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", c.what, c.got, c.want)
		}
	}
}
