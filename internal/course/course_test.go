package course

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestWriteCourse(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "my course")
	if err := WriteCourse(module(), dir); err != nil {
		t.Fatal(err)
	}
	got := tree(t, dir)
	for name, want := range unpacked {
		if got[name] != want {
			t.Errorf("%s = %q, want %q", name, got[name], want)
		}
	}
	if len(got) != len(unpacked)+2 || got["README.md"] == "" || got["notebooks/starter.ipynb"] == "" {
		t.Errorf("want the module, a README and a starter notebook; got %d files", len(got))
	}

	// A second run puts back what is missing, and passes over the user's own files.
	os.Remove(filepath.Join(dir, "notebooks", "01-a.ipynb"))
	write(t, filepath.Join(dir, "notes.txt"), "mine")
	got["notes.txt"] = "mine"
	if err := WriteCourse(module(), dir); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(got, tree(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestWriteCourseNeverOverwrites(t *testing.T) {
	for _, name := range []string{"notebooks/02-b.ipynb", "README.md", "knightlib", "go.mod/inside"} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, name), "mine")
		err := WriteCourse(module(), dir)
		if !errors.Is(err, ErrOccupied) || !strings.Contains(err.Error(), strings.TrimSuffix(name, "/inside")+" is in the way") {
			t.Errorf("with %s: %v", name, err)
		}
		if diff := cmp.Diff(map[string]string{name: "mine"}, tree(t, dir)); diff != "" {
			t.Errorf("with %s: %s", name, diff)
		}
	}
}

func TestWriteCourseLeavesNothingOnFailure(t *testing.T) {
	embedded := module()
	embedded["notebooks/"+strings.Repeat("long", 100)] = &fstest.MapFile{}
	parent := t.TempDir()
	if err := WriteCourse(embedded, filepath.Join(parent, "course")); err == nil {
		t.Fatal("wrote a file whose name is too long")
	}
	if left, _ := os.ReadDir(parent); len(left) != 0 {
		t.Errorf("left %v behind", left)
	}
}

func TestWriteCourseAfterBeingKilled(t *testing.T) {
	embedded := fstest.MapFS{}
	for i := range 20 {
		embedded[fmt.Sprintf("data/%02d", i)] = &fstest.MapFile{Data: bytes.Repeat([]byte{'a'}, 1<<20)}
	}
	if dir := os.Getenv("COURSE_TO_WRITE"); dir != "" {
		if err := WriteCourse(embedded, dir); err != nil {
			t.Fatal(err)
		}
		return
	}
	dir, whole := t.TempDir(), t.TempDir()
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "COURSE_TO_WRITE="+dir)
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if _, err := os.Stat(filepath.Join(dir, "data", "03")); err == nil {
			break
		}
	}
	_ = child.Process.Kill()
	_ = child.Wait()
	write(t, filepath.Join(dir, ".knightbook-new-1.tmp"), "half of a file") // wherever the signal fell
	if err := errors.Join(WriteCourse(embedded, dir), WriteCourse(embedded, whole)); err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(tree(t, dir), tree(t, whole)) {
		t.Error("the folder differs from one that was written in one go")
	}
}
