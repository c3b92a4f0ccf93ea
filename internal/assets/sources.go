package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/knightbook/internal/assets/pin"
)

const (
	maxFileSize  = 64 << 20 // several times the largest archive
	fetchTimeout = 2 * time.Minute
)

// A reader returns the file at a path with slashes. If there is no such file,
// the error is [fs.ErrNotExist].
type reader func(path string) ([]byte, error)

func fromMirror(ctx context.Context, mirror string, lib pin.Library) (map[string][]byte, error) {
	if bareCredentials.MatchString(mirror) {
		return nil, errors.New("it looks like a URL, which must begin with http:// or https://")
	}
	read := folder(mirror)
	if strings.Contains(mirror, "://") {
		read = server(ctx, mirror)
	}
	// A server may answer a path that it lacks with any page at all, so after any failure the next
	// layout is tried.
	var cause error
	for _, layout := range []func() (map[string][]byte, error){
		func() (map[string][]byte, error) { return collect(read, lib.ID()+"/", lib) },
		func() (map[string][]byte, error) { return unpack(read, lib) },
		func() (map[string][]byte, error) { return collect(read, lib.Name+"/", lib) },
	} {
		files, err := layout()
		if err == nil {
			return files, nil
		}
		if cause == nil && !errors.Is(err, fs.ErrNotExist) {
			cause = err
		}
	}
	if cause != nil {
		return nil, cause
	}
	return nil, fmt.Errorf("%s holds no whole copy as %s/, %s or %s/", redact(mirror), lib.ID(), archiveName(lib), lib.Name)
}

func fromNPM(ctx context.Context, npm string, lib pin.Library) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "knightbook-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	// npm runs in the working directory, so that it reads the project's .npmrc.
	// The flags outrank those of the user's settings that would put the file elsewhere.
	cmd := exec.CommandContext(ctx, npm, "pack", lib.ID(), "--pack-destination="+dir, "--dry-run=false", "--json=false",
		"--ignore-scripts", "--loglevel=error", "--fetch-retries=2", "--fetch-retry-mintimeout=500", "--fetch-retry-maxtimeout=2000")
	cmd.WaitDelay = time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		line, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
		if strings.Contains(line, "E401") || strings.Contains(line, "E403") || strings.Contains(line, "ENEEDAUTH") {
			err = errRefused
		}
		return nil, fmt.Errorf("%w: %s", err, redact(line))
	}
	return unpack(folder(dir), lib)
}

func fromCDN(ctx context.Context, base string, lib pin.Library) (map[string][]byte, error) {
	return collect(server(ctx, base), lib.ID()+"/", lib)
}

// collect reads and verifies each file of the library, under a prefix.
func collect(read reader, prefix string, lib pin.Library) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, f := range lib.Files {
		data, err := read(prefix + f.Path)
		if err != nil {
			return nil, err
		}
		if err := f.Verify(data); err != nil {
			return nil, err
		}
		files[f.Path] = data
	}
	return files, nil
}

// archiveName returns what npm pack calls the library: "lezer-go-1.0.2.tgz" for @lezer/go.
func archiveName(lib pin.Library) string {
	return strings.NewReplacer("@", "", "/", "-").Replace(lib.Name) + "-" + lib.Version + ".tgz"
}

// unpack takes the library's files out of the archive that npm pack writes.
func unpack(read reader, lib pin.Library) (map[string][]byte, error) {
	name := archiveName(lib)
	data, err := read(name)
	if err != nil {
		return nil, err
	}
	zipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	found := map[string][]byte{}
	for archive := tar.NewReader(zipped); len(found) < len(lib.Files); {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		path := strings.TrimPrefix(header.Name, "package/")
		if slices.ContainsFunc(lib.Files, func(f pin.File) bool { return f.Path == path }) {
			if found[path], err = io.ReadAll(io.LimitReader(archive, maxFileSize)); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return collect(func(path string) ([]byte, error) {
		if data, ok := found[path]; ok {
			return data, nil
		}
		return nil, fmt.Errorf("%s lacks %s", name, path)
	}, "", lib)
}

func folder(dir string) reader {
	return func(path string) ([]byte, error) {
		return os.ReadFile(filepath.Join(dir, filepath.FromSlash(path)))
	}
}
