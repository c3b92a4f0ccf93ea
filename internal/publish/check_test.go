package publish

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestSaveSparesAnEditMadeDuringTheRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "n.ipynb")
	saved, err := notebook.Parse(path, []byte(`{"cells": [{"cell_type": "code"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	fresh := saved.Clone()
	fresh.Cells[0].Count = 1
	edited := proseFile("", "An hour's work").Data
	if err := os.WriteFile(path, edited, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := (Options{}).save(saved, fresh); err == nil || !strings.Contains(err.Error(), "changed while it ran") {
		t.Errorf("got %v", err)
	}
	if now, _ := os.ReadFile(path); string(now) != string(edited) {
		t.Errorf("the edit is lost: %s", now)
	}
}
