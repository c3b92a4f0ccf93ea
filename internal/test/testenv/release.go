package testenv

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Releases holds the commit of each release, by version. Whatever worked with
// one of them must still work.
var Releases = map[string]string{
	"0.1.0": "1438ef3",
	"0.2.0": "e2792be",
}

// Release writes the source of a release to a temporary folder, and returns the folder.
func Release(t testing.TB, version string) string {
	t.Helper()
	const hint = "the test needs git and the project's history: use a full clone, or run `git fetch --unshallow`"
	git := exec.Command(slowTool(t, hint, "git"), "archive", "--format=zip", "-0", Releases[version])
	git.Dir = Root(t)
	archive, err := git.Output()
	if err != nil {
		t.Skipf("%s (%v)", hint, err)
	}
	dir := SourceDir(t, "release-"+version)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// ReleaseCommand returns the path of a release's command, which all checkouts share.
func ReleaseCommand(t testing.TB, version string) string {
	t.Helper()
	source, dir := Release(t, version), filepath.Join(sharedDir(t, "commands"), version)
	path := filepath.Join(dir, "knightbook")
	fill(t, dir, Releases[version], func() { Run(t, source, "go", "build", "-buildvcs=false", "-o", path, ".") })
	return path
}
