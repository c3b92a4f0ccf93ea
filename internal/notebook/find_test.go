package notebook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	tree := fstest.MapFS{}
	for _, name := range []string{
		"z.ipynb", "B.IPYNB", "a/z.ipynb", "empty/notes.txt",
		".ipynb_checkpoints/z-checkpoint.ipynb", "._z.ipynb", "_drafts/d.ipynb", "node_modules/n.ipynb",
	} {
		tree[name] = &fstest.MapFile{}
	}
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string][]string{
		".":               {"B.IPYNB", "z.ipynb", filepath.Join("a", "z.ipynb")},
		"_drafts":         {filepath.Join("_drafts", "d.ipynb")},
		"empty/notes.txt": {"empty/notes.txt"},
	} {
		got, err := Find(path)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", path, err, diff)
		}
	}
	for path, want := range map[string]string{"empty": "empty: the folder holds no notebooks", "gone": "gone: no such file"} {
		if _, err := Find(path); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v", path, err)
		}
	}
}
