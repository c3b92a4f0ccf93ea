package notebook

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func marshal(t *testing.T, nb *Notebook) []byte {
	t.Helper()
	data, err := Marshal(nb)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Python's nbformat wrote jupyter.ipynb; later.ipynb is full of unknown things.
func TestRoundTripKeepsEveryByte(t *testing.T) {
	for _, name := range []string{"jupyter.ipynb", "later.ipynb"} {
		text := fixture(t, name)
		if diff := cmp.Diff(text, string(marshal(t, parse(t, text).Clone()))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

// made is a notebook as a program would leave it: nil maps, Go values and bad ids.
func made() *Notebook {
	return &Notebook{Minor: 2, Cells: []Cell{
		{Type: Markdown, ID: "same"},
		{Type: Raw, ID: "same"},
		{Type: Raw, ID: "not valid!"},
		{Type: Code, Outputs: []Output{
			{Type: Result, Data: Bundle{"image/png": []byte{1, 2}, "application/json": map[string]float64{"x": 0.5}}},
			{Type: Error},
		}},
	}}
}

func TestCellIDs(t *testing.T) {
	seen := map[string]bool{}
	nb := parse(t, string(marshal(t, made())))
	for _, c := range nb.Cells {
		if !validID.MatchString(c.ID) || seen[c.ID] {
			t.Errorf("id %q is invalid or repeated", c.ID)
		}
		seen[c.ID] = true
	}
	if nb.Cells[0].ID != "same" || nb.Minor != 5 {
		t.Errorf("first id %q, format 4.%d", nb.Cells[0].ID, nb.Minor)
	}
	if old := marshal(t, &Notebook{Minor: 4, Cells: []Cell{{Type: Raw}}}); strings.Contains(string(old), `"id"`) {
		t.Errorf("format 4.4 has no ids:\n%s", old)
	}
}

func TestWrite(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target.ipynb"), filepath.Join(dir, "link.ipynb")
	if err := os.WriteFile(target, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}

	if err := Write(link, &Notebook{Metadata: object{"x": math.NaN()}}); err == nil {
		t.Error("NaN was written")
	}
	if data, _ := os.ReadFile(target); string(data) != "old" {
		t.Errorf("a failed write left %q", data)
	}

	if err := Write(link, made()); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(target); err != nil {
		t.Errorf("the link was not followed: %v", err)
	}
	if info, _ := os.Stat(target); info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("left behind: %v", entries)
	}
}

// The wanted text is what Python's json.dumps gives with nbformat's settings.
func TestJSONIsLaidOutAsPythonDoes(t *testing.T) {
	got, err := encodeJSON(object{
		"text": "<\u2028>\\u2028\b\x01\x7f\xff", "list": []any(nil), "map": object(nil), "struct": struct{ B, A int }{1, 2},
	})
	want := "{\n \"list\": [],\n \"map\": {},\n \"struct\": {\n  \"A\": 2,\n  \"B\": 1\n },\n" +
		" \"text\": \"<\u2028>\\\\u2028\\b\\u0001\x7f\ufffd\"\n}\n"
	if string(got) != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	const depth = 5000
	nb := parse(t, `{"cells": [], "metadata": {"x": `+strings.Repeat("[", depth)+strings.Repeat("0,", MaxSize/depth)+"0"+strings.Repeat("]", depth)+"}}")
	if _, err := Marshal(nb); err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("got %v", err)
	}
}
