package endtoend

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// docExamples writes the Go blocks of each page of the docs as the cells of a
// notebook, and returns the notebooks' folder. A fragment is marked "go noeval".
func docExamples(t *testing.T) string {
	t.Helper()
	root, dir := testenv.Root(t), t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "goals.csv"), testenv.ReadFile(t, filepath.Join(root, "knightlib", "dataset", "testdata", "goals.csv")))
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		nb, err := notebook.Read(page)
		must(t, err)
		examples := fromCells("=== markdown\n# " + filepath.Base(page))
		for _, cell := range nb.Cells {
			if cell.Type == notebook.Code {
				examples.Cells = append(examples.Cells, notebook.Cell{Type: notebook.Code, Source: cell.Source, Metadata: cell.Metadata})
			}
		}
		if len(examples.Cells) > 1 {
			must(t, notebook.Write(filepath.Join(dir, strings.TrimSuffix(filepath.Base(page), ".md")+notebook.Ext), examples))
		}
	}
	return dir
}

func TestDocExamplesRun(t *testing.T) {
	knightbook, dir := binary(t), docExamples(t)
	t.Parallel()
	run(t, dir, knightbook, "report", ".")
}

// The module cache and Knightbook's own start empty. The first is filled from
// this machine's, which can stand in for a proxy, so that no network is needed.
func TestDocExamplesRunWithEmptyCaches(t *testing.T) {
	knightbook, dir := binary(t), docExamples(t)
	t.Parallel()
	run(t, testenv.Root(t), "go", "mod", "download")
	modules, _ := run(t, dir, "go", "env", "GOMODCACHE")
	assets, err := pin.CacheDir()
	must(t, err)
	report := exec.Command(knightbook, "report", ".")
	report.Dir = dir
	report.Env = append(os.Environ(), "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw",
		"GOPROXY="+testenv.FileURL(filepath.Join(strings.TrimSpace(modules), "cache", "download")),
		"KNIGHTBOOK_CACHE="+t.TempDir(), "KNIGHTBOOK_ASSETS="+filepath.Join(assets, "assets"))
	if out, err := report.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	page, err := os.ReadFile(filepath.Join(dir, "site", "figures.html"))
	if err != nil || !strings.Contains(string(page), `"kind":"echarts"`) {
		t.Errorf("no example of go-echarts was run: %v", err)
	}
}
