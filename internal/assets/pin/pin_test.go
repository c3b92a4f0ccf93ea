package pin

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// abc holds "abc", whose SHA-256 is the first example of FIPS 180.
var abc = Library{Name: "abc", Version: "1.2.3", Files: []File{
	{"dist/abc.js", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
}}

func TestCachedVerifies(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("KNIGHTBOOK_CACHE", cache)
	if _, err := abc.Cached(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with an empty cache: %v, want a missing file", err)
	}

	path := filepath.Join(cache, "assets", "abc@1.2.3", "dist", "abc.js")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte("abc"), 0o644)); err != nil {
		t.Fatal(err)
	}
	if got, err := abc.Cached(); string(got) != "abc" || err != nil {
		t.Errorf("Cached() = %q, %v", got, err)
	}
	if _, err := abc.Read("../other"); err == nil {
		t.Error("read a file that is not pinned")
	}

	if err := os.WriteFile(path, []byte("abd"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got, err := abc.Cached(); got != nil || err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("with a changed file: %q, %v", got, err)
	}
}

func TestAddress(t *testing.T) {
	if got, want := abc.URL(), CDN+"/abc@1.2.3/dist/abc.js"; got != want {
		t.Errorf("URL() = %s, want %s", got, want)
	}
	// printf abc | openssl dgst -sha256 -binary | base64
	if got, want := abc.Integrity(), "sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0="; got != want {
		t.Errorf("Integrity() = %s, want %s", got, want)
	}
}
