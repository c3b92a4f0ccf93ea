package testenv

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

// Solve writes a lesson to a folder, as a student would hand it in who had found its solutions.
func Solve(t testing.TB, lesson, dir string) {
	t.Helper()
	nb := ReadNotebook(t, lesson)
	nb.Cells = slices.DeleteFunc(nb.Cells, func(c notebook.Cell) bool { return c.HasTag("exercise") })
	for i, c := range nb.Cells {
		nb.Cells[i] = notebook.Cell{Type: c.Type, Source: strings.ReplaceAll(c.Source, "Solved", "")}
	}
	Must(t, os.MkdirAll(dir, 0o777))
	Must(t, notebook.Write(filepath.Join(dir, filepath.Base(lesson)), nb))
}

// WantFullMarks demands so many rows in the marks that were written under dir, each with all its points.
func WantFullMarks(t testing.TB, dir string, rows int) {
	t.Helper()
	marks := ReadFile(t, filepath.Join(dir, "marking", "marks.csv"))
	lines := strings.Split(strings.TrimSpace(marks), "\n")[1:]
	isShort := func(line string) bool {
		fields := strings.Split(line, ",")
		return fields[2] != fields[3] || fields[2] == "0"
	}
	if len(lines) != rows || slices.ContainsFunc(lines, isShort) {
		t.Fatalf("want %d rows with full marks:\n%s", rows, marks)
	}
}
