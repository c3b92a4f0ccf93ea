package releases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/test/testenv"
)

// A release's lessons print the same with today's library.
func TestReleasedLessons(t *testing.T) {
	knightbook := testenv.Command(t)
	testenv.Assets(t)
	for version := range testenv.Releases {
		source, work := testenv.Release(t, version), t.TempDir()
		testenv.Must(t, os.Remove(filepath.Join(source, "go.mod"))) // or the cells would use the released library
		paths, _ := filepath.Glob(filepath.Join(source, "notebooks", "*"+notebook.Ext))
		testenv.Run(t, work, knightbook, append([]string{"report", "--live=false"}, paths...)...)
		for _, path := range paths {
			if diff := cmp.Diff(textOutputs(t, path), textOutputs(t, filepath.Join(work, "site", filepath.Base(path)))); diff != "" {
				t.Errorf("%s of %s (-then +now):\n%s", filepath.Base(path), version, diff)
			}
		}
	}
}

// textOutputs returns the lines of a notebook's outputs, as plain text has them.
func textOutputs(t *testing.T, path string) []string {
	t.Helper()
	nb, err := notebook.Read(path)
	testenv.Must(t, err)
	var all strings.Builder
	for _, cell := range nb.Cells {
		if cell.HasTag("remove-cell") { // a site's copy has no outputs of these
			continue
		}
		for _, output := range cell.Outputs {
			text, _ := output.Data.Text("text/plain")
			if _, isInput := output.Data[display.InputMIME]; isInput {
				text, _, _ = strings.Cut(text, "  (") // the label and the value, without the advice on what to edit
			}
			all.WriteString(output.Text + text + "\n")
		}
	}
	if !strings.Contains(all.String(), "Correct.") {
		t.Fatalf("%s has no outputs", path)
	}
	return strings.Split(all.String(), "\n")
}
