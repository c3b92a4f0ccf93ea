package notebook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const typed = "---\ntitle: T # mine\njupyter:\n  kernelspec: {name: gonb, language: go} # short\n---\n" +
	"Install it:\n\n```sh\ngo install x\n```\n\n\n\nSecond\n~~~go tags=[a]\nx\n~~~\n```go\n%%bash\nls\n```\n\n<!-- #md -->\nThird\n<!-- #endmd -->\n\n"

// inEditor returns a notebook as JupyterLab hands it back.
func inEditor(t testing.TB, nb *Notebook) *Notebook {
	data, err := Marshal(nb)
	if err == nil {
		nb, err = Parse("n.ipynb", data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func TestSavingChangesOnlyWhatWasEdited(t *testing.T) {
	source := func(i int, old, now string) func(*Notebook) {
		return func(nb *Notebook) { nb.Cells[i].Source = strings.Replace(nb.Cells[i].Source, old, now, 1) }
	}
	for _, c := range []struct {
		edit     func(*Notebook)
		old, now string
	}{
		{func(*Notebook) {}, "", ""},
		{source(0, "T #", "U #"), "T #", "U #"},
		{source(1, "Install", "Get"), "---\nInstall it:\n\n```sh\ngo install x\n```\n\n\n\n", "---\n\nGet it:\n\n```sh\ngo install x\n```\n\n\n"},
		{source(4, "ls", "pwd"), "```go\n%%bash\nls", "\n```go\n%%bash\npwd"},
		{source(2, "Second", "```go\nshown()\n```\n"), "\n\nSecond\n", "<!-- #region -->\n```go\nshown()\n```\n<!-- #endregion -->\n\n"},
		{func(nb *Notebook) { nb.Cells = slices.Delete(nb.Cells, 3, 4) }, "~~~go tags=[a]\nx\n~~~\n", "\n"},
		{func(nb *Notebook) { nb.Cells = append(nb.Cells, Cell{Type: Markdown, Source: "End\n"}) }, "#endmd -->\n\n", "#endmd -->\n\nEnd\n"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			p := pairOf(t, strings.ReplaceAll(typed, "\n", lineEnd))
			opened, err := OpenInEditor("n.md", false)
			p.must(err)
			nb := inEditor(t, opened)
			nb.Metadata["kernelspec"] = object{"name": "gonb", "display_name": "Go (Knightbook)", "language": "go"}
			nb.Metadata["language_info"] = object{"name": "go"}
			nb.Cells[2].Metadata = object{"editable": true, "slideshow": object{"slide_type": ""}, "tags": []any{}}
			c.edit(nb)
			_, err = SaveFromEditor("n.md", nb, false)
			p.must(err)
			if diff := cmp.Diff(strings.ReplaceAll(strings.Replace(typed, c.old, c.now, 1), "\n", lineEnd), p.text("n.md")); diff != "" {
				t.Errorf("%q: %s", c.now, diff)
			}
		}
	}
}

func TestEditingAJupytextPair(t *testing.T) {
	p := savedPair(t, "jupytext-pair")
	save := func(edit func(nb *Notebook)) (backup string) {
		opened, err := OpenInEditor("n.md", true)
		p.must(err)
		nb := inEditor(t, opened)
		edit(nb)
		backup, err = SaveFromEditor("n.md", nb, true)
		p.must(err)
		return backup
	}
	backup := save(func(nb *Notebook) { nb.Cells[2].Source += " // squared" })
	if nb := p.read(); backup != "" || !OutputsAreCurrent(nb) || StampIsOld(nb) || nb.Cells[2].Outputs[0].Text != "36\n" || nb.Cells[1].Values()["sides"] != "6" {
		t.Errorf("the backup is %q, and the .ipynb\n%s", backup, p.text("n.ipynb"))
	}
	save(func(nb *Notebook) { nb.Cells[0].Source = "var sides = 8" })
	if values := p.read().Cells[1].Values(); len(values) > 0 {
		t.Errorf("the values of the old code are kept: %v", values)
	}

	backup = save(func(*Notebook) { p.edit("n.ipynb", "A die", "Elsewhere, a die") })
	if !strings.Contains(p.text(backup), "Elsewhere") {
		t.Error("an edit that was made to the .ipynb while the pair was open is lost")
	}
	p.edit("n.ipynb", "A die", "Elsewhere, a die")
	if _, err := OpenInEditor("n.md", true); !isEdited(err) {
		t.Errorf("opening a pair whose .ipynb was edited gives %v", err)
	}
}

func TestAShownBlockThatWasRunAsACellIsNamed(t *testing.T) {
	p := pairOf(t, "```go\n%%bash\nls\n```\n")
	p.edit("n.ipynb", `"execution_count": null`, `"execution_count": 1`)
	p.must(os.WriteFile("n.md", []byte("```bash\nls\n```\n"), 0o644)) // as Jupytext writes that cell
	const want = "n.md:1: this block is shown, not run, though n.ipynb has it as a cell; to run it, open it with ```go and a line of %%bash"
	if nb := p.read(); !slices.Equal(nb.Warnings, []string{want}) || nb.Cells[0].Type != Markdown {
		t.Errorf("got %q, and the cells %q", nb.Warnings, outline(nb))
	}
}

// Whatever cell is moved or reworded, the file holds the cells that the editor had.
func FuzzRewrite(f *testing.F) {
	f.Add(typed, uint8(1), uint8(3), "---\na: b\n---")
	f.Add("One\n\n\n---\nb: c\n---\n", uint8(0), uint8(1), "")
	f.Add(fixture(f, "article.md"), uint8(2), uint8(5), "    indented\n```sh\n```")
	f.Fuzz(func(t *testing.T, text string, from, to uint8, source string) {
		nb, err := Parse("n.md", []byte(text))
		if err != nil || len(nb.Cells) == 0 {
			return
		}
		i, j := int(from)%len(nb.Cells), int(to)%len(nb.Cells)
		nb.Cells[i], nb.Cells[j] = nb.Cells[j], nb.Cells[i]
		if source != "" {
			nb.Cells[j].Source = lineEnds.Replace(strings.ToValidUTF8(source, ""))
		}
		plain, err := MarshalMarkdown(withoutEditorsTraces(nb))
		if err != nil {
			return // it is refused, which loses nothing
		}
		written, err := rewriteMarkdown(nb, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		cells := func(data []byte) []string { return outline(withoutEditorsTraces(parseText(t, string(data)))) }
		if diff := cmp.Diff(cells(plain), cells(written)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestAPairingThatOnlyTheIpynbHasIsKept(t *testing.T) {
	p := pairOf(t, "One\n")
	p.edit("n.ipynb", `"kernelspec"`, `"jupytext": {"formats": "ipynb,md"}, "kernelspec"`)
	_, err := SaveOutputs(p.read())
	p.must(err)
	p.edit("n.md", "One", "Two")
	if backup, err := SaveOutputs(p.read()); backup != "" || err != nil || mustRead(t, "n.ipynb").meta("jupytext", "formats") != "ipynb,md" {
		t.Errorf("saving outputs gives %q, %v, and\n%s", backup, err, p.text("n.ipynb"))
	}
	if nb, err := OpenInEditor("n.md", true); err != nil || nb.meta("jupytext", "formats") != "ipynb,md" {
		t.Errorf("opening gives %v, %v", nb, err)
	}
}

func TestOpensAsNotebook(t *testing.T) {
	const title, cell = "---\ntitle: A\n---\n\n", "```go\nvar a = 1\n```\n"
	for text, want := range map[string]bool{
		title + cell:                       true,
		"\ufeff" + title + cell:            true,
		"# A\n\n" + cell:                   false,
		"---\n\nA rule.\n\n---\n\n" + cell: false,
		title + "Prose.\n":                 false,
		title + "```go .noeval\na\n```\n":  false,
		title + "```sh\nls\n```\n":         false,
		"---\njupyter:\n  kernelspec: {name: gonb, language: go}\n---\n": true,
	} {
		path := filepath.Join(t.TempDir(), "a.md")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := OpensAsNotebook(path); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
