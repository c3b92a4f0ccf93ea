package reports

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

var update = flag.Bool("update", false, "rewrite the results in testdata/*.txtar")

// TestCases renders each file of testdata. Its comment says what it shows, and
// may have the lines "sanitize" and "no-code". Its sections are:
//
//	markdown, code, raw   a cell and its source; tags follow the name
//	cell                  a cell, as JSON
//	outputs, attachments  those of the cell before, as JSON
//	metadata              the notebook's, as JSON
//	file NAME             a file, at a path from the notebook's folder
//	want, warnings        the page's main element (see outline), and its warnings
func TestCases(t *testing.T) {
	testenv.Assets(t)
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, page, options := loadCase(t, path)
			file := render(t, options, Site{Pages: []Page{page}})[0]
			got := []txtar.File{{Name: "want", Data: []byte(outline(t, file.HTML))}}
			if len(file.Warnings) > 0 {
				text := strings.ReplaceAll(strings.Join(file.Warnings, "\n"), page.Notebook.Path, "case.ipynb")
				got = append(got, txtar.File{Name: "warnings", Data: []byte(text + "\n")})
			}

			want := string(txtar.Format(archive))
			archive.Files = append(slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
				return f.Name == "want" || f.Name == "warnings"
			}), got...)
			if *update {
				writeFile(t, path, txtar.Format(archive))
			} else if diff := cmp.Diff(want, string(txtar.Format(archive))); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func loadCase(t *testing.T, path string) (*txtar.Archive, Page, Options) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "folder")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	var cells []map[string]any
	metadata := json.RawMessage(`{"language_info": {"name": "go"}}`)
	for _, f := range archive.Files {
		kind, rest, _ := strings.Cut(f.Name, " ")
		switch kind {
		case "markdown", "code", "raw":
			cells = append(cells, map[string]any{
				"cell_type": kind, "source": string(f.Data), "metadata": map[string]any{"tags": strings.Fields(rest)},
			})
		case "cell":
			var cell map[string]any
			if err := json.Unmarshal(f.Data, &cell); err != nil {
				t.Fatal(err)
			}
			cells = append(cells, cell)
		case "outputs", "attachments":
			cells[len(cells)-1][kind] = json.RawMessage(f.Data)
		case "metadata":
			metadata = f.Data
		case "file":
			writeFile(t, filepath.Join(dir, rest), f.Data)
		}
	}
	data, err := json.Marshal(map[string]any{"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})
	if err != nil {
		t.Fatal(err)
	}
	nb, err := notebook.Parse(filepath.Join(dir, "case.ipynb"), data)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(archive.Comment), "\n")
	return archive, Page{Notebook: nb, Name: "case"},
		Options{Sanitize: slices.Contains(lines, "sanitize"), NoCode: slices.Contains(lines, "no-code")}
}
