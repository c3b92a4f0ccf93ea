// Package assets fills the user's cache with the browser libraries that package
// pin names. Only the first use needs a network.
package assets

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/disk"
)

// Ensure puts the libraries (all of them, if none is named) in the cache,
// unless they are there and whole. See [DefaultSources] for where it looks.
func Ensure(ctx context.Context, libs ...pin.Library) error {
	return DefaultSources().Ensure(ctx, libs...)
}

// Sources are the places that libraries come from, in the order in which they
// are tried. Empty ones are passed over.
type Sources struct {
	// Mirror is a folder or a base URL. It holds each library as a folder
	// "echarts@6.1.0" (as the cache does), as "echarts-6.1.0.tgz" (as npm pack
	// writes it) or as a folder "echarts" (as node_modules does).
	Mirror string
	NPM    string // the npm program
	CDN    string // a base URL
}

// DefaultSources returns $KNIGHTBOOK_ASSETS alone if it is set, so that a closed
// classroom never waits on the internet. Otherwise it returns npm, where that is
// on PATH, and the public CDN.
func DefaultSources() Sources {
	if mirror := os.Getenv("KNIGHTBOOK_ASSETS"); mirror != "" {
		return Sources{Mirror: mirror}
	}
	npm, err := exec.LookPath("npm")
	if err != nil {
		npm = ""
	}
	return Sources{NPM: npm, CDN: pin.CDN}
}

// Ensure is like the function [Ensure], with these sources. Processes may call
// it at the same time.
func (s Sources) Ensure(ctx context.Context, libs ...pin.Library) error {
	if len(libs) == 0 {
		libs = []pin.Library{pin.ECharts, pin.KaTeX}
	}
	for _, lib := range libs {
		if cached(lib) {
			continue
		}
		dir, err := lib.Dir()
		if err != nil {
			return err
		}
		files, err := s.fetch(ctx, lib)
		if err != nil {
			return err
		}
		for path, data := range files {
			if err := writeFile(filepath.Join(dir, filepath.FromSlash(path)), data); err != nil {
				return fmt.Errorf("cannot cache %s (KNIGHTBOOK_CACHE names another folder): %w", lib.ID(), err)
			}
		}
	}
	return nil
}

func cached(lib pin.Library) bool {
	for _, f := range lib.Files {
		if _, err := lib.Read(f.Path); err != nil {
			return false
		}
	}
	return true
}

// fetch returns the library's files, verified, from the first source that has them all.
func (s Sources) fetch(ctx context.Context, lib pin.Library) (map[string][]byte, error) {
	var report strings.Builder
	refused := false
	for _, source := range []struct {
		name, place string
		get         func(context.Context, string, pin.Library) (map[string][]byte, error)
	}{
		{"KNIGHTBOOK_ASSETS", s.Mirror, fromMirror},
		{"npm pack", s.NPM, fromNPM},
		{"the CDN", s.CDN, fromCDN},
	} {
		if source.place == "" {
			continue
		}
		files, err := source.get(ctx, source.place, lib)
		if err == nil {
			return files, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		fmt.Fprintf(&report, "\n  from %s: %v", source.name, err)
		refused = refused || errors.Is(err, errRefused)
	}
	if s.NPM == "" && s.CDN == "" {
		report.WriteString("\nWhile KNIGHTBOOK_ASSETS is set, no other source is tried: unset it to use npm or the CDN.")
	}
	advice := fmt.Sprintf("With no network here, run `npm pack %s` elsewhere, and set KNIGHTBOOK_ASSETS to a folder that holds the file it writes", lib.ID())
	if refused {
		advice = "The server was reached, but wants other credentials: check those in the KNIGHTBOOK_ASSETS URL, or in .npmrc"
	}
	return nil, fmt.Errorf("cannot get the browser library %s%s\n%s", lib.ID(), report.String(), advice)
}

// writeFile writes a file so that a reader sees all of it or none.
func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return disk.WriteBytes(path, 0o644, data)
}
