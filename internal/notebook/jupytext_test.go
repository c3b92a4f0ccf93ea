package notebook_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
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
	for _, source := range []string{"y", "%%bash\necho 1", "%% -n=3\nx\n", "%%script awk '{print}'\n1", "%test\n"} {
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

	// Jupytext writes a shell cell as a plain fence, which is shown.
	fences := strings.NewReplacer("code: %%bash\necho 1", "markdown: ```bash\necho 1\n```", "code: %%script awk '{print}'\n1", "markdown: ```script magic_args=\"awk '{print}'\"\n1\n```")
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
			want := notebook.Outline(nb)
			for i := range want {
				if to == notebook.MarkdownExt {
					want[i] = fences.Replace(want[i])
				}
			}
			if diff := cmp.Diff(want, notebook.Outline(got)); diff != "" {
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

// jupytextOpens has Jupytext's part of the Jupyter server open both files of the pair n.
func jupytextOpens(t *testing.T) {
	t.Helper()
	command, err := filepath.EvalSymlinks(testenv.Jupytext(t))
	testenv.Must(t, err)
	const script = `
import jupytext
for name in ("n.md", "n.ipynb"):
    notebook = jupytext.TextFileContentsManager(root_dir=".").get(name, type="notebook")["content"]
    assert notebook.cells[-1].outputs[0].text == "36\n", notebook
`
	if out, err := exec.Command(filepath.Join(filepath.Dir(command), "python3"), "-c", script).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// enterJupytextPair writes the saved pair as n, and makes its Markdown an hour older.
func enterJupytextPair(t *testing.T, edits ...string) {
	text, outputs := notebook.Fixture(t, "jupytext-pair.md"), notebook.Fixture(t, "jupytext-pair.ipynb")
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, "n.md", strings.NewReplacer(edits...).Replace(text))
	testenv.WriteFile(t, "n.ipynb", outputs)
	testenv.Must(t, os.Chtimes("n.md", time.Time{}, time.Now().Add(-time.Hour)))
}

func saveAgain(t *testing.T) {
	t.Helper()
	if backup, err := notebook.SaveOutputs(testenv.ReadNotebook(t, "n.md")); backup != "" || err != nil {
		t.Fatalf("saving gives %q, %v", backup, err)
	}
}

func TestJupytextOpensAPairWithValues(t *testing.T) {
	testenv.Jupytext(t)
	enterJupytextPair(t)
	saveAgain(t)
	// As after a git pull that brings new outputs only: Jupytext then compares the two.
	testenv.Must(t, os.Chtimes("n.md", time.Time{}, time.Now().Add(-time.Hour)))
	jupytextOpens(t)

	text := testenv.ReadFile(t, "n.md")
	if out, err := exec.Command(testenv.Jupytext(t), "--sync", "n.md").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	nb := testenv.ReadNotebook(t, "n.md")
	if diff := cmp.Diff(notebook.Outline(notebook.ParseText(t, text)), notebook.Outline(nb)); diff != "" || nb.Diverged || nb.Cells[1].Values()["sides"] != "6" {
		t.Errorf("after jupytext --sync the values are %v, and Diverged is %v\n%s", nb.Cells[1].Values(), nb.Diverged, diff)
	}
}

func TestWhatWasShownStaysShownAfterJupytext(t *testing.T) {
	testenv.Jupytext(t)
	const shown = "Install it:\n\n```sh\nrm -r work\n```\n\n```python\nprint(1)\n```\nA die"
	enterJupytextPair(t, "A die", shown)
	saveAgain(t)
	jupytextOpens(t)

	t.Log("Jupytext saves both files, and a cell is then edited in the .ipynb.")
	if out, err := exec.Command(testenv.Jupytext(t), "--sync", "n.md").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	saved := testenv.ReadFile(t, "n.ipynb")
	if nb := testenv.ReadNotebook(t, "n.md"); !strings.Contains(saved, "%%sh") || nb.Diverged || !strings.HasPrefix(nb.Cells[1].Source, shown) {
		t.Errorf("Diverged is %v, the cells are %q, and Jupytext wrote\n%s", nb.Diverged, notebook.Outline(nb), saved)
	}
	testenv.WriteFile(t, "n.ipynb", strings.Replace(saved, "sides = 6", "sides = 8", 1))
	_, err := notebook.Convert("n.ipynb", "n.md", true)
	testenv.Must(t, err)
	if nb := testenv.ReadNotebook(t, "n.md"); len(nb.Cells) != 3 || nb.Cells[0].Source != "var sides = 8" || !strings.HasPrefix(nb.Cells[1].Source, shown) {
		t.Errorf("convert gives %q", notebook.Outline(nb))
	}
}
