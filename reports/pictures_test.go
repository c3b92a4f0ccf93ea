package reports

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPictureLimit(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "huge.gif"), []byte("GIF89a"))
	if err := os.Truncate(filepath.Join(dir, "huge.gif"), maxFileSize+1); err != nil {
		t.Fatal(err)
	}
	page := pageOf("a", prose("![](huge.gif)"))
	page.Notebook.Path = filepath.Join(dir, "a.ipynb")
	got := render(t, Options{}, siteOf(page))[0].Warnings
	if len(got) != 1 || !strings.HasSuffix(got[0], `cell 1: cannot embed "huge.gif": it is past the limit of 50 MB`) {
		t.Errorf("warnings: %q", got)
	}
}

func TestWarnsOfWhatThePageWillFetch(t *testing.T) {
	page := pageOf("a", prose("![](https://example.invalid/a.png)"), code("", displayed("text/html", `<script src="lib.js"></script>`)))
	want := []string{
		`a.ipynb, cell 1: "https://example.invalid/a.png" is not embedded, so the page will fetch it`,
		`a.ipynb, cell 2: "lib.js" is not embedded, so the page will fetch it`,
	}
	if diff := cmp.Diff(want, render(t, Options{}, siteOf(page))[0].Warnings); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
