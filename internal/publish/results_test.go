package publish

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

func TestPreviewRunsSolutionsAgainOnlyIfTheirWritingChanges(t *testing.T) {
	testenv.Assets(t)
	library := t.TempDir()
	testenv.Run(t, library, testenv.Command(t), "new", ".")
	dir, tally := t.TempDir(), filepath.Join(t.TempDir(), "tally")
	t.Setenv("TALLY", tally)
	testenv.WriteFile(t, filepath.Join(dir, "data", "a.txt"), "a")
	path := filepath.Join(dir, "sheet.md")
	text := "---\nfiles: [data]\n---\nProse.\n\n```go\n!echo open\n```\n\n```go tags=[\"solution\"]\n!printf x >> \"$TALLY\"\n```\n"
	testenv.WriteFile(t, path, text)
	builder, err := NewBuilder(Options{Paths: []string{path}, Embedded: os.DirFS(library), Student: true, Log: silence{}})
	testenv.Must(t, err)
	defer builder.Reset()
	for _, save := range []struct{ old, new, want string }{
		{"", "", "x"}, {"Prose.", "Other prose.", "x"}, {"echo open", "echo to all", "x"}, {"printf x", "printf y", "xy"},
	} {
		text = strings.Replace(text, save.old, save.new, 1)
		testenv.WriteFile(t, path, text)
		_, err := builder.Build(t.Context())
		testenv.Must(t, err)
		if got := testenv.ReadFile(t, tally); got != save.want {
			t.Errorf("after saving %q the solution's runs are %q, want %q", save.new, got, save.want)
		}
	}
}
