package notebook

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

func parse(t *testing.T, text string) *Notebook {
	t.Helper()
	nb, err := Parse("n.ipynb", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestParse(t *testing.T) {
	nb := parse(t, fixture(t, "jupyter.ipynb"))
	if nb.Language() != "go" || nb.Lesson() != 2 || len(nb.Cells) != 4 {
		t.Fatalf("language %q, lesson %d, %d cells", nb.Language(), nb.Lesson(), len(nb.Cells))
	}
	code := nb.Cells[3]
	if code.Source != "%%\nfmt.Println(1)" || code.Count != 3 || !code.HasTag("hide-input") {
		t.Errorf("code cell: %+v", code)
	}
	display := code.Outputs[1]
	if html, _ := display.Data.Text("text/html"); html != "<p>\n</p>" {
		t.Errorf("lines were joined to %q", html)
	}
	if diff := cmp.Diff([]any{"a", "b"}, display.Data["application/json"]); diff != "" {
		t.Errorf("a JSON list of strings is not text:\n%s", diff)
	}
	if width, ok := Number(display.Metadata["image/png"].(object)["width"]); !ok || width != 40 {
		t.Errorf("width %v, %v", width, ok)
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const clean = "{\n\"cells\": [{\"cell_type\": \"code\", \"metadata\": {}, \"execution_count\": null, \"outputs\": [],\n" +
		`"source": ["é\n", "b"]}], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}`
	inUTF16 := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	for name, text := range map[string]string{
		"byte order mark": "\ufeff" + clean,
		"UTF-16 LE":       inUTF16(binary.LittleEndian),
		"UTF-16 BE":       inUTF16(binary.BigEndian),
		"CRLF file":       strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n\r\n",
		"CRLF source":     strings.ReplaceAll(clean, `\n`, `\r\n`),
		"one string":      strings.ReplaceAll(clean, `["é\n", "b"]`, `"\u00e9\nb"`),
		"absent fields":   `{"cells": [{"cell_type": "code", "source": "é\nb"}], "nbformat_minor": 5}`,
		"null fields":     strings.NewReplacer("{}", "null", "[]", "null").Replace(clean),
	} {
		if diff := cmp.Diff(parse(t, clean), parse(t, text)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestFormat3(t *testing.T) {
	nb := parse(t, fixture(t, "format3.ipynb"))
	if len(nb.Cells) != 3 || nb.Language() != "python" || nb.Extra != nil {
		t.Fatalf("%+v", nb)
	}
	delete(nb.Cells[2].Outputs[1].Data, "image/png")
	want := []Cell{
		{Type: Markdown, Source: "## An old notebook", Metadata: object{}},
		{Type: Markdown, Source: "Text", Metadata: object{}},
		{Type: Code, Source: "print(1)\n2", Count: 7, Metadata: object{}, Outputs: []Output{
			{Type: Stream, Name: "stderr", Text: "1\n"},
			{
				Type:     Result,
				Data:     Bundle{"text/plain": "2", "text/html": "<b>2</b>", "application/json": object{"a": json.Number("1")}},
				Metadata: object{"image/png": object{"width": json.Number("4")}},
			},
			{Type: Error, ErrName: "E", ErrValue: "v", Traceback: []string{"t"}},
		}},
	}
	if diff := cmp.Diff(want, nb.Cells); diff != "" {
		t.Error(diff)
	}
}

func TestBrokenFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "n.ipynb:1: the file is empty",
		"\ufeff \r\n":                  "n.ipynb:1: the file is empty",
		"{\n\"cells\": [\n{\"a\": 1\n": "n.ipynb:3: the JSON is cut off",
		"{\n\"cells\": [\n\"abc":       "n.ipynb:3: the JSON is cut off",
		"{\n\"cells\": [\n\"abc\n":     "n.ipynb:3: the JSON is cut off",
		"{\n\"cells\": [1,\n]\n}":      "n.ipynb:3: invalid JSON: invalid character ']' looking for beginning of value",
		"{\n\"cells\": [\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> b\n]}": "n.ipynb:3: merge conflict marks; resolve the conflict first",
		"{\"cells\": []}\n\n{}":                        "n.ipynb:3: there is more text after the notebook's closing brace",
		"{\n\"cells\": \"caf\xe9\"}":                   "n.ipynb:2: the text is not UTF-8; save the file in that encoding",
		"<!DOCTYPE html>":                              "n.ipynb:1: a web page, not a notebook; download the raw file",
		"version https://git-lfs.github.com/spec/v1\n": "n.ipynb:1: a Git LFS pointer, not a notebook; run git lfs pull",
		"[]":                                                    "n.ipynb:1: not a notebook: the file holds a list",
		`{"name": "package"}`:                                   `n.ipynb: not a notebook: it has no list of "cells"`,
		`{"nbformat": 2, "worksheets": []}`:                     "n.ipynb: notebook format 2 is not supported, only formats 3 and 4",
		`{"nbformat": 3, "worksheets": [{}]}`:                   "n.ipynb: notebook format 3: it has no worksheet with cells",
		`{"x": NaN}`:                                            "n.ipynb:1: invalid JSON: it has no NaN or Infinity; write null instead",
		`{"nbformat": 5, "cells": []}`:                          "n.ipynb: notebook format 5 is not supported, only formats 3 and 4",
		`{"nbformat": 3, "worksheets": [7]}`:                    "n.ipynb: notebook format 3: worksheet 1: it is the number 7, not an object",
		`{"cells": [{"cell_type": "raw"}, {}]}`:                 `n.ipynb: cell 2: it has no "cell_type"`,
		`{"cells": [{"cell_type": "code", "source": 1}]}`:       `n.ipynb: cell 1: "source" is the number 1, not text`,
		`{"cells": [{"cell_type": "code", "outputs": [null]}]}`: "n.ipynb: cell 1: output 1: it is null, not an object",
	} {
		if _, err := Parse("n.ipynb", []byte(text)); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.ipynb")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.HasSuffix(err.Error(), "big.ipynb: the notebook is over the limit of 100 MB") {
		t.Errorf("got %v", err)
	}
}

// Whatever is accepted must come through writing and reading unchanged.
func FuzzParse(f *testing.F) {
	for _, name := range []string{"jupyter.ipynb", "later.ipynb", "format3.ipynb"} {
		f.Add([]byte(fixture(f, name)))
	}
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		nb, err := Parse("n.ipynb", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "n.ipynb:") {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		first, err := Marshal(nb)
		if err != nil {
			t.Fatal(err)
		}
		if second := marshal(t, parse(t, string(first))); !bytes.Equal(first, second) {
			t.Fatalf("written as\n%s\nthen as\n%s", first, second)
		}
	})
}
