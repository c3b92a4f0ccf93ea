package notebook

import (
	"encoding/base64"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/disk"
)

const (
	dot     = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
	dotFile = "n-c414cd0e.png" // for n.md, by sha256sum
)

// withAttachments writes n.ipynb, of one cell of prose, in a new working folder.
func withAttachments(t *testing.T, source string, attachments map[string]Bundle) *pair {
	t.Chdir(t.TempDir())
	p := &pair{t, time.Now()}
	p.must(Write("n.ipynb", &Notebook{Cells: []Cell{{Type: Markdown, Source: source, Attachments: attachments}}}))
	return p
}

func (p *pair) files() (names []string) {
	p.must(fs.WalkDir(os.DirFS("."), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			names = append(names, path)
		}
		return err
	}))
	return names
}

func TestAttachmentsBecomeFiles(t *testing.T) {
	picture, _ := base64.StdEncoding.DecodeString(dot)
	for _, c := range []struct{ name, source string }{
		{"a.png", "![a](attachment:a.png) and ![again](attachment:a.png \"title\")"},
		{"a.png", "<img src=\"attachment:a.png\" width=40>\n\n[b]: attachment:a.png"},
		{"my plot (1).png", "![a](attachment:my plot (1).png) ![b](attachment:my%20plot%20(1).png) ![c](<attachment:my plot (1).png>)"},
		{"é 100%.png", "![a](attachment:é 100%.png) ![b](attachment:%C3%A9%20100%25.png)"},
		{"../up.png", "![a](attachment:../up.png)"},
		{"sub/main.go", "![a](attachment:sub/main.go)"},
		{"n.ipynb", "![a](attachment:n.ipynb)"},
	} {
		p := withAttachments(t, c.source, map[string]Bundle{c.name: {"image/png": dot}, "a": {"image/png": "AA=="}})
		p.must(os.Mkdir("sub", 0o755))
		for _, force := range []bool{false, false, true} {
			_, err := Convert("n.ipynb", "n.md", force)
			p.must(err)
		}
		nb := p.read()
		if got := nb.Cells[0].Source; strings.Contains(got, "attachment:") || strings.Count(got, dotFile) != strings.Count(c.source, "attachment:") || nb.Diverged {
			t.Errorf("%s: the prose is %q, and Diverged is %v", c.name, got, nb.Diverged)
		}
		if got := p.files(); !slices.Equal(got, []string{dotFile, "n.ipynb", "n.md"}) || p.text(dotFile) != string(picture) {
			t.Errorf("%s: the files are %q", c.name, got)
		}
	}
}

func TestAnAttachmentReplacesNoFile(t *testing.T) {
	p := withAttachments(t, "![](attachment:a.png)", map[string]Bundle{"a.png": {"image/png": dot}})
	numbered := func(n string) string { return strings.Replace(dotFile, ".png", "-"+n+".png", 1) }
	p.must(os.WriteFile(dotFile, []byte("mine"), 0o644))
	p.must(os.Symlink("elsewhere.png", numbered("2")))
	for range 2 {
		_, err := SaveFromEditor("n.md", mustRead(t, "n.ipynb"), false)
		p.must(err)
	}
	want := []string{numbered("2"), numbered("3"), dotFile, "n.ipynb", "n.md"}
	if got := p.files(); !slices.Equal(got, want) || p.text(dotFile) != "mine" || !strings.Contains(p.text("n.md"), "![]("+numbered("3")+")") {
		t.Errorf("the files are %q, and the text is\n%s", got, p.text("n.md"))
	}
}

func TestTheNamesOfAttachedFiles(t *testing.T) {
	for _, c := range []struct{ markdown, mime, data, prefix, suffix string }{
		{"Week 1 (é) #2.md", "image/jpeg", dot, "Week-1-é-2-", ".jpg"},
		{"(.md", "image/svg+xml", "<svg/>", "picture-", ".svg"},
		{"n.md", "text/x-go", dot, "n-", ".bin"},
	} {
		p := withAttachments(t, "[a](attachment:a.go)", map[string]Bundle{"a.go": {c.mime: c.data}})
		_, err := Convert("n.ipynb", c.markdown, false)
		p.must(err)
		link := strings.TrimSuffix(strings.TrimPrefix(mustRead(t, c.markdown).Cells[0].Source, "[a]("), ")")
		if !strings.HasPrefix(link, c.prefix) || !strings.HasSuffix(link, c.suffix) || !disk.Taken(link) {
			t.Errorf("%v: the link is %s, and the files are %q", c, link, p.files())
		}
	}
}

func TestADamagedAttachmentIsRefused(t *testing.T) {
	p := withAttachments(t, "![](attachment:a.png)", map[string]Bundle{"a.png": {"image/png": "not base64!"}})
	_, err := Convert("n.ipynb", "n.md", false)
	if err == nil || err.Error() != `n.ipynb: cell 1: the attachment "a.png" is damaged` || len(p.files()) != 1 {
		t.Errorf("got %v, and the files %q", err, p.files())
	}
}

func TestAPictureThatOnlyTheIpynbHeldBecomesAFile(t *testing.T) {
	p := savedPair(t, "jupytext-pair")
	nb, err := OpenInEditor("n.md", false)
	p.must(err)
	_, err = SaveFromEditor("n.md", nb, false)
	p.must(err)
	if !strings.Contains(p.text("n.md"), "![A dot]("+dotFile+")") || !disk.Taken(dotFile) || p.read().Diverged {
		t.Errorf("the files are %q, and the text is\n%s", p.files(), p.text("n.md"))
	}
}
