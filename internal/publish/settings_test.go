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

func writeFolder(t *testing.T, folder fstest.MapFS) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, folder); err != nil {
		t.Fatal(err)
	}
	return dir
}

func textFile(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func TestSettingsShapeTheSite(t *testing.T) {
	t.Setenv("KNIGHTBOOK_CACHE", t.TempDir())
	lesson := func(n int) *fstest.MapFile { return proseFile(fmt.Sprintf(`"knightbook": {"lesson": %d}`, n), "Text") }
	folders := map[string]fstest.MapFS{
		"own": {
			"knightbook.yaml": textFile("front: intro.ipynb\nlive: yes\nplayground: true\nexclude: [drafts, s*.ipynb]\n"),
			"intro.ipynb":     proseFile("", "Front"), "a.ipynb": proseFile("", "A"), "b.ipynb": proseFile("", "B"),
			"scratch.ipynb": textFile("broken"), "starter.ipynb": proseFile("", "S"), "drafts/c.ipynb": proseFile("", "C"),
		},
		"released": {"front/index.ipynb": proseFile("", "Front"), "a.ipynb": lesson(1), "b.ipynb": lesson(7), "starter.ipynb": proseFile("", "S")},
		"plain":    {"front/index.ipynb": proseFile("", "No front"), "starter.ipynb": proseFile("", "S")},
	}
	folders["copied"], folders["some"] = fstest.MapFS{}, fstest.MapFS{"01-a.ipynb": lesson(1), "02-a.ipynb": lesson(2)}
	for n := 1; n <= 6; n++ {
		folders["copied"][fmt.Sprintf("0%d-a.ipynb", n)] = lesson(n)
	}
	for _, c := range []struct{ folder, paths, want string }{
		{"own", ".", "a b +front +playground +live"},
		{"own", "a.ipynb b.ipynb", "a b +front +playground +live"},
		{"own", ". starter.ipynb", "a b starter +front +playground +live"},
		{"own", "a.ipynb", "a +live"},
		{"own", "intro.ipynb", "intro +live"},
		{"released", ".", "a b +front +playground"},
		{"released", "b.ipynb", "b"},
		{"copied", ".", "01-a 02-a 03-a 04-a 05-a 06-a +playground"},
		{"some", ".", "01-a 02-a"},
		{"plain", ".", "starter index-2"},
	} {
		t.Chdir(writeFolder(t, folders[c.folder]))
		b := Builder{Options: Options{Paths: strings.Fields(c.paths), Embedded: fstest.MapFS{}, NoExecute: true, Log: new(warnings)}}
		p, err := b.plan()
		if err != nil {
			t.Fatalf("%v: %v", c, err)
		}
		var got []string
		for _, page := range p.Pages {
			got = append(got, page.Name)
		}
		for i, has := range []bool{p.Front != nil, p.library != "", p.live} {
			if has {
				got = append(got, []string{"+front", "+playground", "+live"}[i])
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%v: got %v", c, got)
		}
	}
}

func TestPlaygroundNeedsGo(t *testing.T) {
	t.Setenv("PATH", "")
	dir := writeFolder(t, fstest.MapFS{"knightbook.yaml": textFile("playground: true"), "a.ipynb": proseFile("", "[Play](playground.html)")})
	var log warnings
	if err := Report(t.Context(), Options{Paths: []string{dir}, NoExecute: true, Log: &log}, filepath.Join(dir, "site")); err != nil {
		t.Fatal(err)
	}
	if said := strings.Join(log, "\n"); !strings.Contains(said, "needs Go") || !strings.Contains(said, "plain text: playground.html") {
		t.Errorf("the warnings are:\n%s", said)
	}
}
