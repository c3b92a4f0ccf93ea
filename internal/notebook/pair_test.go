package notebook

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const pairText = "```go\nvar a = 1\n```\nA `{go} a` ![](attachment:p.png)\n```go\nvar b = 2\n```\nB `{go} b`\n"

// A pair is n.md with outputs in n.ipynb, in the working folder. Each edit is later than the last.
type pair struct {
	*testing.T
	clock time.Time
}

func newPair(t *testing.T) *pair {
	t.Chdir(t.TempDir())
	p := &pair{t, time.Now()}
	p.must(os.WriteFile("n.md", []byte(pairText), 0o644))
	nb := p.read()
	nb.Cells[0].Outputs = []Output{{Type: Stream, Name: "stdout", Text: "one"}}
	nb.Cells[1].SetValues(map[string]string{"a": "1"})
	nb.Cells[1].Attachments = map[string]Bundle{"p.png": {"image/png": "AA=="}}
	nb.Cells[2].Outputs = []Output{{Type: Stream, Name: "stdout", Text: "two"}}
	nb.Cells[3].SetValues(map[string]string{"b": "2"})
	_, err := SaveOutputs(nb)
	p.must(err)
	return p
}

// pairOf is a pair with the given text, that has not been run.
func pairOf(t *testing.T, text string) *pair {
	t.Chdir(t.TempDir())
	p := &pair{t, time.Now()}
	p.must(os.WriteFile("n.md", []byte(text), 0o644))
	_, err := Convert("n.md", "n.ipynb", false)
	p.must(err)
	return p
}

func mustRead(t *testing.T, path string) *Notebook {
	t.Helper()
	nb, err := readFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func (p *pair) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *pair) read() *Notebook {
	p.Helper()
	nb, err := Read("n.md")
	p.must(err)
	return nb
}

func (p *pair) text(name string) string {
	data, _ := os.ReadFile(name)
	return string(data)
}

func (p *pair) edit(name, old, now string) {
	p.Helper()
	if !strings.Contains(p.text(name), old) {
		p.Fatalf("%s lacks %q", name, old)
	}
	p.clock = p.clock.Add(time.Minute)
	p.must(os.WriteFile(name, []byte(strings.Replace(p.text(name), old, now, 1)), 0o644))
	p.must(os.Chtimes(name, p.clock, p.clock))
}

func TestOnlyResultsThatStillHoldAreTaken(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"", "", "one 1 p.png two 2"},
		{"A `", "Reworded `", "one 1 p.png two 2"},
		{"b = 2", "b = 3", "one 1 p.png"},
		{"a = 1", "a = 5", "p.png two"},
		{"{go} a", "{go} a+1", "one p.png two 2"},
	} {
		p := newPair(t)
		p.edit("n.md", c.old, c.now)
		var got []string
		for _, cell := range p.read().Cells {
			for _, o := range cell.Outputs {
				got = append(got, o.Text)
			}
			for _, value := range cell.Values() {
				got = append(got, value)
			}
			for name := range cell.Attachments {
				got = append(got, name)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%v: got %v", c, got)
		}
	}
}

func TestNoEditToAPairIsLost(t *testing.T) {
	for edits, want := range map[string]string{
		"md":       "saved",
		"ipynb":    "refused",
		"md ipynb": "refused",
		"ipynb md": "backed up",
	} {
		p := newPair(t)
		for ext := range strings.FieldsSeq(edits) {
			p.edit("n."+ext, "B `", "Edited in "+ext+" `")
		}
		both := strings.Contains(edits, " ")
		for _, c := range [][2]string{{"n.md", "n.ipynb"}, {"n.ipynb", "n.md"}} {
			if both || strings.HasSuffix(c[1], edits) {
				if _, err := Convert(c[0], c[1], false); !isEdited(err) {
					t.Errorf("after editing %s, converting to %s gives %v", edits, c[1], err)
				}
			}
		}
		backup, err := SaveOutputs(p.read())
		got := "saved"
		if isEdited(err) {
			got = "refused"
		} else if p.must(err); backup != "" {
			got = "backed up"
		}
		if got != want {
			t.Errorf("after editing %s: %s", edits, got)
		}
		for ext := range strings.FieldsSeq(edits) {
			if !strings.Contains(p.text("n.md")+p.text("n.ipynb")+p.text(backup), "Edited in "+ext) {
				t.Errorf("after editing %s, the edit to %s is lost", edits, ext)
			}
		}
	}
}

