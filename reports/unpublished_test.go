package reports

import (
	"bytes"
	"strings"
	"testing"

	"example.com/knightbook/internal/notebook"
)

func TestNoCopyNoLinkToOne(t *testing.T) {
	page := pageOf("a", prose("# A\n[own](a.ipynb)"), code("secret()", printed("1")))
	page.Copy = []byte("secret()")
	front := pageOf("front", prose("[first](a.ipynb)"))
	for download, want := range map[string]bool{"": false, "a.ipynb": true} {
		page.Download = download
		files := render(t, Options{NoCode: true}, Site{Front: front.Notebook, Pages: []Page{page}})
		both := string(files[0].HTML) + string(files[1].HTML)
		for _, trace := range []string{`href="a.ipynb"`, "Download the notebook", `<template id="knightbook-notebook"`} {
			if got := strings.Contains(both, trace); got != want {
				t.Errorf("with the copy %q, the site has %s: %v, want %v", download, trace, got, want)
			}
		}
	}
}

func TestNoCodeAnywhere(t *testing.T) {
	failure := notebook.Output{Type: notebook.Error, ErrName: "Panic", ErrValue: "out of range", Traceback: []string{"3 | SECRET()"}}
	page := pageOf("a", prose("Unsaved: `{go} SECRET()`"), code("//| echo: true\nSECRET()", printed("1"), failure))
	page.Copy = []byte("SECRET()")
	for _, file := range render(t, Options{NoCode: true}, Site{Front: page.Notebook, Pages: []Page{page}}) {
		if bytes.Contains(file.HTML, []byte("SECRET")) || !bytes.Contains(file.HTML, []byte("Panic: out of range")) {
			t.Errorf("%s shows\n%s", file.Name, outline(t, file.HTML))
		}
	}
}

func TestSpeakerNotesAreNotPublished(t *testing.T) {
	slide := prose("SECRET")
	slide.Metadata["slideshow"] = map[string]any{"slide_type": "notes"}
	page := pageOf("a", slide, prose("::: {.notes}\n# SECRET\n:::\n\nShown.\n\n::: notes\nSECRET"), code("SECRET", printed("SECRET")))
	files := render(t, Options{}, Site{Front: page.Notebook, Pages: []Page{page}})
	for _, file := range files {
		if bytes.Contains(file.HTML, []byte("SECRET")) || !bytes.Contains(file.HTML, []byte("Shown.")) {
			t.Errorf("%s shows\n%s", file.Name, outline(t, file.HTML))
		}
		if len(file.Warnings) != 1 || !strings.Contains(file.Warnings[0], "cell 2, line 7: these speaker notes are never closed") {
			t.Errorf("%s has the warnings %q", file.Name, file.Warnings)
		}
	}
}
