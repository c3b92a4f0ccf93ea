// Package gowasm builds Go programs for the browser, and holds the script that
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
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/knightbook/internal/assets/bundle"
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
	env, err := Command(ctx, dir, "env", "GOROOT", "GOVERSION")
	root, version, _ := strings.Cut(strings.TrimSpace(env), "\n")
	return Go{root, version}, err
}

// Script returns the script that runs this Go's programs. It is safe inside a
// script element.
func (g Go) Script() (string, error) {
	support, err := os.ReadFile(filepath.Join(g.Root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return "", fmt.Errorf("this Go installation lacks its WebAssembly support: %w", err)
	}
	worker, err := bundle.Script(browser, "browser/worker.js", bundle.Options{})
	if err != nil {
		return "", err
	}
	runner, err := bundle.Script(browser, "browser/runner.js", bundle.Options{Global: "knightbookGo"})
	if err != nil {
		return "", err
	}
	source, err := json.Marshal(string(support) + "\n" + worker)
	return "var knightbookWorker = " + string(source) + ";\n" + runner, err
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

// Build compiles a main package, of the module in dir or of Go itself. The same
// source and Go give the same bytes.
func Build(ctx context.Context, dir, pkg string) ([]byte, error) {
	temp, err := os.MkdirTemp("", "knightbook-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	out := filepath.Join(temp, "program.wasm")
	if _, err := Command(ctx, dir, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", out, pkg); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

// Command runs go for the browser, without those of the user's settings that
// would change the bytes, and returns what it printed.
func Command(ctx context.Context, dir string, args ...string) (string, error) {
	temp, err := os.MkdirTemp("", "knightbook-go-") // go leaves its work folder behind if it is killed
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(temp)
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "GOWASM=", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-mod=readonly", "GOTMPDIR="+temp)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the go command is not on PATH: install Go from https://go.dev/dl")
	case err != nil:
		return "", fmt.Errorf("go %s in %s: %w\n%s", args[0], dir, err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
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