// Each edit is made to one file, while a cell is edited in the other or not.
func TestAnEditAnywhereCounts(t *testing.T) {
	const text = "---\ntitle: T\njupyter:\n  # A remark\n  kernelspec: {display_name: Go (gonb), language: go, name: gonb}\n  course: {week: 1}\n---\n\n" +
		"One\n\n```go tags=[\"a\"] points=1\nx\n```\n\nLast\n"
	for _, c := range []struct{ file, old, now string }{
		{"n.md", "Go (gonb)", "My Go"},
		{"n.md", "week: 1", "week: 2"},
		{"n.md", "  course: {week: 1}\n", ""},
		{"n.md", "A remark", "Another remark"},
		{"n.md", "title: T", "title: U"},
		{"n.md", " points=1", ""},
		{"n.md", `["a"]`, `["b"]`},
		{"n.ipynb", `"week": 1`, `"week": 2`},
		{"n.ipynb", `"course"`, `"lang": "de", "course"`},
		{"n.ipynb", "title: T", "title: U"},
		{"n.ipynb", `"points": 1`, `"points": 2`},
		{"n.ipynb", `"points": 1,`, ""},
		{"n.ipynb", `"points": 1`, `"points": 1, "slideshow": {"slide_type": "slide"}`},
		{"n.ipynb", `"a"`, `"a", "solution"`},
		{"n.ipynb", `"One"`, `"Two"`},
	} {
		other := map[string]string{"n.md": "n.ipynb", "n.ipynb": "n.md"}[c.file]
		for _, both := range []bool{false, true} {
			p := pairOf(t, text)
			p.edit(c.file, c.old, c.now)
			if both {
				p.edit(other, "Last", "Final")
			}
			edited := p.text(c.file)
			if got, want := p.read().Diverged, both || c.file == "n.ipynb"; got != want {
				t.Errorf("%v, both %v: Diverged is %v", c, both, got)
			}
			_, err := Convert(other, c.file, false)
			if p.text(c.file) != edited || both && !isEdited(err) {
				t.Errorf("%v, both %v: converting over the edit gives %v, and\n%s", c, both, err, p.text(c.file))
			}
			if both {
				continue
			}
			if _, err := SaveOutputs(p.read()); isEdited(err) != (c.file == "n.ipynb") {
				t.Errorf("%v: saving outputs gives %v", c, err)
			}
			_, err = Convert(c.file, other, false)
			p.must(err)
			md, ipynb := mustRead(t, "n.md"), mustRead(t, "n.ipynb")
			for _, nb := range []*Notebook{md, ipynb} {
				delete(nb.Metadata, stampKey)
			}
			if diff := cmp.Diff(outline(md), outline(ipynb)) + cmp.Diff(md.Metadata, ipynb.Metadata); diff != "" || p.read().Diverged {
				t.Errorf("%v: the edit did not reach the other file: %s", c, diff)
			}
		}
	}
}

func TestUndoingAConvertedEditIsAnEdit(t *testing.T) {
	p := pairOf(t, "One\n")
	p.edit("n.ipynb", "One", "Two")
	_, err := Convert("n.ipynb", "n.md", false)
	p.must(err)
	if p.edit("n.ipynb", "Two", "One"); !p.read().Diverged {
		t.Error("the .ipynb counts as unedited")
	}
}

func TestOpeningAndSavingInJupyterIsNoEdit(t *testing.T) {
	p := newPair(t)
	nb := mustRead(t, "n.ipynb")
	nb.Metadata["kernelspec"] = object{"name": "knightbook", "display_name": "Go (Knightbook)", "language": "go"}
	nb.Metadata["language_info"] = object{"name": "go", "version": "1.26"}
	nb.Cells[0].Metadata = object{"editable": true, "slideshow": object{"slide_type": ""}, "tags": []any{}, "scrolled": true}
	nb.Cells = append(nb.Cells, Cell{Type: Code})
	p.must(Write("n.ipynb", nb))
	p.edit("n.md", "B `", "C `")
	if backup, err := SaveOutputs(p.read()); backup != "" || err != nil {
		t.Errorf("got %q, %v", backup, err)
	}
}

func TestConvertKeepsAnOptionTypedInTheMarkdown(t *testing.T) {
	p := newPair(t)
	p.edit("n.md", "```go", "```go editable=false")
	if _, err := Convert("n.ipynb", "n.md", false); !isEdited(err) || !strings.Contains(p.text("n.md"), "editable") {
		t.Errorf("got %v, and the text:\n%s", err, p.text("n.md"))
	}
}

// savedPair copies a pair from testdata. Those files must never be written again:
// release 0.2.0 saved pair and jupytext-pair, and pair2 has the stamp that followed.
func savedPair(t *testing.T, name string) *pair {
	text, outputs := fixture(t, name+".md"), fixture(t, name+".ipynb")
	t.Chdir(t.TempDir())
	p := &pair{t, time.Now()}
	p.must(os.WriteFile("n.md", []byte(text), 0o644))
	p.must(os.WriteFile("n.ipynb", []byte(outputs), 0o644))
	return p
}

