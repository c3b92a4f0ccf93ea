package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
)

// releaseCommit is release 0.1.0.
const releaseCommit = "1438ef3"

// buildRelease builds bench/ours against the library of an earlier version,
// which is a Git revision of this repository or a folder that holds a checkout.
func buildRelease(version, dir, binary string) error {
	source := os.DirFS(version)
	if info, err := os.Stat(version); err != nil || !info.IsDir() {
		archive, err := output(nil, "git", "archive", "--format=zip", version)
		if err != nil {
			return fmt.Errorf("%w; give -release a folder that holds the release", err)
		}
		if source, err = zip.NewReader(bytes.NewReader(archive), int64(len(archive))); err != nil {
			return err
		}
	}
	module := filepath.Join(dir, "release")
	if err := os.CopyFS(module, source); err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(module, "ours"), os.DirFS(filepath.Join("bench", "ours"))); err != nil {
		return err
	}
	_, err := output([]string{"GOWORK=off"}, "go", "-C", module, "build", "-buildvcs=false", "-o", binary, "./ours/main.go")
	return err
}
