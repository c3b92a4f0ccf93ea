package kernel

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestGivenCells(t *testing.T) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "notebooks"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, source := range map[string]string{"own.ipynb": "starter", "notebooks/lesson.ipynb": "lesson"} {
		text := `{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [
			{"cell_type": "markdown", "metadata": {}, "source": "prose"},
			{"cell_type": "code", "metadata": {}, "source": "` + source + `", "outputs": []},
			{"cell_type": "code", "metadata": {}, "source": "answer", "outputs": [{"output_type": "stream", "name": "stderr", "text": "hint: line 1: …"}]}]}`
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string][]string{
		filepath.Join(root, "own.ipynb"): {"starter"},
		filepath.Join(root, "Console 1"): nil,
		"":                               {"lesson"},
	} {
		if got := givenCells(path, root); !slices.Equal(got, want) {
			t.Errorf("for %q: got %q, want %q", path, got, want)
		}
	}
}
