package lab

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/toolchain"
)

// A tool is a program that GoNB calls.
type tool struct {
	name, pkg, version string
	without            string // what GoNB then lacks, or "" if it cannot run cells at all
}

var gonbTools = []tool{
	{name: "goimports", pkg: "golang.org/x/tools/cmd/goimports", version: "v0.53.0"},
	{name: "gopls", pkg: "golang.org/x/tools/gopls", version: "v0.23.0", without: "Tab and Shift-Tab will know fewer names"},
}

// withTools returns a search path that has GoNB's tools. It installs into the cache those that path lacks.
func withTools(ctx context.Context, path, cache string, log io.Writer) (string, error) {
	for _, t := range gonbTools {
		has := func(dir string) bool { return disk.Exists(filepath.Join(dir, t.name)) }
		if slices.ContainsFunc(filepath.SplitList(path), has) {
			continue
		}
		dir := filepath.Join(cache, "tools", t.name+"-"+t.version)
		if !has(dir) {
			fmt.Fprintf(log, "GoNB needs %s. Installing it into %s; this is done once, and may take a minute or two.\n", t.name, dir)
			if err := t.install(ctx, dir); err != nil {
				err = fmt.Errorf("GoNB needs %s, and \"go install %s@%s\" failed: %w", t.name, t.pkg, t.version, err)
				if t.without == "" || ctx.Err() != nil {
					return "", err
				}
				fmt.Fprintf(log, "warning: %s: %v\n", t.without, err)
				continue
			}
		}
		path += string(filepath.ListSeparator) + dir
	}
	return path, nil
}

// install builds the tool beside its place, so that no half-written one is ever found there.
func (t tool) install(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temp, err := os.MkdirTemp(dir, "building-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	tools := toolchain.Toolchain{Dir: temp, Env: os.Environ()}.With("GOBIN="+temp, "GOOS=", "GOARCH=", "GOFLAGS=-buildvcs=false", "CGO_ENABLED=0")
	if _, err := tools.Go(ctx, "install", t.pkg+"@"+t.version); err != nil {
		return err
	}
	return os.Rename(filepath.Join(temp, t.name), filepath.Join(dir, t.name))
}
