// Package gowasm packs Go programs for the browser, and holds the script that
// runs them there, in a worker and on files in memory.
//
// The script defines the global knightbookGo, which browser/types.d.ts describes.
package gowasm

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"encoding/ascii85"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/assets/bundle"
	"example.com/knightbook/internal/toolchain"
)

//go:embed browser/*.js
var browser embed.FS

// A Go is the installation of Go that builds a site's programs.
type Go struct {
	Root    string // GOROOT
	Version string // such as "go1.26.0"
}

// Find returns the Go that builds the module in dir.
func Find(ctx context.Context, dir string) (Go, error) {
	settings, err := toolchain.ForBrowser(dir).Settings(ctx, "GOROOT", "GOVERSION")
	return Go{settings["GOROOT"], settings["GOVERSION"]}, err
}

// Script returns the script that runs this Go's programs. It is safe inside a
// script element.
func (g Go) Script() (string, error) {
	support, err := g.Support()
	if err != nil {
		return "", err
	}
	worker, err := bundle.Script(browser, "browser/worker.js", bundle.Options{})
	if err != nil {
		return "", err
	}
	runner, err := bundle.Script(browser, "browser/runner.js", bundle.Options{Global: "knightbookGo"})
	if err != nil {
		return "", err
	}
	source, err := json.Marshal(support + "\n" + worker)
	return "var knightbookWorker = " + string(source) + ";\n" + runner, err
}

// Support returns Go's wasm_exec.js, with which a worker's script must begin.
func (g Go) Support() (string, error) {
	support, err := os.ReadFile(filepath.Join(g.Root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return "", fmt.Errorf("this Go installation lacks its WebAssembly support: %w", err)
	}
	return string(support), nil
}

// Licence returns Go's licence, from where Go's own, Homebrew's and Debian's packages keep it.
func (g Go) Licence() string {
	for _, path := range []string{
		filepath.Join(g.Root, "LICENSE"),
		filepath.Join(g.Root, "..", "LICENSE"),
		filepath.Join("/usr/share/doc", "golang"+strings.TrimPrefix(filepath.Base(g.Root), "go")+"-go", "copyright"),
	} {
		if text, err := os.ReadFile(path); err == nil {
			return string(text)
		}
	}
	return "Copyright The Go Authors. Used under the BSD-style licence at https://go.dev/LICENSE."
}

// Pack returns data gzipped and as text, as knightbookGo.compile and
// knightbookGo.unpack take it. The text is Ascii85, which is a sixteenth shorter
// than base 64, with other letters for those that a script would have to escape.
func Pack(data []byte) string {
	var packed bytes.Buffer
	encoder := ascii85.NewEncoder(&packed)
	zw := gzip.NewWriter(encoder)
	_, _ = zw.Write(data) // a buffer takes everything
	_, _ = zw.Close(), encoder.Close()
	return strings.NewReplacer("z", "!!!!!", `"`, "v", "&", "w", "<", "x", ">", "y", `\`, "z").Replace(packed.String())
}
