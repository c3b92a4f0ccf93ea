package playground

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/knightbook/internal/playground/engine"
	"example.com/knightbook/internal/test/testenv"
)

var built []byte

// page builds the playground once for all tests.
func page(t testing.TB) []byte {
	t.Helper()
	if testing.Short() {
		t.Skip("compiles the library to WebAssembly")
	}
	testenv.Assets(t)
	if built == nil {
		var err error
		if built, err = Build(context.Background(), testenv.Root(t), "1.2.3"); err != nil {
			t.Fatal(err)
		}
	}
	return built
}

func TestPageIsSmallAndCarriesItsNotices(t *testing.T) {
	got := page(t)
	if len(got) > 4_000_000 {
		t.Errorf("the page takes %d bytes, want at most 4 MB", len(got))
	}
	_, footer, _ := strings.Cut(string(got), "<footer")
	footer, _, _ = strings.Cut(footer, "</footer>")
	for _, want := range []string{"Knightbook 1.2.3 and Go 1.", "Apache License", "The Go Authors"} {
		if !strings.Contains(footer, want) {
			t.Errorf("the footer lacks %q", want)
		}
	}
}

func TestSameSourceElsewhereGivesTheSameBytes(t *testing.T) {
	want := page(t)
	root, elsewhere := testenv.Root(t), filepath.Join(t.TempDir(), "a course")
	for _, dir := range []string{"knightlib", "internal"} {
		if err := os.CopyFS(filepath.Join(elsewhere, dir), os.DirFS(filepath.Join(root, dir))); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(elsewhere, name), text, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("GOFLAGS", "-race") // neither the user's flags nor their workspace may count
	t.Setenv("GOWORK", filepath.Join(elsewhere, "missing.work"))
	if got, err := Build(context.Background(), elsewhere, "1.2.3"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes and %v, want the same %d bytes", len(got), err, len(want))
	}
}

func TestLinksInLessonsAndDocsAreSound(t *testing.T) {
	link := regexp.MustCompile(`playground\.html#([^\s)"\\]+)`)
	for _, pattern := range []string{"notebooks/*.ipynb", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Root(t), pattern))
		links := 0
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range link.FindAllStringSubmatch(string(text), -1) {
				links++
				if _, err := engine.Parse(match[1]); err != nil {
					t.Errorf("%s links to %s: %v", path, match[0], err)
				}
			}
		}
		if links == 0 {
			t.Errorf("no link to the playground in %s", pattern)
		}
	}
}

func TestBuildSaysWhatIsMissing(t *testing.T) {
	if _, err := Build(context.Background(), t.TempDir(), ""); err == nil || !strings.Contains(err.Error(), "go.mod") {
		t.Errorf("without the source: %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := Build(context.Background(), t.TempDir(), ""); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("without Go: %v", err)
	}
}
