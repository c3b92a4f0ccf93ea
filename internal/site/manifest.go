package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

const manifestName = ".knightbook-site.json"

// A manifest records the files of the last build, each with its checksum.
type manifest struct {
	Files map[string]string `json:"files"`
}

// readManifest takes a missing or damaged manifest for an empty one, which
// gives no right to touch any file.
func readManifest(dir string) manifest {
	var m manifest
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil || json.Unmarshal(data, &m) != nil {
		return manifest{}
	}
	for name := range m.Files {
		if !isPlainName(name) {
			delete(m.Files, name)
		}
	}
	return m
}

func manifestOf(files Files) ([]byte, error) {
	m := manifest{Files: make(map[string]string, len(files))}
	for name, data := range files {
		m.Files[name] = checksum(data)
	}
	return m.encode()
}

func (m manifest) encode() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", " ")
	return append(data, '\n'), err
}

// checksum ignores the line ends that Git may change in a site that is committed.
func checksum(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

func isPlainName(name string) bool {
	return filepath.IsLocal(name) && filepath.Base(name) == name && name != "." && name != manifestName
}

// Wrote returns a function that reports whether the file at path belongs to a site
// that was built in its folder. It reads each folder's manifest once.
func Wrote() func(path string) bool {
	manifests := make(map[string]manifest)
	return func(path string) bool {
		dir, name := filepath.Split(path)
		if _, read := manifests[dir]; !read {
			manifests[dir] = written(filepath.Clean(dir))
		}
		_, listed := manifests[dir].Files[name]
		return listed
	}
}
