package endtoend

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// startPreview returns a function that waits until a page of the preview holds a text.
func startPreview(t *testing.T, dir string, args ...string) (await func(page, text string)) {
	address := previewAddress(t, dir, args...)
	return func(page, text string) {
		t.Helper()
		eventually(t, page+" shows "+text, func() bool {
			resp, err := http.Get(address + page)
			must(t, err)
			defer resp.Body.Close()
			body, err := io.ReadAll(resp.Body)
			must(t, err)
			return strings.Contains(string(body), text)
		})
	}
}

func TestPreviewShowsWhatReportWould(t *testing.T) {
	binary(t)
	t.Parallel()
	dir := t.TempDir()
	save := func(name, text string) { writeTree(t, dir, map[string][]byte{name: []byte(text)}) }
	article := func(code string) string {
		return "---\njupyter:\n  kernelspec:\n    name: gonb\n---\n```go\n" + code + "\n```\n"
	}
	writer := func(text string) string { return article("!echo " + text + " > made.txt") }
	save("go.work", "go 1.26\nuse ./mine\nuse ./sibling\n")
	save("mine/go.mod", "module example.test/mine\n\ngo 1.26\n")
	save("sibling/go.mod", "module example.test/sibling\n\ngo 1.26\n")
	save("sibling/s.go", "package sibling\n\nconst Text = `old sibling`\n")
	save("mine/data/a.csv", "old data")
	save("mine/1.md", writer("old file"))
	save("elsewhere/3.md", article("")+"old prose")
	must(t, os.Symlink(filepath.Join(dir, "elsewhere"), filepath.Join(dir, "mine", "linked")))
	save("mine/2.md", article("import \"example.test/sibling\"\n!cat made.txt data/*.csv\n%%\nfmt.Println(sibling.Text)"))

	await := startPreview(t, dir, "mine")
	await("2.html", "old file\nold dataold sibling")
	save("mine/1.md", writer("new file"))
	await("2.html", "new file")
	save("sibling/s.go", "package sibling\n\nconst Text = `new sibling`\n")
	await("2.html", "new sibling")
	save("mine/data/b.csv", "new data")
	await("2.html", "new data")
	save("elsewhere/3.md", article("")+"new prose")
	await("3.html", "new prose")
	save("mine/knightbook.yaml", "exclude: 1.md\nfront: linked/3.md\n")
	await("", "new prose")
}

func TestPreviewOfALoneFile(t *testing.T) {
	binary(t)
	t.Parallel()
	dir := t.TempDir()
	save := func(name, text string) { writeTree(t, dir, map[string][]byte{name: []byte(text)}) }
	save("post/a é.md", "# Title\n\nOpening.\n\nOnly on its page. ![](img/a.svg) ![](../common/b.svg)\n")
	// In base64, which a page embeds, a run of U is a run of V, and one of f a run of Zm.
	picture := func(letter string) string {
		return `<svg xmlns="http://www.w3.org/2000/svg"><!--` + strings.Repeat(letter, 30) + `--></svg>`
	}
	save("post/img/a.svg", picture("a"))

	await := startPreview(t, dir, filepath.Join("post", "a é.md"))
	await("", "Only on its page.")
	save("post/img/a.svg", picture("U"))
	await("", strings.Repeat("V", 20))
	save("common/b.svg", picture("f"))
	await("", strings.Repeat("Zm", 10))
}
