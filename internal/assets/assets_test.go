package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"example.com/knightbook/internal/assets/pin"
)

const script, licence = "the script", "the licence"

var lib = pin.Library{Name: "lib", Version: "1.0.0", Files: []pin.File{
	{Path: "dist/lib.js", SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(script)))},
	{Path: "LICENSE", SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(licence)))},
}}

// TestMain lets the test binary stand in for npm.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "pack" {
		if os.Getenv("FAKE_NPM") != "works" || os.Args[2] != lib.ID() || os.WriteFile(filepath.Join(strings.TrimPrefix(os.Args[3], "--pack-destination="), "lib-1.0.0.tgz"), archive(), 0o644) != nil {
			fmt.Println("npm error code E404")
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func unpacked(dir, script string) fstest.MapFS {
	return fstest.MapFS{dir + "/dist/lib.js": {Data: []byte(script)}, dir + "/LICENSE": {Data: []byte(licence)}}
}

func archive() []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	files := tar.NewWriter(zipped)
	content := unpacked("package", script)
	content["package/package.json"] = &fstest.MapFile{Data: []byte(`{"name":"lib","version":"1.0.0"}`)}
	if err := errors.Join(files.AddFS(content), files.Close(), zipped.Close()); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func emptyCache(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("KNIGHTBOOK_CACHE", dir)
	return dir
}

func inFolder(t *testing.T, files fstest.MapFS) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func onServer(t *testing.T, files fstest.MapFS) string {
	server := httptest.NewServer(http.StripPrefix("/base", http.FileServerFS(files)))
	t.Cleanup(server.Close)
	return server.URL + "/base/"
}

func mustFill(t *testing.T, s Sources) {
	t.Helper()
	if err := s.Ensure(t.Context(), lib); err != nil {
		t.Error(err)
	}
	if got, err := lib.Cached(); string(got) != script {
		t.Errorf("the cache has %q, %v", got, err)
	}
}

func TestMirror(t *testing.T) {
	for layout, files := range map[string]fstest.MapFS{
		"cache":        unpacked("lib@1.0.0", script),
		"node_modules": unpacked("lib", script),
		"archive":      {"lib-1.0.0.tgz": {Data: archive()}},
	} {
		for place, put := range map[string]func(*testing.T, fstest.MapFS) string{"folder": inFolder, "server": onServer} {
			t.Run(layout+" in a "+place, func(t *testing.T) {
				emptyCache(t)
				mirror := put(t, files)
				t.Setenv("KNIGHTBOOK_ASSETS", mirror)
				if s := DefaultSources(); s != (Sources{Mirror: mirror}) {
					t.Fatalf("the sources are %+v, want the mirror alone", s)
				}
				mustFill(t, DefaultSources())
				mustFill(t, Sources{}) // from now on, no source is needed
			})
		}
	}
}

func TestNPMThenCDN(t *testing.T) {
	npm, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	emptyCache(t)
	mustFill(t, Sources{NPM: npm, CDN: onServer(t, unpacked("lib@1.0.0", script))})

	emptyCache(t)
	t.Setenv("FAKE_NPM", "works")
	mustFill(t, Sources{NPM: npm, CDN: onServer(t, nil)})
}

func TestBadSourcesLeaveNothing(t *testing.T) {
	cache := emptyCache(t)
	npm, _ := os.Executable()
	err := Sources{
		Mirror: inFolder(t, fstest.MapFS{"lib-1.0.0.tgz": {Data: archive()[:40]}}),
		NPM:    npm,
		CDN:    onServer(t, unpacked("lib@1.0.0", "another script")),
	}.Ensure(t.Context(), lib)
	for _, want := range []string{"lib-1.0.0.tgz: unexpected EOF", "E404", "dist/lib.js is not the pinned file", "set KNIGHTBOOK_ASSETS"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error lacks %q: %v", want, err)
		}
	}
	if left, _ := os.ReadDir(cache); len(left) > 0 {
		t.Errorf("the cache holds %v", left)
	}
}

func TestErrorSaysThatTheMirrorIsTheOnlySource(t *testing.T) {
	emptyCache(t)
	mirror := t.TempDir()
	t.Setenv("KNIGHTBOOK_ASSETS", mirror)
	err := Ensure(t.Context(), lib)
	for _, want := range []string{mirror + " holds no whole copy", "no other source is tried: unset it"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error lacks %q: %v", want, err)
		}
	}
}

func TestDamagedCacheIsMended(t *testing.T) {
	cache := emptyCache(t)
	if err := os.CopyFS(filepath.Join(cache, "assets"), unpacked("lib@1.0.0", "the scr")); err != nil {
		t.Fatal(err)
	}
	s := Sources{Mirror: inFolder(t, unpacked("lib", script))}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { mustFill(t, s) })
	}
	wg.Wait()
}

func TestCancel(t *testing.T) {
	emptyCache(t)
	ctx, cancel := context.WithCancel(t.Context())
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}))
	defer server.Close()
	if err := (Sources{CDN: server.URL}).Ensure(ctx, lib); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}
