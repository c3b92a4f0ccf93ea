package notebook_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/format/notebook"
	"example.com/knightbook/internal/test/testenv"
)

// jupytext has the real Jupytext convert every file in dir to a format.
func jupytext(t *testing.T, dir, format string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if out, err := exec.Command(testenv.Jupytext(t), append([]string{"--to", format}, files...)...).CombinedOutput(); err != nil {
		t.Fatalf("jupytext: %v\n%s", err, out)
	}
}

func TestAgainstJupytext(t *testing.T) {
	testenv.Jupytext(t)
	awkward := notebook.ParseText(t, notebook.Fixture(t, "article.md"))
	for _, source := range []string{"%%bash\necho 1", "%%script awk '{print}'\n1", "%% -n=3\nx\n", "%test\n"} {
		awkward.Cells = append(awkward.Cells, notebook.Cell{Type: notebook.Code, Source: source})
	}
	for _, source := range []string{"```sh\nls\n```", "```go\nshown()\n```", "one\n\n\ntwo", "# Heading", "next to it"} {
		awkward.Cells = append(awkward.Cells, notebook.Cell{Type: notebook.Markdown, Source: source})
	}
	awkward.Cells = append(awkward.Cells, notebook.Cell{Type: notebook.Code, Source: "x", Metadata: map[string]any{"tags": []any{"a b=`é`"}, "n": 1.5}})
	notebooks := map[string]*notebook.Notebook{"awkward": awkward}
	lessons, _ := filepath.Glob(filepath.Join(testenv.Root(t), "notebooks", "*"+notebook.Ext))
	if len(lessons) == 0 {
		t.Fatal("there are no lessons")
	}
	for _, path := range lessons {
		notebooks[filepath.Base(path)] = notebook.MustRead(t, path)
	}

	for from, to := range map[string]string{notebook.Ext: notebook.MarkdownExt, notebook.MarkdownExt: notebook.Ext} {
		dir := t.TempDir()
		for name, nb := range notebooks {
			if err := notebook.Write(filepath.Join(dir, name+from), nb); err != nil {
				t.Fatal(err)
			}
		}
		jupytext(t, dir, to[1:])
		for name, nb := range notebooks {
			got := notebook.MustRead(t, filepath.Join(dir, name+to))
			if diff := cmp.Diff(notebook.Outline(nb), notebook.Outline(got)); diff != "" {
				t.Errorf("%s, from our %s to Jupytext's %s: %s", name, from, to, diff)
			}
			if got.Language() != "go" || to == notebook.Ext && (got.Lesson() != nb.Lesson() || got.Metadata["title"] != nb.Metadata["title"]) {
				t.Errorf("%s%s has the metadata %v", name, to, got.Metadata)
			}
		}
	}
}

func TestJupytextCutsATypedFileAsWeDo(t *testing.T) {
	dir, text := t.TempDir(), notebook.Fixture(t, "article.md")
	if err := os.WriteFile(filepath.Join(dir, "n.md"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	jupytext(t, dir, "ipynb")
	if diff := cmp.Diff(notebook.Outline(notebook.MustRead(t, filepath.Join(dir, "n.ipynb"))), notebook.Outline(notebook.ParseText(t, text))); diff != "" {
		t.Error(diff)
	}
}

func TestJupytextLeavesValuesOutOfTheText(t *testing.T) {
	testenv.Jupytext(t)
	notebook.SavePair(t)
	testenv.Must(t, os.Remove("n.md"))
	jupytext(t, ".", "md")
	if text := testenv.ReadFile(t, "n.md"); !strings.Contains(text, "B `{go} b`") || strings.Contains(text, "text/plain") {
		t.Errorf("Jupytext wrote:\n%s", text)
	}
}
