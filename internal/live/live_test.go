package live

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/notebook"
)

func TestKeysOutliveOtherCells(t *testing.T) {
	code := func(id, source string) notebook.Cell {
		return notebook.Cell{Type: notebook.Code, ID: id, Source: source}
	}
	keys := func(cells ...notebook.Cell) (keys []string) {
		for _, c := range describeCells(&notebook.Notebook{Cells: cells}) {
			keys = append(keys, c.Key)
		}
		return keys
	}
	cells := []notebook.Cell{code("mine", "a"), code("mine", "b"), code("", "c"), code("", "c"), code("has.dot", "d")}
	before := keys(cells...)
	if distinct := slices.Compact(slices.Sorted(slices.Values(before))); before[0] != "mine" || len(distinct) != len(cells) || strings.Contains(before[4], ".") {
		t.Errorf("keys %q", before)
	}
	if after := keys(append([]notebook.Cell{{Type: notebook.Markdown}, code("", "e")}, cells...)...); !slices.Equal(after[1:], before) {
		t.Errorf("keys %q became %q", before, after[1:])
	}
}

func TestSourceStaysInsideItsScript(t *testing.T) {
	html, err := foot("id", manifest{Cells: []cellData{{Source: "// </script><!-- <script>"}}})
	if err != nil || strings.Count(html, "</script") != 1 || strings.Contains(html, "<!--") {
		t.Errorf("%v: %s", err, html[strings.Index(html, "</style>"):])
	}
}

func TestSelectors(t *testing.T) {
	got := selectors("a.B(\"c.D\", f().G) // e.F\nh . I")
	if want := []string{"a.B", "h.I"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCache(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("KNIGHTBOOK_CACHE", dir)
	builds := 0
	get := func(key string, err error) string {
		data, _ := cached([]any{key}, func() ([]byte, error) { builds++; return []byte("one\ntwo " + key), err })
		return string(data)
	}
	get("a", errors.New("a failure is not kept"))
	if get("a", nil); get("a", nil) != "one\ntwo a" || builds != 2 {
		t.Errorf("%d builds, want 2", builds)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "live", "*"))
	if err := os.Truncate(files[0], 12); err != nil {
		t.Fatal(err)
	}
	if got := get("a", nil); got != "one\ntwo a" || builds != 3 {
		t.Errorf("after damage: %q, and %d builds", got, builds)
	}

	get("b", nil)
	if err := os.Chtimes(files[0], time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	prune(filepath.Join(dir, "live"), 30)
	if get("b", nil); builds != 4 {
		t.Error("the newer file was pruned")
	}
	if get("a", nil); builds != 5 {
		t.Error("the older file was not pruned")
	}
}

func TestDocsListTheCommonPackages(t *testing.T) {
	docs, err := os.ReadFile("../../docs/live.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	for line := range strings.Lines(string(docs)) {
		if rest, ok := strings.CutPrefix(line, "> "); ok {
			listed = append(listed, strings.Fields(strings.ReplaceAll(rest, "`", ""))...)
		}
	}
	if !slices.Equal(listed, common) {
		t.Errorf("the docs list %q", listed)
	}
}
