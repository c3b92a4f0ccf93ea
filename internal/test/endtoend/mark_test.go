package endtoend

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// solve writes a lesson as a student would hand it in who had found its solutions.
func solve(t *testing.T, lesson, dir string) {
	t.Helper()
	nb, err := notebook.Read(lesson)
	must(t, err)
	nb.Cells = slices.DeleteFunc(nb.Cells, func(c notebook.Cell) bool { return c.HasTag("exercise") })
	for i, c := range nb.Cells {
		nb.Cells[i] = notebook.Cell{Type: c.Type, Source: strings.ReplaceAll(c.Source, "Solved", "")}
	}
	must(t, os.MkdirAll(dir, 0o777))
	must(t, notebook.Write(filepath.Join(dir, filepath.Base(lesson)), nb))
}

// wantFullMarks demands so many rows in the marks that were written under dir, each with all its points.
func wantFullMarks(t *testing.T, dir string, rows int) {
	t.Helper()
	marks, err := os.ReadFile(filepath.Join(dir, "marking", "marks.csv"))
	must(t, err)
	lines := strings.Split(strings.TrimSpace(string(marks)), "\n")[1:]
	for _, line := range lines {
		if fields := strings.Split(line, ","); len(lines) != rows || fields[2] != fields[3] || fields[2] == "0" {
			t.Fatalf("want %d rows with full marks:\n%s", rows, marks)
		}
	}
}

func TestSolutionsPassInTheSandbox(t *testing.T) {
	knightbook, work := binary(t), t.TempDir()
	t.Parallel()
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(t), "notebooks", "[0-9]*"+notebook.Ext))
	for _, path := range paths {
		solve(t, path, filepath.Join(work, "in"))
	}
	run(t, work, knightbook, "mark", "in")
	wantFullMarks(t, work, len(paths))
}

func TestTheGuidesExerciseIsMarked(t *testing.T) {
	knightbook, work := binary(t), t.TempDir()
	t.Parallel()
	guide := filepath.Join(docExamples(t), "teaching"+notebook.Ext)
	run(t, work, knightbook, "mark", guide, "--against", guide)
	wantFullMarks(t, work, 1)
}

// A release's hand-in is marked by today's lesson, and by a course folder that has the release's library.
func TestReleasedHandIns(t *testing.T) {
	knightbook := binary(t)
	t.Parallel()
	for version := range testenv.Releases {
		released, work := filepath.Join(testenv.Release(t, version), "notebooks"), t.TempDir()
		solve(t, filepath.Join(released, "02-random-walk"+notebook.Ext), filepath.Join(work, "in"))
		for _, args := range [][]string{{"mark", "in"}, {"mark", "in", "--against", released}} {
			if out, _ := run(t, work, knightbook, args...); !strings.Contains(out, "1 with new code") {
				t.Errorf("%q took a verdict from another library: %s", args, out)
			}
			wantFullMarks(t, work, 1)
		}
	}
}
