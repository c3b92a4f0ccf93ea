package install

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/knightbook/internal/test/testenv"
)

// installedSite returns the site that a new user gets: the command is installed
// from a clone, the clone is deleted, and report runs in an empty folder.
func installedSite(t *testing.T) string {
	work := testenv.SourceDir(t, "install")
	origin, clone := filepath.Join(work, "origin"), filepath.Join(work, "clone")
	testenv.CopyCheckout(t, origin)
	testenv.Run(t, origin, "git", "init", "--quiet")
	testenv.Run(t, origin, "git", "add", ".")
	testenv.Run(t, origin, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "--quiet", "-m", "all")
	testenv.Run(t, work, "git", "clone", "--quiet", testenv.FileURL(origin), clone)

	install := exec.Command("go", "install", ".")
	install.Dir, install.Env = clone, append(os.Environ(), "GOBIN="+work)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("go install: %v\n%s", err, out)
	}
	testenv.Must(t, os.RemoveAll(origin))
	testenv.Must(t, os.RemoveAll(clone))

	empty := filepath.Join(work, "empty folder")
	testenv.Must(t, os.Mkdir(empty, 0o755))
	if _, stderr := testenv.Run(t, empty, filepath.Join(work, "knightbook"), "report"); strings.Contains(stderr, "warning") {
		t.Errorf("the lessons give warnings:\n%s", stderr)
	}
	return filepath.Join(empty, "site")
}

// The second build is by another binary, installed and not built, in another empty folder.
func TestTwoBuildsGiveIdenticalBytes(t *testing.T) {
	first := testenv.ReadTree(t, testenv.CourseSite(t), nil)
	second := testenv.ReadTree(t, installedSite(t), nil)
	for name := range first {
		if !bytes.Equal(first[name], second[name]) {
			t.Errorf("%s differs %s", name, firstDifference(first[name], second[name]))
		}
	}
	if len(first) != len(second) {
		t.Errorf("%d files, then %d", len(first), len(second))
	}
}

func firstDifference(a, b []byte) string {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	around := func(data []byte) []byte { return data[max(i-60, 0):min(i+60, len(data))] }
	return fmt.Sprintf("at byte %d:\n%q\n%q", i, around(a), around(b))
}
