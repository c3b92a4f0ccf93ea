package course

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/format/display"
	"example.com/knightbook/internal/format/notebook"
	"example.com/knightbook/internal/test/testenv"
)

const (
	maxLessonSize     = 1_500_000
	maxPageSize       = 3_000_000
	maxLivePageSize   = 6_000_000 // a lesson carries the programs of its inputs
	maxPlaygroundSize = 4_000_000
)

func TestCourseSiteIsComplete(t *testing.T) {
	files := testenv.ReadTree(t, testenv.CourseSite(t), nil)
	limits := map[string]int{"index.html": maxPageSize, "playground.html": maxPlaygroundSize}
	for _, name := range testenv.Lessons {
		limits[name+".html"], limits[name+notebook.Ext] = maxLivePageSize, maxLessonSize
	}
	for name, limit := range limits {
		if size := len(files[name]); size == 0 || size > limit {
			t.Errorf("%s has %d bytes; the limit is %d", name, size, limit)
		}
	}
	all := len(files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, "knightbook-") })
	if len(files) == all {
		t.Error("the site lacks the compiler")
	}
	if len(files) != len(limits)+1 { // and the manifest
		t.Errorf("the site holds %v", slices.Sorted(maps.Keys(files)))
	}
	if !bytes.Contains(files["index.html"], []byte("<knight-figure")) {
		t.Error("the index is not the course's front page")
	}
}

// installedSite returns the site that a new user gets: the command is installed
// from a clone, the clone is deleted, and report runs in an empty folder.
func installedSite(t *testing.T) string {
	work := t.TempDir()
	origin, clone := filepath.Join(work, "origin"), filepath.Join(work, "clone")
	testenv.CopyCheckout(t, origin)
	testenv.Run(t, origin, "git", "init", "--quiet")
	testenv.Run(t, origin, "git", "add", ".")
	testenv.Run(t, origin, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "--quiet", "-m", "all")
	testenv.Run(t, work, "git", "clone", "--quiet", testenv.FileURL(origin), clone)

	install := exec.Command("go", "install", ".")
	install.Dir, install.Env = clone, append(os.Environ(), "GOBIN="+work)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("go install: %v\n%s", err, out)
	}
	testenv.Must(t, os.RemoveAll(origin))
	testenv.Must(t, os.RemoveAll(clone))

	empty := filepath.Join(work, "empty folder")
	testenv.Must(t, os.Mkdir(empty, 0o755))
	if _, stderr := testenv.Run(t, empty, filepath.Join(work, "knightbook"), "report"); strings.Contains(stderr, "warning") {
		t.Errorf("the lessons give warnings:\n%s", stderr)
	}
	return filepath.Join(empty, "site")
}

// The second build is by another binary, installed and not built, in another empty folder.
func TestTwoBuildsGiveIdenticalBytes(t *testing.T) {
	first := testenv.ReadTree(t, testenv.CourseSite(t), nil)
	second := testenv.ReadTree(t, installedSite(t), nil)
	for name := range first {
		if !bytes.Equal(first[name], second[name]) {
			t.Errorf("%s differs %s", name, firstDifference(first[name], second[name]))
		}
	}
	if len(first) != len(second) {
		t.Errorf("%d files, then %d", len(first), len(second))
	}
}

func firstDifference(a, b []byte) string {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	around := func(data []byte) []byte { return data[max(i-60, 0):min(i+60, len(data))] }
	return fmt.Sprintf("at byte %d:\n%q\n%q", i, around(a), around(b))
}

func TestLessonsAreCurrent(t *testing.T) {
	testenv.Assets(t)
	root := testenv.Root(t)
	stdout, stderr := testenv.Run(t, root, testenv.Command(t), "check")
	if strings.Contains(stderr, "warning") {
		t.Errorf("the lessons would run differently on GoNB:\n%s", stderr)
	}
	for _, name := range append([]string{filepath.Join("front", "index")}, testenv.Lessons...) {
		path := filepath.Join("notebooks", name+notebook.Ext)
		if !strings.Contains(stdout, "ok       "+path) {
			t.Errorf("%s was not checked", path)
		}
		data, err := os.ReadFile(filepath.Join(root, path))
		testenv.Must(t, err)
		if len(data) > maxLessonSize {
			t.Errorf("%s has %d bytes; the limit is %d", path, len(data), maxLessonSize)
		}
		if bytes.Contains(data, []byte(display.SetupMIME)) || !bytes.Contains(data, []byte(`"name": "gonb"`)) {
			t.Errorf("%s is as Jupyter saved it; run: go run . check --update", path)
		}
	}
}