func TestSavedPairOpensWhole(t *testing.T) {
	for _, name := range []string{"pair", "jupytext-pair", "pair2"} {
		t.Run(name, func(t *testing.T) {
			p := savedPair(t, name)
			if toSaved, toMarkdown := edits(mustRead(t, "n.ipynb"), p.read()); toSaved || toMarkdown {
				t.Errorf("the .ipynb counts as edited: %v; the Markdown: %v", toSaved, toMarkdown)
			}
			p.edit("n.md", "A die has", "Each die has")
			for range 2 { // as it was saved, and as it is saved today
				nb := p.read()
				if nb.Diverged || !counts("n.md") {
					t.Error("the .ipynb is not known as the Markdown's own")
				}
				prose, code := nb.Cells[len(nb.Cells)-2], nb.Cells[len(nb.Cells)-1]
				if got := prose.Values()["sides"] + " " + code.Outputs[0].Text; got != "6 36\n" {
					t.Errorf("the value and the output are %q", got)
				}
				if name == "jupytext-pair" && prose.Attachments["dot.png"] == nil {
					t.Error("the picture is gone")
				}
				if backup, err := SaveOutputs(nb); backup != "" || err != nil {
					t.Errorf("saving gives %q, %v", backup, err)
				}
			}
		})
	}
}

// The stamp of 0.2.0 cannot tell in which file the notebook's metadata was edited.
func TestMetadataOfAnOldPairIsNotLost(t *testing.T) {
	p := savedPair(t, "pair")
	p.edit("n.ipynb", `"kernelspec"`, `"lang": "de", "kernelspec"`)
	for _, c := range [][2]string{{"n.md", "n.ipynb"}, {"n.ipynb", "n.md"}} {
		if _, err := Convert(c[0], c[1], false); !isEdited(err) {
			t.Errorf("converting to %s gives %v", c[1], err)
		}
	}
	if backup, err := SaveOutputs(p.read()); err != nil || !strings.Contains(p.text(backup), `"de"`) {
		t.Errorf("saving gives %q, %v", backup, err)
	}
}

func TestOptionsInAnOldIpynbStillApply(t *testing.T) {
	p := savedPair(t, "pair")
	p.edit("n.ipynb", `"editable": false`, `"editable": false, "hide_input": true`)
	if nb := p.read(); nb.Cells[1].Metadata["hide_input"] != true || !nb.Diverged {
		t.Errorf("the options are %v, and Diverged is %v", nb.Cells[1].Metadata, nb.Diverged)
	}
}

func TestTheAdviceCanBePastedIntoAShell(t *testing.T) {
	got := (&EditedError{"my dice.ipynb", "a/b-1.md"}).Error()
	if !strings.Contains(got, `--force 'my dice.ipynb' a/b-1.md`) {
		t.Error(got)
	}
}

func isEdited(err error) bool {
	_, ok := errors.AsType[*EditedError](err)
	return ok
}

func TestConvertThereAndBack(t *testing.T) {
	original := fixture(t, "jupyter.ipynb")
	t.Chdir(t.TempDir())
	p := pair{T: t}
	p.must(os.WriteFile("n.ipynb", []byte(original), 0o644))
	_, err := Convert("n.ipynb", "n.md", false)
	p.must(err)
	_, err = Convert("n.md", "n.ipynb", false)
	p.must(err)
	got := mustRead(t, "n.ipynb")
	delete(got.Metadata, stampKey)
	want := parse(t, original) // but for its picture, which is a file now
	want.Cells[0].Attachments = nil
	want.Cells[0].Source = strings.Replace(strings.TrimSuffix(want.Cells[0].Source, "\n"), "attachment:a.png", dotFile, 1)
	want.Cells[0].ID = got.Cells[0].ID
	if diff := cmp.Diff(string(marshal(t, want)), string(marshal(t, got))); diff != "" {
		t.Error(diff)
	}
}

func TestFindTakesOnlyDeclaredMarkdown(t *testing.T) {
	newPair(t)
	const kernel = "---\r\njupyter:\r\n  kernelspec:\r\n"
	for name, text := range map[string]string{
		"README.md": "```go\nx\n```\n" + kernel, "post.md": "---\ntitle: T\n---\n", "post.ipynb": "{}",
		"a.md": "\ufeff" + kernel + "---", "a.ipynb": "{}", "broken.md": kernel,
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Find("."); err != nil || strings.Join(got, " ") != "a.md broken.md n.md post.ipynb" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestConvertingToAnotherNameKeepsOutputsAndMakesNoPair(t *testing.T) {
	p := newPair(t)
	_, err := Convert("n.md", "other.ipynb", false)
	p.must(err)
	if other := mustRead(t, "other.ipynb"); other.Metadata[stampKey] != nil || len(other.Cells[0].Outputs) != 1 {
		t.Errorf("got %+v", other)
	}
	p.edit("n.md", "B `", "C `")
	if _, err := Convert("n.md", "other.ipynb", false); !isEdited(err) {
		t.Errorf("got %v", err)
	}
}
