package course

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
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

func TestSolutionsPassInTheSandbox(t *testing.T) {
	knightbook, work := testenv.Command(t), t.TempDir()
	testenv.Assets(t)
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(t), "notebooks", "[0-9]*"+notebook.Ext))
	for _, path := range paths {
		testenv.Solve(t, path, filepath.Join(work, "in"))
	}
	testenv.Run(t, work, knightbook, "mark", "in")
	testenv.WantFullMarks(t, work, len(paths))
}
