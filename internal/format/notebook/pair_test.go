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

func TestMetadataSetInJupyterOutlastsEverySave(t *testing.T) {
	p := newPair(t)
	nb := mustRead(t, "n.ipynb")
	nb.Cells[0].Metadata["slideshow"] = object{"slide_type": "slide"}
	p.must(Write("n.ipynb", nb))
	for save := range 3 {
		_, err := SaveOutputs(p.read())
		p.must(err)
		if !strings.Contains(p.text("n.ipynb"), "slide_type") {
			t.Fatalf("save %d lost it", save+1)
		}
	}
}

func TestConvertKeepsAnOptionTypedInTheMarkdown(t *testing.T) {
	p := newPair(t)
	p.edit("n.md", "```go", "```go editable=false")
	if _, err := Convert("n.ipynb", "n.md", false); !isEdited(err) || !strings.Contains(p.text("n.md"), "editable") {
		t.Errorf("got %v, and the text:\n%s", err, p.text("n.md"))
	}
}

// The files in testdata were saved by release 0.2.0, and must never be written again.
func TestSavedPairOpensWhole(t *testing.T) {
	text, outputs := fixture(t, "pair.md"), fixture(t, "pair.ipynb")
	t.Chdir(t.TempDir())
	p := &pair{t, time.Now()}
	p.must(os.WriteFile("n.md", []byte(text), 0o644))
	p.must(os.WriteFile("n.ipynb", []byte(outputs), 0o644))
	if got, want := mustRead(t, "n.ipynb").Metadata[stampKey], p.read().stamp(); got != want {
		t.Errorf("the saved checksum is %v, and that of the text is %v", got, want)
	}
	p.edit("n.md", "A die has", "Each die has")
	nb := p.read()
	if nb.Diverged || !counts("n.md") {
		t.Error("the .ipynb is not known as the Markdown's own")
	}
	if got := nb.Cells[2].Values()["sides"] + " " + nb.Cells[3].Outputs[0].Text; got != "6 36\n" {
		t.Errorf("the value and the output are %q", got)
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
	if diff := cmp.Diff(original, string(marshal(t, got))); diff != "" {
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
