package publish

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

type warnings []string

func (*warnings) Begin(int)                  {}
func (*warnings) Done(string, time.Duration) {}
func (w *warnings) Warn(message string)      { *w = append(*w, message) }

func proseFile(metadata, text string) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, `{"metadata": {%s}, "cells": [{"cell_type": "markdown", "source": %q}]}`, metadata, text)}
}

func TestWhenASiteIsTheCourse(t *testing.T) {
	t.Setenv("KNIGHTBOOK_CACHE", t.TempDir())
	t.Setenv("PATH", "")
	embedded := fstest.MapFS{"notebooks/front/index.ipynb": proseFile("", "Built-in front")}
	dir := t.TempDir()
	folder := fstest.MapFS{"front/index.ipynb": proseFile(`"knightbook": {}`, "Own front")}
	for n := 1; n <= lessons; n++ {
		folder[fmt.Sprint(n, ".ipynb")] = proseFile(fmt.Sprintf(`"knightbook": {"lesson": %d}`, n), "[Play](playground.html)")
	}
	if err := os.CopyFS(dir, folder); err != nil {
		t.Fatal(err)
	}

	for _, step := range []struct {
		remove, front string
		pages         int
	}{
		{"", "Own front", 6},
		{"front", "Built-in front", 6},
		{"3.ipynb", "", 5},
	} {
		if step.remove != "" {
			if err := os.RemoveAll(filepath.Join(dir, step.remove)); err != nil {
				t.Fatal(err)
			}
		}
		var log warnings
		out := t.TempDir()
		pages, err := Report(t.Context(), Options{Paths: []string{dir}, Embedded: embedded, NoExecute: true, Log: &log}, out)
		if err != nil || pages != step.pages {
			t.Fatalf("without %q: %d pages, %v", step.remove, pages, err)
		}
		index, _ := os.ReadFile(filepath.Join(out, "index.html"))
		for _, front := range []string{"Own front", "Built-in front"} {
			if shown := strings.Contains(string(index), front); shown != (front == step.front) {
				t.Errorf("without %q: %q is shown: %v", step.remove, front, shown)
			}
		}
		said := strings.Join(log, "\n")
		if !strings.Contains(said, "plain text: playground.html") || strings.Contains(said, "needs Go") != (step.front != "") {
			t.Errorf("without %q, and without Go, the warnings are:\n%s", step.remove, said)
		}
	}
}
