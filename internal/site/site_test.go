package site

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// files makes a site from "name=content" pairs.
func files(pairs ...string) Files {
	f := Files{}
	for _, pair := range pairs {
		name, content, _ := strings.Cut(pair, "=")
		f[name] = []byte(content)
	}
	return f
}

func put(t *testing.T, dir string, f Files) {
	t.Helper()
	for name, data := range f {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func build(t *testing.T, dir string, f Files, sources ...string) []string {
	t.Helper()
	edited, err := Write(dir, f, sources)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range entries {
		if e.Name() != manifestName {
			data, _ := os.ReadFile(filepath.Join(dir, e.Name()))
			got = append(got, e.Name()+"="+string(data))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyOwnStaleFilesGo(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "site")
	build(t, dir, files("a.html=1", "b.html=1\n", "b.ipynb=1", "c.ipynb=1", "d.ipynb=1"))
	put(t, dir, files("CNAME=mine", "b.html=1\r\n", "c.ipynb=edited"))
	edited := build(t, dir, files("a.html=2"), filepath.Join(dir, "d.ipynb"))
	wantFiles(t, dir, "CNAME=mine", "a.html=2", "c.ipynb=edited", "d.ipynb=1")
	if len(edited) != 1 || filepath.Base(edited[0]) != "c.ipynb" {
		t.Errorf("edited: %v", edited)
	}
	if !Wrote()(filepath.Join(dir, "a.html")) || Wrote()(filepath.Join(dir, "d.ipynb")) {
		t.Error("the manifest does not list just a.html")
	}
}

func TestConflicts(t *testing.T) {
	for name, want := range map[string]string{
		"mine.html":    "was not written by knightbook",
		"edited.ipynb": "has been edited",
		"source.ipynb": "is a source",
		"link.html":    "is a folder or a link",
	} {
		dir := t.TempDir()
		build(t, dir, files("a.html=1", "edited.ipynb=1", "source.ipynb=1"))
		put(t, dir, files("mine.html=mine", "edited.ipynb=edited"))
		if err := os.Symlink("a.html", filepath.Join(dir, "link.html")); err != nil {
			t.Fatal(err)
		}
		_, err := Write(dir, files("a.html=2", name+"=2"), []string{filepath.Join(dir, "source.ipynb")})
		if _, ok := errors.AsType[*ConflictError](err); !ok || !strings.Contains(err.Error(), name+" "+want) {
			t.Errorf("%s: %v", name, err)
		}
		wantFiles(t, dir, "a.html=1", "edited.ipynb=edited", "link.html=1", "mine.html=mine", "source.ipynb=1")
	}
}

func TestLostManifest(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, files("a.html="+string(generator), "a.ipynb=same", manifestName+"=<<<<<<<"))
	build(t, dir, files("a.html=2", "a.ipynb=same"))
	wantFiles(t, dir, "a.html=2", "a.ipynb=same")
	build(t, dir, nil)
	wantFiles(t, dir)
}

func TestUsersIdenticalFileStaysTheirs(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, files("a.ipynb=same"))
	for range 2 {
		build(t, dir, files("a.html="+string(generator), "a.ipynb=same"))
	}
	build(t, dir, files("b.html=1"))
	wantFiles(t, dir, "a.ipynb=same", "b.html=1")
}

func TestNothingOutsideTheFolderIsTouched(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "site")
	build(t, dir, nil)
	put(t, parent, files("outside=1"))
	listing, _ := manifestOf(files("../outside=1"))
	put(t, dir, Files{manifestName: listing})
	build(t, dir, nil)
	if _, err := Write(dir, files("../outside=1"), nil); err == nil {
		t.Error("a name with a folder was accepted")
	}
	wantFiles(t, parent, "outside=1", "site=")

	if err := CheckDir(filepath.Join(parent, "outside", "site")); err == nil || !strings.Contains(err.Error(), "outside is a file") {
		t.Errorf("a file was taken for a folder: %v", err)
	}
}

func TestFailureAtAnyStepIsUndone(t *testing.T) {
	broken := errors.New("broken")
	for failing := 1; ; failing++ {
		dir := t.TempDir()
		put(t, dir, files("a=1", "stale=1"))
		step := 0
		err := commit(dir, files("a=2", "b=2"), []string{"stale"}, func(from, to string) error {
			if step++; step == failing {
				return broken
			}
			return os.Rename(from, to)
		})
		if err == nil {
			if failing == 1 {
				t.Error("no step could fail")
			}
			wantFiles(t, dir, "a=2", "b=2")
			return
		}
		if !errors.Is(err, broken) {
			t.Fatal(err)
		}
		wantFiles(t, dir, "a=1", "stale=1")
	}
}

// A build is killed before each of its renames in turn.
func TestNextBuildRecoversFromAKill(t *testing.T) {
	for fatal, killed := 1, true; killed; fatal++ {
		dir := t.TempDir()
		put(t, dir, files("mine=1"))
		build(t, dir, files("a.ipynb=1", "stale.ipynb=1"))
		second := files("a.ipynb=2", "b.ipynb=2", "c.ipynb=2")
		second[manifestName], _ = manifestOf(second)
		step, ended := 0, make(chan struct{})
		go func() {
			defer close(ended)
			_ = commit(dir, second, []string{"stale.ipynb"}, func(from, to string) error {
				if step++; step == fatal {
					runtime.Goexit()
				}
				return os.Rename(from, to)
			})
		}()
		<-ended
		if killed = step == fatal; killed != (len(leftStages(dir)) == 1) {
			t.Fatalf("step %d left %v", fatal, leftStages(dir))
		}
		build(t, dir, files("a.ipynb=3", "b.ipynb=3"))
		wantFiles(t, dir, "a.ipynb=3", "b.ipynb=3", "mine=1")
	}
}

func TestBuildsAtOnceSpareEachOther(t *testing.T) {
	dir := t.TempDir()
	var builds sync.WaitGroup
	for range 8 {
		builds.Go(func() {
			if _, err := Write(dir, files("a=1", "b=1"), nil); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	wantFiles(t, dir, "a=1", "b=1")
}

func TestWroteReadsAManifestOnce(t *testing.T) {
	dir := t.TempDir()
	build(t, dir, files("a=1", "b=1"))
	wrote := Wrote()
	first := wrote(filepath.Join(dir, "a"))
	if err := os.Remove(filepath.Join(dir, manifestName)); err != nil {
		t.Fatal(err)
	}
	if !first || !wrote(filepath.Join(dir, "b")) {
		t.Error("the manifest was read again")
	}
}
